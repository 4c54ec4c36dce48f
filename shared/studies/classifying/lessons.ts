import type { Examples } from "../../learn/examples";
import type { FittedModel } from "../../learn/model";
import type { BarRange, Market, Series } from "../../market/market";
import { InputError } from "../../numerics/input-error";

/** What a study's models learn from one market. Building it should cost nothing until it is asked. */
export interface Lessons {
  /**
   * A row for each of the market's bars, made from that bar and earlier ones. Whatever is fitted to
   * make the features, such as a PCA, sees only the `train` rows. A label that lies past the market's
   * end is NaN.
   */
  examples(train: BarRange): Examples;
  /** What else a trader needs from a fitted model on these bars, as columns. */
  annotate?(fitted: FittedModel, train: BarRange, bars: BarRange): Float64Array[];
}

/** The symbol of a study that trades one. */
export function onlySeries({ series }: Market, study: string): Series {
  if (series.length === 1) return series[0];
  throw new InputError(
    `${study} trades one symbol, and the prices hold ${series.length}. ` +
      `Choose one, as in "data": { "symbols": [${JSON.stringify(series[0].symbol)}] }.`,
  );
}

/** Each bar's return from its close to the next, which the last bar lacks. */
export function nextReturns(close: Float64Array): Float64Array {
  return close.map((price, bar) => (close[bar + 1] ?? NaN) / price - 1);
}

export const RISE_LABELLING = { classNames: ["no rise", "rise"], horizon: 1 };

/** 1 for a return above the threshold, 0 for any other, and NaN where there is none. */
export function riseLabels(returns: Float64Array, threshold: number): Float64Array {
  return returns.map((change) => (Number.isNaN(change) ? NaN : Number(change > threshold)));
}
