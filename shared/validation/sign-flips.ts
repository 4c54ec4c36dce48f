import { sumOf } from "../numerics/sum";

/** Sums that differ by less than this share of their scale are ties, split only by rounding. */
const TIE = 1e-12;

/** Every one of the 2^n choices of sign is tried. */
export const MOST_DIFFERENCES = 20;

/**
 * The exact two-sided p-value of Fisher's paired permutation test: the share of all choices of sign
 * under which the differences' sum is at least as far from zero as it is.
 */
export function signFlipPValue(differences: readonly number[]): number {
  const observed = Math.abs(sumOf(differences));
  const scale = sumOf(differences, Math.abs);
  function shareBeyond(at: number, sum: number): number {
    if (at === differences.length) return Number(Math.abs(sum) >= observed - TIE * scale);
    const [plus, minus] = [sum + differences[at], sum - differences[at]];
    return (shareBeyond(at + 1, plus) + shareBeyond(at + 1, minus)) / 2;
  }
  return shareBeyond(0, 0);
}
