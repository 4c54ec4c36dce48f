import * as z from "zod";
import { log } from "../numerics/elementary";
import { minimize, type Smooth } from "../numerics/minimize";
import { sumOf } from "../numerics/sum";
import { addScaled, dot } from "../numerics/vectors";
import type { Examples } from "./examples";
import type { FeatureTable } from "./feature-table";
import type { Model } from "./model";
import { fitScaler, scaledTable, type Scaler } from "./scaling";
import { softmax } from "./softmax";
import { outputCount } from "./trees/ensemble";

const schema = z.strictObject({
  c: z.number().min(1e-9).max(1e9).default(1).describe("The inverse strength of the L2 penalty"),
  iterations: z.int().min(1).max(10_000).default(100).describe("The most steps of L-BFGS"),
  tolerance: z.number().min(1e-12).max(1).default(1e-4).describe("The slope at which to stop"),
  standardize: z.boolean().default(true).describe("Whether each feature is scaled to deviation 1"),
});

type Params = z.output<typeof schema>;

interface Planes {
  readonly scaler: Scaler;
  readonly classes: number;
  /** By output: a weight for each column, then the intercept. */
  readonly coefficients: Float64Array;
}

/** A larger table is read again on every pass. */
const KEPT_VALUES = 2 ** 23;

/** Gives a column's values, which are good until the next call. */
type Columns = (column: number) => Float64Array;

function columnsOf(table: FeatureTable, keep: boolean): Columns {
  const read = (column: number, into: Float64Array): Float64Array => {
    table.readColumn(column, 0, into);
    return into;
  };
  const kept: Float64Array[] = [];
  const shared = new Float64Array(table.rows);
  return (column) =>
    keep ? (kept[column] ??= read(column, new Float64Array(table.rows))) : read(column, shared);
}

/** With two classes there is one output, and the score of class 0 is held at 0. */
function probabilitiesOf(
  { coefficients, classes }: Omit<Planes, "scaler">,
  columns: Columns,
  rows: number,
): Float64Array {
  const outputs = outputCount(classes);
  const width = coefficients.length / outputs;
  const margins = Array.from({ length: outputs }, (_, output) =>
    new Float64Array(rows).fill(coefficients[(output + 1) * width - 1]),
  );
  for (let column = 0; column < width - 1; column++) {
    const values = columns(column);
    margins.forEach((into, output) =>
      addScaled(into, coefficients[output * width + column], values),
    );
  }
  const scores = new Float64Array(rows * classes);
  margins.forEach((margin, output) => {
    const label = classes - outputs + output;
    for (let row = 0; row < rows; row++) scores[row * classes + label] = margin[row];
  });
  return softmax(scores, classes);
}

/** The penalised log loss, over the total weight. */
function lossOf({ table, labels, classes, weights }: Examples, c: number): Smooth {
  const columns = columnsOf(table, table.rows * table.names.length <= KEPT_VALUES);
  const outputs = outputCount(classes);
  const width = table.names.length + 1;
  const total = weights ? sumOf(weights) : table.rows;
  const shares = labels.map((_, row) => (weights?.[row] ?? 1) / total);
  return (coefficients, gradient) => {
    const probabilities = probabilitiesOf({ coefficients, classes }, columns, table.rows);
    let loss = 0;
    for (let row = 0; row < labels.length; row++) {
      const given = probabilities[row * classes + labels[row]];
      loss -= shares[row] * log(Math.max(given, Number.MIN_VALUE));
    }
    const errors = Array.from({ length: outputs }, (_, output) => {
      const label = classes - outputs + output;
      const error = shares.map(
        (share, row) => share * (probabilities[row * classes + label] - +(labels[row] === label)),
      );
      gradient[(output + 1) * width - 1] = sumOf(error);
      return error;
    });
    for (let column = 0; column < width - 1; column++) {
      const values = columns(column);
      errors.forEach((error, output) => {
        const coefficient = coefficients[output * width + column];
        gradient[output * width + column] = dot(error, values) + coefficient / (c * total);
        loss += (coefficient * coefficient) / (2 * c * total);
      });
    }
    return loss;
  };
}

/** scikit-learn's `LogisticRegression`: multinomial, with an L2 penalty that spares the intercept. */
export const logistic: Model<Params, Planes> = {
  name: "logistic",
  schema,
  regresses: false,
  seconds: ({ iterations }, { rows, columns, classes }) =>
    Math.min(iterations, 100) * rows * (outputCount(classes) * columns * 2e-9 + 1e-7),

  fit(examples, params) {
    const { table, classes } = examples;
    const scaler = fitScaler(table, params.standardize);
    const loss = lossOf({ ...examples, table: scaledTable(table, scaler) }, params.c);
    const dimensions = outputCount(classes) * (table.names.length + 1);
    return { scaler, classes, coefficients: minimize(loss, dimensions, params) };
  },

  predict: (planes, table) =>
    probabilitiesOf(planes, columnsOf(scaledTable(table, planes.scaler), false), table.rows),
};
