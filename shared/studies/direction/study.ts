// Classifiers call the next bar's direction from a window of bars, and a fixed stake follows them.
import * as z from "zod";
import { targetTrader } from "../../backtest/target-trader";
import type { Examples } from "../../learn/examples";
import { probabilitiesOf } from "../../learn/scores";
import type { Market } from "../../market/market";
import { defineResource } from "../../stages/context";
import { single } from "../../stages/map";
import { outputOf, sequence } from "../../stages/sequence";
import { defineTask } from "../../stages/task";
import { chooseModel, type Contest } from "../classifying/choice";
import { modelEffort } from "../classifying/effort";
import { examineModels } from "../classifying/examination";
import { type TrainedModel, trainModels } from "../classifying/fitting";
import { forecastOn } from "../classifying/forecasts";
import {
  type Lessons,
  nextReturns,
  onlySeries,
  RISE_LABELLING,
  riseLabels,
} from "../classifying/lessons";
import { checkGrids, modelKeys, refuseGeneSearch } from "../classifying/settings";
import { withTestForecasts } from "../classifying/test-forecasts";
import { type Outline, trainingOf, trainingRows } from "../classifying/training";
import { settingsSchema } from "../settings";
import type { Fit, Job, Study } from "../study";
import { INDICATOR_WARM_UP, inputsOf } from "./inputs";
import { windowTable } from "./window-table";

const PAPER_MODELS = { "random-forest": { trees: 700 }, "gbdt-depthwise": {}, knn: {} };

const schema = settingsSchema
  .extend({
    ...modelKeys({ models: PAPER_MODELS, folds: 2 }),
    window: z.int().min(2).max(1000).default(60).describe("The bars in a row of features"),
    indicators: z.boolean().default(true).describe("Whether 14 indicators join the prices"),
    threshold: z
      .number()
      .min(-1)
      .max(1)
      .default(0.0015)
      .describe("The next close must rise by more than this fraction to count as a rise"),
  })
  .superRefine(checkGrids)
  .superRefine(refuseGeneSearch);

type Own = z.output<typeof schema>;

function outlineOf({ window, indicators }: Own): Outline {
  return {
    warmUp: window - 1 + (indicators ? INDICATOR_WARM_UP : 0),
    warmUpKey: "window",
    horizon: RISE_LABELLING.horizon,
    columns: window * Object.keys(inputsOf(indicators)).length,
    classes: 2,
  };
}

function examplesOn(market: Market, { window, indicators, threshold }: Own): Examples {
  const series = onlySeries(market, "direction");
  const inputs = Object.entries(inputsOf(indicators)).map(
    ([name, compute]) => [name, compute(series)] as const,
  );
  const labels = riseLabels(nextReturns(series.close), threshold);
  return { table: windowTable(inputs, window), labels, classes: 2 };
}

function lessonsOn(market: Market, settings: Own): Lessons {
  let examples: Examples | undefined;
  return { examples: () => (examples ??= examplesOn(market, settings)) };
}

const lessonsOf = defineResource("direction.lessons", async (job: Job<Own>, context) =>
  lessonsOn(await context.open(job.market), job.settings),
);

const choose = defineTask("direction.choose", (contest: Contest<Own>, context): Promise<Fit> =>
  chooseModel(direction, contest, context),
);

export const direction: Study<Own> = {
  name: "direction",
  schema,
  testShare: 0.05,
  effort: (settings, _symbols, bars) => modelEffort(settings, outlineOf(settings), bars),

  fit: (job) =>
    sequence(function* () {
      const training = trainingOf(job, lessonsOf(job), outlineOf(job.settings));
      const trained = yield* outputOf(trainModels(training, job.settings));
      return yield* outputOf(single("choosing", choose({ job, training, trained })));
    }),

  prepareTest: (job, fit, market, last) =>
    withTestForecasts(fit, {
      ...outlineOf(job.settings),
      lessons: lessonsOf({ ...job, market }),
      last,
    }),

  async trader({ fitted }, { settings }, market, context) {
    const lessons = lessonsOn(market, settings);
    const { probabilities } = await forecastOn(fitted as TrainedModel, market, lessons, context);
    const longOnRise = probabilitiesOf(probabilities, 2, 1).map((rise) => Number(rise > 0.5));
    // After losses the stake is cut to the equity, since a spot account cannot borrow.
    return targetTrader([longOnRise], { of: "capital", maxLeverage: 1 });
  },

  features: (job, market) => ({
    ...examplesOn(market, job.settings),
    nextReturns: nextReturns(market.series[0].close),
    rows: trainingRows(job, outlineOf(job.settings)),
  }),

  examine(trial, context) {
    const lessons = lessonsOn(trial.market, trial.job.settings);
    return examineModels(direction, trial, lessons, RISE_LABELLING, context);
  },
};
