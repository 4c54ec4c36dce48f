// The stack on LocalStack: cold starts, the cost of a round, and how much billed time is useful.
import path from "node:path";
import { logLines } from "../../localstack/logs";
import { startStack, type StackAccess } from "../../localstack/stack";
import { connect } from "../../shared/api/client/connect";
import { marketToCsv } from "../../shared/market/market-csv";
import { plantedPairsMarket } from "../../shared/market/synthetic";
import { sumOf } from "../../shared/numerics/sum";
import type { Run } from "../../shared/runs/record";
import { measureCommand, scratch, type Row, written } from "../measure";
import { root } from "../places";
import { modelFleet } from "../stack/fleet-model";

const steady = path.join(root, "bench/stack/steady.ts");

const row = (measure: string, value: number, unit: string): Row => ({
  measure,
  value: Number(value.toPrecision(3)),
  unit,
});

function runOn(access: StackAccess, spec: object): Promise<Run> {
  const file = written("spec.json", spec);
  process.env.EVOQUANT_TOKEN = access.token;
  const args = [file, "--remote", access.url, "--out", path.join(scratch, "out")];
  return connect(access).get(measureCommand<{ id: string }>("run", ...args).output.id);
}

/** The size of the Taiwan spec: 44 stocks over five years. */
function pairsSpec(search: object, execution: object = {}): object {
  const market = plantedPairsMarket({ seed: 1, symbols: 44, bars: 1250, strength: 0.5 });
  const prices = written("prices.csv", marketToCsv(market));
  return { study: "bollinger-pairs", data: { prices }, search, execution };
}

/** From the start of the function's first process to its first answer, less the task itself. */
function coldStart(handler: "api" | "orchestrator" | "worker"): Row {
  const lines = logLines(handler);
  const init = lines.find(({ platform }) => platform === "init");
  const first = lines.find(({ platform, pid }) => platform === "report" && pid === init?.pid);
  const taskMs = 1000 * (lines.find(({ seconds }) => seconds)?.seconds ?? 0);
  const milliseconds = (init?.durationMs ?? NaN) + (first?.durationMs ?? NaN) - taskMs;
  return row(`cold start, ${handler}`, milliseconds, "ms");
}

/** Every invocation of the run counts as billed, with any start that it caused. */
async function usefulShare(access: StackAccess): Promise<number> {
  const before = logLines("worker").length;
  const search = { population: 200, generations: 1 };
  await runOn(access, { study: steady, search, execution: { taskSize: 10 } });
  const lines = logLines("worker").slice(before);
  const billed = sumOf(lines.map(({ durationMs = 0 }) => durationMs / 1000));
  return sumOf(lines.map(({ seconds = 0 }) => seconds)) / billed;
}

async function measure(access: StackAccess): Promise<Row[]> {
  const large = await runOn(access, pairsSpec({ population: 10_000, generations: 5 }));
  const coldStarts = (["api", "orchestrator", "worker"] as const).map(coldStart);
  const long = await runOn(access, pairsSpec({ population: 4, generations: 50 }, { taskSize: 2 }));

  const secondsEach = large.spent.taskSeconds / large.spent.evaluations;
  const secondsPerRound = (long.spent.seconds - long.spent.taskSeconds) / long.round;
  // 1,000 islands of 1,000 candidates over 100 generations, which meet after 20, 40 and 80.
  const workload = { evaluations: 1e8, rounds: 10, workers: 1000, secondsEach, secondsPerRound };
  const model = modelFleet(workload);
  return [
    ...coldStarts,
    row("overhead a round", 1000 * secondsPerRound, "ms"),
    row("billed time spent evaluating, tasks of 1 s", 100 * (await usefulShare(access)), "%"),
    row("one evaluation, 44 stocks", 1000 * secondsEach, "ms"),
    row("model: 10^8 evaluations, up to 1,000 workers", model.seconds, "s"),
    row("model: workers at the end", model.peakWorkers, ""),
    row("model: cost", model.dollars, "USD"),
  ];
}

export async function run(): Promise<Row[]> {
  // Two workers, so that on a small machine they do not wait for each other's processor.
  const stack = await startStack(["--concurrency=2", `--module=${steady}`]);
  try {
    return await measure(stack.access);
  } finally {
    await stack.stop();
  }
}
