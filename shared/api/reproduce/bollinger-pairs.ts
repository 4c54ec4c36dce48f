// The Bollinger paper's searches: under three market trends, and against its forerunner GBCPT.
import { sumOf } from "../../numerics/sum";
import type { Section, Table } from "../../studies/figure";
import { meanOf } from "../../validation/moments";
import { signFlipPValue } from "../../validation/sign-flips";
import { geneSweeps, PAPER_TERMS, years, yearsText } from "./bollinger-sweeps";
import type { Experiment, Lab } from "./lab";
import { integers, numbers, type Paper, percents, texts } from "./paper";

type Years = readonly [from: number, to: number];
/** The paper's profits of AGBCPT and of its rival, as far as its text states them. */
type Stated = readonly [own?: number, rival?: number];
type Period = "train" | "test";

interface Contest {
  readonly train: Years;
  readonly inTraining: Stated;
  /** By the last year of a test that starts after training. */
  readonly tests: Readonly<Record<number, Stated>>;
}

/** The paper gives the population, but no count of generations. */
const SEARCH = { population: 60, generations: 20 };

const TRENDS: readonly Contest[] = [
  { train: [2016, 2019], inTraining: [0.5005], tests: { 2020: [0.0986, 0.0598] } },
  { train: [2009, 2011], inTraining: [0.5832], tests: { 2012: [0.0625, 0.0637] } },
  { train: [2011, 2014], inTraining: [0.2639], tests: { 2015: [0, -0.1701] } },
];

const AGAINST_GBCPT: readonly Contest[] = [
  { train: [2016, 2018], inTraining: [], tests: { 2019: [0.0315, -0.0233] } },
  { train: [2017, 2018], inTraining: [], tests: { 2019: [0.0091, 0.0246] } },
  { train: [2018, 2018], inTraining: [], tests: { 2019: [0, -0.0147] } },
  {
    train: [2015, 2015],
    inTraining: [0.219, 0.1339],
    // The paper calls both of the longer tests two-year ones.
    tests: { 2016: [], 2017: [0.1634, 0.0135], 2018: [0.2026, 0.0826] },
  },
];

/** A row's figures, from a run for each seed. */
function compared(
  stated: Stated,
  runs: readonly Experiment[],
  period: Period,
  rival: string,
): (number | null)[] {
  const own = Float64Array.from(runs, (run) => run[period].profit);
  const theirs = Float64Array.from(runs, (run) => run.baselines[rival][period].profit);
  const trades = meanOf(Float64Array.from(runs, (run) => run[period].trades));
  const sums = Float64Array.from(runs, ({ courses }) =>
    sumOf(courses[period].trades, (trade) => trade.return),
  );
  const pValue = signFlipPValue(Array.from(own, (profit, at) => profit - theirs[at]));
  const ours = [meanOf(own), Math.min(...own), Math.max(...own), meanOf(sums), trades];
  return [stated[0] ?? null, ...ours, stated[1] ?? null, meanOf(theirs), pValue];
}

async function contestTables(
  lab: Lab,
  seeds: readonly number[],
  contests: readonly Contest[],
  rival: string,
): Promise<Table[]> {
  const trained: Table["rows"][number][] = [];
  const tested: Table["rows"][number][] = [];
  for (const { train, inTraining, tests } of contests) {
    const name = yearsText(...train);
    for (const [at, [end, stated]] of Object.entries(tests).entries()) {
      const test: Years = [train[1] + 1, Number(end)];
      const spec = { ...PAPER_TERMS, train: years(...train), test: years(...test) };
      const runs: Experiment[] = [];
      for (const seed of seeds) {
        runs.push(await lab.run({ ...spec, search: { ...SEARCH, seed } }));
      }
      if (at === 0) trained.push([name, ...compared(inTraining, runs, "train", rival)]);
      tested.push([name, yearsText(...test), ...compared(stated, runs, "test", rival)]);
    }
  }
  const figures = [
    ...percents("Paper", "Ours", "Worst seed", "Best seed", "Summed"),
    ...integers("Trades"),
    ...percents(`Paper's ${rival}`, `Our ${rival}`),
    ...numbers("p"),
  ];
  const table = (title: string, periods: string[], rows: Table["rows"]): Table => ({
    kind: "table",
    title,
    columns: [...texts(...periods), ...figures],
    rows,
  });
  return [
    table("Profit in training", ["Trained"], trained),
    table("Profit in the test", ["Trained", "Tested"], tested),
  ];
}

export const bollingerPairs: Paper = {
  prices: {
    folder: "stocks-daily/taiwan44",
    description: "daily prices of Taiwan's largest stocks from 2009 to 2020, a file for each",
  },

  async reproduce(lab, { seeds }): Promise<Section[]> {
    const text =
      "Ours is the seeds' mean profit on the capital that training needed. Summed adds up the " +
      `trades' returns instead, as the paper's fitness does. Seeds: ${seeds.length}. ` +
      "p is from an exact, two-sided sign-flip test of the seeds' differences from the rival. It " +
      "tells a gap from the luck of the search, and not from the luck of the period.";
    return [
      await geneSweeps(lab),
      {
        title: "A rising, a level and a falling market (section 4.2)",
        text,
        figures: await contestTables(lab, seeds, TRENDS, "buy-and-hold"),
      },
      {
        title: "Against GBCPT (section 4.3)",
        text: "The seeds and the test are as above.",
        figures: await contestTables(lab, seeds, AGAINST_GBCPT, "gbcpt"),
      },
    ];
  },
};
