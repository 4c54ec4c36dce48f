import { type Market, marketThrough } from "../../../shared/market/market";
import { marketToCsv } from "../../../shared/market/market-csv";
import { randomWalkMarket } from "../../../shared/market/synthetic";
import { opinionOn, panelOf } from "../../../shared/studies/alpha-ensemble/panel";
import { alphaEnsemble as study } from "../../../shared/studies/alpha-ensemble/study";
import { storedMarket } from "../../../shared/studies/pipeline/stored-market";
import { evoquant, evoquantJson } from "../../support/command";
import { drive, memoryContext } from "../../support/in-process";
import { scratch } from "../../support/scratch";
import { foretellingNews, SMALL_RUN } from "./planted-news";

const market = randomWalkMarket({ seed: 1, symbols: 1, bars: 560 });
const train = { first: 0, last: 499 };
const LAST = 559;
const base = { ...SMALL_RUN, study: study.name, data: { prices: "prices.csv" } };

/** Every model's and ensemble's chance of a rise, bar by bar. */
async function opinions(prices: Market, spec: object, preparedThrough?: number) {
  const context = memoryContext();
  const ref = await context.save(prices);
  const settings = study.schema.parse({ ...base, ...spec });
  const job = { settings, market: storedMarket(ref, train.last), symbols: ["A"], train };
  let fit = await drive(study.fit(job), context);
  if (preparedThrough) {
    const stage = study.prepareTest!(job, fit, storedMarket(ref, preparedThrough), preparedThrough);
    fit = await drive(stage, context, { taskSize: 2 });
  }
  const byModel: Record<string, Float64Array> = {};
  for (const rival of fit.rivals!) {
    byModel[`${rival.params.model}`] = await opinionOn(panelOf(rival), job, prices, context);
  }
  return byModel;
}

function changedAfter(last: number): Market {
  const [own] = market.series;
  const [other] = randomWalkMarket({ seed: 2, symbols: 1, bars: 560 }).series;
  const keys = ["open", "high", "low", "close", "volume"] as const;
  const joined = keys.map((key) => [
    key,
    own[key].map((x, bar) => (bar > last ? other[key][bar] : x)),
  ]);
  return { ...market, series: [{ ...own, ...Object.fromEntries(joined) }] };
}

// Without a grid, which looks at all its folds, nothing at all may depend on a later bar.
const models = { "random-forest": { trees: 10, maxDepth: 3 }, "gbdt-depthwise": { rounds: 5 } };

test.each([
  ["the first fold", 300],
  ["the validation rows", 470],
  ["a refit's first bar", 514],
])("no opinion within %s depends on a later bar", async (_, bar) => {
  const spec = { models, retrainEvery: 7 };
  const [before, after] = [await opinions(market, spec), await opinions(changedAfter(bar), spec)];
  expect(Object.keys(before).sort()).toEqual([...Object.keys(models), "stacking", "voting"].sort());
  for (const name of Object.keys(before)) {
    expect(before[name][bar]).toBeGreaterThan(0);
    expect(after[name].slice(0, bar + 1)).toEqual(before[name].slice(0, bar + 1));
    expect(after[name]).not.toEqual(before[name]);
  }
});

test("the vote is the members' mean, and the stack departs from it after the first fold", async () => {
  const { voting, stacking, ...members } = await opinions(market, { models });
  const [forest, booster] = Object.values(members);
  expect(voting).toEqual(forest.map((rise, bar) => (rise + booster[bar]) / 2));
  expect(stacking[300]).toBe(voting[300]);
  for (const bar of [470, 530]) expect(stacking[bar]).not.toBe(voting[bar]);
});

test("refits change the test alone, and are the same whether done as tasks or on demand", async () => {
  const spec = { models, retrainEvery: 7 };
  const onDemand = await opinions(market, spec);
  const { voting: fixed } = await opinions(market, { models });
  expect(fixed.slice(0, 500)).toEqual(onDemand.voting.slice(0, 500));
  expect(fixed.slice(500)).not.toEqual(onDemand.voting.slice(500));
  for (const last of [530, LAST]) expect(await opinions(market, spec, last)).toEqual(onDemand);
});

describe("through the command", () => {
  const long = randomWalkMarket({ seed: 1, symbols: 1, bars: 2000 });
  const folderWith = (spec: object, prices = long) =>
    scratch({
      "prices.csv": marketToCsv(prices),
      "news.csv": foretellingNews(long),
      "spec.json": { ...base, ...spec },
    });

  test("news that foretells prices is selected, and beats the run without it", async () => {
    const folder = folderWith({ data: { ...base.data, news: "news.csv" } });
    const { sentiment, baselines, test, factors } = await evoquantJson(folder, "run", "spec.json");
    expect(sentiment.selected).toContainEqual(expect.stringMatching(/^news.*7$/));
    expect(sentiment.with.auc).toBeGreaterThan(sentiment.without.auc + 0.08);
    expect(sentiment.with.test).toEqual(test);
    expect(sentiment.without.test).toEqual(baselines["without-sentiment"].test);
    expect(await evoquantJson(folder, "factors", "spec.json")).toEqual({ factors });
  });

  test("news that ends before the test is warned of", async () => {
    const news = foretellingNews(marketThrough(long, 1000));
    const spec = { ...base, data: { ...base.data, news: "news.csv" } };
    const folder = scratch({
      "prices.csv": marketToCsv(long),
      "news.csv": news,
      "spec.json": spec,
    });
    const { warnings } = await evoquantJson(folder, "run", "spec.json");
    expect(warnings).toContainEqual(expect.stringMatching(/^0% of the test bars have news/));
  });

  test("factors lists the user's formulas, with no later correlation if no bars are left", async () => {
    const spec = {
      train: { from: "2000-01-01", to: "2100-01-01" },
      factors: { keep: 0, formulas: ["(close - open) / atr_14"] },
    };
    const folder = folderWith(spec, marketThrough(long, 300));
    const formula = "div(sub(close, open), atr_14)";
    expect(await evoquantJson(folder, "factors", "spec.json")).toEqual({
      factors: [{ formula, ic: expect.any(Number), laterIc: null, own: true }],
    });
  });

  test("a formula that does not parse is refused, with its place", async () => {
    const folder = folderWith({ factors: { formulas: ["close", "rank(close, 5"] } });
    const { status, stderr } = await evoquant(folder, "run", "spec.json");
    expect(status).toBe(2);
    expect(stderr).toMatch(/factors\.formulas\W1.*At character 14, the formula ends where "\)"/);
  });
});
