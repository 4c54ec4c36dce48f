// Median best fitness against evaluations and CPU time, beside Optuna and DEAP. TPE takes about half
// a minute a seed, so it gets few seeds, and this suite takes about ten minutes.
import type { Scorer } from "../../shared/search/scorer";
import { defineResource } from "../../shared/stages/context";
import type { GeneSearch } from "../../shared/studies/genes/plan";
import { measurePeer, type Row, written } from "../measure";
import { pairsSearch, pairsSpec } from "../search/pairs-problem";
import { context, median, rounded, searched } from "../search/searcher";
import { genesOf, TEST_FUNCTIONS, type TestFunction, testScorer } from "../search/test-functions";

/** One seed's best fitness and CPU seconds after every 100 evaluations. */
interface Course {
  readonly best: readonly number[];
  readonly seconds: readonly number[];
  readonly secondsEach: number;
}

const TRIALS = 2000;
const SEEDS = 21;
const POPULATION = 60;

/** A search on this takes only the searcher's own time. */
const freeScorer = defineResource("bench.free", (): Scorer => ({
  score: (candidates) =>
    candidates.map(() => ({ valid: true, figures: { fitness: Math.random() } })),
}));

/** Without the time of the evaluations, which each comparison adds at its peer's own price. */
async function ourCourse(study: GeneSearch, seed: number): Promise<Course> {
  const { history, evaluations } = await searched(study, { seed });
  const before = process.cpuUsage();
  await searched({ ...study, scorer: freeScorer(null) }, { seed });
  const { user, system } = process.cpuUsage(before);
  const each = (user + system) / 1e6 / evaluations;
  const marks = Array.from({ length: evaluations / 100 }, (_, at) => 100 * (at + 1));
  return {
    best: marks.map((mark) => history[Math.floor(mark / POPULATION) - 1].best),
    seconds: marks.map((mark) => mark * each),
    secondsEach: 0,
  };
}

function medianCourse(courses: readonly Course[], figure: "best" | "seconds"): number[] {
  return courses[0][figure].map((_, at) => median(courses.map((course) => course[figure][at])));
}

async function compare(
  name: string,
  study: GeneSearch,
  problem: string,
  tpeSeeds: number,
): Promise<Row[]> {
  const sizes = [TRIALS, SEEDS, tpeSeeds].map(String);
  const peers = measurePeer<Record<string, Course[]>>("search_peer.py", problem, ...sizes).output;
  const ours: Course[] = [];
  for (let seed = 1; seed <= SEEDS; seed++) ours.push(await ourCourse(study, seed));
  const last = TRIALS / 100 - 1;
  return Object.entries({ evoquant: ours, ...peers }).map(([searcher, courses]) => {
    const best = medianCourse(courses, "best");
    const seconds = medianCourse(courses, "seconds")[last];
    const mark = medianCourse(ours, "best").findIndex((fitness) => fitness >= best[last]);
    const secondsEach = median(courses.map((course) => course.secondsEach));
    const ourSeconds = medianCourse(ours, "seconds")[mark] + 100 * (mark + 1) * secondsEach;
    return {
      problem: name,
      searcher,
      seeds: courses.length,
      "at 500": rounded(best[4]),
      "at 1,000": rounded(best[9]),
      "at 2,000": rounded(best[last]),
      seconds: rounded(seconds),
      "we match it at": mark < 0 ? "over 6,000" : 100 * (mark + 1),
      "times sooner": mark < 0 ? "" : rounded(seconds / ourSeconds),
    };
  });
}

export async function run(): Promise<Row[]> {
  const spec = pairsSpec(2010, 2013);
  const specFile = written("pairs.json", spec);
  const rows = await compare("pairs", await pairsSearch(spec, context), specFile, 5);
  for (const name of Object.keys(TEST_FUNCTIONS) as TestFunction[]) {
    const study = { genes: genesOf(name), scorer: testScorer(name), secondsEach: 1e-6 };
    rows.push(...(await compare(name, { ...study, fitnessName: name }, name, 3)));
  }
  return rows;
}
