import * as z from "zod";
import type { Matrix } from "../numerics/matrix/matrix";
import { addScaled } from "../numerics/vectors";
import { Random } from "../numerics/random";
import { quickSigmoid } from "../numerics/saturating";
import { type Hyperplanes, predictByPlanes } from "./hyperplanes";
import { classesOf, oneAgainstRest, relativeWeights } from "./margins";
import type { Model } from "./model";
import { fitScaler } from "./scaling";
import { standardRows } from "./standard-rows";
import { outputCount } from "./trees/ensemble";

const schema = z.strictObject({
  loss: z.enum(["log", "hinge"]).default("log").describe("Logistic regression, or a linear SVM"),
  alpha: z.number().min(1e-9).max(1).default(1e-3).describe("The strength of the L2 penalty"),
  epochs: z.int().min(1).max(10_000).default(20).describe("The passes over the training rows"),
});

type Params = z.output<typeof schema>;

/** How fast each loss falls as a row's margin on its own side grows. */
const PULLS = {
  log: (margin: number): number => quickSigmoid(-margin),
  hinge: (margin: number): number => (margin <= 1 ? 1 : 0),
};

/** One plane's last steps are noisy, so this gives its mean over the second half of them. */
function descend(
  { rows, columns, values }: Matrix<Float32Array>,
  sides: Float64Array,
  weights: Float64Array,
  { loss, alpha, epochs }: Params,
  random: Random,
): Float64Array {
  const plane = new Float64Array(columns + 1);
  const mean = new Float64Array(columns + 1);
  const order = new Int32Array(rows).map((_, row) => row);
  const steps = epochs * rows;
  const averaged = Math.ceil(steps / 2);
  const pull = PULLS[loss];
  // Bottou's schedule, which scikit-learn calls "optimal".
  const firstRate = 1 / Math.sqrt(Math.sqrt(alpha));
  for (let step = 0; step < steps; step++) {
    if (step % rows === 0) random.shuffle(order);
    const row = order[step % rows];
    const start = row * columns;
    let margin = plane[columns];
    for (let at = 0; at < columns; at++) margin += plane[at] * values[start + at];
    const rate = 1 / (1 / firstRate + alpha * step);
    const move = rate * weights[row] * sides[row] * pull(sides[row] * margin);
    const kept = 1 - rate * alpha;
    for (let at = 0; at < columns; at++) plane[at] = kept * plane[at] + move * values[start + at];
    plane[columns] += move;
    if (step >= steps - averaged) addScaled(mean, 1 / averaged, plane);
  }
  return mean;
}

/** scikit-learn's `SGDClassifier`, averaged. */
export const sgd: Model<Params, Hyperplanes> = {
  name: "sgd",
  schema,
  regresses: false,
  seconds: ({ epochs }, { rows, columns, classes }) =>
    epochs * rows * outputCount(classes) * (1e-7 + columns * 4e-9),

  fit(examples, params, seed) {
    const classes = classesOf(examples);
    const scaler = fitScaler(examples.table);
    const rows = standardRows(examples.table, scaler);
    const weights = relativeWeights(examples);
    const planes = oneAgainstRest(examples.labels, classes).map((sides, at) =>
      descend(rows, sides, weights, params, new Random(seed, "sgd", at)),
    );
    return { ...classes, scaler, planes };
  },

  predict: predictByPlanes,
};
