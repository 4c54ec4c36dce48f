import { sumOf } from "../numerics/sum";
import type { Progress, Stage } from "./stage";
import type { Task } from "./task";

type Branch = { readonly progress?: Progress } & (
  | { readonly done: true; readonly output: unknown }
  | { readonly done: false; readonly state: unknown; readonly taskCount: number }
);

type Outputs<Stages> = {
  -readonly [Index in keyof Stages]: Stages[Index] extends Stage<infer Output> ? Output : never;
};

/** Counts add up. The label and the best fitness are those of the first branch that has one. */
function joinProgress(branches: readonly Branch[]): Progress {
  const sum = (count: (branch: Branch) => number | undefined): number =>
    sumOf(branches, (branch) => count(branch) ?? 0);
  return {
    label: branches.find((branch) => !branch.done)?.progress?.label ?? "",
    done: sum(({ done, progress }) => (done ? progress?.total : progress?.done)),
    total: sum(({ progress }) => progress?.total),
    bestFitness: branches.find(({ progress }) => progress?.bestFitness !== undefined)?.progress
      ?.bestFitness,
  };
}

/** Stages side by side: each round holds the tasks of every branch that has not finished. */
export function parallel<const Stages extends readonly Stage<unknown>[]>(
  stages: Stages,
): Stage<Outputs<Stages>> {
  return {
    step(state, results, pace) {
      const before = state as readonly Branch[] | undefined;
      const active = before?.filter((branch) => !branch.done).length ?? stages.length;
      const share = {
        ...pace,
        workers: Math.ceil(pace.workers / active),
        evaluationsLeft: pace.evaluationsLeft / active,
      };
      const tasks: (readonly Task[])[] = [];
      let taken = 0;
      const branches = stages.map((stage, index): Branch => {
        const branch = before?.[index];
        if (branch?.done) return branch;
        const own = results.slice(taken, (taken += branch?.taskCount ?? 0));
        const step = stage.step(branch?.state, own, share);
        if (step.done) return { ...step, progress: branch?.progress };
        tasks.push(step.tasks);
        const { state, progress } = step;
        return { done: false, state, progress, taskCount: step.tasks.length };
      });
      if (branches.every((branch) => branch.done)) {
        return { done: true, output: branches.map(({ output }) => output) as Outputs<Stages> };
      }
      return {
        done: false,
        state: branches,
        tasks: tasks.flat(),
        progress: joinProgress(branches),
      };
    },
  };
}
