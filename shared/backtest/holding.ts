import type { Market, Series } from "../market/market";
import { sumOf } from "../numerics/sum";
import type { Roster } from "./roster";
import type { Costs } from "./terms";
import type { Trade } from "./trade";
import type { Entry, Leg, Position, SizeBase, Stops } from "./trader";

export class HeldLeg implements Leg {
  /** The latest price seen, which stands while the symbol has no bar. */
  price = NaN;
  entryPrice = NaN;
  lastFill = NaN;

  constructor(
    readonly symbol: number,
    readonly lots: number,
    readonly series: Series,
  ) {}
}

/** The ledger's side of a position: what is held, what is on order, and what it has cost. */
export class Holding implements Position {
  readonly legs: readonly HeldLeg[];
  readonly of: SizeBase;
  readonly stops: Stops | undefined;
  live = true;
  stoppedBar = -1;
  reason = "";
  /** The size on order, or NaN. */
  wanted: number;
  /** Each leg holds its lots times this. */
  scale = 0;
  entryBar = -1;
  /** The first leg's best price over completed bars, for a trailing stop. */
  bestPrice = NaN;
  /** Cash received less cash paid. */
  income = 0;
  private cost = 0;

  constructor(
    entry: Entry,
    readonly signalBar: number,
    readonly owner: Roster<Holding>,
    market: Market,
  ) {
    this.legs = entry.legs.map(
      ({ symbol, lots }) => new HeldLeg(symbol, lots, market.series[symbol]),
    );
    this.of = entry.of;
    this.stops = entry.stops;
    this.wanted = entry.size;
  }

  get openReturn(): number {
    if (this.entryBar < 0) return 0;
    const value = sumOf(this.legs, (leg) => leg.lots * leg.price);
    return (this.income + this.scale * value) / this.cost;
  }

  tradesOn(bar: number): boolean {
    for (const leg of this.legs) if (Number.isNaN(leg.series.close[bar])) return false;
    return true;
  }

  /** The value of all legs, long and short, at a scale of one. */
  grossPrice(): number {
    let gross = 0;
    for (const leg of this.legs) gross += Math.abs(leg.lots) * leg.price;
    return gross;
  }

  /** What adding one to the scale costs, fees included. A short's cost is its value and its fee. */
  entryCost({ buy, sell, slippage }: Costs): number {
    let cost = 0;
    for (const { lots, price } of this.legs) {
      cost += lots * price * (lots > 0 ? (1 + slippage) * (1 + buy) : (slippage - 1) * (1 + sell));
    }
    return cost;
  }

  /** Trades every leg at its latest price, and returns the cash that this brings in. */
  tradeTo(scale: number, bar: number, costs: Costs): number {
    const change = scale - this.scale;
    if (change > 0) this.cost += change * this.entryCost(costs);
    let cash = 0;
    for (const leg of this.legs) {
      const units = change * leg.lots;
      leg.lastFill = leg.price * (units > 0 ? 1 + costs.slippage : 1 - costs.slippage);
      cash -= units * leg.lastFill * (units > 0 ? 1 + costs.buy : 1 - costs.sell);
      if (this.entryBar < 0) leg.entryPrice = leg.lastFill;
    }
    if (this.entryBar < 0) {
      this.entryBar = bar;
      this.bestPrice = this.legs[0].entryPrice;
    }
    this.scale = scale;
    this.wanted = NaN;
    this.income += cash;
    return cash;
  }

  asTrade(exitBar: number, time: Float64Array): Trade {
    return {
      legs: this.legs.map((leg) => ({
        symbol: leg.series.symbol,
        side: leg.lots > 0 ? "long" : "short",
        entryPrice: leg.entryPrice,
        exitPrice: leg.lastFill,
      })),
      entryBar: this.entryBar,
      exitBar,
      entryTime: time[this.entryBar],
      exitTime: time[exitBar],
      bars: exitBar - this.entryBar,
      return: this.income / this.cost,
      profit: this.income,
      reason: this.reason,
    };
  }
}

export const isLive = (holding: Holding): boolean => holding.live;

/** A closed position stays on the books until its exit is filled. */
export const isOnBooks = (holding: Holding): boolean => holding.live || holding.scale > 0;
