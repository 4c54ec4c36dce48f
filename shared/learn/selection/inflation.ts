// A variance inflation factor is 1 / (1 - R²) of one column on the others and an intercept. Those
// factors are the diagonal of the inverse correlation matrix, which is kept as columns come and go.
import { standardised } from "../../numerics/correlation";
import { addScaled, dot } from "../../numerics/vectors";

export interface Independent {
  readonly places: readonly number[];
  /** Of each column kept, among those kept. */
  readonly inflations: readonly number[];
}

/** `slopes` regress the new column on the others, and `inflation` is its factor. */
function withColumn(
  inverse: Float64Array[],
  slopes: Float64Array,
  inflation: number,
): Float64Array[] {
  const border = Float64Array.of(...slopes, -1);
  return [...inverse, []].map((row, at) => {
    const grown = new Float64Array(border.length);
    grown.set(row);
    addScaled(grown, inflation * border[at], border);
    return grown;
  });
}

function withoutColumn(inverse: Float64Array[], gone: number): Float64Array[] {
  const pivot = inverse[gone];
  return inverse.toSpliced(gone, 1).map((row) => {
    const reduced = row.map((cell, at) => cell - (row[gone] * pivot[at]) / pivot[gone]);
    return reduced.filter((_, at) => at !== gone);
  });
}

/**
 * Takes each column in turn, unless those before it inflate it to the limit, so that of two near
 * copies the earlier stays. Then drops the most inflated until every factor is below the limit.
 */
export function withLowInflation(columns: readonly Float64Array[], limit: number): Independent {
  const taken: { place: number; unit: Float64Array }[] = [];
  let inverse: Float64Array[] = [];
  for (const [place, column] of columns.entries()) {
    const unit = standardised(column);
    const correlations = Float64Array.from(taken, (other) => dot(unit, other.unit));
    const slopes = Float64Array.from(inverse, (row) => dot(row, correlations));
    const inflation = 1 / (dot(unit, unit) - dot(slopes, correlations));
    if (!(inflation > 0 && inflation < limit)) continue;
    inverse = withColumn(inverse, slopes, inflation);
    taken.push({ place, unit });
  }
  for (;;) {
    const inflations = inverse.map((row, at) => row[at]);
    const highest = Math.max(...inflations);
    if (highest < limit) return { places: taken.map(({ place }) => place), inflations };
    inverse = withoutColumn(inverse, inflations.indexOf(highest));
    taken.splice(inflations.indexOf(highest), 1);
  }
}
