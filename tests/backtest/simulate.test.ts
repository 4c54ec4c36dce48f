import * as fc from "fast-check";
import { buyAndHold } from "../../shared/backtest/buy-and-hold";
import { metricsOf } from "../../shared/backtest/metrics";
import { outlook } from "../../shared/backtest/outlook";
import { simulate } from "../../shared/backtest/simulate";
import { type Portfolio, targetTrader } from "../../shared/backtest/target-trader";
import type { Trader } from "../../shared/backtest/trader";
import { marketThrough } from "../../shared/market/market";
import { Random } from "../../shared/numerics/random";
import { type Bar, DAY, marketOf, termsOf, walk, wholeOf } from "./markets";

const atClose = termsOf("signal-close");
const atOpen = termsOf("next-bar");
const following = (targets: number[][], portfolio?: Portfolio) =>
  targetTrader(
    targets.map((column) => Float64Array.from(column)),
    portfolio,
  );

function run(
  symbols: Record<string, Bar[]>,
  trader: Parameters<typeof simulate>[3],
  terms = atClose,
) {
  const market = marketOf(symbols);
  return simulate(market, wholeOf(market), terms, trader);
}

const closeTo = (values: number[]) => values.map((value) => expect.closeTo(value, 12));

describe("fills and costs", () => {
  test("a pair pays all four fees, out of a stake that includes the first two", () => {
    // Short 2 lots 27 -> 24, long 1 lot 59 -> 68: 14,307.675 / 113,323.025.
    const legs = [
      { symbol: 0, lots: -2 },
      { symbol: 1, lots: 1 },
    ];
    const pair: Trader = {
      start: (book) => (bar) => void (bar === 0 && book.open({ legs, size: 0.1, of: "capital" })),
    };
    const terms = termsOf("signal-close", { buy: 0.001425, sell: 0.004425 });
    const { trades, equity } = run({ A: [27, 24], B: [59, 68] }, pair, terms);
    expect(trades[0].return).toBeCloseTo(14_307.675 / 113_323.025, 12);
    expect(equity[1]).toBeCloseTo(1 + 1430.7675 / 113_323.025, 12);
  });

  test("a signal on the second-last bar fills at the last open and ends at the last close", () => {
    const { trades } = run({ A: [10, 10, [20, 30, 20, 25]] }, following([[0, 1, 1]]), atOpen);
    expect(trades).toMatchObject([
      { legs: [{ entryPrice: 20, exitPrice: 25 }], profit: 0.25, reason: "period end" },
    ]);
  });

  test("nothing is opened on the last bar", () => {
    expect(run({ A: [10, 10, 10] }, following([[0, 0, 1]])).trades).toEqual([]);
  });

  test("slippage moves both fills against the trader", () => {
    const terms = termsOf("signal-close", { slippage: 0.01 });
    expect(run({ A: [100, 100] }, buyAndHold(), terms).equity[1]).toBeCloseTo(99 / 101, 12);
  });

  test("a short pays for each day that it borrows, on the value at the previous close", () => {
    const terms = termsOf("signal-close", { borrowRate: 0.36525 });
    const { equity } = run({ A: [100, 50, 50] }, following([[-1, -1, -1]]), terms);
    expect([...equity]).toEqual(closeTo([1, 1.5 - 0.001, 1.5 - 0.0015]));
  });

  test("a fixed stake does not compound, and a share of equity does", () => {
    const prices = { A: [1, 2, 2, 4] };
    const targets = [[1, 0, 1, 1]];
    expect(run(prices, following(targets, { of: "capital" })).equity[3]).toBe(3);
    expect(run(prices, following(targets)).equity[3]).toBe(4);
  });
});

