import type { Genome } from "./genome";
import type { Layout, Rows } from "./rows";

/** All that the next generation of an island depends on. */
export interface Lineage {
  /** Which island of which repeat. It keys the random numbers. */
  readonly lane: number;
  /** Generations scored so far. */
  readonly generation: number;
  /** The last generation that changed the best parent's fitness. */
  readonly leadChangedAt: number;
  /** Best first. */
  readonly parents: Rows;
}

/** Writes a generation's child of this index. No child depends on another, so any task can breed it. */
export type Breed = (child: number, genome: Genome) => void;

/** A way to propose candidates. Nothing in it may depend on how many generations are planned. */
export interface Method {
  /** Candidates that an island proposes in its first `generations`. */
  proposedBy(generations: number): number;
  /** True when no candidate depends on a score: children may then run on into later generations. */
  readonly blind: boolean;
  breeder(lineage: Lineage): Breed;
  /** The next parents, best first. */
  select(lineage: Lineage, brood: Rows): Rows;
}

/** The children `from` to before `to`, not yet scored. */
export function broodOf(
  breed: Breed,
  { hash: genes, width }: Layout,
  from: number,
  to: number,
): Rows {
  const rows = new Float64Array((to - from) * width);
  const genome = new Float64Array(genes);
  for (let child = from, row = 0; child < to; child++, row += width) {
    breed(child, genome);
    for (let at = 0; at < genes; at++) rows[row + at] = genome[at];
  }
  return rows;
}
