// Bailey, Borwein, López de Prado and Zhu, "The Probability of Backtest Overfitting" (2017).
import { sumOf } from "../numerics/sum";
import { PARTS, type ReturnBlocks } from "./return-blocks";

// A choice of parts is a bit mask. Sums over every choice of eight parts are tabled, for the earlier
// and the later eight, so that a sum over any choice is one addition.
const SIDE = PARTS / 2;
const CHOICES = 1 << SIDE;
const ALL_PARTS = (1 << PARTS) - 1;

export interface Overfitting {
  /** The share of splits in which the winner of one half is no better than the other's median. */
  readonly probability: number;
  /** The share of splits in which it lands in each tenth of the other half's ranking, worst first. */
  readonly rankShares: readonly number[];
}

/** A row for each choice, earlier parts first, and a column for each candidate. */
function tabledSums(columns: readonly Float64Array[]): Float64Array {
  const count = columns.length;
  const table = new Float64Array(2 * CHOICES * count);
  columns.forEach((blocks, candidate) => {
    const each = blocks.length / PARTS;
    for (let part = 0; part < PARTS; part++) {
      const sum = sumOf(blocks.subarray(part * each, (part + 1) * each));
      const bit = 1 << (part % SIDE);
      const start = (part < SIDE ? 0 : CHOICES * count) + candidate;
      for (let choice = 0; choice < bit; choice++) {
        table[start + (choice + bit) * count] = table[start + choice * count] + sum;
      }
    }
  });
  return table;
}

function bitCount(mask: number): number {
  let count = 0;
  for (; mask !== 0; mask &= mask - 1) count++;
  return count;
}

/** Fills `scores` with numbers in the order of the Sharpe ratios, and returns the best's index. */
function scoreHalf(
  mask: number,
  sums: Float64Array,
  squares: Float64Array,
  scores: Float64Array,
): number {
  const earlier = (mask % CHOICES) * scores.length;
  const later = (CHOICES + (mask >> SIDE)) * scores.length;
  let best = 0;
  for (let at = 0; at < scores.length; at++) {
    const sum = sums[earlier + at] + sums[later + at];
    const square = squares[earlier + at] + squares[later + at];
    // Over the same bars, the Sharpe ratio rises with this, which needs no root.
    scores[at] = square > 0 ? (sum * Math.abs(sum)) / square : 0;
    if (scores[at] > scores[best]) best = at;
  }
  return best;
}

/** Between 0 for the worst and 1 for the best. Ties share their ranks. */
function relativeRank(scores: Float64Array, candidate: number): number {
  const own = scores[candidate];
  let halves = 1;
  for (let at = 0; at < scores.length; at++) {
    halves += Number(scores[at] < own) + Number(scores[at] <= own);
  }
  return halves / 2 / (scores.length + 1);
}

/** Combinatorially symmetric cross-validation of two or more candidates, by their Sharpe ratios. */
export function overfitting(candidates: readonly ReturnBlocks[]): Overfitting {
  const sums = tabledSums(candidates.map((blocks) => blocks.sums));
  const squares = tabledSums(candidates.map((blocks) => blocks.squares));
  const half = new Float64Array(candidates.length);
  const otherHalf = new Float64Array(candidates.length);
  const ranks: number[] = [];
  for (let mask = 0; mask < ALL_PARTS / 2; mask++) {
    if (bitCount(mask) !== PARTS / 2) continue;
    const winner = scoreHalf(mask, sums, squares, half);
    const otherWinner = scoreHalf(ALL_PARTS - mask, sums, squares, otherHalf);
    ranks.push(relativeRank(otherHalf, winner), relativeRank(half, otherWinner));
  }
  const tenths = new Array<number>(10).fill(0);
  for (const rank of ranks) tenths[Math.ceil(rank * 10) - 1]++;
  return {
    probability: ranks.filter((rank) => rank <= 0.5).length / ranks.length,
    rankShares: tenths.map((count) => count / ranks.length),
  };
}
