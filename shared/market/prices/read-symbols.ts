import { closest } from "fastest-levenshtein";
import { InputError } from "../../numerics/input-error";
import { symbolOfFile, type NamedBytes } from "../data-file";
import type { ReadSettings } from "../data-settings";
import { checkLimit } from "../limits";
import { quoted, someOf } from "../tables/grid";
import { findHeadings } from "../tables/headings";
import { readGrids } from "../tables/read-grids";
import { timeRank } from "../tables/time-headings";
import { meaningFinder } from "./fields";
import { checkContinuity } from "./headerless";
import { findLayout } from "./layout";
import { joinBars, type SymbolBars } from "./symbol-bars";
import { tableBars } from "./table-bars";

type Parts = Map<string, { file: string; bars: SymbolBars }[]>;

/** Every symbol that the files hold. Only those that are wanted have their bars read. */
async function readParts(files: readonly NamedBytes[], settings: ReadSettings): Promise<Parts> {
  const parts: Parts = new Map();
  const meaningOf = meaningFinder();
  const named = Object.values(settings.columns ?? {});
  const isKnown = (name: string): boolean =>
    named.includes(name) || timeRank(name) >= 0 || meaningOf(name) !== undefined;
  let total = 0;
  for (const file of files) {
    const tables = (await readGrids(file, settings)).flatMap((grid) => {
      const headings = findHeadings(grid, isKnown);
      return headings ? [{ grid, headings }] : [];
    });
    if (tables.length === 0) {
      throw new InputError(
        `${file.name} holds no rows with a date and a price. Export it again, or move it away from the prices.`,
      );
    }
    for (const { grid, headings } of tables) {
      const layout = findLayout(grid, headings, settings, meaningOf);
      const unnamed = symbolOfFile(tables.length === 1 ? file.name : grid.name);
      for (const bars of tableBars(grid, headings, layout, settings, unnamed)) {
        const { symbol } = bars;
        if (headings.names.length === 0 && !settings.columns) checkContinuity(grid.name, bars);
        const own = parts.getOrInsert(symbol, []);
        checkLimit("The data set", "symbols", parts.size);
        checkLimit("The data set", "bars", (total += bars.time.length));
        if (bars.time.length > 0) own.push({ file: file.name, bars });
      }
    }
  }
  return parts;
}

function checkWanted(wanted: readonly string[], parts: Parts): void {
  const known = [...parts.keys()].sort();
  for (const symbol of wanted) {
    if (parts.get(symbol)?.length) continue;
    const cause = parts.has(symbol)
      ? "has no prices. Leave it out."
      : `is not in the data. Did you mean ${quoted(closest(symbol, known))}? It holds ${someOf(known)}.`;
    throw new InputError(`data.symbols: ${quoted(symbol)} ${cause}`);
  }
}

/** `AAPL` and `aapl.` without a bar in common are one symbol, mistyped. */
function checkSpellings(symbols: readonly SymbolBars[]): void {
  const seen = new Map<string, SymbolBars>();
  for (const bars of symbols) {
    const key = bars.symbol.normalize("NFKC").toUpperCase().replace(/\.$/, "");
    const twin = seen.get(key);
    seen.set(key, bars);
    const times = new Set(twin?.time);
    if (!twin || bars.time.some((time) => times.has(time))) continue;
    throw new InputError(
      `${quoted(twin.symbol)} and ${quoted(bars.symbol)} look like one symbol. Spell it one way.`,
    );
  }
}

/** The bars of each symbol, sorted by name. A symbol without a single price is left out. */
export async function readSymbols(
  files: readonly NamedBytes[],
  settings: ReadSettings,
): Promise<SymbolBars[]> {
  checkLimit("The data set", "files", files.length);
  const { symbols = [] } = settings;
  const sorted = files.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  // Files named after the symbols are tried first, which spares reading the rest of a large folder.
  const named = sorted.filter(({ name }) => symbols.includes(symbolOfFile(name)));
  let parts = await readParts(named, settings);
  if (named.length === 0 || !symbols.every((symbol) => parts.has(symbol))) {
    parts = await readParts(sorted, settings);
  }
  checkWanted(symbols, parts);
  const priced = [...parts.keys()].sort().filter((symbol) => parts.get(symbol)!.length > 0);
  if (priced.length === 0) {
    const names = someOf(files.map(({ name }) => name)) || "data.prices";
    throw new InputError(`${names} holds no prices. Give a table of times and closes.`);
  }
  const all = priced.map((symbol) => joinBars(parts.get(symbol)!));
  checkSpellings(all);
  return all;
}
