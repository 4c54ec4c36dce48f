import path from "node:path";
import { marketToCsv } from "../../shared/market/market-csv";
import { plantedPairsMarket } from "../../shared/market/synthetic";
import { measure, scratch, written } from "../measure";
import { peerEnvironment, python, root } from "../places";

/** An export of the library and its arguments, or a store's `run`. `signals` is given the store. */
export interface Call {
  readonly name: string;
  readonly args: readonly unknown[];
  readonly options?: Readonly<Record<string, string>>;
}

/** One piece of work, as each interface and its Python peer do it. */
export interface Job {
  readonly size: string;
  readonly command: readonly string[];
  readonly library?: Call;
  /** An environment whose store holds what the work needs. The default is an empty store. */
  readonly store?: NodeJS.ProcessEnv;
  /** The options that `serve` needs, for work that has a route. */
  readonly served?: readonly string[];
  /** Its seconds. */
  readonly peer?: () => number;
}

/** `scale` is 1 for the usual size, or 10. */
export type Work = (scale: number) => Job;

/** Both sides get one core, so that neither gains from a compiler's or a library's threads. */
export const ON_ONE_CORE: readonly string[] = [
  "taskset",
  "--cpu-list",
  process.env.TABLE_CORE ?? "0",
];

/** The peer's whole process, and the time that it gives for its loop, if any. */
export function runPeer(script: string, ...args: unknown[]): { whole: number; loop: number } {
  const program = [python, path.join(root, "bench/peers", script), ...args.map(String)];
  const run = measure<{ seconds: number }>([...ON_ONE_CORE, ...program], peerEnvironment);
  return { whole: run.seconds, loop: run.output.seconds };
}

export interface Prices {
  /** A file for each symbol. */
  readonly folder: string;
  /** The first symbol's. */
  readonly file: string;
  /** All symbols in one. */
  readonly table: string;
  /** Four fifths of the bars, and the rest. */
  readonly periods: Readonly<Record<"train" | "test", { from: string; to: string }>>;
}

/** Daily bars from a seed that nothing was tuned to. */
export function prices(symbols: number, bars: number): Prices {
  const start = Date.UTC(1900, 0, 1);
  const { time, series } = plantedPairsMarket({
    seed: 90_210,
    symbols,
    bars,
    start,
    strength: 0.3,
    volatility: 0.01,
  });
  const name = `${symbols}x${bars}`;
  const files = series.map((one) => {
    const withoutSymbol = marketToCsv({ time, series: [one] }).replaceAll(/^\w+,/gm, "");
    return written(`${name}/${one.symbol}.csv`, withoutSymbol);
  });
  const day = (bar: number): string => new Date(time[bar]).toISOString().slice(0, 10);
  const cut = Math.floor(0.8 * bars);
  return {
    folder: path.join(scratch, name),
    file: files[0],
    table: written(`${name}.csv`, marketToCsv({ time, series })),
    periods: {
      train: { from: day(0), to: day(cut - 1) },
      test: { from: day(cut), to: day(bars - 1) },
    },
  };
}
