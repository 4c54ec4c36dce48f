import type { Metrics } from "../../backtest/metrics";
import { sumOf } from "../../numerics/sum";
import type { Section, Table } from "../figure";
import type { Ranked } from "../study";
import type { Trained, TrainedModel } from "./fitting";

const CELLS_SHOWN = 10;

export function foldMean({ folds }: TrainedModel, figure: "auc" | "accuracy"): number {
  return sumOf(folds, (fold) => fold[figure]) / folds.length;
}

function gridTable({ best, axes, leaders, evaluations }: Trained): Table {
  return {
    kind: "table",
    title: `${best.name}: the best of ${evaluations} cells`,
    note: "Means over the folds. The cell with the highest AUC stands for the model.",
    columns: [
      ...axes.map((label) => ({ label, unit: "text" as const })),
      { label: "AUC" },
      { label: "Accuracy", unit: "percent" },
    ],
    rows: leaders
      .slice(0, CELLS_SHOWN)
      .map(({ params, figures }) => [
        ...axes.map((name) => String(params[name])),
        figures.auc,
        figures.accuracy,
      ]),
  };
}

/** `rivals` holds each model's best candidate, best first. */
export function trainingSection(
  trained: readonly Trained[],
  rivals: readonly (Ranked & { readonly metrics: Metrics })[],
  objective: string,
): Section {
  const comparison: Table = {
    kind: "table",
    title: "Models out of fold",
    note: "The first one trades. A model with too few trades, or a ruined one, has no fitness.",
    columns: [
      { label: "Model", unit: "text" },
      { label: `Fitness (${objective})` },
      { label: "AUC" },
      { label: "Accuracy", unit: "percent" },
      { label: "Trades", unit: "integer" },
      { label: "Profit", unit: "percent" },
      { label: "Drawdown", unit: "percent" },
    ],
    rows: rivals.map(({ params, fitness, metrics }) => {
      const own = trained.find(({ best }) => best.name === params.model)?.best;
      const scores = own ? [foldMean(own, "auc"), foldMean(own, "accuracy")] : [null, null];
      const { trades, profit, maxDrawdown } = metrics;
      return [String(params.model), fitness, ...scores, trades, profit, maxDrawdown];
    }),
  };
  return {
    title: "Choice of model",
    text:
      "Each stretch of the training period is traded by a model fitted on the bars before it. The " +
      "first stretch has no such model, and is not traded. The test period plays no part here.",
    figures: [comparison, ...trained.filter(({ leaders }) => leaders.length > 0).map(gridTable)],
  };
}
