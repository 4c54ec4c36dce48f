// The default GA against random search, at 6,000 evaluations each. Its operators were chosen on 2014
// to 2020 with other seeds.
import type { Row } from "../measure";
import { pairsSearch, pairsSpec } from "../search/pairs-problem";
import { context, median, rounded, searched } from "../search/searcher";

const SEEDS = 20;
const PERIODS = [
  [2009, 2011],
  [2012, 2013],
];

export async function run(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [first, last] of PERIODS) {
    const study = await pairsSearch(pairsSpec(first, last), context);
    const best = { genetic: [] as number[], random: [] as number[] };
    for (let seed = 1; seed <= SEEDS; seed++) {
      for (const method of ["genetic", "random"] as const) {
        best[method].push((await searched(study, { method, seed })).best.fitness ?? -Infinity);
      }
    }
    rows.push({
      period: `${first} to ${last}`,
      "GA wins": `${best.genetic.filter((fitness, at) => fitness > best.random[at]).length} of ${SEEDS}`,
      "GA median Sharpe": rounded(median(best.genetic)),
      "random median Sharpe": rounded(median(best.random)),
    });
  }
  return rows;
}
