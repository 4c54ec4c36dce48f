// Lagged returns, PCA, a forest's probability, and thresholds that SHAP values raise.
import { targetTrader } from "../../backtest/target-trader";
import { defineResource } from "../../stages/context";
import { single } from "../../stages/map";
import { outputOf, sequence } from "../../stages/sequence";
import { defineTask } from "../../stages/task";
import { chooseModel, type Contest } from "../classifying/choice";
import { modelEffort } from "../classifying/effort";
import { examineModels } from "../classifying/examination";
import { type TrainedModel, trainModels } from "../classifying/fitting";
import { forecastOn } from "../classifying/forecasts";
import { nextReturns, RISE_LABELLING } from "../classifying/lessons";
import { withTestForecasts } from "../classifying/test-forecasts";
import { type Outline, trainingOf, trainingRows } from "../classifying/training";
import type { Candidate, Fit, Job, Study } from "../study";
import { componentLessons, pcaOf, returnExamples } from "./components";
import { componentSection, thresholdSection } from "./sections";
import { type Own, schema } from "./settings";
import { RULES, sidesOf, type Thresholds } from "./thresholds";

/** Roughly, for the default forest. */
const SHAP_SECONDS_A_BAR = 1e-4;

function outlineOf({ lags, components = lags }: Own): Outline {
  const { horizon } = RISE_LABELLING;
  return { warmUp: lags, warmUpKey: "lags", horizon, columns: components, classes: 2 };
}

function thresholdsToTry(settings: Own): Thresholds[] {
  const rule = settings.rules === "paper" ? "paper" : "shap";
  const distinct = (values: number | number[]): number[] => [...new Set([values].flat())];
  return distinct(settings.buyThreshold).flatMap((buyThreshold) =>
    distinct(settings.sellThreshold).map((sellThreshold) => ({
      rule,
      buyThreshold,
      sellThreshold,
    })),
  );
}

/** The winner's model and thresholds under each of the other two rules. */
function otherRules({ params, fitted }: Candidate): Record<string, Candidate> {
  const others = RULES.filter((rule) => rule !== params.rule);
  return Object.fromEntries(
    others.map((rule) => [`${rule}-threshold`, { params: { ...params, rule }, fitted }]),
  );
}

const lessonsOf = defineResource("pca.lessons", async (job: Job<Own>, context) =>
  componentLessons(await context.open(job.market), job.settings),
);

const choose = defineTask("pca.choose", async (contest: Contest<Own>, context): Promise<Fit> => {
  const { job, training } = contest;
  const fit = await chooseModel(pcaThreshold, contest, context);
  const returns = returnExamples(await context.open(job.market), job.settings);
  const pca = pcaOf(returns, training.rows, job.settings);
  const sections = [
    componentSection(pca, returns.table.names),
    ...(await context.load(fit.sections)),
    thresholdSection(fit),
  ];
  return {
    ...fit,
    baselines: otherRules(fit.best),
    fields: { ...fit.fields, pca: { components: pca.kept, varianceShares: pca.shares } },
    sections: await context.save(sections),
  };
});

export const pcaThreshold: Study<Own> = {
  name: "pca-threshold",
  schema,
  testShare: 0.2,

  effort(settings, _symbols, bars) {
    const { seconds, evaluations, training } = modelEffort(settings, outlineOf(settings), bars);
    const further = (thresholdsToTry(settings).length - 1) * Object.keys(settings.models).length;
    return {
      seconds: seconds + bars * SHAP_SECONDS_A_BAR,
      evaluations: evaluations + further,
      training,
    };
  },

  fit: (job) =>
    sequence(function* () {
      const training = trainingOf(job, lessonsOf(job), outlineOf(job.settings));
      const trained = yield* outputOf(trainModels(training, job.settings));
      const variants = thresholdsToTry(job.settings);
      return yield* outputOf(single("choosing", choose({ job, training, trained, variants })));
    }),

  prepareTest: (job, fit, market, last) =>
    withTestForecasts(fit, {
      ...outlineOf(job.settings),
      lessons: lessonsOf({ ...job, market }),
      last,
      noteSeconds: SHAP_SECONDS_A_BAR,
    }),

  async trader({ params, fitted }, { settings }, market, context) {
    const lessons = componentLessons(market, settings);
    const forecast = await forecastOn(fitted as TrainedModel, market, lessons, context);
    return targetTrader([sidesOf(forecast, params as Thresholds)]);
  },

  features: (job, market) => ({
    ...returnExamples(market, job.settings),
    nextReturns: nextReturns(market.series[0].close),
    rows: trainingRows(job, outlineOf(job.settings)),
  }),

  examine(trial, context) {
    const lessons = componentLessons(trial.market, trial.job.settings);
    return examineModels(pcaThreshold, trial, lessons, RISE_LABELLING, context);
  },
};
