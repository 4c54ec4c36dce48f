import { barReturns } from "../../backtest/metrics";
import { sumOf } from "../../numerics/sum";
import type { ReturnBlocks } from "../../validation/return-blocks";
import { type SearchEvidence, searchEvidence } from "../../validation/search-evidence";
import { judge, levelAfter, shortage, worstPValue } from "../../validation/verdict";
import type { Fit } from "../study";
import type { Tested, Traded } from "./courses";
import type { Validation, ValidationFigures } from "./outcome";
import type { EarlierRuns } from "./plan";

export interface Exhibits {
  readonly fit: Fit;
  readonly train: Traded;
  readonly test: Tested;
  readonly sample: readonly ReturnBlocks[];
  readonly neighbours: readonly ReturnBlocks[];
  readonly earlier: EarlierRuns;
}

export interface Assessment {
  readonly validation: Validation & ValidationFigures;
  /** Absent when the training period is too short. */
  readonly search?: SearchEvidence;
  /** The looks at the test period that were exact repeats. */
  readonly reruns: number;
}

/** Earlier runs whose test shared a bar with this one. */
function earlierLooks({ tests }: EarlierRuns, time: Float64Array): [number, number] {
  const shared = tests.filter(
    ({ from, to }) => Date.parse(from) <= time[time.length - 1] && Date.parse(to) >= time[0],
  );
  const total = (key: "looks" | "reruns"): number => sumOf(shared, (t) => t[key]);
  return [total("looks"), total("reruns")];
}

function reasonsForGaps({ train, test }: Exhibits, search?: SearchEvidence): string[] {
  const { ruined, trades } = test.winner;
  const reasons = [
    shortage("training", train.time.length),
    shortage("test", test.time.length),
    ruined && "The test ended in ruin, so it has no intervals.",
    search &&
      search.deflatedSharpe === undefined &&
      "The winner never traded in training, so it has no Sharpe ratio to deflate.",
    search &&
      !search.overfitting &&
      "The probability of overfitting needs two candidates that trade differently.",
    search && !search.neighbours && "The winner has no neighbours to try.",
    test.evidence &&
      test.breakEvenFee === undefined &&
      (trades.length > 0
        ? "No fee up to 50% removes the test's profit."
        : "Without a test trade there is no break-even cost."),
  ];
  return reasons.filter((reason) => typeof reason === "string");
}

export function assess(exhibits: Exhibits): Assessment {
  const { fit, train, test, sample, neighbours, earlier } = exhibits;
  const { evidence } = test;
  const { equity, barsPerYear } = train.winner;
  const trials = fit.evaluations + earlier.evaluations;
  const search = shortage("training", equity.length)
    ? undefined
    : searchEvidence({ returns: barReturns(equity), barsPerYear, sample, neighbours, trials });
  const [otherLooks, reruns] = earlierLooks(earlier, test.time);
  const looks = otherLooks + 1;
  const ruling = judge({
    trainBars: train.time.length,
    testBars: test.time.length,
    valid: fit.best.fitness !== null,
    testTrades: test.winner.trades.length,
    looks,
    evidence,
  });
  const validation = {
    ...ruling,
    deflatedSharpe: search?.deflatedSharpe ?? null,
    overfitProbability: search?.overfitting?.probability ?? null,
    pValue: evidence ? worstPValue(evidence) : null,
    level: levelAfter(looks),
    testLooks: looks + reruns,
    trials,
    effectiveTrials: search?.effectiveTrials ?? null,
    intervals: evidence ?? null,
    breakEvenCost: test.breakEvenFee ?? null,
    neighbours: search?.neighbours ?? null,
    reasons: reasonsForGaps(exhibits, search),
  };
  return { validation, search, reruns };
}
