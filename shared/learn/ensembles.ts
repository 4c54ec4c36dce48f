// Ways to join two-class models. Each model is a column: its probability of class 1 on each row.
import type { BarRange } from "../market/market";
import { sumOf } from "../numerics/sum";
import { exampleRows } from "./examples";
import { type FeatureTable, tableOfColumns, tableRows } from "./feature-table";
import { fitModel, predict } from "./fit";
import type { FittedModel } from "./model";
import { probabilitiesOf } from "./scores";

type Opinions = readonly Float64Array[];

/** Small trees, since the inputs are few and mostly noise. */
export const STACK_PARAMS = { rounds: 60, learningRate: 0.05, maxLeafNodes: 4 } as const;

export function softVote(opinions: Opinions): Float64Array {
  return opinions[0].map((_, row) => sumOf(opinions, (opinion) => opinion[row]) / opinions.length);
}

const tableOf = (opinions: Opinions): FeatureTable =>
  tableOfColumns(Object.keys(opinions), opinions);

/** The opinions on `rows` must be out of fold, or the stack learns to trust the most overfitted. */
export function fitStack(
  opinions: Opinions,
  labels: Float64Array,
  rows: BarRange,
  seed: number,
): FittedModel {
  const examples = exampleRows({ table: tableOf(opinions), labels, classes: 2 }, rows);
  return fitModel("gbdt-leafwise", STACK_PARAMS, examples, seed);
}

/** The stack's probability of class 1 on these rows. */
export function stackOpinion(stack: FittedModel, opinions: Opinions, rows: BarRange): Float64Array {
  return probabilitiesOf(predict(stack, tableRows(tableOf(opinions), rows)), 2, 1);
}
