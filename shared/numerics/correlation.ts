import { dot } from "./vectors";

/** Centred and of length 1, so that the product of two is their correlation. A constant gives NaN. */
export function standardised(values: Float64Array): Float64Array {
  const unit = values.slice();
  let sum = 0;
  for (let row = 0; row < unit.length; row++) sum += unit[row] -= values[0];
  const mean = sum / unit.length;
  for (let row = 0; row < unit.length; row++) unit[row] -= mean;
  const scale = 1 / Math.sqrt(dot(unit, unit));
  for (let row = 0; row < unit.length; row++) unit[row] *= scale;
  return unit;
}

/**
 * Takes the columns in order, up to `most`, and passes over a constant one and any whose Pearson
 * correlation with one already taken is beyond the limit. Gives the places of those taken.
 */
export function uncorrelated(
  columns: readonly Float64Array[],
  limit: number,
  most = Infinity,
): number[] {
  const places: number[] = [];
  const taken: Float64Array[] = [];
  for (let at = 0; at < columns.length && places.length < most; at++) {
    const unit = standardised(columns[at]);
    if (Number.isNaN(unit[0])) continue;
    const twin = taken.findIndex((other) => Math.abs(dot(unit, other)) > limit);
    // Near copies come in runs, so the column that matched is tried first next time.
    if (twin >= 0) taken.unshift(...taken.splice(twin, 1));
    else {
      taken.push(unit);
      places.push(at);
    }
  }
  return places;
}
