// Scores of one feature against the classes. A higher one means a closer tie.
import { sumOf } from "../../numerics/sum";
import { classWeights } from "../examples";

interface Classes {
  readonly labels: Float64Array;
  readonly classes: number;
}

/** The F statistic of a one-way analysis of variance, as scikit-learn's `f_classif`. */
export function anovaF(values: Float64Array, { labels, classes }: Classes): number {
  const counts = classWeights({ labels, classes });
  const sums = classWeights({ labels, classes, weights: values });
  const mean = sumOf(sums) / values.length;
  const means = sums.map((sum, at) => (counts[at] > 0 ? sum / counts[at] : mean));
  const between = means.reduce((sum, own, at) => sum + counts[at] * (own - mean) * (own - mean), 0);
  let within = 0;
  for (let row = 0; row < values.length; row++) {
    const gap = values[row] - means[labels[row]];
    within += gap * gap;
  }
  const groups = counts.filter((count) => count > 0).length;
  return between / (groups - 1) / (within / (values.length - groups));
}

/** Of a feature that counts something, as scikit-learn's `chi2`. */
export function chiSquare(counts: Float64Array, { labels, classes }: Classes): number {
  const observed = classWeights({ labels, classes, weights: counts });
  const total = sumOf(observed);
  return classWeights({ labels, classes }).reduce((sum, rows, at) => {
    const expected = (total * rows) / labels.length;
    const gap = observed[at] - expected;
    return expected > 0 ? sum + (gap * gap) / expected : sum;
  }, 0);
}

/**
 * Pearson's chi-square of the table of classes against equal slices of the feature's range. Unlike
 * ANOVA, it notices a feature whose two ends mean the same.
 */
export function binnedChiSquare(values: Float64Array, classes: Classes, bins: number): number {
  const lowest = values.reduce((a, b) => Math.min(a, b));
  const range = values.reduce((a, b) => Math.max(a, b)) - lowest;
  const members = Array.from({ length: bins }, () => new Float64Array(values.length));
  values.forEach((value, row) => {
    members[Math.min(bins - 1, Math.floor((bins * (value - lowest)) / (range || 1)))][row] = 1;
  });
  return sumOf(members, (inBin) => chiSquare(inBin, classes));
}
