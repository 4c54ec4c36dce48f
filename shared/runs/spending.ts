import { sumOf } from "../numerics/sum";
import type { Task } from "../stages/task";
import type { Backend, Policy, Prices } from "./backend";
import { ConflictError } from "./errors";
import { allEntries } from "./lists";
import type { RunRecord } from "./record";
import type { Checkpoint, TaskResult } from "./round";

export type Round = Pick<Checkpoint, "tasks" | "job">;

export function evaluationsOf(tasks: readonly Task[]): number {
  return sumOf(tasks, (task) => task.evaluations ?? 0);
}

export function costOf(prices: Prices, seconds: number, tasks: number, rounds = 1): number {
  return prices.perSecond * seconds + prices.perTask * tasks + prices.perRound * rounds;
}

/** What a round costs if its tasks take these times. */
export function costOfRound(policy: Policy, { job }: Round, times: readonly number[]): number {
  const inJob = sumOf(job?.tasks ?? [], (index) => times[index]);
  const queued = costOf(policy.prices, sumOf(times) - inJob, times.length);
  if (!job) return queued;
  const { perSecond, startSeconds } = policy.jobs[job.device];
  return queued + perSecond * (inJob + job.shares * startSeconds);
}

function monthOf(time: number): string {
  return new Date(time).toISOString().slice(0, 7);
}

/** How far the searching tasks' measured times were from their estimates, smoothed. */
function slownessAfter(
  before: number,
  tasks: readonly Task[],
  results: readonly TaskResult[],
): number {
  const searching = [...tasks.keys()].filter((index) => tasks[index].evaluations);
  const expected = sumOf(searching, (index) => tasks[index].seconds);
  if (!(expected > 0)) return before;
  const measured = sumOf(searching, (index) => results[index].seconds);
  return Math.max(0.1, Math.sqrt((before * measured) / expected));
}

/** The record with a finished round added to its accounts. */
export function charge(
  { policy, now }: Backend,
  record: RunRecord,
  round: Round,
  results: readonly TaskResult[],
): RunRecord {
  const clockedAt = now();
  const { tasks } = round;
  const times = results.map((result) => result.seconds);
  const seconds = sumOf(times);
  const costUsd = costOfRound(policy, round, times);
  const name = monthOf(clockedAt);
  return {
    ...record,
    clockedAt,
    slowness: slownessAfter(record.slowness, tasks, results),
    month: { name, costUsd: costUsd + (record.month?.name === name ? record.month.costUsd : 0) },
    spent: {
      evaluations: record.spent.evaluations + evaluationsOf(tasks),
      seconds: record.spent.seconds + (clockedAt - record.clockedAt) / 1000,
      taskSeconds: record.spent.taskSeconds + seconds,
      costUsd: record.spent.costUsd + costUsd,
    },
  };
}

/** What is left of this month's budget once other runs have had their share. */
export async function budgetLeft(backend: Backend, record?: RunRecord): Promise<number> {
  const { monthlyBudgetUsd } = backend.policy;
  if (monthlyBudgetUsd === undefined) return Infinity;
  const runs = await allEntries<number>(backend.records, `spending-${monthOf(backend.now())}`);
  const others = sumOf(runs, ({ key, value }) => (key === record?.id ? 0 : value));
  return monthlyBudgetUsd - others - (record?.month?.costUsd ?? 0);
}

/** Books a run's spending, with the round that it is about to send, against the month's budget. */
export async function book(backend: Backend, record: RunRecord, nextUsd: number): Promise<void> {
  if (backend.policy.monthlyBudgetUsd === undefined || !record.month) return;
  const { name, costUsd } = record.month;
  await backend.records.putEntry(`spending-${name}`, { key: record.id, value: costUsd + nextUsd });
}

export async function checkBudget(backend: Backend): Promise<void> {
  if ((await budgetLeft(backend)) > 0) return;
  throw new ConflictError(
    `This month's budget of $${backend.policy.monthlyBudgetUsd} is spent. ` +
      "Wait for the next month, or deploy again with a larger one.",
  );
}
