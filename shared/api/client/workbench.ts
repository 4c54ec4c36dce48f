import { mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import path from "node:path";
import { LocalRunner } from "../../adapters/local/local-runner";
import { findStudy } from "../../runs/find-study";
import type { Stage } from "../../stages/stage";
import type { Plan } from "../../studies/pipeline/plan";
import { backtestStudy } from "../../studies/pipeline/run";
import type { Study } from "../../studies/study";
import { LocalService } from "./local-service";
import { stageSpec, type SpecSource } from "./stage-spec";

export interface WorkOptions {
  /** Threads. The default is one for each core. */
  readonly workers?: number;
}

/** Lends a store and threads that last as long as `use` does. */
export async function withScratchService<Output>(
  { workers = availableParallelism() }: WorkOptions,
  use: (service: LocalService) => Promise<Output>,
): Promise<Output> {
  const home = mkdtempSync(path.join(tmpdir(), "evoquant-"));
  // At an early exit a thread may still be writing, which the retries outlast.
  const remove = (): void => rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  process.once("exit", remove);
  const service = new LocalService(new LocalRunner(home, workers));
  try {
    service.runner.threads();
    return await use(service);
  } finally {
    await service.close();
    process.off("exit", remove);
    remove();
  }
}

/** Runs one stage of a spec on a service's threads, without recording a run. */
export async function computeOn<Output>(
  service: LocalService,
  spec: SpecSource,
  stageOf: (study: Study, plan: Plan) => Stage<Output>,
): Promise<Output> {
  const { plan } = await service.prepare(await stageSpec(service, spec));
  return service.runner.drive(stageOf(findStudy(plan.settings.study, plan.module), plan));
}

/** Runs one stage of a spec on this machine, and stores nothing. */
export function compute<Output>(
  spec: SpecSource,
  stageOf: (study: Study, plan: Plan) => Stage<Output>,
  options: WorkOptions = {},
): Promise<Output> {
  return withScratchService(options, (service) => computeOn(service, spec, stageOf));
}

/** The figures of each parameter set, in order. */
export function backtest(
  spec: SpecSource,
  sets: readonly unknown[],
  options: WorkOptions & { readonly period?: "train" | "test" } = {},
): Promise<readonly object[]> {
  const { period = "train" } = options;
  return compute(spec, (study, plan) => backtestStudy(study, plan, period, sets), options);
}
