import { type Metrics, metricsOf } from "../../backtest/metrics";
import { simulate } from "../../backtest/simulate";
import { constantColumnWarnings } from "../../learn/examples";
import { tableRows } from "../../learn/feature-table";
import { Random } from "../../numerics/random";
import { sumOf } from "../../numerics/sum";
import type { Objective, SearchPlan } from "../../search/problem";
import type { Params } from "../../search/scorer";
import type { TaskContext } from "../../stages/context";
import { searchPlan } from "../genes/plan";
import type { Candidate, Fit, Job, Ranked, Study } from "../study";
import type { Trained, TrainedModel } from "./fitting";
import type { ModelSettings } from "./settings";
import type { Training } from "./training";
import { trainingSection } from "./training-section";
import { modelTrials } from "./trials";
import { idleGpuWarnings } from "./xgboost";

/** The models have been trained, and one way to trade them is to be chosen. */
export interface Contest<Own extends ModelSettings> {
  readonly job: Job<Own>;
  readonly training: Training;
  readonly trained: readonly Trained[];
  /** The study's own parameters, each set of which is tried with every model. */
  readonly variants?: readonly Params[];
  /** Further candidates, such as ensembles. Each needs a `model` parameter that names it. */
  readonly extras?: readonly Candidate[];
  /** What the objective `fitness` stands for. The default is the Sharpe ratio. */
  readonly ownFitness?: Objective;
}

/** A candidate, with how its out-of-fold forecasts traded. */
export interface Judged extends Ranked {
  readonly metrics: Metrics;
}

const LEADERS = 20;
const SHARPE: Objective = { name: "sharpe", weights: { sharpe: 1 } };

function candidateOf(fitted: TrainedModel, own: Params = {}): Candidate {
  return { params: { model: fitted.name, ...fitted.params, ...own }, fitted };
}

/** Null for a candidate that is ruined, trades too little or breaks a constraint. */
function fitnessOf(
  metrics: Metrics,
  plan: SearchPlan,
  own: Objective,
  minTrades: number,
): number | null {
  const all = { ...metrics, totalReturn: metrics.profit };
  const weighed = ({ weights }: Objective): number =>
    sumOf(Object.entries(weights), ([name, weight]) => weight * figure(name));
  const figure = (name: string): number =>
    name === "fitness" ? weighed(own) : (all[name as keyof typeof all] ?? NaN);
  const kept = plan.constraints.every(
    (bound) => figure(bound.figure) >= bound.min && figure(bound.figure) <= bound.max,
  );
  const fitness = weighed(plan.objectives[0]);
  const valid = kept && metrics.profit > -1 && metrics.trades >= minTrades;
  return valid && Number.isFinite(fitness) ? fitness : null;
}

/** Among invalid candidates, the one nearest to enough trades comes first. */
function byMerit(a: Judged, b: Judged): number {
  if (a.fitness === null && b.fitness === null) return b.metrics.trades - a.metrics.trades;
  return (b.fitness ?? -Infinity) - (a.fitness ?? -Infinity);
}

function choiceWarnings(judged: readonly Judged[], minTrades: number): string[] {
  if (judged[0].fitness === null) {
    return [
      `No candidate is valid: out of fold, each was ruined, broke search.constraints or made fewer ` +
        `than ${minTrades} trades. Lower minTrades, try other models or train on more bars.`,
    ];
  }
  const losing = judged.every(({ metrics }) => metrics.profit <= 0);
  return losing ? ["No candidate makes money out of fold. The winner is only the least bad."] : [];
}

const ranked = ({ params, fitted, fitness }: Judged): Ranked => ({ params, fitted, fitness });

/** Trades every candidate's out-of-fold forecasts over the training period, and keeps the best. */
export async function chooseModel<Own extends ModelSettings>(
  study: Pick<Study<Own>, "trader">,
  { job, training, trained, variants = [{}], extras = [], ownFitness = SHARPE }: Contest<Own>,
  context: TaskContext,
): Promise<Fit> {
  const { settings } = job;
  const market = await context.open(job.market);
  const recipe = { genes: {}, fitnessName: ownFitness.name, search: { genes: {} } };
  const plan = searchPlan(settings.search, recipe);
  const tuned = trained.flatMap(({ best }) => variants.map((own) => candidateOf(best, own)));
  const judged: Judged[] = [];
  for (const candidate of [...tuned, ...extras]) {
    const trader = await study.trader(candidate, job, market, context);
    const metrics = metricsOf(simulate(market, job.train, settings, trader));
    judged.push({
      ...candidate,
      metrics,
      fitness: fitnessOf(metrics, plan, ownFitness, settings.minTrades),
    });
  }
  const objective = plan.objectives[0].name;
  const trials = settings.search.keepTrials !== false && modelTrials(trained, judged, objective);
  judged.sort(byMerit);

  const rivals = judged.filter(
    ({ params }, place) => judged.findIndex((one) => one.params.model === params.model) === place,
  );
  const untuned = trained.flatMap(({ sample }) =>
    sample.map((cell, at) => candidateOf(cell, variants[at % variants.length])),
  );
  const sample = [...tuned, ...extras, ...untuned];
  const cells = sumOf(trained, ({ evaluations }) => evaluations);
  const { table } = (await context.open(training.lessons)).examples(training.rows);
  return {
    best: ranked(judged[0]),
    objective,
    evaluations: cells + judged.length - trained.length,
    leaders: judged
      .filter(({ fitness }) => fitness !== null)
      .slice(0, LEADERS)
      .map(ranked),
    rivals: rivals.map(ranked),
    sample: new Random(training.seed, "sample").shuffle(sample),
    neighbours: [],
    baselines: {},
    warnings: [
      ...choiceWarnings(judged, settings.minTrades),
      ...idleGpuWarnings(training.hardware, trained),
      ...constantColumnWarnings(tableRows(table, training.rows)),
    ],
    fields: {
      trainedOn: Object.fromEntries(trained.map(({ best }) => [best.name, best.trainedOn])),
    },
    sections: await context.save([trainingSection(trained, rivals, objective)]),
    trials: trials ? await context.save(trials) : undefined,
  };
}
