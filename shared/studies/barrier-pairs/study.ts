// Pick a pair, evolve the barriers that label its spread, and trade the classifier that learns them best.
import { single } from "../../stages/map";
import { outputOf, sequence } from "../../stages/sequence";
import { defineTask } from "../../stages/task";
import { chooseModel, type Contest } from "../classifying/choice";
import { modelEffort } from "../classifying/effort";
import { examineModels } from "../classifying/examination";
import { trainModels, type TrainedModel } from "../classifying/fitting";
import { forecastOn } from "../classifying/forecasts";
import { withTestForecasts } from "../classifying/test-forecasts";
import { backtestGenes } from "../genes/backtest";
import { geneEffort } from "../genes/effort";
import { fitGenes } from "../genes/fit";
import { PAIR_SECONDS_A_BAR } from "../pairs/rank-pairs";
import type { Candidate, Fit, Job, Study } from "../study";
import { barrierSearch, secondsEach } from "./barrier-search";
import { classifierTraining, COLUMNS, lessonsOf, lessonsOn, outlineOf } from "./classifiers";
import { jointFit, type Findings } from "./joint-fit";
import { reviewLabels, type Labelling } from "./label-review";
import { callsOf, CLASS_NAMES } from "./labels";
import { choosePair } from "./pair-choice";
import { fades, GENES, schema, styleOf, type Barriers, type Own } from "./settings";
import { spreadOf, type Pair } from "./spread";
import { BASELINES, quickTrader, spotTrader } from "./traders";

/** A candidate's parameters name its pair and its barriers. */
function labellingOf({ params }: Candidate, job: Job<Own>): Labelling {
  const both = params as unknown as Pair & Barriers;
  return { job, pair: both, barriers: both };
}

const choose = defineTask(
  "barrier-pairs.choose",
  async ([contest, findings]: [Contest<Own>, Findings], context): Promise<Fit> => {
    const models = await chooseModel(barrierPairs, contest, context);
    return jointFit(findings, models, contest.training.seed, context);
  },
);

export const barrierPairs: Study<Own> = {
  name: "barrier-pairs",
  schema,
  testShare: 0.2,

  effort(settings, symbols, bars) {
    const each = secondsEach(settings, bars);
    const search = geneEffort(settings.search, { genes: GENES, secondsEach: each });
    const models = modelEffort(settings, outlineOf(0, 1), bars);
    const ranking = (PAIR_SECONDS_A_BAR * bars * symbols * (symbols - 1)) / 2;
    const evaluations = search.evaluations + models.evaluations;
    return { ...models, seconds: ranking + search.seconds + models.seconds, evaluations };
  },

  fit: (job) =>
    sequence(function* () {
      const choice = yield* outputOf(choosePair(job));
      const { pair } = choice;
      const search = yield* outputOf(fitGenes(job, barrierSearch(job, pair)));
      const labelling = { job, pair, barriers: search.best.params as Barriers };
      const labels = yield* outputOf(single("labelling", reviewLabels(labelling)));
      const training = classifierTraining(labelling, labels.firstBar);
      const trained = yield* outputOf(trainModels(training, job.settings));
      const variants = [{ ...pair, ...labelling.barriers }];
      const contest = { job, training, trained, variants, ownFitness: styleOf(job.settings) };
      return yield* outputOf(single("choosing", choose([contest, { choice, search, labels }])));
    }),

  prepareTest: (job, fit, market, last) =>
    withTestForecasts(fit, {
      lessons: lessonsOf(labellingOf(fit.best, { ...job, market })),
      last,
      columns: COLUMNS,
    }),

  async trader(candidate, job, market, context) {
    const { params, fitted } = candidate;
    const labelling = labellingOf(candidate, job);
    const spread = spreadOf(market, labelling.pair, job.settings.zWindow);
    if ("baseline" in params) return BASELINES[String(params.baseline)](spread, job);
    if (!fitted) return quickTrader(spread, labelling.barriers, job);
    const lessons = lessonsOn(market, labelling);
    const { probabilities } = await forecastOn(fitted as TrainedModel, market, lessons, context);
    return spotTrader(spread, callsOf(probabilities), fades(job.settings));
  },

  backtest: (job, sets) =>
    sequence(function* () {
      const { pair } = yield* outputOf(choosePair(job));
      return yield* outputOf(backtestGenes(job, barrierSearch(job, pair), sets));
    }),

  examine(trial, context) {
    const labelling = labellingOf(trial.fit.best, trial.job);
    const classes = { classNames: CLASS_NAMES, horizon: labelling.barriers.maxHold };
    return examineModels(barrierPairs, trial, lessonsOn(trial.market, labelling), classes, context);
  },
};
