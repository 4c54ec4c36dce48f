import { InputError } from "../../numerics/input-error";
import { sumOf } from "../../numerics/sum";
import { quoted, rowTexts, type Grid } from "../tables/grid";
import type { Headings } from "../tables/headings";
import { decimalMarkOf, numberAt } from "../tables/numbers";
import type { TimeColumns } from "../tables/times";
import type { Layout } from "./layout";
import type { SymbolBars } from "./symbol-bars";

/** The columns after the time, as their sources write them. `-` is one that is not kept. */
const KNOWN_LAYOUTS: readonly { columns: string; dateFormat?: string }[] = [
  { columns: "close" },
  // HistData, MetaTrader, ccxt and freqtrade
  { columns: "open high low close" },
  { columns: "open high low close volume" },
  // Kraken, Bybit
  { columns: "open high low close volume -" },
  // Kraken's API
  { columns: "open high low close vwap volume trades" },
  // Coinbase
  { columns: "low high open close volume" },
  // Bitfinex, KuCoin
  { columns: "open close high low volume" },
  { columns: "open close high low volume turnover" },
  // Binance
  { columns: "open high low close volume - turnover trades takerBuyVolume takerBuyTurnover -" },
  // The Taiwan Stock Exchange, and its columns as they are often rearranged
  { columns: "volume turnover open high low close - trades", dateFormat: "ROC" },
  { columns: "open high low close volume turnover - trades", dateFormat: "ROC" },
];
const SAMPLE_ROWS = 100;
const PRICES = ["open", "high", "low", "close"];

/** Numbers from rows all over the table, two neighbours at a time. */
function sampleRows(grid: Grid, firstRow: number, columns: readonly number[]): number[][] {
  const mark = grid.delimiter === ";" ? decimalMarkOf(grid, firstRow, columns) : ".";
  const stride = Math.max(2, Math.floor((grid.rows - firstRow) / SAMPLE_ROWS));
  const rows: number[][] = [];
  for (let start = firstRow; start < grid.rows; start += stride) {
    for (const row of start + 1 < grid.rows ? [start, start + 1] : [start]) {
      rows.push(columns.map((column) => numberAt(grid, row, column, mark) ?? NaN));
    }
  }
  return rows;
}

/** Whether high and low enclose open and close, in all but the odd faulty row. */
function isBarOrder(
  rows: readonly number[][],
  [open, high, low, close]: readonly number[],
): boolean {
  const bars = rows.filter((row) => row[close] > 0 && row[open] > 0);
  const enclosed = bars.filter(
    (row) =>
      row[high] >= Math.max(row[open], row[close]) && row[low] <= Math.min(row[open], row[close]),
  );
  const narrow = enclosed.filter((row) => row[high] < 2 * row[low]);
  return (
    bars.length > 0 && enclosed.length >= 0.95 * bars.length && narrow.length > bars.length / 2
  );
}

/** Whether a column keeps step with the close, which no volume does. */
function isAdjustedClose(rows: readonly number[][], column: number, close: number): boolean {
  const moved = rows
    .slice(1)
    .flatMap((row, at) => (row[close] !== rows[at][close] ? [[rows[at], row]] : []));
  const inStep = moved.filter(
    ([a, b]) => Math.abs((a[column] * b[close]) / (b[column] * a[close]) - 1) < 1e-4,
  );
  return inStep.length > moved.length / 2;
}

function unknownOrder(name: string, cause: string): InputError {
  return new InputError(
    `${name} has no headings, and ${cause}. Add headings, or number them in data.columns, such as { "time": 1, "open": 2, "high": 3, "low": 4, "close": 5 }.`,
  );
}

/** High and low cannot tell open from close, but a bar opens near where the last one closed. */
export function checkContinuity(name: string, { open, close }: SymbolBars): void {
  const bars = Math.min(open.length, 10 * SAMPLE_ROWS);
  let swapped = 0;
  for (let bar = 1; bar < bars; bar++) {
    swapped += Number(Math.abs(open[bar] - close[bar - 1]) > Math.abs(close[bar] - open[bar - 1]));
  }
  if (bars >= 20 && swapped > 0.7 * bars)
    throw unknownOrder(name, "its opens and closes seem to be swapped");
}

/** The known layout that has this many columns and whose highs and lows bear it out. */
export function headerlessLayout(grid: Grid, firstRecord: number, times: TimeColumns): Layout {
  const record = rowTexts(grid, firstRecord);
  const first = (times.clock ?? times.time) + 1;
  // MetaStock puts the symbol first.
  const symbol = times.time === 1 && /^\p{L}/u.test(record[0]) ? 0 : undefined;
  const width = record.findLastIndex(Boolean) + 1;
  const columns = Array.from({ length: width - first }, (_, index) => first + index);
  const rows = sampleRows(grid, firstRecord, columns);
  for (const known of times.time === 0 || symbol === 0 ? KNOWN_LAYOUTS : []) {
    const names = known.columns.split(" ");
    if (names.length !== columns.length) continue;
    const order = PRICES.map((name) => names.indexOf(name));
    if (names.length > 1 && !isBarOrder(rows, order)) continue;
    if (isAdjustedClose(rows, names.indexOf("volume"), names.indexOf("close"))) continue;
    const [open, high, low, close, volume] = [...PRICES, "volume"].map(
      (name): number | undefined => columns[names.indexOf(name)],
    );
    const extras = names
      .map((name, index) => [name, columns[index]] as const)
      .filter(([name]) => ![...PRICES, "volume", "-"].includes(name));
    const bars = { name: "", open, high, low, close: close!, volume, extras };
    const isTaiwanese = /^(\d\d|1\d\d)\/\d\d\/\d\d$/.test(record[0]);
    return {
      ...times,
      symbol,
      bars: [bars],
      dateFormat: isTaiwanese ? known.dateFormat : undefined,
    };
  }
  throw unknownOrder(grid.name, `its columns (${quoted(record.join(","))}) are in no known order`);
}

/** One symbol's bars under unknown headings must not pass for the closes of several symbols. */
export function refuseUnnamedBars(
  grid: Grid,
  headings: Headings,
  columns: readonly number[],
): void {
  if (columns.length < 4 || columns.length > 12) return;
  const rows = sampleRows(grid, headings.firstRecord, columns);
  for (let first = 0; first + 4 <= columns.length; first++) {
    const total = (index: number): number => sumOf(rows, (row) => row[index] || 0);
    const [low, one, other, high] = [0, 1, 2, 3]
      .map((at) => first + at)
      .sort((a, b) => total(a) - total(b));
    const rises = rows.map((row) => row[one] > row[other]);
    const turns = rises.filter((rise, row) => row > 0 && rise !== rises[row - 1]).length;
    if (turns < Math.max(2, rows.length / 4) || !isBarOrder(rows, [one, high, low, other]))
      continue;
    const names = columns.slice(first, first + 4).map((column) => quoted(headings.names[column]));
    throw new InputError(
      `${grid.name}: ${names.join(", ")} look like one symbol's open, high, low and close, but these headings are not known. Name them in data.columns, or list them in data.symbols if they are symbols.`,
    );
  }
}
