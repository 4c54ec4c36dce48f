import { addScaled } from "../numerics/vectors";
import type { FeatureTable } from "./feature-table";
import { type Classes, marginProbabilities } from "./margins";
import { scaledTable, type Scaler } from "./scaling";

/** A linear classifier of standardized features. */
export interface Hyperplanes extends Classes {
  readonly scaler: Scaler;
  /** For each problem of `oneAgainstRest`, in log odds: a weight a column, then the intercept. */
  readonly planes: readonly Float64Array[];
}

export function predictByPlanes(state: Hyperplanes, table: FeatureTable): Float64Array {
  const columns = table.names.length;
  const scaled = scaledTable(table, state.scaler);
  const margins = state.planes.map((plane) => new Float64Array(table.rows).fill(plane[columns]));
  const values = new Float64Array(table.rows);
  for (let column = 0; column < columns; column++) {
    scaled.readColumn(column, 0, values);
    state.planes.forEach((plane, at) => addScaled(margins[at], plane[column], values));
  }
  return marginProbabilities(margins, state);
}
