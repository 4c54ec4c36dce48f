import { log } from "../../numerics/elementary";
import { sumOf } from "../../numerics/sum";
import { lastFold } from "../../validation/folds";
import { checkExamples, classWeights, exampleRows, REGRESSION, type Examples } from "../examples";
import { outputCount } from "./ensemble";
import { Grower, labelOffsetOf, treeKey, type GrownEnsemble, type GrowthPlan } from "./grower";
import type { Limits } from "./limits";
import { shareOf } from "./parameters";

export interface BoostingParams extends Limits {
  readonly rounds: number;
  readonly learningRate: number;
  readonly lambda: number;
  readonly alpha: number;
  readonly subsample: number;
  readonly colsampleByTree: number;
  readonly colsampleByLevel: number;
  readonly colsampleByNode: number;
  readonly earlyStoppingRounds?: number;
  readonly validationShare: number;
  readonly maxBins: number;
}

export interface Booster extends GrownEnsemble {
  /** Under early stopping, the rounds after which the held-out loss was the lowest yet. */
  readonly bestRounds?: readonly number[];
}

/** Keeps the margin of a class with no training rows finite. */
const LEAST_CLASS_SHARE = 1e-9;

/** The constant margins with the least loss. Labels of a regression are centred, so theirs is 0. */
export function startingMargins(examples: Examples): number[] {
  if (examples.classes === REGRESSION) return [0];
  const totals = [...classWeights(examples)];
  const whole = sumOf(totals);
  const logs = totals.map((total) => log(Math.max(total / whole, LEAST_CLASS_SHARE)));
  return examples.classes === 2 ? [logs[1] - logs[0]] : logs;
}

export function featureCounts(params: BoostingParams, columns: number): [number, number, number] {
  const perTree = shareOf(params.colsampleByTree, columns);
  const perLevel = shareOf(params.colsampleByLevel, perTree);
  return [perTree, perLevel, shareOf(params.colsampleByNode, perLevel)];
}

/** The examples, less the newest rows if early stopping holds them out. */
export function fittedPart(examples: Examples, params: BoostingParams): Examples {
  if (params.earlyStoppingRounds === undefined) return examples;
  const { train } = lastFold(
    { first: 0, last: examples.table.rows - 1 },
    params.validationShare,
    0,
  );
  const part = exampleRows(examples, train);
  checkExamples(part);
  return part;
}

interface EarlyStopping {
  readonly bestRounds: number[];
  /** Takes each round's held-out loss, from round 1 on. */
  readonly stopsAt: (round: number, loss: number) => boolean;
}

export function earlyStopping({ earlyStoppingRounds }: BoostingParams): EarlyStopping | undefined {
  if (earlyStoppingRounds === undefined) return undefined;
  const bestRounds: number[] = [];
  let leastLoss = Infinity;
  const stopsAt = (round: number, loss: number): boolean => {
    if (loss < leastLoss) {
      leastLoss = loss;
      bestRounds.push(round);
    }
    return round - bestRounds[bestRounds.length - 1] >= earlyStoppingRounds;
  };
  return { bestRounds, stopsAt };
}

/** Grows a tree for each output, round after round. Gives `bestRounds`. */
function boostRounds(
  grower: Grower,
  params: BoostingParams,
  fittedRows: number,
  outputs: number,
  seed: number,
): number[] | undefined {
  const { kernel, rows, rowsAt } = grower;
  const fitted = rows.findLastIndex((row) => row < fittedRows) + 1;
  const sampled = shareOf(params.subsample, fitted);
  const stopping = earlyStopping(params);
  kernel.calls.startRound();
  for (let round = 1; round <= params.rounds; round++) {
    for (let output = 0; output < outputs; output++) {
      const key = treeKey(seed, grower.trees.length);
      kernel.calls.growBoosted(rowsAt, rows.length, fitted, sampled, output, key);
      grower.keepTree();
    }
    kernel.calls.startRound();
    if (stopping?.stopsAt(round, kernel.calls.lossFrom(fittedRows))) break;
  }
  return stopping?.bestRounds;
}

/** The rounds that a fit allowed this many would have kept. */
export function roundsKept({ bestRounds }: Pick<Booster, "bestRounds">, allowed: number): number {
  return bestRounds?.findLast((round) => round <= allowed) ?? allowed;
}

/** `softmaxFactor` scales the hessian when there are more than two classes. */
export function boost(
  examples: Examples,
  params: BoostingParams,
  seed: number,
  softmaxFactor: number,
): Booster {
  const { table, classes } = examples;
  const fitted = fittedPart(examples, params);
  const margins = startingMargins(fitted);
  const outputs = outputCount(classes);
  const plan: GrowthPlan = {
    boosting: true,
    limits: params,
    maxBins: params.maxBins,
    fittedRows: fitted.table.rows,
    labelOffset: labelOffsetOf(fitted),
    targets: 1,
    features: featureCounts(params, table.names.length),
  };
  return Grower.lend(examples, plan, (grower) => {
    const { kernel } = grower;
    const marginsAt = kernel.copyIn(new Float32Array(margins));
    kernel.calls.usePenalties(params.lambda, params.alpha, params.learningRate);
    kernel.calls.useLoss(classes, outputs, classes > 2 ? softmaxFactor : 1, marginsAt);
    const bestRounds = boostRounds(grower, params, plan.fittedRows, outputs, seed);
    const trees = grower.trees.slice(0, outputs * roundsKept({ bestRounds }, params.rounds));
    const base = margins.map((margin) => margin + plan.labelOffset);
    return { kind: "booster", classes, base, trees, bestRounds, region: grower.region() };
  });
}
