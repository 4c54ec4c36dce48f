import type { BarRange, Market } from "../../market/market";
import type { TaskContext } from "../../stages/context";
import { type Forecast, forecastOf, type TrainedModel } from "./fitting";
import type { Lessons } from "./lessons";

type Piece = readonly [BarRange, Forecast];

function joined(pieces: readonly Piece[], bars: number, classes: number): Forecast {
  const probabilities = new Float64Array(bars * classes).fill(NaN);
  const notes = pieces[0][1].notes.map(() => new Float64Array(bars).fill(NaN));
  for (const [{ first }, piece] of pieces) {
    const room = Math.max(0, bars - first);
    probabilities.set(piece.probabilities.subarray(0, room * classes), (bars - room) * classes);
    notes.forEach((column, at) => column.set(piece.notes[at].subarray(0, room), bars - room));
  }
  return { probabilities, notes };
}

async function forecastEveryBar(
  { folds, ahead = [], rows, model, classes }: TrainedModel,
  market: Market,
  lessons: Lessons,
  context: TaskContext,
): Promise<Forecast> {
  const stored = [...folds, ...ahead];
  const pieces = await Promise.all(
    stored.map(async ({ bars, forecast }): Promise<Piece> => [bars, await context.load(forecast)]),
  );
  const later = { first: stored[stored.length - 1].bars.last + 1, last: market.time.length - 1 };
  if (model && later.first <= later.last) {
    pieces.push([later, forecastOf(await context.load(model), lessons, rows, later)]);
  }
  return joined(pieces, market.time.length, classes);
}

/** The winner, its baselines and the report all ask about the same market. */
const made = new WeakMap<Market, Map<string, Promise<Forecast>>>();

/**
 * A model's forecast for every bar of a market that starts with its training bars: out of fold on
 * those, and by the final model after them. It is NaN before the first fold's bars. The caller must
 * not change it.
 */
export function forecastOn(
  trained: TrainedModel,
  market: Market,
  lessons: Lessons,
  context: TaskContext,
): Promise<Forecast> {
  const known = made.getOrInsert(market, new Map());
  const key = JSON.stringify(trained);
  const forecast = known.getOrInsertComputed(key, () =>
    forecastEveryBar(trained, market, lessons, context),
  );
  return forecast.catch((error: unknown) => {
    known.delete(key);
    throw error;
  });
}
