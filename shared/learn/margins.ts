// What the classifiers that separate two sides share, so that they can serve any number of classes.
import { exp } from "../numerics/elementary";
import { sumOf } from "../numerics/sum";
import { classWeights, type Examples } from "./examples";

export interface Classes {
  readonly classes: number;
  /** Those that the training rows hold, ascending. Any other gets a probability of 0. */
  readonly present: readonly number[];
}

/** The logistic function is still above zero here. */
const LOWEST_MARGIN = -700;

export const sigmoid = (margin: number): number => 1 / (1 + exp(-margin));

export function classesOf(examples: Examples): Classes {
  const present = [...classWeights(examples)].flatMap((total, label) => (total > 0 ? [label] : []));
  return { classes: examples.classes, present };
}

/** With a mean of 1, so that a penalty means the same whatever the weights' scale. */
export function relativeWeights({ labels, weights }: Examples): Float64Array {
  if (!weights) return new Float64Array(labels.length).fill(1);
  const mean = sumOf(weights) / weights.length;
  return weights.map((weight) => weight / mean);
}

/** For each class, 1 on its rows and -1 on the rest. Of two classes, only the second needs it. */
export function oneAgainstRest(labels: Float64Array, { present }: Classes): Float64Array[] {
  return present
    .slice(present.length === 2 ? 1 : 0)
    .map((own) => labels.map((label) => (label === own ? 1 : -1)));
}

/** Turns log odds by row, for each problem of `oneAgainstRest`, into probabilities, row after row. */
export function marginProbabilities(
  margins: readonly Float64Array[],
  { classes, present }: Classes,
): Float64Array {
  const byClass = margins.length === 1 ? [margins[0].map((odds) => -odds), margins[0]] : margins;
  const probabilities = new Float64Array(margins[0].length * classes);
  for (let row = 0; row < margins[0].length; row++) {
    let total = 0;
    for (let at = 0; at < present.length; at++) {
      const chance = sigmoid(Math.max(LOWEST_MARGIN, byClass[at][row]));
      probabilities[row * classes + present[at]] = chance;
      total += chance;
    }
    for (const label of present) probabilities[row * classes + label] /= total;
  }
  return probabilities;
}
