import type { GeneSpace } from "../../search/gene-space";
import type { Harvest } from "../../search/harvest";
import type { SearchPlan } from "../../search/problem";
import type { Params } from "../../search/scorer";
import type { Axis, Figure, Section } from "../figure";
import type { Sweep } from "./sensitivity";

const SHARES = ["profit", "totalReturn", "maxDrawdown", "winRate"];

function axisOf({ name }: { readonly name: string }): Axis {
  return { label: name, unit: SHARES.includes(name) ? "percent" : "number" };
}

function geneColumns(space: GeneSpace): Axis[] {
  return space.map(({ name, step, values, ordered }) => {
    const isWhole = values ? values.every(Number.isInteger) : step > 0 && Number.isInteger(step);
    return { label: name, unit: !ordered ? "text" : isWhole ? "integer" : "number" };
  });
}

function geneCells(space: GeneSpace, params: Params): (string | number)[] {
  return space.map(({ name, ordered }) => (ordered ? Number(params[name]) : String(params[name])));
}

function progress(
  plan: SearchPlan,
  { history, evaluations, generations, endedBy }: Harvest,
): Section {
  const ending = {
    plan: "",
    patience: ` It stopped after ${plan.patience} generations without a better one.`,
    limit: " A limit ended it early.",
  };
  const chart: Figure = {
    kind: "lines",
    title: "Fitness by generation",
    note: "On the training period. The middle falls where a population starts afresh.",
    x: {
      label: "Generation",
      unit: "integer",
      values: history.map(({ generation }) => generation),
    },
    y: axisOf(plan.objectives[0]),
    curves: [
      { name: "Best so far", values: history.map(({ best }) => best) },
      { name: "Middle of the population", values: history.map(({ median }) => median) },
    ],
  };
  const method = plan.method ?? "genetic";
  const count = evaluations.toLocaleString("en-US");
  const text = `A ${method} search proposed ${count} candidates in ${generations} generations.`;
  return { title: "Search", text: text + ending[endedBy], figures: [chart] };
}

function sweepChart({ gene, values, fitness }: Sweep, y: Axis, winner: Params): Figure {
  if (!values.every((value) => typeof value === "number")) {
    const bars = values.map((value, at) => ({ label: String(value), value: fitness[at] }));
    return { kind: "bars", title: gene, note: `The winner has ${winner[gene]}.`, value: y, bars };
  }
  return {
    kind: "lines",
    title: gene,
    x: { label: gene, unit: values.every(Number.isInteger) ? "integer" : "number", values },
    y,
    curves: [{ name: y.label, values: fitness }],
    marks: [{ at: Number(winner[gene]), label: "winner" }],
  };
}

function sensitivity(plan: SearchPlan, { best }: Harvest, sweeps: readonly Sweep[]): Section {
  return {
    title: "Sensitivity",
    text:
      "Training fitness as one gene moves and the others stay at the winner's values. A broad hill " +
      "is more likely to last than a narrow spike. A gap is a candidate that is not valid.",
    figures: sweeps.map((sweep) => sweepChart(sweep, axisOf(plan.objectives[0]), best.params)),
  };
}

function repeats({ space, objectives }: SearchPlan, harvest: Harvest): Section {
  const table: Figure = {
    kind: "table",
    title: "The best of each repeat",
    columns: [{ label: "Repeat", unit: "integer" }, axisOf(objectives[0]), ...geneColumns(space)],
    rows: harvest.repeats.map(({ params, fitness }, at) => [
      at + 1,
      fitness,
      ...geneCells(space, params),
    ]),
  };
  return {
    title: "Repeats",
    text: "Independent searches. Where their winners differ widely, the winner owes much to its seed.",
    figures: [table],
  };
}

function paretoFront({ space, objectives }: SearchPlan, { front }: Harvest): Section {
  const [first, ...others] = objectives.map(axisOf);
  const column = (at: number): number[] => front.map(({ values }) => values[at]);
  const charts = others.map((axis, at): Figure => ({
    kind: "scatter",
    title: `${first.label} against ${axis.label}`,
    x: axis,
    y: first,
    groups: [
      { name: "Front", x: column(at + 1), y: column(0) },
      { name: "Winner", x: [front[0].values[at + 1]], y: [front[0].values[0]] },
    ],
  }));
  const table: Figure = {
    kind: "table",
    title: "Candidates on the front",
    columns: [first, ...others, ...geneColumns(space)],
    rows: front.map(({ params, values }) => [...values, ...geneCells(space, params)]),
  };
  return {
    title: "Pareto front",
    text: `On the training period, no survivor of the search beats these in every objective. The winner is the one with the best ${first.label}.`,
    figures: [...charts, table],
  };
}

export function searchSections(
  plan: SearchPlan,
  harvest: Harvest,
  sweeps: readonly Sweep[],
): Section[] {
  return [
    progress(plan, harvest),
    ...(harvest.front.length > 0 ? [paretoFront(plan, harvest)] : []),
    ...(harvest.repeats.length > 1 ? [repeats(plan, harvest)] : []),
    ...(sweeps.length > 0 ? [sensitivity(plan, harvest, sweeps)] : []),
  ];
}
