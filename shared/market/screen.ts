import { InputError } from "../numerics/input-error";
import type { ReadSettings } from "./data-settings";
import { barAround, shortTime } from "./interval";
import { findJumps, isFalseBar, type Jump, type JumpKind } from "./jumps";
import { mapColumns, type Market, type Series } from "./market";
import { gather } from "./prices/symbol-bars";
import type { Reading } from "./read-market";
import { atInterval } from "./resample";
import { someOf } from "./tables/grid";

/** The times of a period's first and last bar. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

export interface LargeMove {
  readonly symbol: string;
  readonly time: number;
  /** From the previous close to the open, as a fraction. */
  readonly change: number;
}

export interface Screened {
  readonly market: Market;
  /** Those of the reading included. */
  readonly warnings: readonly string[];
  /** The largest jumps within the spans that may well be real, and were left as they are. */
  readonly largeMoves: readonly LargeMove[];
}

/** The bars before a period that count as feeding its indicators. */
const WARM_UP_BARS = 60;
const MOST_LINES = 20;
const MOST_LARGE_MOVES = 100;

const CAUSES: Readonly<Record<JumpKind, string>> = {
  reverts: "undone by the next bar",
  "outside-range": "far outside its own high and low",
  halt: "after a halt",
  split: "the ratio of a split",
  "past-limit": "past the market's daily limit",
  large: "large, but may be real",
};

/** A line for each time and cause. */
export function describeJumps(jumps: readonly Jump[]): string[] {
  const groups = Map.groupBy(jumps, ({ time, kind }) => `${time} ${kind}`);
  return [...groups.values()].map((group) => {
    const moves = group.map(
      ({ symbol, ratio }) => `${symbol} ${ratio > 1 ? "+" : ""}${Math.round((ratio - 1) * 100)}%`,
    );
    return `${shortTime(group[0].time)} ${someOf(moves, 5)} (${CAUSES[group[0].kind]})`;
  });
}

/** False bars first, since they matter most and the list may be cut. */
function listed(jumps: readonly Jump[], separator: string): string {
  const lines = describeJumps(
    jumps.toSorted((a, b) => Number(isFalseBar(b)) - Number(isFalseBar(a))),
  );
  const more = lines.length > MOST_LINES ? [`and ${lines.length - MOST_LINES} more`] : [];
  return [...lines.slice(0, MOST_LINES), ...more].join(separator);
}

function withoutBars({ time, series }: Market, dropped: ReadonlySet<number>): Market {
  if (dropped.size === 0) return { time, series };
  const kept = [...time.keys()].filter((bar) => !dropped.has(bar));
  return {
    time: gather(time, kept),
    series: series.map((one) => ({
      ...mapColumns(one, (column) => gather(column, kept)),
      ...(one.member && { member: one.member.filter((_, bar) => !dropped.has(bar)) }),
    })),
  };
}

/** Each jump scales its own bar and those after it, so that no earlier bar changes. */
function withoutJumps(series: Series, jumps: readonly Jump[]): Series {
  if (jumps.length === 0) return series;
  const divisors = new Float64Array(series.close.length).fill(1);
  for (const { bar, ratio } of jumps) divisors[bar] = ratio;
  for (let bar = 1; bar < divisors.length; bar++) divisors[bar] *= divisors[bar - 1];
  const scaled = mapColumns(series, (column, name) => {
    if (name.startsWith("extras.")) return column;
    return column.map((value, bar) =>
      name === "volume" ? value * divisors[bar] : value / divisors[bar],
    );
  });
  return { ...series, ...scaled };
}

function repair(source: Market, suspects: readonly Jump[]): Market {
  const falseBars = new Set(suspects.filter(isFalseBar).map(({ bar }) => bar));
  const series = source.series.map((one) => {
    const own = suspects.filter((jump) => jump.symbol === one.symbol && !isFalseBar(jump));
    return withoutJumps(one, own);
  });
  return withoutBars({ time: source.time, series }, falseBars);
}

/** Such a symbol still counts where a strategy shares its equity among all of them. */
function absenceWarnings({ time, series }: Market, spans: readonly Span[]): string[] {
  const isUsed = (bar: number): boolean =>
    spans.some(({ from, to }) => time[bar] >= from && time[bar] <= to);
  const absent = series.filter(
    ({ close }) => !close.some((price, bar) => price > 0 && isUsed(bar)),
  );
  if (absent.length === 0) return [];
  return [`No bar in the periods, so never traded: ${someOf(absent.map(({ symbol }) => symbol))}.`];
}

/**
 * Applies `data.suspectBars` for a run over these spans. What `adjust` makes of a span's bars never
 * depends on a bar after it.
 */
export function screenMarket(
  { market, source, warnings }: Reading,
  { suspectBars = "stop", interval }: ReadSettings,
  spans: readonly Span[],
): Screened {
  const used = spans.map(({ from, to }) => {
    const first = market.time.findIndex((time) => time >= from);
    const end = interval === undefined ? to : barAround(to, interval)[1] - 1;
    return { from: market.time[Math.max(0, first - WARM_UP_BARS)], to: end };
  });
  const isUsed = ({ time }: Jump): boolean =>
    used.some(({ from, to }) => time >= from && time <= to);
  const maySee = (bar: number, later: number): boolean =>
    suspectBars !== "adjust" ||
    !used.some(({ to }) => source.time[bar] <= to && source.time[later] > to);
  const jumps = findJumps(source.time, source.series, maySee);
  const suspects = jumps.filter(({ kind }) => kind !== "large");
  const relevant = suspects.filter(isUsed);
  if (suspectBars === "stop" && relevant.length > 0) {
    throw new InputError(
      `These bars are very likely false, and a search would trade on them:\n  ${listed(relevant, "\n  ")}\nCorrect the files, or set data.suspectBars to "adjust" to drop false dates and scale across jumps, or to "keep" to trust them.`,
    );
  }
  const largeMoves = jumps
    .filter((jump) => jump.kind === "large" && isUsed(jump))
    .map(({ symbol, time, ratio }) => ({ symbol, time, change: ratio - 1 }))
    .sort((a, b) => Math.abs(b.change) - Math.abs(a.change))
    .slice(0, MOST_LARGE_MOVES);
  const done =
    suspectBars === "adjust" ? "dropped or scaled away" : "kept, and may pass for profit";
  const suspicion = `Suspect bars were ${done}: ${listed(relevant, "; ")}.`;
  return {
    market: suspectBars === "adjust" ? atInterval(repair(source, suspects), interval) : market,
    warnings: [
      ...warnings,
      ...absenceWarnings(market, spans),
      ...(relevant.length > 0 ? [suspicion] : []),
    ],
    largeMoves,
  };
}
