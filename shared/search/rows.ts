import { sumOf } from "../numerics/sum";
import type { SearchPlan } from "./problem";

/** Candidates in one flat array, a row each: the genome, then the columns of `Layout`. */
export type Rows = Float64Array;

export interface Layout {
  readonly width: number;
  /** The genome's length, and the column of its hash, which breaks ties and picks the sample. */
  readonly hash: number;
  /** Zero for a valid candidate that keeps the constraints, and infinite for an invalid one. */
  readonly violation: number;
  /** The first objective. The others follow it. */
  readonly fitness: number;
  /** The first constrained figure, after the last objective. */
  readonly constrained: number;
  /** Kept whatever the objective, to tell when every candidate loses money. NaN if not measured. */
  readonly profit: number;
}

export function layoutOf({ space, objectives, constraints }: SearchPlan): Layout {
  const hash = space.length;
  const constrained = hash + 2 + objectives.length;
  const profit = constrained + constraints.length;
  return { width: profit + 1, hash, violation: hash + 1, fitness: hash + 2, constrained, profit };
}

/** Where each row starts. Rows are passed around by these offsets. */
export function offsetsOf(rows: Rows, { width }: Layout): number[] {
  const offsets: number[] = [];
  for (let offset = 0; offset < rows.length; offset += width) offsets.push(offset);
  return offsets;
}

export function pickRows(rows: Rows, { width }: Layout, offsets: readonly number[]): Rows {
  const picked = new Float64Array(offsets.length * width);
  let next = 0;
  for (const offset of offsets) {
    for (let column = 0; column < width; column++) picked[next++] = rows[offset + column];
  }
  return picked;
}

export function joinRows(parts: readonly Rows[]): Rows {
  const joined = new Float64Array(sumOf(parts, (part) => part.length));
  let next = 0;
  for (const part of parts) {
    joined.set(part, next);
    next += part.length;
  }
  return joined;
}

export function sameGenome(a: Rows, atA: number, b: Rows, atB: number, layout: Layout): boolean {
  for (let column = layout.hash; column >= 0; column--) {
    if (a[atA + column] !== b[atB + column]) return false;
  }
  return true;
}
