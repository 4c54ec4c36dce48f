import * as fc from "fast-check";
import type { Market } from "../../../shared/market/market";
import { plantedPairsMarket, randomWalkMarket } from "../../../shared/market/synthetic";
import { barrierLabels, callsOf } from "../../../shared/studies/barrier-pairs/labels";
import { spreadOf } from "../../../shared/studies/barrier-pairs/spread";
import { barrierPairs } from "../../../shared/studies/barrier-pairs/study";
import { evoquantJson } from "../../support/command";
import { describeWithMaterials, material } from "../../support/materials";
import { runInProcess } from "../../support/pipeline";
import { scratch } from "../../support/scratch";

const quick = { minTrades: 5, models: { logistic: {} }, search: { population: 6, generations: 2 } };
const swinging = plantedPairsMarket({ seed: 2, symbols: 2, bars: 700, strength: 2 });

async function run(spec: object, market: Market = swinging) {
  const { result } = await runInProcess({
    study: barrierPairs,
    spec: { ...quick, ...spec },
    market,
  });
  return result;
}

test("a label is the first barrier touched in the bars that follow, never the bar's own", () => {
  const z = Float64Array.of(5, 0, 0, -0.5, 1, NaN, 0, 0);
  const labels = barrierLabels(z, { upper: 1, lower: 0.5, maxHold: 2 }).map((label) => label - 1);
  expect([...labels]).toEqual([0, -1, -1, 1, 0, 0, NaN, NaN]);
});

test("labels equal those of a plain scan", async () => {
  const zs = fc.array(fc.integer({ min: -3, max: 3 }), { maxLength: 30 });
  const size = fc.integer({ min: 1, max: 3 });
  const holds = fc.property(zs, size, size, size, (z, upper, lower, maxHold) => {
    const expected = z.map((_, bar) => {
      const ahead = z.slice(bar + 1, bar + 1 + maxHold);
      const touch = ahead.find((value) => value >= upper || value <= -lower);
      return ahead.length < maxHold ? NaN : 1 + Math.sign(touch ?? 0);
    });
    expect([...barrierLabels(Float64Array.from(z), { upper, lower, maxHold })]).toEqual(expected);
  });
  await fc.assert(holds, { seed: 1 });
});

test("a call is the most likely class, and a tie stays in cash", () => {
  const probabilities = [0.5, 0.2, 0.3, 0.1, 0.2, 0.7, 0.4, 0.2, 0.4, 0.3, 0.5, 0.2, NaN, NaN, NaN];
  expect([...callsOf(Float64Array.from(probabilities))]).toEqual([0, 2, 1, 1, NaN]);
});

test("Z is the spread's distance from its recent mean, in sample deviations", () => {
  const market = randomWalkMarket({ seed: 1, symbols: 2, bars: 4 });
  market.series[0].close.set([100, 110, 132, 211.2]);
  market.series[1].close.fill(50);
  const { z } = spreadOf(market, { symbolA: "SYN01", symbolB: "SYN02" }, 3);
  // Spreads 0.1, 0.2 and 0.6: mean 0.3, variance 0.14 / 2.
  expect([...z]).toEqual([NaN, NaN, NaN, expect.closeTo(0.3 / Math.sqrt(0.07), 10)]);
});

test("following a real swing pays and fading it loses, beside all four baselines", async () => {
  const [follow, fade] = [await run({}), await run({ side: "fade" })];
  expect(follow.test!.profit).toBeGreaterThan(0);
  expect(fade.test!.profit).toBeLessThan(0);
  expect(Object.keys(follow.baselines)).toEqual(
    expect.arrayContaining(["hold:SYN01", "hold:SYN02", "z-threshold", "spread-regression"]),
  );
  const { yearlyGrowth, maxDrawdown } = follow.train!;
  expect(follow.best.fitness).toBeCloseTo(0.7 * yearlyGrowth! + 0.3 * maxDrawdown, 12);
});

test("scoring the labels is reported as hindsight, and never as the result", async () => {
  const market = randomWalkMarket({ seed: 3, symbols: 2, bars: 700 });
  const result = await run({ fitnessOn: "labels", style: "lrlp" }, market);
  expect(result).toMatchObject({ objective: "lrlp", barriers: { objective: "lrlp in hindsight" } });
  expect(result.labels.hindsight.profit).toBeGreaterThan(5);
  expect(result.train!.profit).toBeLessThan(1);
});

function changed(change: (market: Market) => void) {
  const market = randomWalkMarket({ seed: 1, symbols: 2, bars: 400 });
  change(market);
  return market;
}

const columnsOf = ({ series: [, { open, high, low, close }] }: Market) => [open, high, low, close];
const late = changed((market) => columnsOf(market).forEach((column) => column.fill(NaN, 0, 300)));
const flat = changed((market) => columnsOf(market).forEach((column) => column.fill(9)));

test.each<[string, object, Market, RegExp]>([
  ["no cointegrated pair", {}, flat, /No pair is cointegrated/],
  ["too little overlap", {}, late, /overlap too little/],
  ["a named pair with too little", { pair: ["SYN01", "SYN02"] }, late, /SYN02 overlap too little/],
  ["an unknown symbol", { pair: ["SYN01", "X"] }, swinging, /pair: .*"X".*SYN01, SYN02/],
  [
    "labels of one class",
    { search: { population: 2, generations: 1, genes: { upper: 50, lower: 50 } } },
    swinging,
    /Every training bar gets the label 0 neither/,
  ],
])("%s gets a clear message", (_case, spec, market, message) =>
  expect(run(spec, market)).rejects.toThrow(message),
);

describeWithMaterials("on the paper's coins", () => {
  test("the held coins match Table 8", async () => {
    const spec = {
      ...quick,
      study: "barrier-pairs",
      data: { prices: material("data/crypto-daily"), symbols: ["BTC-USD", "ETH-USD"] },
      train: { from: "2017-11-09", to: "2022-08-31" },
      test: { from: "2022-09-01", to: "2023-11-30" },
      costs: { buy: 0, sell: 0 },
      fill: "signal-close",
    };
    const { baselines } = await evoquantJson(scratch({ "spec.json": spec }), "run", "spec.json");
    const held = ["BTC-USD", "ETH-USD"].map((symbol) => baselines[`hold:${symbol}`].test);
    expect(held.flatMap(({ profit, maxDrawdown }) => [1 + profit, maxDrawdown])).toEqual(
      [1.8737, -0.2942, 1.294, -0.3806].map((figure) => expect.closeTo(figure, 3)),
    );
  });
});
