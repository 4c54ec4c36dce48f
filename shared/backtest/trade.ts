import { sumOf } from "../numerics/sum";

export interface TradeLeg {
  readonly symbol: string;
  readonly side: "long" | "short";
  /** Of the first and the last fill, with slippage and without fees. */
  readonly entryPrice: number;
  readonly exitPrice: number;
}

/** A position from its first fill to its last. */
export interface Trade {
  readonly legs: readonly TradeLeg[];
  /** The market's bars in which it was filled, and their opening times. */
  readonly entryBar: number;
  readonly exitBar: number;
  readonly entryTime: number;
  readonly exitTime: number;
  readonly bars: number;
  /** Income after costs over the trade's own cost. */
  readonly return: number;
  /** Income after costs over initial equity. A period's trades add up to its profit. */
  readonly profit: number;
  /** Why it ended: the trader's reason, a stop's name, `delisted`, `ruin` or `period end`. */
  readonly reason: string;
}

/** Limited liability: what was lost beyond the last of the equity comes off the losing trades. */
export function forgiveDebt(trades: readonly Trade[], debt: number): Trade[] {
  const lossOf = (trade: Trade): number => Math.max(-trade.profit, Number.EPSILON);
  const losses = sumOf(trades, lossOf);
  return trades.map((trade) => ({
    ...trade,
    profit: trade.profit + (debt * lossOf(trade)) / losses,
  }));
}
