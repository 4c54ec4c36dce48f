import { learnableExamples } from "../../bench/learnable-table";
import { scikitTwins, torchTwins, type TwinJob, type TwinResult } from "../../bench/twins";
import { exampleRows, type Examples } from "../../shared/learn/examples";
import { fitModel, predict } from "../../shared/learn/fit";
import type { ModelParams } from "../../shared/learn/model";
import type { Learned } from "../../shared/learn/networks/training";
import { accuracy, likeliestClasses } from "../../shared/learn/scores";

const TEST_ROWS = 3000;
/** The first use of PyTorch installs it. */
const INSTALL_MILLISECONDS = 900_000;

function jobOf(model: string, params: ModelParams, classes: number, trained: number): TwinJob {
  const examples = learnableExamples({ rows: trained + TEST_ROWS, columns: 6, classes });
  return { model, params, examples, trained };
}

/** The weights have a mean of 1 over any multiple of three rows. */
function weighted(job: TwinJob): TwinJob {
  const weights = job.examples.labels.map((_, row) => [0.25, 0.75, 2][row % 3]);
  return { ...job, examples: { ...job.examples, weights } };
}

function fitOf({ model, params, examples, trained, seed = 1 }: TwinJob) {
  return fitModel(model, params, exampleRows(examples, { first: 0, last: trained - 1 }), seed);
}

function testRows({ examples, trained }: TwinJob): Examples {
  return exampleRows(examples, { first: trained, last: examples.table.rows - 1 });
}

const predictionOf = (job: TwinJob) => predict(fitOf(job), testRows(job).table);

function widestGap(ours: ArrayLike<number>, theirs: readonly number[]) {
  expect(ours.length).toBe(theirs.length);
  return Math.max(...theirs.map((value, at) => Math.abs(value - ours[at])));
}

const bothWays = <Job>(make: (classes: number) => Job[]) => [2, 3].flatMap(make);

const scikitJobs = bothWays((classes) => [
  jobOf("mlp", {}, classes, 1500),
  jobOf("ridge", {}, classes, 600),
  jobOf("svc", {}, classes, 600),
  jobOf("sgd", {}, classes, 1500),
  jobOf("sgd", { loss: "hinge" }, classes, 1500),
  jobOf("gaussian-process", { variance: 3 }, classes, 400),
  jobOf("mcmc-adaboost", { rounds: 20 }, classes, 3000),
]);

/** One other split early on moves a committee's accuracy by about 0.01, so three tables are averaged. */
const boostingTrials = bothWays((classes) => [
  {
    classes,
    jobs: [2800, 3000, 3200].map((rows) => jobOf("adaboost", { rounds: 20 }, classes, rows)),
  },
]);

/** A network's accuracy moves by about 0.01 with its starting weights, so three runs are averaged. */
const torchTrials = bothWays((classes) =>
  ["lstm", "cnn-lstm-attention"].map((model) => {
    const params = { window: 4, epochs: 8, batchSize: 128, learningRate: 0.008 };
    const job = jobOf(model, params, classes, 6000);
    return { model, classes, jobs: [1, 2, 3].map((seed) => ({ ...job, seed })) };
  }),
);

const exactJobs = {
  ridge: weighted(jobOf("ridge", { alpha: 30 }, 2, 300)),
  svc: weighted(jobOf("svc", { c: 5, gamma: 0.3 }, 2, 300)),
  threeWay: weighted(jobOf("svc", {}, 3, 300)),
  boosted: bothWays((classes) => [
    weighted(
      jobOf("adaboost", { base: "naive-bayes", rounds: 4, learningRate: 0.5 }, classes, 300),
    ),
  ]),
};

/** One batch holds every row, so their order does not matter. The twin starts where we do. */
const replayJobs = ["lstm", "cnn-lstm-attention"].map((model): TwinJob => {
  const params = { batchSize: 90, window: 5, learningRate: 0.01, weightDecay: 0.5 };
  const job = weighted(jobOf(model, params, 3, 90));
  const barely = fitOf({ ...job, params: { ...params, epochs: 1, learningRate: 1e-6 } });
  return { ...job, start: (barely.state as Learned).parameters.map((values) => [...values]) };
});

function answersBy(twins: typeof scikitTwins, jobs: TwinJob[]) {
  let answers: TwinResult[] | undefined;
  return (job: TwinJob) => (answers ??= twins(jobs))[jobs.indexOf(job)];
}

const scikit = answersBy(scikitTwins, [
  ...scikitJobs,
  ...boostingTrials.flatMap(({ jobs }) => jobs),
  ...Object.values(exactJobs).flat(),
]);
const torch = answersBy(torchTwins, [...torchTrials.flatMap(({ jobs }) => jobs), ...replayJobs]);

function expectLevel(jobs: TwinJob[], twin: (job: TwinJob) => TwinResult) {
  const mean = (of: (job: TwinJob) => number) =>
    jobs.reduce((sum, job) => sum + of(job), 0) / jobs.length;
  const ours = mean((job) => accuracy(testRows(job).labels, predictionOf(job)));
  expect(ours).toBeGreaterThan(1 / jobs[0].examples.classes + 0.12);
  expect(Math.abs(ours - mean((job) => twin(job).accuracy))).toBeLessThanOrEqual(0.02);
}

test.each(scikitJobs)(
  "$model $params is within 0.02 of scikit-learn's accuracy on $examples.classes classes",
  (job) => expectLevel([job], scikit),
);

test.each(boostingTrials)(
  "adaboost is within 0.02 of scikit-learn's accuracy on $classes classes",
  ({ jobs }) => expectLevel(jobs, scikit),
);

test.each(torchTrials)(
  "$model is within 0.02 of PyTorch's accuracy on $classes classes",
  ({ jobs }) => expectLevel(jobs, torch),
  INSTALL_MILLISECONDS,
);

test.each([
  ["ridge", exactJobs.ridge, 1e-9],
  ["svc", exactJobs.svc, 5e-3],
])("%s has scikit-learn's decision function, under weights", (_, job, tolerance) => {
  const chances = predictionOf(job).filter((_, at) => at % 2 === 1);
  const margins = chances.map((chance) => Math.log(chance / (1 - chance)) / 2);
  expect(widestGap(margins, scikit(job).scores)).toBeLessThan(tolerance);
});

test("svc picks scikit-learn's class of three, but for tied votes", () => {
  const theirs = likeliestClasses(Float64Array.from(scikit(exactJobs.threeWay).scores), 3);
  expect(accuracy(theirs, predictionOf(exactJobs.threeWay))).toBeGreaterThan(0.99);
});

test.each(scikitJobs.filter(({ model }) => model === "gaussian-process"))(
  "gaussian-process has scikit-learn's probabilities of $examples.classes classes",
  (job) => expect(widestGap(predictionOf(job), scikit(job).scores)).toBeLessThan(0.01),
);

test.each(exactJobs.boosted)(
  "adaboost has scikit-learn's probabilities of $examples.classes classes",
  (job) => expect(widestGap(predictionOf(job), scikit(job).scores)).toBeLessThan(1e-6),
);

test.each(replayJobs)("$model has PyTorch's probabilities after the same 20 steps", (job) => {
  expect(widestGap(predictionOf(job), torch(job).scores)).toBeLessThan(1e-3);
});
