// Which tasks leave the queue for a Batch job, and how the job is cut.
import { InputError } from "../numerics/input-error";
import { sumOf } from "../numerics/sum";
import type { Effort } from "../stages/task";
import type { JobPolicy, Policy } from "./backend";
import type { JobShape } from "./ports";
import type { Execution } from "./spec";

/** The tasks of one round that a job runs. Share `n` takes every `shares`th of them, from the nth. */
export interface JobPlan extends JobShape {
  readonly tasks: readonly number[];
}

const LONGEST_QUEUED_SECONDS = 60;
/** The least estimated work, in seconds of one core, that is worth a share of its own. */
const SECONDS_A_SHARE = { cpu: 15, cuda: 600 };
const SHORTEST_TIMEOUT_SECONDS = 600;
export const LONGEST_TIMEOUT_SECONDS = 6 * 3600;

/** Whether training goes to jobs however short it is. Lambda has no room for XGBoost. */
export function trainsInJobs({ queued }: Policy, { batch, engine }: Execution): boolean {
  return queued === "light" && (batch === "always" || engine === "xgboost");
}

export function needsJob(policy: Policy, execution: Execution, { work, seconds }: Effort): boolean {
  if (policy.queued === "all" || work === undefined) return false;
  if (work === "transformer" || trainsInJobs(policy, execution)) return true;
  return execution.batch === "auto" && seconds > LONGEST_QUEUED_SECONDS;
}

/** The machines that a run's jobs would get. `work` names what needs them, for the refusal. */
export function jobPolicyFor(
  { jobs }: Policy,
  { batch, device, engine }: Execution,
  work: Effort["work"],
): JobPolicy {
  if (batch !== "never" && jobs[device].machines > 0) return jobs[device];
  const cause =
    batch === "never"
      ? 'execution.batch is "never". Remove that'
      : `this stack has no ${device === "cuda" ? "GPU" : "Batch"} jobs. Deploy it with them`;
  const need = work === "transformer" ? "The transformer" : "Training these models";
  const onWorkers = engine === "xgboost" ? "remove execution.engine and device" : undefined;
  const other =
    work === "transformer"
      ? "label the news on your machine with `evoquant sentiment` and name that file in data.news"
      : (onWorkers ?? 'set execution.batch to "never" to train on workers, for 15 minutes at most');
  throw new InputError(`${need} needs a Batch job, but ${cause}, or ${other}.`);
}

export function sharesFor(
  { machines }: JobPolicy,
  { device, taskSize }: Execution,
  tasks: number,
  seconds: number,
): number {
  const worthwhile = taskSize ? tasks : Math.floor(seconds / SECONDS_A_SHARE[device]);
  return Math.max(1, Math.min(machines, tasks, worthwhile));
}

/** The round's job, if it needs one. Its shares time out before they can pass the dollars left. */
export function planJob(
  policy: Policy,
  execution: Execution,
  round: readonly Effort[],
  dollarsLeft: number,
): JobPlan | undefined {
  const tasks = [...round.keys()].filter((index) => needsJob(policy, execution, round[index]));
  if (tasks.length === 0) return undefined;
  const machines = jobPolicyFor(policy, execution, round[tasks[0]].work);
  const seconds = sumOf(tasks, (index) => round[index].seconds);
  const shares = sharesFor(machines, execution, tasks.length, seconds);
  const affordable = Math.floor(dollarsLeft / (shares * machines.perSecond));
  const timeoutSeconds = Math.min(
    LONGEST_TIMEOUT_SECONDS,
    Math.max(SHORTEST_TIMEOUT_SECONDS, affordable),
  );
  return { device: execution.device, tasks, shares, timeoutSeconds };
}
