import { sumOf } from "../numerics/sum";
import { barsUnderLimit } from "./daily-limit";
import { tradesAtWeekends, usualStep } from "./interval";
import { MS_PER_DAY, type Series } from "./market";

/** Why a jump is very likely false, or `large` for one that may well be real. */
export type JumpKind = "reverts" | "outside-range" | "halt" | "split" | "past-limit" | "large";

/** A price far from the one before it, with no trading in between. */
export interface Jump {
  readonly symbol: string;
  readonly bar: number;
  readonly time: number;
  /** The new price over the previous close. */
  readonly ratio: number;
  readonly kind: JumpKind;
}

/** What is known of the market when a bar is judged. */
interface Surroundings {
  readonly time: Float64Array;
  readonly step: number;
  readonly neverCloses: boolean;
  readonly hasLimit: (bar: number) => boolean;
  /** Whether the judgement of a bar may use a later one. */
  readonly maySee: (bar: number, later: number) => boolean;
}

const LEAST_JUMP = 0.11;
// Without a range, a whole bar's move shows as a jump, so only a far larger one says anything.
const LEAST_WITHOUT_RANGE = 0.3;
const RECENT_BARS = 20;
const NEWS_SURGE = 4;
const HALT = { leastMs: 4 * MS_PER_DAY, usualSteps: 4 };

const isFar = (ratio: number): boolean => ratio > 1 + LEAST_JUMP || ratio < 1 - LEAST_JUMP;

/** How far a ratio is from 1, the same for a rise and for the fall that undoes it. */
const sizeOf = (ratio: number): number => Math.max(ratio, 1 / ratio) - 1;

/** The bar itself is false, where the other kinds move the level of all later bars. */
export function isFalseBar({ kind }: Jump): boolean {
  return kind === "reverts" || kind === "outside-range";
}

function neighbour(close: Float64Array, bar: number, step: 1 | -1): number {
  let next = bar + step;
  while (next >= 0 && next < close.length && Number.isNaN(close[next])) next += step;
  return next < close.length ? next : -1;
}

/** The usual size of a move up to `before`, and whether `bar` saw the rush of trades that news brings. */
function activity(
  { close, volume }: Series,
  before: number,
  bar: number,
): { usualMove: number; hasVolume: boolean; isNews: boolean } {
  const moves: number[] = [];
  let traded = 0;
  for (let at = before, earlier; moves.length < RECENT_BARS; at = earlier) {
    if ((earlier = neighbour(close, at, -1)) < 0) break;
    moves.push(sizeOf(close[at] / close[earlier]));
    traded += volume[at];
  }
  // In shares and in money both: a split multiplies the one, and a false price the other.
  const surge = (volume[bar] / (traded / moves.length)) * Math.min(1, close[bar] / close[before]);
  // Without the largest move, which may be an earlier jump.
  const usual = moves.sort((a, b) => a - b).slice(0, Math.max(1, moves.length - 1));
  const usualMove = sumOf(usual) / Math.max(1, usual.length);
  return { usualMove, hasVolume: traded > 0, isNews: traded > 0 && surge > NEWS_SURGE };
}

function hasRange({ high, low }: Series, before: number, bar: number): boolean {
  return high[bar] > low[bar] || high[before] > low[before];
}

/** Whether the next bar opens back where the one before closed. A real move is traded away. */
function reverts(series: Series, before: number, bar: number, around: Surroundings): boolean {
  const { open, close } = series;
  const after = neighbour(close, bar, 1);
  if (after < 0 || !around.maySee(bar, after)) return false;
  const size = sizeOf(close[bar] / close[before]);
  const comesBack = sizeOf(open[after] / close[before]) < Math.min(size / 3, LEAST_JUMP);
  if (!comesBack || sizeOf(open[after] / close[bar]) < LEAST_JUMP) return false;
  if (around.hasLimit(bar)) return true;
  const { usualMove, isNews } = activity(series, before, bar);
  const least = hasRange(series, before, bar) ? 0 : LEAST_WITHOUT_RANGE;
  return size > Math.max(least, 10 * usualMove) && (!isNews || size > 1);
}

