// The peak memory of whole runs on two workers.
import { marketToCsv } from "../../shared/market/market-csv";
import { randomWalkMarket } from "../../shared/market/synthetic";
import { taiwanSpecFile } from "../bollinger-inputs";
import { measureCommand, type Row, scratch, written } from "../measure";

const TRADING_DAYS = 252;

function measureRun(work: string, changes: object, limit: number | string): Row {
  const args = ["run", taiwanSpecFile(changes), "--out", scratch, "--workers", "2"];
  const { seconds, peakMegabytes } = measureCommand(...args);
  return { work, seconds, "peak MB": Math.round(peakMegabytes), "limit MB": limit };
}

/** Keys of a spec that trains on so many years of random walks, and tests on one more. */
function walks(symbols: number, years: number): object {
  const market = randomWalkMarket({ seed: 1, symbols, bars: (years + 1) * TRADING_DAYS });
  const prices = written(`walks-${symbols}.csv`, marketToCsv(market));
  const day = (bar: number): string => new Date(market.time[bar]).toISOString().slice(0, 10);
  const split = years * TRADING_DAYS;
  return {
    data: { prices },
    train: { from: day(0), to: day(split - 1) },
    test: { from: day(split), to: day(market.time.length - 1) },
  };
}

export function run(): Row[] {
  const sizes = [
    { symbols: 44, years: 12, generations: 100, limit: 400 },
    { symbols: 500, years: 10, generations: 10, limit: 1500 },
  ];
  const bySize = sizes.flatMap(({ symbols, years, generations, limit }) => {
    const keys = { ...walks(symbols, years), search: { generations } };
    const work = `${symbols} stocks x ${years} years, ${generations} generations`;
    return ["default", "paper"].map((rules) =>
      measureRun(`${work}, ${rules} rules`, { ...keys, rules }, limit),
    );
  });
  const byLength = [1000, 10_000].map((generations) =>
    measureRun(
      `44 stocks x 4 years, ${generations} generations of 20`,
      { search: { population: 20, generations } },
      "flat",
    ),
  );
  return [...bySize, ...byLength];
}
