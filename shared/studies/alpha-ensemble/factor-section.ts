import { metricsOf } from "../../backtest/metrics";
import { type Backtest, simulate } from "../../backtest/simulate";
import { sumOf } from "../../numerics/sum";
import { quantiles } from "../../validation/moments";
import type { Figure, Table } from "../figure";
import type { Findings, Trial } from "../study";
import { formulasOf, type LabelledEvidence } from "./evidence";
import { factorsTable, strongestFirst, type TestedFactor, testFactors } from "./factors";
import { featuresOf, type Inputs } from "./features";
import { longOrShort } from "./panel";
import { shortName } from "./selection-section";
import type { AlphaSettings } from "./settings";

const CURVES_SHOWN = 6;

/** Long on the side of its training median where training returns were higher, and else short. */
function backtestAlone(
  { job, market, test }: Trial<AlphaSettings>,
  evidence: LabelledEvidence,
  { rows }: Inputs,
  { formula, ic }: TestedFactor,
): Backtest {
  const [values] = evidence.evaluator.values(formulasOf(evidence, [formula]));
  const signed = values.map((value) => value * Math.sign(ic ?? 0));
  const known = signed.subarray(rows.first, rows.last + 1).filter(Number.isFinite);
  const [median, highest] = quantiles(known, [0.5, 1]);
  // Where most rows share the highest value, nothing lies above the median.
  const level = median < highest ? median : sumOf(known) / known.length;
  return simulate(market, test, job.settings, longOrShort(signed, level));
}

function namedFactors(factors: readonly TestedFactor[], inputs: Inputs): Table {
  const table = factorsTable(factors);
  return {
    ...table,
    title: "Every factor on offer",
    columns: [
      { label: "Name", unit: "text" },
      { label: "Dropped by", unit: "text" },
      ...table.columns,
    ],
    rows: factors.map(({ formula }, at) => {
      const dropper = inputs.steps.find(({ kept }) => !kept.includes(formula));
      return [shortName(formula, inputs), dropper?.method ?? "", ...table.rows[at]];
    }),
  };
}

/** The result's `factors` and `features`, and their section. */
export function factorFindings(
  trial: Trial<AlphaSettings>,
  evidence: LabelledEvidence,
  inputs: Inputs,
): Findings {
  const { job, market, test } = trial;
  const factors = strongestFirst(testFactors(job, evidence, inputs.factors, test));
  const selected = testFactors(job, evidence, featuresOf(inputs), test);
  const backtests = selected.map((factor) => backtestAlone(trial, evidence, inputs, factor));
  const features = selected.map((factor, at) => ({ ...factor, test: metricsOf(backtests[at]) }));
  const names = selected.map(({ formula }) => shortName(formula, inputs));
  const figures: Figure[] = [
    {
      kind: "table",
      title: "Each selected feature, traded alone",
      note: "On the test period, after costs: long or short by its side of its training median.",
      columns: [
        { label: "Feature", unit: "text" },
        ...["Training IC", "Later IC", "Sharpe"].map((label) => ({ label })),
        ...["Profit", "Drawdown"].map((label) => ({ label, unit: "percent" as const })),
        { label: "Trades", unit: "integer" },
      ],
      rows: features.map(({ ic, laterIc, test: { sharpe, profit, maxDrawdown, trades } }, at) => {
        return [names[at], ic, laterIc, sharpe, profit, maxDrawdown, trades];
      }),
    },
    {
      kind: "lines",
      title: "Equity of the features with the highest SHAP values",
      x: { label: "Time", unit: "time", values: market.time.slice(test.first, test.last + 1) },
      y: { label: "Equity" },
      curves: backtests.slice(0, CURVES_SHOWN).map(({ equity }, at) => ({
        name: names[at],
        values: equity,
      })),
    },
    ...(factors.length > 0 ? [namedFactors(factors, inputs)] : []),
  ];
  return { fields: { factors, features }, sections: [{ title: "Factors", figures }] };
}