/** Closes alone cannot tell 3 for 2 from bad news, nor any split from a day in crypto. */
function isSplitRatio(ratio: number, isRanged: boolean, { neverCloses }: Surroundings): boolean {
  const factor = sizeOf(ratio) + 1;
  if (factor > 7.5) return true;
  const isNear = (split: number, within: number): boolean => sizeOf(factor / split) < within;
  if (!isRanged) return !neverCloses && isNear(Math.round(factor), 0.035);
  return isNear(1.5, 0.025) || isNear(2.5, 0.025) || isNear(Math.round(factor), 0.05);
}

function kindOfGap(series: Series, before: number, bar: number, around: Surroundings): JumpKind {
  const { time, step } = around;
  const ratio = series.open[bar] / series.close[before];
  const size = sizeOf(ratio);
  const isRanged = hasRange(series, before, bar);
  if (!isRanged && size < LEAST_WITHOUT_RANGE) return "large";
  const { usualMove, hasVolume, isNews } = activity(series, before, bar);
  const isCapped = around.hasLimit(bar);
  // Some sources fill a halt with bars that have no volume.
  let traded = before;
  while (hasVolume && traded > 0 && !(series.volume[traded] > 0)) traded--;
  const idle = time[bar] - time[traded];
  const isHalt = idle > Math.max(HALT.leastMs, HALT.usualSteps * step);
  if (isHalt && (isCapped || size > 3 * usualMove * Math.sqrt(idle / step))) return "halt";
  const standsOut = size > (isRanged ? 4 : 12) * usualMove;
  if (standsOut && !isNews && isSplitRatio(ratio, isRanged, around)) return "split";
  return isCapped ? "past-limit" : "large";
}

function judge(
  series: Series,
  before: number,
  bar: number,
  around: Surroundings,
): Pick<Jump, "ratio" | "kind"> | undefined {
  const { open, high, low, close } = series;
  const [gap, move] = [open[bar] / close[before], close[bar] / close[before]];
  if (isFar(move) && reverts(series, before, bar, around)) return { ratio: move, kind: "reverts" };
  const isOutside = (price: number): boolean =>
    Math.max(price / high[bar], low[bar] / price) > 1 + LEAST_JUMP;
  if (high[bar] > low[bar] && (isOutside(open[bar]) || isOutside(close[bar]))) {
    return { ratio: isOutside(open[bar]) ? gap : move, kind: "outside-range" };
  }
  const overlaps = low[bar] <= high[before] && high[bar] >= low[before];
  if (!isFar(gap) || (overlaps && !around.hasLimit(bar))) return undefined;
  return { ratio: gap, kind: kindOfGap(series, before, bar, around) };
}

function scan(series: Series, around: Surroundings, skipped: Uint8Array): Jump[] {
  const { symbol, open, close } = series;
  const jumps: Jump[] = [];
  let before = -1;
  for (let bar = 0; bar < close.length; bar++) {
    if (Number.isNaN(close[bar]) || skipped[bar]) continue;
    if (before >= 0 && (isFar(open[bar] / close[before]) || isFar(close[bar] / close[before]))) {
      const found = judge(series, before, bar, around);
      if (found) jumps.push({ symbol, bar, time: around.time[bar], ...found });
      if (found && isFalseBar(jumps.at(-1)!)) continue;
    }
    before = bar;
  }
  return jumps;
}

/** Every jump, in time order. Only `reverts` looks ahead: one bar, and where `maySee` allows. */
export function findJumps(
  time: Float64Array,
  series: readonly Series[],
  maySee: Surroundings["maySee"] = () => true,
): Jump[] {
  // From the first bars alone, so that later ones change no judgement.
  const opening = time.subarray(0, 60);
  const [step, neverCloses] = [usualStep(opening), tradesAtWeekends(opening)];
  let limited: Uint8Array | undefined;
  const hasLimit = (bar: number): boolean =>
    step <= MS_PER_DAY && (limited ??= barsUnderLimit(series))[bar] === 1;
  const skipped = new Uint8Array(time.length);
  const scanAll = (): Jump[] =>
    series.flatMap((one) => scan(one, { time, step, neverCloses, hasLimit, maySee }, skipped));
  const first = scanAll();
  // A false date is false for every symbol, so the jumps are measured again without it.
  const falseBars = first.filter(isFalseBar);
  for (const { bar } of falseBars) skipped[bar] = 1;
  const jumps = falseBars.length > 0 ? [...falseBars, ...scanAll()] : first;
  return jumps.sort((a, b) => a.bar - b.bar);
}
