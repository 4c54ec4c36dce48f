// Which pairs to open on a bar, and in what proportion.
import type { Leg, Position } from "../../backtest/trader";
import { dot } from "../../numerics/vectors";
import { standardised, TIE } from "./bands";
import type { Genome } from "./genes";

export interface Pair {
  readonly short: number;
  readonly long: number;
  /** The correlation to nine decimals. */
  readonly rank: number;
}

/** The pairs within `cLimit`, lowest correlation first. The sort is stable, so ties go by name. */
export function rankPairs(
  closes: readonly Float64Array[],
  bar: number,
  { cDay, cLimit }: Genome,
  shorts: readonly number[],
  longs: readonly number[],
): Pair[] {
  const longWindows = longs.map((long) => standardised(closes[long], bar, cDay));
  const pairs: Pair[] = [];
  for (const short of shorts) {
    const window = standardised(closes[short], bar, cDay);
    longs.forEach((long, at) => {
      const correlation = dot(window, longWindows[at]);
      if (correlation <= cLimit + TIE)
        pairs.push({ short, long, rank: Math.round(correlation * 1e9) });
    });
  }
  return pairs.sort((one, other) => one.rank - other.rank);
}

/** The short comes first. The dearer leg is one lot, and the cheaper one matches it in value. */
export function legsOf(closes: readonly Float64Array[], bar: number, { short, long }: Pair): Leg[] {
  const lots = (own: number, other: number): number =>
    Math.max(1, Math.floor(closes[other][bar] / closes[own][bar] + 0.5 + TIE));
  return [
    { symbol: short, lots: -lots(short, long) },
    { symbol: long, lots: lots(long, short) },
  ];
}

/** The open pairs on one bar, as the portfolio's limits count them. */
export class OpenPairs {
  size = 0;
  private readonly bySymbol: Int32Array;
  /** By ordered pair, the bar on which it was last seen open. */
  private readonly seenOn: Int32Array;
  private bar = -1;

  constructor(private readonly symbols: number) {
    this.bySymbol = new Int32Array(symbols);
    this.seenOn = new Int32Array(symbols * symbols).fill(-1);
  }

  /** Other traders open and close pairs too, so each bar starts from the ledger's list. */
  recount(positions: readonly Position[], bar: number): void {
    this.size = 0;
    this.bar = bar;
    this.bySymbol.fill(0);
    for (const { legs } of positions) this.add(legs[0].symbol, legs[1].symbol);
  }

  add(short: number, long: number): void {
    this.size++;
    this.bySymbol[short]++;
    this.bySymbol[long]++;
    this.seenOn[short * this.symbols + long] = this.bar;
  }

  has(short: number, long: number): boolean {
    return this.seenOn[short * this.symbols + long] === this.bar;
  }

  countIn(symbol: number): number {
    return this.bySymbol[symbol];
  }
}
