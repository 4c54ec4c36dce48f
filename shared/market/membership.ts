import { InputError } from "../numerics/input-error";
import type { NamedBytes } from "./data-file";
import type { Dialect } from "./data-settings";
import { MS_PER_DAY, type Market } from "./market";
import { rowTexts, someOf } from "./tables/grid";
import { isMissing } from "./tables/numbers";
import { readGrids } from "./tables/read-grids";
import { symbolRank, vocabulary } from "./tables/time-headings";
import { readTimes, timeError } from "./tables/times";

interface Stay {
  readonly from: number;
  /** The first moment outside. */
  readonly until: number;
}

const HEADINGS = [
  symbolRank,
  vocabulary("from start startdate added dateadded joined"),
  vocabulary("to end enddate thru removed dateremoved left"),
];
const TITLE_ROWS = 50;

async function readStays(file: NamedBytes, dialect: Dialect): Promise<Map<string, Stay[]>> {
  const [grid] = await readGrids(file, dialect);
  const columnsOf = (row: number): number[] =>
    HEADINGS.map((rankOf) => rowTexts(grid, row).findIndex((name) => rankOf(name) >= 0));
  const top = Array.from({ length: Math.min(grid?.rows ?? 0, TITLE_ROWS) }, (_, row) =>
    columnsOf(row),
  );
  const headingRow = top.findIndex((columns) => !columns.includes(-1));
  if (headingRow < 0) {
    throw new InputError(`${file.name} needs the headings symbol, from and to. Add them.`);
  }
  const [symbolColumn, ...dateColumns] = top[headingRow];
  const dates = dateColumns.map((time) => readTimes(grid, headingRow + 1, { time }, dialect));
  const stays = new Map<string, Stay[]>();
  for (let row = headingRow + 1; row < grid.rows; row++) {
    const symbol = grid.text(row, symbolColumn);
    if (symbol === "") continue;
    const [from = -Infinity, to = Infinity] = dateColumns.map((column, side) => {
      if (isMissing(grid.text(row, column))) return undefined;
      if (Number.isNaN(dates[side][row])) throw timeError(grid, row, column);
      return dates[side][row];
    });
    if (from > to) throw new InputError(`${grid.place(row)}: from is after to. Swap them.`);
    stays
      .getOrInsert(symbol, [])
      .push({ from, until: to + (to % MS_PER_DAY === 0 ? MS_PER_DAY : 1) });
  }
  return stays;
}

/** Marks the bars on which each symbol belongs to the universe. Both end dates are included. */
export async function applyMembership(
  market: Market,
  file: NamedBytes,
  dialect: Dialect & { readonly symbols?: readonly string[] },
): Promise<{ market: Market; warnings: string[] }> {
  const stays = await readStays(file, dialect);
  const symbols = market.series.map(({ symbol }) => symbol);
  const outsiders = symbols.filter((symbol) => !stays.has(symbol));
  if (outsiders.length === symbols.length) {
    throw new InputError(
      `${file.name} lists none of the symbols that have prices (${someOf(symbols)}). Spell them the same way in both.`,
    );
  }
  const series = market.series.map((one) => {
    const own = stays.get(one.symbol) ?? [];
    const isMember = (time: number): boolean =>
      own.some(({ from, until }) => time >= from && time < until);
    return { ...one, member: Uint8Array.from(market.time, (time) => Number(isMember(time))) };
  });
  const unpriced = dialect.symbols
    ? []
    : [...stays.keys()].filter((name) => !symbols.includes(name));
  const warnings = [];
  if (outsiders.length > 0)
    warnings.push(`Not in ${file.name}, so never traded: ${someOf(outsiders)}.`);
  if (unpriced.length > 0) {
    warnings.push(
      `Members without prices, so the universe still favours survivors: ${someOf(unpriced)}.`,
    );
  }
  return { market: { time: market.time, series }, warnings };
}