describe("targets", () => {
  test("an unchanged target is not rebalanced, and a changed one is", () => {
    const { equity, exposure, trades } = run({ A: [1, 2, 2, 4] }, following([[0.5, 0.5, 0.2, 0]]));
    expect([...exposure]).toEqual(closeTo([0.5, 2 / 3, 0.2, 0]));
    expect(equity[3]).toBeCloseTo(1.5 * 1.2, 12);
    expect(trades).toHaveLength(1);
  });

  test("going all in on another coin spends what the sale brought", () => {
    const terms = termsOf("signal-close", { buy: 0.1, sell: 0.1 });
    const trader = following(
      [
        [0, 1, 1],
        [1, 0, 0],
      ],
      { maxLeverage: 1, maxPositions: 1 },
    );
    const { equity } = run({ A: [5, 5, 15], B: [1, 2, 2] }, trader, terms);
    expect(equity[2]).toBeCloseTo((2 * 0.9 * 3 * 0.9) / 1.1 / 1.1, 12);
  });

  test("scarce places go to the largest target, then by name, and the rest wait", () => {
    const flat = [1, 1, 1, 1];
    const targets = [
      [0.1, 0.1, 0.1, 0],
      [0.1, 0.1, 0.1, 0],
      [0.2, 0, 0, 0],
    ];
    const { trades } = run({ A: flat, B: flat, C: flat }, following(targets, { maxPositions: 2 }));
    const entries = trades.map(({ legs, entryBar }) => `${legs[0].symbol}${entryBar}`);
    expect(entries.sort()).toEqual(["A0", "B1", "C0"]);
  });

  test("orders beyond the leverage limit are cut in proportion", () => {
    const trader = following(
      [
        [3, 3],
        [-1, -1],
      ],
      { maxLeverage: 2 },
    );
    const { exposure, trades } = run({ A: [10, 11], B: [10, 9] }, trader);
    expect(exposure[0]).toBeCloseTo(2, 12);
    expect(trades.map(({ profit }) => profit)).toEqual(closeTo([0.15, 0.05]));
  });
});

test("a target far beyond the leverage limit still trades up to it", () => {
  const { exposure } = run({ A: [10, 11] }, following([[500, 500]], { maxLeverage: 1 }));
  expect(exposure[0]).toBeCloseTo(1, 12);
});

describe("gaps", () => {
  test("an order waits for the next real bar, and a missing bar gives no signal", () => {
    const { trades } = run({ A: [10, NaN, 12, 15] }, following([[1, 0, 1, 1]]), atOpen);
    expect(trades).toMatchObject([{ entryBar: 2, legs: [{ entryPrice: 12, exitPrice: 15 }] }]);
  });

  test("an entry waits for the money of an exit that waits", () => {
    const trader = following(
      [
        [1, 0, 0, 0, 0],
        [0, 1, 1, 1, 1],
      ],
      { maxLeverage: 1 },
    );
    const { trades } = run({ A: [1, 1, NaN, 1, 1], B: [1, 1, 1, 1, 1] }, trader, atOpen);
    expect(trades.map(({ entryBar, exitBar }) => [entryBar, exitBar])).toEqual([
      [1, 3],
      [3, 4],
    ]);
  });

  test("a delisted symbol closes at its last price", () => {
    const { trades } = run({ A: [10, 8, NaN, NaN], B: [1, 1, 1, 1] }, buyAndHold(["A"]));
    expect(trades).toMatchObject([{ reason: "delisted", exitBar: 2, legs: [{ exitPrice: 8 }] }]);
  });

  test("a symbol that lists late is bought then, and leaves every metric finite", () => {
    const never = [NaN, NaN, NaN, NaN];
    const backtest = run({ A: [10, 9, 9, 8], B: [NaN, NaN, 4, 6], C: never }, buyAndHold());
    expect([...backtest.equity]).toEqual(closeTo([1, 0.95, 0.95, 1.15]));
    expect(Object.values(metricsOf(backtest)).every(Number.isFinite)).toBe(true);
  });
});

test("a position is opened or grown only while its symbol belongs to the universe", () => {
  const { time, series } = marketOf({ A: [1, 1, 1, 1, 1] });
  const market = { time, series: [{ ...series[0], member: Uint8Array.of(0, 1, 0, 0, 0) }] };
  const trader = following([[0.5, 0.5, 0.9, 0.2, 0.2]]);
  const { exposure } = simulate(market, wholeOf(market), atClose, trader);
  expect([...exposure]).toEqual(closeTo([0, 0.5, 0.5, 0.2, 0]));
});

