// The search scores with the kernel, and the report trades on the ledger. They must agree.
import * as fc from "fast-check";
import { metricsOf } from "../../../shared/backtest/metrics";
import { simulate } from "../../../shared/backtest/simulate";
import type { BarRange, Market } from "../../../shared/market/market";
import { Backtester } from "../../../shared/studies/bollinger-pairs/backtester";
import type { Genome } from "../../../shared/studies/bollinger-pairs/genes";
import type { Rules } from "../../../shared/studies/bollinger-pairs/rules";
import { searchScores } from "../../../shared/studies/bollinger-pairs/scores";
import { pairsTrader } from "../../../shared/studies/bollinger-pairs/trader";
import { flawedMarket, randomGenomes, rulesWith } from "./markets";

const COSTS = { buy: 0.001425, sell: 0.004425, slippage: 0.002, borrowRate: 0.3 };

/** Gives the reasons for which the ledger's trades ended. */
function expectTwinsAgree(market: Market, range: BarRange, rules: Rules, genomes: Genome[]) {
  const backtester = new Backtester(market, range, rules);
  const accounts = backtester.accounts(genomes, (account) => ({
    ...account,
    equity: account.equity.slice(),
  }));
  const scores = searchScores(backtester, genomes, 0);
  const reasons = new Set<string>();
  genomes.forEach((genome, at) => {
    const { stakes, equity, totalReturn, worstPair } = accounts[at];
    const ledger = simulate(market, range, rules, pairsTrader(genome, rules, stakes));
    const gaps = ledger.equity.map((value, bar) => Math.abs(value - equity[bar]));
    expect(Math.max(...gaps)).toBeLessThan(1e-10);
    expect(scores[at].valid).toBe(!ledger.ruined);
    const byPair = new Map<string, number>();
    for (const trade of ledger.trades) {
      const pair = trade.legs.map(({ symbol }) => symbol).join();
      byPair.set(pair, (byPair.get(pair) ?? 0) + trade.return);
      reasons.add(trade.reason);
    }
    if (ledger.ruined) return;
    const sums = [...byPair.values()];
    expect(totalReturn).toBeCloseTo(
      sums.reduce((sum, value) => sum + value, 0),
      9,
    );
    expect(worstPair).toBeCloseTo(sums.length > 0 ? Math.min(...sums) : 0, 9);
    // Without costs, a trade or a whole curve that is flat in ticks is so only up to rounding.
    const { trades, profit, maxDrawdown, ...ratios } = metricsOf(ledger);
    const compared = { trades, profit, maxDrawdown, ...(rules.costs.buy > 0 && ratios) };
    for (const [name, value] of Object.entries(compared)) {
      const size = Math.max(1, Math.abs(value ?? 0));
      if (value === null) expect(scores[at].figures[name]).toBeNull();
      else expect(scores[at].figures[name]! / size).toBeCloseTo(value / size, 7);
    }
  });
  return reasons;
}

const limit = (most: number) =>
  fc.oneof(fc.constantFrom(undefined, null), fc.integer({ min: 1, max: most }));

test("on any market and under any rules, the kernel's figures are the ledger's", async () => {
  const setups = fc.record({
    seed: fc.nat(),
    symbols: fc.integer({ min: 2, max: 14 }),
    first: fc.integer({ min: 0, max: 40 }),
    bars: fc.integer({ min: 3, max: 330 }),
    flaws: fc.record({
      tick: fc.constantFrom(0, 0.5, 2),
      gaps: fc.boolean(),
      membership: fc.boolean(),
    }),
    keys: fc.record({
      rules: fc.constantFrom("default", "paper"),
      fill: fc.constantFrom("next-bar", "signal-close"),
      maxOpenPairs: limit(12),
      maxPairsPerSymbol: limit(4),
      maxHoldBars: limit(30),
      stopLoss: fc.constantFrom(undefined, 0.01, 0.05),
    }),
    costs: fc.constantFrom({}, { buy: 0.001, sell: 0.001 }, COSTS),
  });
  const reasons = new Set<string>();
  const agree = fc.property(setups, ({ seed, symbols, first, bars, flaws, keys, costs }) => {
    const market = flawedMarket(seed, symbols, first + bars + 5, flaws);
    const range = { first, last: first + bars - 1 };
    const seen = expectTwinsAgree(market, range, rulesWith(keys, costs), randomGenomes(seed, 4));
    for (const reason of seen) reasons.add(reason);
  });
  await fc.assert(agree, { seed: 1, numRuns: 80 });
  expect([...reasons]).toEqual(
    expect.arrayContaining(["signal", "time stop", "stop loss", "delisted", "period end"]),
  );
});

describe.each(["default", "paper"])("under %s rules they agree", (name) => {
  const rules = rulesWith({ rules: name }, COSTS);

  test.each([63, 64, 65, 130])("on %d symbols, at the edges of the kernel's words", (symbols) => {
    const market = flawedMarket(symbols, symbols, 90, { tick: 0.5, gaps: true, membership: true });
    const reasons = expectTwinsAgree(
      market,
      { first: 25, last: 89 },
      rules,
      randomGenomes(symbols, 4),
    );
    expect(reasons).toContain("signal");
  });

  test("far outside the paper's ranges", () => {
    const market = flawedMarket(3, 12, 700, { tick: 0.5, gaps: true });
    const usual = { cLimit: 0.9, entryWidth: 1, outWidth: 0.5, mDay: 10, cDay: 10, oDay: 1 };
    const changes = [
      { entryWidth: 2.3, outWidth: 1.5 },
      { entryWidth: 4.5, outWidth: 6, mDay: 2, oDay: 4 },
      { entryWidth: -0.5, outWidth: -1 },
      { entryWidth: -5, outWidth: -4.2, mDay: 3 },
      { outWidth: 1.75 },
      { mDay: 200, cDay: 301, oDay: 30 },
      { mDay: 3, cDay: 2, oDay: 9, cLimit: -1 },
      { cDay: 2, cLimit: 1 },
      { cDay: 3, cLimit: 0.5 },
      { mDay: 1000, cDay: 1000, oDay: 1000 },
    ];
    const genomes = changes.map((change) => ({ ...usual, ...change }));
    expect(expectTwinsAgree(market, { first: 10, last: 699 }, rules, genomes)).toContain("signal");
  });
});

test("they agree on ruin", () => {
  const market = flawedMarket(5, 6, 300, { volatility: 0.15 });
  const rules = rulesWith({ maxOpenPairs: 1, maxHoldBars: null }, COSTS);
  expect(expectTwinsAgree(market, { first: 0, last: 299 }, rules, randomGenomes(5, 20))).toContain(
    "ruin",
  );
});

test.each([{ rules: "default" }, { rules: "paper" }, { maxPairsPerSymbol: 3, maxOpenPairs: 25 }])(
  "a score is the same to the last bit alone and in a batch, with %j",
  (keys) => {
    // A large batch earns tables of correlations, and has more crossing indexes than fit at once.
    const market = flawedMarket(7, 20, 200, { tick: 0.5, gaps: true });
    const fresh = () => new Backtester(market, { first: 20, last: 199 }, rulesWith(keys, COSTS));
    const genomes = randomGenomes(7, 1000).map((genome, at) => ({
      ...genome,
      oDay: 1 + (at % 23),
    }));
    const batch = fresh();
    const together = searchScores(batch, genomes, 0);
    const alone = genomes.slice(0, 80).flatMap((genome) => searchScores(fresh(), [genome], 0));
    expect(alone).toEqual(together.slice(0, 80));
    expect(searchScores(batch, genomes.toReversed(), 0).reverse()).toEqual(together);
  },
);
