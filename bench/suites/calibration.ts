// How often the verdict is `edge` where the truth is known. CALIBRATION_SEED repeats an earlier draw.
import { randomInt } from "node:crypto";
import { sumOf } from "../../shared/numerics/sum";
import { withLibrary } from "../calibration/library";
import { runScenario, scenarios } from "../calibration/scenarios";
import { type Row, scratch } from "../measure";

const MARKETS = 100;

export async function run(): Promise<Row[]> {
  const firstSeed = Number(process.env.CALIBRATION_SEED ?? randomInt(2 ** 30));
  const rows: Row[] = [];
  for (const [index, scenario] of scenarios.entries()) {
    const seeds = Array.from({ length: MARKETS }, (_, at) => firstSeed + index * MARKETS + at);
    const results = await withLibrary(scratch, (evoquant) =>
      runScenario(evoquant, scratch, scenario, seeds),
    );
    const count = (verdict: string): number =>
      results.filter(({ validation }) => validation.verdict === verdict).length;
    const sharpes = sumOf(results, ({ test }) => test?.sharpe ?? 0);
    rows.push({
      markets: scenario.name,
      target: scenario.hasEdge ? "at least 80" : "at most 5",
      edge: count("edge"),
      inconclusive: count("inconclusive"),
      "no-edge": count("no-edge"),
      "mean test Sharpe": (sharpes / MARKETS).toFixed(2),
      seed: firstSeed,
    });
  }
  return rows;
}
