import type { Metrics } from "../../backtest/metrics";
import { STACK_PARAMS } from "../../learn/ensembles";
import { fullParams } from "../../learn/fit";
import { modelNamed } from "../../learn/models";
import { classScores } from "../../learn/scores";
import type { TaskContext } from "../../stages/context";
import { barCount } from "../../validation/periods";
import { compareOnTest, type Entrant } from "../classifying/examination";
import { RISE_LABELLING } from "../classifying/lessons";
import type { Section, Table } from "../figure";
import type { Candidate, Findings, Trial } from "../study";
import { type LabelledEvidence, readEvidence } from "./evidence";
import { factorFindings } from "./factor-section";
import { featuresOf, type Inputs } from "./features";
import { longOrShort, membersOf, opinionOn, type Panel, panelOf } from "./panel";
import { isSentiment, selectionSection } from "./selection-section";
import type { AlphaSettings } from "./settings";

type AlphaTrial = Trial<AlphaSettings>;
type Scores = Readonly<Record<string, { accuracy: number; auc: number; test: Metrics }>>;

export const WITHOUT_SENTIMENT = "without-sentiment";

const percent = (label: string) => ({ label, unit: "percent" }) as const;

function paramsOf(panel: Panel): Entrant["params"] {
  if (!("members" in panel)) return fullParams(modelNamed(panel.name), panel.params);
  const members = panel.members.map(({ name }) => name).join(", ");
  return panel.stacks.length > 0 ? { members, ...STACK_PARAMS } : { members };
}

async function entrantOf(
  candidate: Candidate,
  { job, market }: AlphaTrial,
  context: TaskContext,
): Promise<Entrant> {
  const opinion = await opinionOn(panelOf(candidate), job, market, context);
  return {
    name: String(candidate.params.model),
    params: paramsOf(panelOf(candidate)),
    probabilities: Float64Array.from([...opinion].flatMap((rise) => [1 - rise, rise])),
    trader: longOrShort(opinion, 0.5),
  };
}

/** The paper's Table 2. */
function classTable({ test }: AlphaTrial, entrants: Entrant[], labels: Float64Array): Table {
  const known = labels.subarray(test.first, test.last);
  return {
    kind: "table",
    title: "Scores by class",
    columns: [
      ...["Model", "Class"].map((label) => ({ label, unit: "text" as const })),
      ...["Precision", "Recall", "F1"].map(percent),
    ],
    rows: entrants.flatMap(({ name, probabilities }) =>
      classScores(known, probabilities.subarray(2 * test.first, 2 * test.last)).map(
        ({ precision, recall, f1 }, at) => [
          name,
          RISE_LABELLING.classNames[at],
          precision,
          recall,
          f1,
        ],
      ),
    ),
  };
}

/** Two winners: of the study as it ran, and of the same study with no sentiment on offer. */
function sentimentFindings(
  trial: AlphaTrial,
  [withNews, without]: Entrant[],
  { labels, columns }: LabelledEvidence,
  inputs: Inputs,
): Findings {
  const { test } = trial;
  const pair = [
    { ...withNews, name: "with", fields: { model: withNews.name } },
    { ...without, name: "without", fields: { model: without.name } },
  ];
  const scores = compareOnTest(trial, pair, labels, RISE_LABELLING).fields.models as Scores;
  const counts = columns.newsCount7.subarray(test.first, test.last + 1);
  const testCoverage = counts.filter((count) => count > 0).length / barCount(test);
  const selected = featuresOf(inputs).filter(isSentiment);
  const table: Table = {
    kind: "table",
    title: "The winner of each, on the test period",
    columns: [
      ...["Sentiment", "Model"].map((label) => ({ label, unit: "text" as const })),
      percent("Accuracy"),
      ...["AUC", "Sharpe"].map((label) => ({ label })),
      ...["Profit", "Drawdown"].map(percent),
    ],
    rows: pair.map(({ name, fields }) => {
      const { accuracy, auc, test } = scores[name];
      return [name, fields.model, accuracy, auc, test.sharpe, test.profit, test.maxDrawdown];
    }),
  };
  const coverage = `${Math.round(100 * testCoverage)}% of the test bars have news from the last 7 days.`;
  const text =
    `${coverage} ` +
    (selected.length > 0
      ? `The final models read ${selected.join(", ")}.`
      : "Selection kept no sentiment factor for the final models, so any difference is not the news.");
  return {
    fields: { sentiment: { ...scores, selected, testCoverage } },
    sections: [{ title: "With and without sentiment", text, figures: [table] }],
    warnings: testCoverage < 0.5 ? [`${coverage} Give news that reaches the end of the test.`] : [],
  };
}

export async function examine(trial: AlphaTrial, context: TaskContext): Promise<Findings> {
  const { job, fit, market } = trial;
  const inputs = await context.load(membersOf(panelOf(fit.best))[0].inputs);
  const evidence = await readEvidence(market, { job, news: inputs.news }, context);
  const entrants = await Promise.all(
    (fit.rivals ?? []).map((one) => entrantOf(one, trial, context)),
  );
  const models = compareOnTest(trial, entrants, evidence.labels, RISE_LABELLING);
  const byClass = barCount(trial.test) > 1 ? [classTable(trial, entrants, evidence.labels)] : [];
  const withClasses = (section: Section): Section => ({
    ...section,
    figures: section.figures.toSpliced(1, 0, ...byClass),
  });
  const parts = [{ ...models, sections: models.sections.map(withClasses) }] as Findings[];
  if (inputs.news) {
    const without = await entrantOf(fit.baselines[WITHOUT_SENTIMENT], trial, context);
    parts.push(sentimentFindings(trial, [entrants[0], without], evidence, inputs));
  }

  parts.push({ fields: { selection: inputs.steps }, sections: [selectionSection(inputs)] });
  parts.push(factorFindings(trial, evidence, inputs));
  return {
    fields: Object.fromEntries(parts.flatMap(({ fields }) => Object.entries(fields))),
    sections: parts.flatMap(({ sections }) => sections),
    warnings: parts.flatMap(({ warnings = [] }) => warnings),
  };
}
