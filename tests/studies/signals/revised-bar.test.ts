import type { Market } from "../../../shared/market/market";
import { studyCase } from "../../support/study-cases";
import { marketOfCloses } from "../classifying/markets";
import { runForSignals } from "./ask";

function endingWith({ time, series: [own] }: Market, change: number): Market {
  const [open, last] = [own.close.at(-2)!, own.close.at(-2)! * (1 + change)];
  const bar = { open, close: last, high: Math.max(open, last), low: Math.min(open, last) };
  const columns = Object.entries(bar).map(([name, price]) => [name, own[name].with(-1, price)]);
  return { time, series: [{ ...own, ...Object.fromEntries(columns) }] };
}

test("a last bar that newer prices revise is forecast anew", async () => {
  // A zigzag, from which any model learns that a fall follows a rise.
  const zigzag = marketOfCloses(Array.from({ length: 300 }, (_, bar) => 100 + 3 * (bar % 2)));
  const spec = { window: 2, indicators: false, minTrades: 1, models: { "decision-tree": {} } };
  const setup = { ...(await studyCase("direction")), spec, market: zigzag };
  const [up, down] = [0.03, -0.03].map((change) => endingWith(setup.market, change));
  const [onUp, onDown] = await Promise.all(
    [up, down].map((market) => runForSignals({ ...setup, market })),
  );
  const [afterUp, afterDown] = [await onUp.ask(up), await onDown.ask(down)];
  const isLong = ({ positions }) => positions.some(({ legs }) => legs[0].nextWeight > 0);
  expect(isLong(afterUp)).not.toBe(isLong(afterDown));
  expect((await onUp.ask(down)).holdings).toEqual(afterDown.holdings);
  expect((await onDown.ask(up)).holdings).toEqual(afterUp.holdings);
});
