// Puts the built-in models' parameters into XGBoost's terms.
import { sumOf } from "../../../numerics/sum";
import type { Device } from "../../../stages/hardware";
import { classWeights, exampleRows, REGRESSION, type Examples } from "../../examples";
import { readRows } from "../../feature-table";
import type { Region } from "../../model";
import type { Booster, BoostingParams } from "../boosting";
import { earlyStopping, fittedPart, roundsKept, startingMargins } from "../boosting";
import { outputCount } from "../ensemble";
import { labelOffsetOf, type GrownEnsemble } from "../grower";
import { LIMITS, NO_LIMITS, type Limits } from "../limits";
import type { Order, Rows, Xgboost } from "./library";
import { treesIn } from "./stored-model";

interface Fitted<State> {
  readonly state: State;
  readonly device: Device;
}

interface BaggingParams extends Limits {
  readonly trees: number;
  readonly bootstrap: boolean;
  readonly maxBins: number;
}

const LARGEST_FLOAT = 3.4e38;
/** The GPU needs a limit on depth, and takes none above this. */
const DEEPEST = 30;
/** The share of distinct rows in a bootstrap sample. XGBoost draws without replacement. */
const BOOTSTRAP_SHARE = 0.632;

function rowsOf({ table, labels, weights }: Examples, base: readonly number[]): Rows {
  const features = new Float32Array(table.rows * table.names.length);
  readRows(table, 0, features);
  // XGBoost refuses infinities. The built-in predictor takes minus infinity as missing.
  for (let at = 0; at < features.length; at++) {
    features[at] = features[at] === -Infinity ? NaN : Math.min(features[at], LARGEST_FLOAT);
  }
  return {
    count: table.rows,
    features,
    labels: Float32Array.from(labels),
    weights: weights && Float32Array.from(weights),
    margins: new Float32Array(table.rows * base.length).map((_, at) => base[at % base.length]),
  };
}

function shapeOf(params: Limits & { maxBins: number }, seed: number): Order["parameters"] {
  const { maxDepth = DEEPEST, maxLeafNodes = 0, maxBins } = params;
  return {
    tree_method: "hist",
    grow_policy: maxLeafNodes ? "lossguide" : "depthwise",
    max_depth: Math.min(maxDepth, DEEPEST),
    max_leaves: maxLeafNodes,
    max_bin: maxBins + 1,
    seed,
  };
}

/** XGBoost does not say which limits were idle, so a fit stands for its own alone. */
function regionOf(params: Limits): Region {
  const limits = { ...NO_LIMITS, ...params };
  return Object.fromEntries(LIMITS.map((name) => [name, [limits[name], limits[name]]]));
}

function meanWeight({ weights, table }: Examples): number {
  return weights ? sumOf(weights) / table.rows : 1;
}

/** A row's hessian before the first tree, by which a count of rows becomes a sum of hessians. */
function firstHessian(examples: Examples): number {
  if (examples.classes === REGRESSION) return meanWeight(examples);
  const totals = classWeights(examples);
  const whole = sumOf(totals);
  const variance = sumOf(totals, (total) => (total / whole) * (1 - total / whole));
  return (meanWeight(examples) * variance * (totals.length > 2 ? 2 : 1)) / totals.length;
}

function objectiveOf(classes: number): Order["parameters"] {
  if (classes > 2) return { objective: "multi:softprob", num_class: classes };
  return { objective: classes === REGRESSION ? "reg:squarederror" : "binary:logistic" };
}

export function boostOn(
  xgboost: Xgboost,
  examples: Examples,
  params: BoostingParams,
  seed: number,
): Fitted<Booster> {
  const { table, classes } = examples;
  const fitted = fittedPart(examples, params);
  const base = startingMargins(fitted).map((margin) => margin + labelOffsetOf(fitted));
  const stopping = earlyStopping(params);
  const heldOut = { first: fitted.table.rows, last: table.rows - 1 };
  const { minChildWeight = 0, minSamplesLeaf = 0, gamma = 0 } = params;
  const { json, device } = xgboost({
    rows: rowsOf(fitted, base),
    rounds: params.rounds,
    watch: stopping && { ...stopping, rows: rowsOf(exampleRows(examples, heldOut), base) },
    parameters: {
      ...shapeOf(params, seed),
      ...objectiveOf(classes),
      eta: params.learningRate,
      lambda: params.lambda,
      alpha: params.alpha,
      gamma,
      min_child_weight: Math.max(minChildWeight, minSamplesLeaf * firstHessian(fitted)),
      subsample: params.subsample,
      colsample_bytree: params.colsampleByTree,
      colsample_bylevel: params.colsampleByLevel,
      colsample_bynode: params.colsampleByNode,
    },
  });
  const bestRounds = stopping?.bestRounds;
  const kept = base.length * roundsKept({ bestRounds }, params.rounds);
  const trees = treesIn(json, { width: 1, scale: 1, leastToSplit: 0 }).slice(0, kept);
  const region = regionOf(params);
  return { state: { kind: "booster", classes, base, trees, bestRounds, region }, device };
}

/** One round of trees side by side. Squared error on a class's indicator is Gini impurity. */
export function bagOn(
  xgboost: Xgboost,
  examples: Examples,
  params: BaggingParams,
  featuresPerSplit: number,
  seed: number,
): Fitted<GrownEnsemble> {
  const { table, labels, classes } = examples;
  const width = outputCount(classes);
  const base = new Array<number>(width).fill(labelOffsetOf(examples));
  const indicator = (_: unknown, at: number): number =>
    Number(labels[Math.floor(at / width)] === at % width);
  const indicators = width > 1 && {
    labels: Float32Array.from({ length: table.rows * width }, indicator),
  };
  const limits = { ...NO_LIMITS, ...params };
  const subsample = params.bootstrap ? BOOTSTRAP_SHARE : 1;
  const leafRows = Math.max(
    limits.minSamplesLeaf,
    limits.minWeightFractionLeaf * subsample * table.rows,
  );
  const { json, device } = xgboost({
    rows: { ...rowsOf(examples, base), ...indicators },
    rounds: 1,
    parameters: {
      ...shapeOf(params, seed),
      objective: "reg:squarederror",
      multi_strategy: width > 1 ? "multi_output_tree" : "one_output_per_tree",
      num_parallel_tree: params.trees,
      eta: 1,
      lambda: 0,
      min_child_weight: leafRows * meanWeight(examples),
      subsample,
      // XGBoost rounds the count down.
      colsample_bynode: Math.min(1, (featuresPerSplit + 0.5) / table.names.length),
    },
  });
  const leastToSplit = limits.minSamplesSplit * meanWeight(examples) * width;
  const trees = treesIn(json, { width, scale: params.trees, leastToSplit });
  return { state: { kind: "forest", classes, base, trees, region: regionOf(params) }, device };
}
