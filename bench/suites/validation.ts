// What testing and judging the winner add to a run, in processor time and in memory.
import path from "node:path";
import { marketToCsv } from "../../shared/market/market-csv";
import { randomWalkMarket, type SyntheticOptions } from "../../shared/market/synthetic";
import { withLibrary } from "../calibration/library";
import { type Row, scratch, written } from "../measure";
import { root } from "../places";

const VALIDATING = ["testing", "judging"];
const pairs = { study: "bollinger-pairs" };
const crossover = { study: path.join(root, "examples/crossover.ts") };

const CASES: readonly [string, Omit<SyntheticOptions, "seed">, object, number][] = [
  ["44 stocks x 1,250 bars", { symbols: 44, bars: 1250 }, pairs, 6000],
  ["44 stocks x 1,250 bars", { symbols: 44, bars: 1250 }, pairs, 120_000],
  ["45,000 hourly bars", { symbols: 1, bars: 45_000, interval: "1h" }, crossover, 6000],
  ["500 stocks x 1,250 bars", { symbols: 500, bars: 1250 }, pairs, 6000],
];

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Time goes to the phase that the run was last seen in. */
async function measure(spec: object): Promise<Row> {
  const seconds = { validation: 0, rest: 0 };
  const megabytes = { before: 0, during: 0 };
  let phase: keyof typeof seconds = "rest";
  let since = cpuSeconds();
  const observe = (label = ""): void => {
    seconds[phase] += cpuSeconds() - since;
    since = cpuSeconds();
    const resident = process.memoryUsage.rss() / 2 ** 20;
    if (phase === "validation") megabytes.during = Math.max(megabytes.during, resident);
    else if (megabytes.during === 0) megabytes.before = resident;
    phase = VALIDATING.includes(label) ? "validation" : "rest";
  };
  await withLibrary(scratch, (evoquant) =>
    evoquant.run(spec, { onProgress: ({ progress }) => observe(progress?.label) }),
  );
  return {
    "run without (s)": seconds.rest.toFixed(1),
    "validation (s)": seconds.validation.toFixed(2),
    adds: `${Math.round((100 * seconds.validation) / seconds.rest)}%`,
    "adds (MB)": Math.round(megabytes.during - megabytes.before),
  };
}

export async function run(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [name, market, study, candidates] of CASES) {
    const prices = written("prices.csv", marketToCsv(randomWalkMarket({ seed: 1, ...market })));
    const search = { population: candidates / 100, generations: 100 };
    rows.push({
      market: name,
      candidates,
      ...(await measure({ ...study, data: { prices }, search })),
    });
  }
  return rows;
}
