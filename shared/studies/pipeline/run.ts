import { InputError } from "../../numerics/input-error";
import type { Ref } from "../../stages/context";
import { single } from "../../stages/map";
import { parallel } from "../../stages/parallel";
import { outputOf, type Script, sequence } from "../../stages/sequence";
import type { Stage } from "../../stages/stage";
import { barCount, type PeriodName } from "../../validation/periods";
import { trainingRanges } from "../../validation/windows";
import type { Fit, Job, Study } from "../study";
import { conclude, concludeWithoutData, type Gathered } from "./conclusion";
import { tradeTest, tradeTraining } from "./courses";
import { type Data, jobOn, periodJob, readData } from "./data";
import { examineTest } from "./findings";
import { startingPoints, stored, type StoredFit } from "./fitting";
import type { Outcome } from "./outcome";
import type { Plan } from "./plan";
import { retrials } from "./retrials";
import type { Searched } from "./searched";
import { storedMarket } from "./stored-market";

/** Roughly what building a trader and taking it through the ledger costs for a symbol's bar. */
const SECONDS_A_CELL = 1e-7;
/** Often the longest task of its round, which so starts first. */
const EXAMINING = { seconds: 0.3 };

/** Everything that the verdict needs, in one round. */
function* gather(run: Searched, lastFit: StoredFit): Script<Gathered> {
  const { schedule, symbols } = run.data;
  const bars = barCount(trainingRanges(schedule)[run.fits.length - 1]);
  const secondsEach = SECONDS_A_CELL * symbols.length * bars;
  const [test, train, findings, sample, neighbours] = yield* outputOf(
    parallel([
      single("testing", tradeTest(run)),
      single("testing", tradeTraining(run)),
      single("testing", examineTest(run, EXAMINING)),
      retrials(run, "sample", lastFit, secondsEach),
      retrials(run, "neighbours", lastFit, secondsEach),
    ]),
  );
  return { run, train, test, findings, sample, neighbours };
}

/** A walk-forward's last fit has no window. */
function fitForTest(study: Study, job: Job, data: Data, window: number): Stage<Fit> {
  return sequence(function* () {
    const fit = yield* outputOf(study.fit(job));
    const last = data.schedule.windows.at(window)?.test.last;
    if (last === undefined) return fit;
    const preparing = study.prepareTest?.(job, fit, storedMarket(data.market, last), last);
    return preparing ? { ...(yield* outputOf(preparing)), unprepared: fit.best } : fit;
  });
}

function* runOnPrices(study: Study, plan: Plan): Script<Ref<Outcome>> {
  const data = yield* outputOf(readData(study, plan));
  const ranges = trainingRanges(data.schedule);
  const starts = yield* outputOf(startingPoints(plan, ranges.length));
  const jobs = ranges.map((train, index) => ({ ...jobOn(plan, data, train), ...starts[index] }));
  const fitting = jobs.map((job, window) => stored(fitForTest(study, job, data, window)));
  const fits = yield* outputOf(parallel(fitting));
  // The prices are stored by now, so their files need not travel with every task.
  const lean = { ...plan, dataset: { ...plan.dataset, prices: [] } };
  const run = { study: study.name, plan: lean, data, fits: fits.map(({ ref }) => ref) };
  const gathered = yield* gather(run, fits[fits.length - 1]);
  return yield* outputOf(single("judging", conclude(gathered)));
}

function* runWithoutData(study: Study, plan: Plan): Script<Ref<Outcome>> {
  const { settings, module } = plan;
  const timed = (["train", "test", "walkForward"] as const).find((key) => settings[key]);
  if (timed || !study.searchWithoutData) {
    throw new InputError(`${timed ?? study.name} needs prices. Add "data" to the spec.`);
  }
  const [start] = yield* outputOf(startingPoints(plan, 1));
  const fit = yield* outputOf(study.searchWithoutData({ settings, module, ...start }));
  return yield* outputOf(single("judging", concludeWithoutData({ study: settings.study, fit })));
}

/** What every study goes through: read, search each window, test, judge. */
export function runStudy(study: Study, plan: Plan): Stage<Ref<Outcome>> {
  return sequence(() => (plan.settings.data ? runOnPrices : runWithoutData)(study, plan));
}

/** The study's own figures for each parameter set, over one period. */
export function backtestStudy(
  study: Study,
  plan: Plan,
  period: PeriodName,
  sets: readonly unknown[],
): Stage<readonly object[]> {
  return sequence(function* () {
    if (!study.backtest) {
      throw new InputError(
        `${study.name} trains a model, so parameters alone cannot be backtested. Use evoquant run.`,
      );
    }
    return yield* outputOf(study.backtest(yield* outputOf(periodJob(study, plan, period)), sets));
  });
}