test("ruin ends the backtest, and loses no more than everything", () => {
  const backtest = run({ A: [1, 1.5, 4, 1, 1, 2] }, following([[-1, -1, -1, 1, 1, 1]]));
  expect([...backtest.equity]).toEqual([1, 0.5, 0, 0, 0, 0]);
  expect(backtest.trades).toMatchObject([{ reason: "ruin", profit: -1, return: -3 }]);
  expect(backtest.ruined).toBe(true);
});

test("a position carries into the next shift under the trader that opened it", () => {
  const flat = [1, 1, 1, 1, 1, 1, 1];
  const { trades } = run({ A: flat, B: flat }, [
    {
      from: 0,
      trader: following([
        [0.5, 0.5, 0.5, 0, 0, 0.5, 0],
        [0, 0, 0.5, 0.5, 0, 0, 0],
      ]),
    },
    {
      from: 2,
      trader: following([
        [0, 0, -0.5, -0.5, 0, 0, 0],
        [0, 0, 0, 0, 0, 0, 0],
      ]),
    },
  ]);
  expect(trades).toMatchObject([
    { legs: [{ symbol: "A", side: "long" }], entryBar: 0, exitBar: 3 },
    { legs: [{ symbol: "A", side: "short" }], entryBar: 3, exitBar: 4 },
  ]);
});

test("the outlook gives what is held and the next orders", () => {
  const market = marketOf({ A: [10, 10, 20], B: [5, 5, 5] });
  const trader = following(
    [
      [0.5, 0.5, 0],
      [0, 0, -0.2],
    ],
    { stops: { stopLoss: 0.1 } },
  );
  expect(outlook(market, wholeOf(market), atOpen, trader).positions).toMatchObject([
    { order: "close", entryTime: market.time[0] + DAY, legs: [{ weight: 2 / 3, nextWeight: 0 }] },
    { order: "open", stopPrice: 5.5, legs: [{ weight: 0, nextWeight: expect.closeTo(-0.2) }] },
  ]);
});

test("on any market, trades add up to the profit and later bars change nothing earlier", async () => {
  const property = fc.property(fc.nat(), fc.boolean(), (seed, nextBar) => {
    const random = new Random(seed);
    const gappy = (key: number) =>
      walk(seed + key, 80, 0.05).map((bar, at) =>
        at % 40 < 39 && random.next() < 0.1 ? NaN : bar,
      );
    const market = marketOf({ A: gappy(1), B: gappy(2), C: gappy(3) });
    const targets = market.series.map(() => {
      let target = 0;
      return [...market.time].map(() =>
        random.next() < 0.3 ? (target = random.below(7) - 3) : target,
      );
    });
    const stops = { stopLoss: 0.2, trailingStop: 0.25, takeProfit: 0.2, maxBars: 6 };
    const trader = following(targets, { stops, maxPositions: 2, maxLeverage: 4 });
    const costs = { buy: 0.001, sell: 0.002, slippage: 0.001, borrowRate: 0.1 };
    const terms = termsOf(nextBar ? "next-bar" : "signal-close", costs);
    const whole = simulate(market, wholeOf(market), terms, trader);
    const total = whole.trades.reduce((sum, { profit }) => sum + profit, 0);
    expect(total).toBeCloseTo(whole.equity[79] - 1, 9);
    // Without stops or borrowing, quiet bars are skipped, which must change nothing.
    const skipping = following(targets, { maxPositions: 2 });
    const everyBar: Trader = {
      limits: skipping.limits,
      start(book) {
        const decide = skipping.start(book);
        return (bar) => void decide(bar);
      },
    };
    const [skipped, stepped] = [skipping, everyBar].map((one) =>
      simulate(market, { first: 5, last: 78 }, termsOf(terms.fill, { buy: 0.001 }), one),
    );
    expect(skipped).toEqual(stepped);
    const early = outlook(marketThrough(market, 39), { first: 0, last: 39 }, terms, trader);
    expect(early.trades).toEqual(whole.trades.slice(0, early.trades.length));
    if (nextBar) expect(early.equity).toBe(whole.equity[39]);
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});
