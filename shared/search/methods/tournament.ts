import type { Random } from "../../numerics/random";
import type { Layout, Rows } from "../rows";

/** The offset of the best of some parents drawn at random. Parents are kept best first. */
export function tournament(
  parents: Rows,
  { width }: Layout,
  random: Random,
  entrants: number = 2,
): number {
  const count = parents.length / width;
  let best = count;
  for (let entrant = 0; entrant < entrants; entrant++) best = Math.min(best, random.below(count));
  return width * best;
}
