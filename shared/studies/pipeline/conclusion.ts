import { metricsOf } from "../../backtest/metrics";
import { isoTime } from "../../market/interval";
import type { BarRange } from "../../market/market";
import { sumOf } from "../../numerics/sum";
import type { Ref } from "../../stages/context";
import { defineTask } from "../../stages/task";
import { barCount } from "../../validation/periods";
import type { ReturnBlocks } from "../../validation/return-blocks";
import { testedRange, trainingRanges } from "../../validation/windows";
import type { Findings, Fit } from "../study";
import { assess } from "./assessment";
import type { Tested, Traded } from "./courses";
import { largeMoveSections } from "./large-moves";
import type { Course, Outcome, Result, Span } from "./outcome";
import type { Searched } from "./searched";
import { storedMarket } from "./stored-market";
import { verdictSection } from "./verdict-section";
import { walkForwardSection, windowResults } from "./walk-forward";

export interface Gathered {
  readonly run: Searched;
  readonly train: Ref<Traded>;
  readonly test: Ref<Tested>;
  readonly findings: Ref<Findings>;
  readonly sample: readonly Ref<ReturnBlocks[]>[];
  readonly neighbours: readonly Ref<ReturnBlocks[]>[];
}

/** As result.json will hold it: NaN and infinities become null. */
const asJson = (result: Result): Result => JSON.parse(JSON.stringify(result)) as Result;

function searchFields(
  study: string,
  fits: readonly Fit[],
): Pick<Result, "study" | "objective" | "evaluations" | "best"> {
  const { objective, best, fields } = fits[fits.length - 1];
  const evaluations = sumOf(fits, (fit) => fit.evaluations);
  const { params, fitness } = best;
  return { study, objective, evaluations, best: { params, fitness }, ...fields };
}

/** The last search's warnings as they are, and each other one with the first window that gave it. */
function searchWarnings({ plan }: Searched, fits: readonly Fit[]): string[] {
  const worded = new Map(fits[fits.length - 1].warnings.map((text) => [text, text]));
  fits.forEach(({ warnings }, index) => {
    for (const text of warnings) {
      if (!worded.has(text)) worded.set(text, `Window ${index + 1}: ${text}`);
    }
  });
  const withheld = fits.length > 1 && plan.starters.length > 0;
  const starters =
    "Only the last search started from search.start, which may have been tuned on earlier windows' tests.";
  return [...worded.values(), ...(withheld ? [starters] : [])];
}

function courseOf({ time, winner: { equity, exposure, trades }, baselines }: Traded): Course {
  const curves = Object.entries(baselines).map(([name, { equity }]) => [name, equity] as const);
  return { time, equity, exposure, trades, baselines: Object.fromEntries(curves) };
}

function baselineMetrics(train: Traded, test: Traded): Result["baselines"] {
  return Object.fromEntries(
    Object.entries(train.baselines).map(([name, { metrics }]) => [
      name,
      { train: metrics, test: test.baselines[name].metrics },
    ]),
  );
}

export const conclude = defineTask("conclude", async (gathered: Gathered, context) => {
  const { run } = gathered;
  const { schedule } = run.data;
  const loadAll = <Value>(refs: readonly Ref<Value>[]): Promise<Value[]> =>
    Promise.all(refs.map((ref) => context.load(ref)));
  const [fits, train, test, findings, notes, sample, neighbours] = await Promise.all([
    loadAll(run.fits),
    context.load(gathered.train),
    context.load(gathered.test),
    context.load(gathered.findings),
    context.load(run.data.notes),
    loadAll(gathered.sample).then((slices) => slices.flat()),
    loadAll(gathered.neighbours).then((slices) => slices.flat()),
  ]);
  const fit = fits[fits.length - 1];
  const trained = trainingRanges(schedule)[fits.length - 1];
  const tested = testedRange(schedule);
  const newest = Math.max(trained.last, tested.last);
  const { time } = await context.open(storedMarket(run.data.market, newest));
  const spanOf = (range: BarRange): Span => ({
    from: isoTime(time[range.first]),
    to: isoTime(time[range.last]),
    bars: barCount(range),
  });
  const assessment = assess({ fit, train, test, sample, neighbours, earlier: run.plan.earlier });
  const windows = schedule.lastTrain && windowResults(schedule, fits, test.winner.equity, spanOf);
  return context.save<Outcome>({
    result: asJson({
      ...searchFields(run.plan.settings.study, fits),
      ...findings.fields,
      periods: { train: spanOf(trained), test: spanOf(tested) },
      train: metricsOf(train.winner),
      test: metricsOf(test.winner),
      baselines: baselineMetrics(train, test),
      validation: assessment.validation,
      walkForward: windows && { windows },
      warnings: [...searchWarnings(run, fits), ...(findings.warnings ?? []), ...notes.warnings],
    }),
    courses: { train: courseOf(train), test: courseOf(test) },
    sections: [
      verdictSection(assessment, windows !== undefined),
      ...(windows ? [walkForwardSection(windows)] : []),
      ...(await context.load(fit.sections)),
      ...findings.sections,
      ...largeMoveSections(notes),
    ],
    fits,
  });
});

export const concludeWithoutData = defineTask(
  "conclude without data",
  async ({ study, fit }: { study: string; fit: Fit }, context) => {
    const validation = {
      verdict: "inconclusive",
      sentence: "This search is not a backtest, so it has no test period to judge its winner on.",
      deflatedSharpe: null,
      overfitProbability: null,
    } as const;
    const { warnings } = fit;
    const result = asJson({ ...searchFields(study, [fit]), baselines: {}, validation, warnings });
    const sections = await context.load(fit.sections);
    return context.save<Outcome>({ result, sections, fits: [fit] });
  },
);
