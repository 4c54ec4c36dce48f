import { log } from "../numerics/elementary";
import { sumOf } from "../numerics/sum";

// Every score takes the true labels, and class probabilities row after row, as `predict` gives them.

const classesOf = (labels: Float64Array, probabilities: Float64Array): number =>
  labels.length === 0 ? 0 : probabilities.length / labels.length;

/** Each row's likeliest class. A tie goes to the lower one. */
export function likeliestClasses(probabilities: Float64Array, classes: number): Float64Array {
  const likeliest = new Float64Array(probabilities.length / classes);
  for (let row = 0; row < likeliest.length; row++) {
    let best = 0;
    for (let other = 1; other < classes; other++) {
      if (probabilities[row * classes + other] > probabilities[row * classes + best]) best = other;
    }
    likeliest[row] = best;
  }
  return likeliest;
}

/** Each row's probability of one class. */
export function probabilitiesOf(
  probabilities: Float64Array,
  classes: number,
  wanted: number,
): Float64Array {
  const column = new Float64Array(probabilities.length / classes);
  for (let row = 0; row < column.length; row++) column[row] = probabilities[row * classes + wanted];
  return column;
}

/** Counts of rows, by true class and then by predicted class. */
export function confusionMatrix(labels: Float64Array, probabilities: Float64Array): number[][] {
  const classes = classesOf(labels, probabilities);
  const counts = Array.from({ length: classes }, () => new Array<number>(classes).fill(0));
  const predicted = likeliestClasses(probabilities, classes);
  labels.forEach((label, row) => counts[label][predicted[row]]++);
  return counts;
}

const share = (part: number, whole: number): number => (whole === 0 ? 0 : part / whole);

export function accuracy(labels: Float64Array, probabilities: Float64Array): number {
  const hits = confusionMatrix(labels, probabilities).map((counts, label) => counts[label]);
  return share(sumOf(hits), labels.length);
}

export interface ClassScore {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
  readonly rows: number;
}

/** One for each class. A share of no rows is 0. */
export function classScores(labels: Float64Array, probabilities: Float64Array): ClassScore[] {
  const matrix = confusionMatrix(labels, probabilities);
  return matrix.map((counts, label) => {
    const hits = counts[label];
    const rows = sumOf(counts);
    const called = sumOf(matrix.map((other) => other[label]));
    const f1 = share(2 * hits, rows + called);
    return { precision: share(hits, called), recall: share(hits, rows), f1, rows };
  });
}

/** The mean of -ln(probability of the true class), kept finite as scikit-learn does. */
export function logLoss(labels: Float64Array, probabilities: Float64Array): number {
  const classes = classesOf(labels, probabilities);
  let total = 0;
  for (let row = 0; row < labels.length; row++) {
    total -= log(Math.max(probabilities[row * classes + labels[row]], Number.EPSILON));
  }
  return share(total, labels.length);
}

export interface RocCurve {
  readonly falsePositiveRate: readonly number[];
  readonly truePositiveRate: readonly number[];
}

/** One class against the rest, from (0, 0), with a point for each distinct probability. */
export function rocCurve(labels: Float64Array, probabilities: Float64Array, wanted = 1): RocCurve {
  const scores = probabilitiesOf(probabilities, classesOf(labels, probabilities), wanted);
  const positives = scores.filter((_, row) => labels[row] === wanted).sort();
  const negatives = scores.filter((_, row) => labels[row] !== wanted).sort();
  const falsePositiveRate = [0];
  const truePositiveRate = [0];
  let positive = positives.length;
  let negative = negatives.length;
  for (const threshold of new Set(scores.sort().reverse())) {
    while (positive > 0 && positives[positive - 1] >= threshold) positive--;
    while (negative > 0 && negatives[negative - 1] >= threshold) negative--;
    truePositiveRate.push(share(positives.length - positive, positives.length));
    falsePositiveRate.push(share(negatives.length - negative, negatives.length));
  }
  return { falsePositiveRate, truePositiveRate };
}

function areaUnder({ falsePositiveRate: x, truePositiveRate: y }: RocCurve): number {
  let area = 0;
  for (let at = 1; at < x.length; at++) area += ((x[at] - x[at - 1]) * (y[at] + y[at - 1])) / 2;
  return area;
}

/**
 * The area under the ROC curve; with more than two classes, its mean over those present, each against
 * the rest. Labels of one class leave nothing to rank, and give 0.5.
 */
export function auc(labels: Float64Array, probabilities: Float64Array): number {
  const present = [...new Set(labels)].sort((a, b) => a - b);
  if (present.length < 2) return 0.5;
  const ranked = classesOf(labels, probabilities) === 2 ? [1] : present;
  const areas = ranked.map((wanted) => areaUnder(rocCurve(labels, probabilities, wanted)));
  return sumOf(areas) / areas.length;
}
