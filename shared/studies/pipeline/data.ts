import type { NamedBytes } from "../../market/data-file";
import type { DataSettings } from "../../market/data-settings";
import type { BarRange, Market } from "../../market/market";
import { type Reading, readMarket } from "../../market/read-market";
import { type Screened, screenMarket } from "../../market/screen";
import { InputError } from "../../numerics/input-error";
import { sumOf } from "../../numerics/sum";
import type { Ref, TaskContext } from "../../stages/context";
import { single } from "../../stages/map";
import { outputOf, sequence } from "../../stages/sequence";
import type { Stage } from "../../stages/stage";
import { defineTask, type Effort } from "../../stages/task";
import { periodBars, type PeriodName } from "../../validation/periods";
import { type Schedule, scheduleOf } from "../../validation/windows";
import type { Settings } from "../settings";
import type { Job, Study } from "../study";
import type { DataFile, Dataset, Plan } from "./plan";
import { storedMarket } from "./stored-market";

const LABEL = "reading prices";
const BYTES_A_SECOND = 30e6;

/** What looked odd in the prices, and did not stop the run. */
export type DataNotes = Omit<Screened, "market">;

export interface Prices {
  readonly market: Ref<Market>;
  readonly symbols: readonly string[];
  readonly notes: Ref<DataNotes>;
}

export interface Data extends Prices {
  readonly schedule: Schedule;
}

interface Source {
  readonly settings: Settings;
  readonly dataset: Dataset;
  readonly testShare: number;
}

export async function readDataset(
  dataset: Dataset,
  data: DataSettings,
  context: TaskContext,
): Promise<Reading> {
  const load = async ({ name, hash }: DataFile): Promise<NamedBytes> => ({
    name,
    bytes: await context.loadBytes(hash),
  });
  const { membership } = dataset.others;
  return readMarket(await Promise.all(dataset.prices.map(load)), data, {
    membership: membership && (await load(membership)),
  });
}

/** Reads the prices, screens the bars that `usedBars` picks, and stores the market. */
async function storePrices(
  { settings: { data }, dataset }: Source,
  usedBars: (time: Float64Array) => readonly BarRange[],
  context: TaskContext,
): Promise<{ prices: Prices; time: Float64Array }> {
  if (!data)
    throw new InputError('This needs prices. Add "data": { "prices": "..." } to the spec.');
  const reading = await readDataset(dataset, data, context);
  const { time } = reading.market;
  const spans = usedBars(time).map(({ first, last }) => ({ from: time[first], to: time[last] }));
  const { market, ...notes } = screenMarket(reading, data, spans);
  const prices = {
    market: await context.save(market),
    symbols: market.series.map(({ symbol }) => symbol),
    notes: await context.save(notes),
  };
  // Screening may drop a false date, so bars are counted again on this calendar.
  return { prices, time: market.time };
}

function scheduledBars({ windows: [{ train, test }], lastTrain }: Schedule): BarRange[] {
  return [train, { first: test.first, last: (lastTrain ?? test).last }];
}

const readForRun = defineTask("read data", async (source: Source, context): Promise<Data> => {
  const schedule = (time: Float64Array): Schedule =>
    scheduleOf(source.settings, time, source.testShare);
  const used = (time: Float64Array): BarRange[] => scheduledBars(schedule(time));
  const { prices, time } = await storePrices(source, used, context);
  return { ...prices, schedule: schedule(time) };
});

const readForPeriod = defineTask(
  "read period",
  async (source: Source & { period: PeriodName }, context) => {
    const bars = (time: Float64Array): BarRange =>
      periodBars(source.period, source.settings, time, source.testShare);
    const { prices, time } = await storePrices(source, (time) => [bars(time)], context);
    return { prices, range: bars(time) };
  },
);

function readingEffort({ prices }: Dataset): Effort {
  return { seconds: 0.1 + sumOf(prices, ({ bytes }) => bytes) / BYTES_A_SECOND };
}

/** A run's first stage: the stored market, and the bars to train and test on. */
export function readData({ testShare }: Study, { settings, dataset }: Plan): Stage<Data> {
  return single(LABEL, readForRun({ settings, dataset, testShare }, readingEffort(dataset)));
}

/** A study's view of these bars, with nothing after them. */
export function jobOn({ settings, module, dataset }: Plan, prices: Prices, train: BarRange): Job {
  const market = storedMarket(prices.market, train.last);
  return { settings, module, market, symbols: prices.symbols, train, files: dataset.others };
}

/** For commands that work on one period, whether or not the spec leaves bars for the other. */
export function readPeriod(
  { testShare }: Study,
  { settings, dataset }: Plan,
  period: PeriodName,
): Stage<{ prices: Prices; range: BarRange }> {
  const task = readForPeriod({ settings, dataset, testShare, period }, readingEffort(dataset));
  return single(LABEL, task);
}

export function periodJob(study: Study, plan: Plan, period: PeriodName): Stage<Job> {
  return sequence(function* () {
    const { prices, range } = yield* outputOf(readPeriod(study, plan, period));
    return jobOn(plan, prices, range);
  });
}
