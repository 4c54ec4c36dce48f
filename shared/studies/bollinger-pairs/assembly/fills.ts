// What a pair's orders come to. Two lanes hold its legs: the short first, then the long.
import { addressOf, get, getApart, sumOfLanes } from "./cells";
import { closes, delistings, fills, owed, rowLength, symbols, TIE } from "./panel";
import { paid, received, shortStake } from "./terms";

// @inline
export function pricesAt(table: usize, short: i32, long: i32, bar: i32): v128 {
  return getApart(addressOf<f64>(table, bar * symbols), short, long);
}

/** The bar on which the pair is closed at its latest closes, unless it has ended before. */
// @inline
export function delistingOf(short: i32, long: i32): i32 {
  return min(get<i32>(delistings, short), get<i32>(delistings, long));
}

/** An order waits for a bar that both legs have. If none comes, this gives the delisting. */
export function fillBarFrom(short: i32, long: i32, from: i32): i32 {
  const delisting = delistingOf(short, long);
  let bar = min(from, delisting);
  while (bar < delisting && isNaN(sumOfLanes(pricesAt(fills, short, long, bar)))) bar++;
  return bar;
}

/** The dearer leg is one lot, and the cheaper one the nearest whole number to the prices' ratio. */
// @inline
export function lotsAt(short: i32, long: i32, signalBar: i32): v128 {
  const prices = getApart(addressOf<f64>(closes, signalBar), short * rowLength, long * rowLength);
  const ratios = f64x2.div(f64x2.shuffle(prices, prices, 1, 0), prices);
  return f64x2.pmax(f64x2.floor(f64x2.add(ratios, f64x2.splat(0.5 + TIE))), f64x2.splat(1));
}

// @inline
function weighed(values: v128, shortWeight: f64, longWeight: f64): f64 {
  return f64x2.extract_lane(values, 0) * shortWeight + f64x2.extract_lane(values, 1) * longWeight;
}

/** These take the legs' values at the fill. */
// @inline
export function entryCost(values: v128): f64 {
  return weighed(values, shortStake, paid);
}

// @inline
export function entryIncome(values: v128): f64 {
  return weighed(values, received, -paid);
}

// @inline
export function exitIncome(values: v128): f64 {
  return weighed(values, -paid, received);
}

/** The fees for having borrowed the short's lots from bar 0 to this one. */
// @inline
export function borrowFees(short: i32, lots: v128, bar: i32): f64 {
  const cell = short * rowLength + bar;
  return f64x2.extract_lane(lots, 0) * (get<f64>(owed, cell) - get<f64>(closes, cell));
}
