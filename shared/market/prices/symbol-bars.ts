import { InputError } from "../../numerics/input-error";
import { sumOf } from "../../numerics/sum";
import { shortTime } from "../interval";
import { mapColumns, type Series } from "../market";

/** One symbol's bars on its own calendar, as its file has them: none is missing or adjusted. */
export interface SymbolBars extends Series {
  readonly time: Float64Array;
  readonly adjustedClose?: Float64Array;
  /** Where each field was read from. */
  readonly columns: Readonly<Record<string, string>>;
  readonly warnings: readonly string[];
}

export function gather(column: Float64Array, positions: ArrayLike<number>): Float64Array {
  const gathered = new Float64Array(positions.length);
  for (let at = 0; at < gathered.length; at++) gathered[at] = column[positions[at]];
  return gathered;
}

/** Keeps the bars at these positions, and warns of `lost` rows if there are any. */
export function selectBars(
  bars: SymbolBars,
  kept: ArrayLike<number>,
  warning: string,
  lost: number,
): SymbolBars {
  const close = gather(bars.close, kept);
  return {
    ...mapColumns(bars, (column) => (column === bars.close ? close : gather(column, kept))),
    time: gather(bars.time, kept),
    adjustedClose: bars.adjustedClose && gather(bars.adjustedClose, kept),
    columns: bars.columns,
    warnings: lost > 0 ? [...bars.warnings, `${warning}: ${lost}`] : bars.warnings,
  };
}

function isAscending(time: Float64Array): boolean {
  for (let bar = 1; bar < time.length; bar++) if (time[bar] <= time[bar - 1]) return false;
  return true;
}

/** Oldest first, without exact repeats. `placeOf` names where a bar came from. */
export function inTimeOrder(bars: SymbolBars, placeOf: (bar: number) => string): SymbolBars {
  const { symbol, time, open, high, low, close, volume } = bars;
  if (isAscending(time)) return bars;
  const sorted = Array.from(time.keys()).sort((a, b) => time[a] - time[b]);
  const kept = sorted.filter((bar, at) => {
    const before = sorted[at - 1];
    if (at === 0 || time[before] !== time[bar]) return true;
    if ([open, high, low, close, volume].every((column) => column[before] === column[bar])) {
      return false;
    }
    throw new InputError(
      `${placeOf(before)} and ${placeOf(bar)}: ${symbol} has two different bars at ${shortTime(time[bar])}. Delete the wrong one or, if they are different symbols, set data.columns.symbol.`,
    );
  });
  return selectBars(bars, kept, "Repeated rows, counted once", sorted.length - kept.length);
}

/** One symbol from several files, such as one for each year. */
export function joinBars(parts: readonly { file: string; bars: SymbolBars }[]): SymbolBars {
  if (parts.length === 1) return parts[0].bars;
  const joined = (columnOf: (bars: SymbolBars) => Float64Array | undefined): Float64Array => {
    const whole = new Float64Array(sumOf(parts, ({ bars }) => bars.time.length));
    let offset = 0;
    for (const { bars } of parts) {
      whole.fill(NaN, offset, offset + bars.time.length).set(columnOf(bars) ?? [], offset);
      offset += bars.time.length;
    }
    return whole;
  };
  const columnNamed = (bars: SymbolBars, name: string): Float64Array | undefined =>
    name.startsWith("extras.") ? bars.extras[name.slice(7)] : bars[name as "close"];
  const fileOf = (bar: number): string =>
    parts.find(({ bars }) => (bar -= bars.time.length) < 0)!.file;
  const isAdjusted = parts.some(({ bars }) => bars.adjustedClose);
  const whole = {
    ...parts[0].bars,
    ...mapColumns(parts[0].bars, (_, name) => joined((bars) => columnNamed(bars, name))),
    time: joined(({ time }) => time),
    adjustedClose: isAdjusted ? joined((bars) => bars.adjustedClose ?? bars.close) : undefined,
    warnings: parts.flatMap(({ bars }) => bars.warnings),
  };
  return inTimeOrder(whole, fileOf);
}
