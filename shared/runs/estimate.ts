import * as z from "zod";
import { sumOf } from "../numerics/sum";
import { outputOf, sequence, type Script } from "../stages/sequence";
import type { Stage } from "../stages/stage";
import { readData } from "../studies/pipeline/data";
import type { Plan } from "../studies/pipeline/plan";
import { transformerSeconds } from "../studies/sentiment/labelling";
import type { Study } from "../studies/study";
import { trainingRanges } from "../validation/windows";
import type { Policy } from "./backend";
import { estimateJobs, type Load } from "./estimate-jobs";
import { findStudy } from "./find-study";
import type { RunRequest } from "./request";
import { costOf } from "./spending";

/** Reading the data, testing, validating and reporting. */
const FIXED = { rounds: 6, seconds: 1 };

const UNCOUNTED_GRID =
  "An estimate does not load your module, so it takes the grid to have population x generations " +
  "cells. Scale it to the real number.";

export const estimateSchema = z.object({
  evaluations: z.number(),
  taskSeconds: z.number().describe("Summed over workers"),
  seconds: z.number().describe("Wall time, with every worker free"),
  costUsd: z.number(),
  warnings: z.array(z.string()).describe("Limits that the run is likely to reach, and doubts"),
});

export type Estimate = z.output<typeof estimateSchema>;

type Effort = ReturnType<Study["effort"]>;

/** A grid, and then the folds and the final fit. */
const TRAINING_ROUNDS = 2;

/** The windows of a walk-forward share their rounds, and each labels the news. */
function loadsOf(efforts: readonly Effort[], shards: readonly number[]): Load[] {
  const trainings = efforts.flatMap(({ training }) => training ?? []);
  return [
    {
      work: "training",
      seconds: Math.max(0, ...trainings.map(({ longestFit }) => longestFit)),
      totalSeconds: sumOf(trainings.map(({ seconds }) => seconds)),
      rounds: TRAINING_ROUNDS,
    },
    {
      work: "transformer",
      seconds: Math.max(0, ...shards),
      totalSeconds: efforts.length * sumOf(shards),
      rounds: 1,
    },
  ];
}

function* effortsOf(study: Study, plan: Plan): Script<Effort[]> {
  if (!plan.settings.data) return [study.effort(plan.settings, 0, 0)];
  const { symbols, schedule } = yield* outputOf(readData(study, plan));
  return trainingRanges(schedule).map(({ first, last }) =>
    study.effort(plan.settings, symbols.length, last - first + 1),
  );
}

function estimateFrom(
  efforts: readonly Effort[],
  shards: readonly number[],
  request: RunRequest,
  policy: Policy,
): Estimate {
  const { pace, prices, roundSeconds } = policy;
  const { generations, islands, repeats, method } = request.plan.settings.search;
  const { taskSize } = request.execution;
  const evaluations = sumOf(efforts, (effort) => effort.evaluations);
  const loads = loadsOf(efforts, shards);
  const jobs = estimateJobs(policy, request.execution, loads);
  const work = efforts.reduce((sum, effort) => sum + effort.seconds, loads[1].totalSeconds);
  const searching = work - jobs.taskSeconds;

  const lanes = efforts.length * islands * repeats;
  const generationSeconds = searching / generations;
  const slices = taskSize
    ? Math.ceil(evaluations / generations / taskSize)
    : Math.floor(generationSeconds / pace.minTaskSeconds);
  const fannedOut = taskSize !== undefined || slices > lanes;
  const busy = Math.min(pace.workers, Math.max(lanes, slices));
  const rounds = FIXED.rounds + (fannedOut ? generations : searching / lanes / pace.taskSeconds);
  const tasks = Math.max(searching / pace.taskSeconds, rounds * (taskSize ? slices : busy));

  const taskSeconds = FIXED.seconds + work;
  const seconds = FIXED.seconds + searching / busy + rounds * roundSeconds + jobs.seconds;
  const costUsd = costOf(prices, FIXED.seconds + searching, tasks, rounds) + jobs.costUsd;
  const needs = { maxEvaluations: evaluations, maxSeconds: seconds, maxCostUsd: costUsd };
  const warnings = Object.entries({ ...needs, maxRounds: rounds }).flatMap(([name, need]) => {
    const limit = request.limits[name as keyof RunRequest["limits"]] ?? Infinity;
    return need > limit ? [`The search is likely to end early, at limits.${name} (${limit}).`] : [];
  });
  if (request.plan.module && method === "grid") warnings.push(UNCOUNTED_GRID);
  return { evaluations, taskSeconds, seconds, costUsd, warnings };
}

/** Reads the data, and models the run from the study's own rough costs. */
export function estimateRun(request: RunRequest, policy: Policy): Stage<Estimate> {
  const { plan } = request;
  return sequence(function* () {
    const efforts = yield* effortsOf(findStudy(plan.settings.study, plan.module), plan);
    const shards = yield* outputOf(transformerSeconds({ ...plan, files: plan.dataset.others }));
    return estimateFrom(efforts, shards, request, policy);
  });
}
