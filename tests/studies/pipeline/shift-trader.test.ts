import * as fc from "fast-check";
import { simulate } from "../../../shared/backtest/simulate";
import { targetTrader } from "../../../shared/backtest/target-trader";
import { costsSchema } from "../../../shared/backtest/terms";
import { type Market, marketThrough } from "../../../shared/market/market";
import { randomWalkMarket } from "../../../shared/market/synthetic";
import { shiftTrader } from "../../../shared/studies/pipeline/shift-trader";

const BARS = 1000;
const TURN = 50;
const terms = { costs: costsSchema.parse({}), fill: "next-bar" as const };
const whole = randomWalkMarket({ seed: 1, symbols: 1, bars: BARS });

/** The relay of bounded traders, that of traders who see every bar, and the bars forecast. */
async function relays(targetOf: (turn: number, bar: number) => number, market = whole) {
  const bounded = [];
  const unbounded = [];
  let forecast = 0;
  for (let from = 0; from < BARS; from += TURN) {
    const traderOn = ({ time }: Market) =>
      targetTrader([time.map((_, bar) => targetOf(from / TURN, bar))]);
    const through = (last: number) => {
      forecast += last + 1 - from;
      return marketThrough(market, last);
    };
    const duty = { turn: { first: from, last: from + TURN - 1 }, lastBar: BARS - 1, terms };
    bounded.push({ from, trader: await shiftTrader(traderOn, through, duty) });
    unbounded.push({ from, trader: traderOn(market) });
  }
  const [ours, expected] = [bounded, unbounded].map((shifts) =>
    simulate(market, { first: 0, last: BARS - 1 }, terms, shifts),
  );
  expect(ours).toEqual(expected);
  return { trades: ours.trades, forecast };
}

test("brief positions need forecasts for little more than each turn", async () => {
  const { forecast } = await relays((_, bar) => Math.floor(bar / 7) % 2);
  // Forecasts to the end would cover 10,500 bars.
  expect(forecast).toBeLessThan(2 * BARS);
});

test("a position that outlasts many turns is closed by the trader that opened it", async () => {
  const { trades } = await relays((turn, bar) => Number(turn === 0 && bar < 700));
  expect(trades.map(({ exitBar, reason }) => [exitBar, reason])).toEqual([[701, "signal"]]);
});

test("a gap where the forecasts first end does not pass for an exit", async () => {
  const gap = (column: Float64Array) => column.map((x, bar) => (bar > 70 && bar < 90 ? NaN : x));
  const [series] = whole.series;
  const market = {
    ...whole,
    series: [{ ...series, open: gap(series.open), close: gap(series.close) }],
  };
  const { trades } = await relays((turn, bar) => Number(turn === 0 && bar < 120), market);
  expect(trades.map(({ exitBar }) => exitBar)).toEqual([121]);
});

test("the bound changes no trade, however long positions last", () => {
  const spells = fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 1, maxLength: 5 });
  return fc.assert(
    fc.property(spells, async (lengths) => {
      await relays(
        (turn, bar) => ((turn + Math.floor(bar / lengths[turn % lengths.length])) % 3) - 1,
      );
    }),
    { seed: 1, numRuns: 15 },
  );
});
