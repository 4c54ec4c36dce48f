// Two workers beside one, each as a whole process. One worker also uses a second core, on which the
// engine compiles and collects garbage, so it is timed both with that core and without.
import path from "node:path";
import { randomSetsFile, taiwanSpecFile } from "../bollinger-inputs";
import { command, emptyStore, measure, measureCommand, written, type Row } from "../measure";
import { materials, root } from "../places";
import { ON_ONE_CORE } from "../table/job";
import { STUDIES } from "../table/studies";

function compare(work: string, ...args: readonly string[]): Row {
  const [one, two] = ["1", "2"].map((workers) => measureCommand(...args, "--workers", workers));
  const pinned = measure(
    [...ON_ONE_CORE, ...command, ...args, "--workers=1", "--json"],
    emptyStore(),
  );
  return {
    work,
    "one worker": one.seconds,
    "two workers": two.seconds,
    ratio: (one.seconds / two.seconds).toFixed(2),
    "on one core": pinned.seconds,
    "ratio to that": (pinned.seconds / two.seconds).toFixed(2),
    "cores busy": (two.cpuSeconds / two.seconds).toFixed(2),
  };
}

export function run(): Row[] {
  const search = taiwanSpecFile({ search: { population: 2000, generations: 60, seed: 1 } });
  const islands = written("islands.json", {
    study: path.join(root, "bench/search/busy-function.ts"),
    search: { islands: 4, population: 125, generations: 2000 },
  });
  const sets = ["--params", randomSetsFile(150_000)];
  return [
    compare("backtest, 150,000 sets", "backtest", taiwanSpecFile({ rules: "paper" }), ...sets),
    compare("bollinger-pairs, 2,000 x 60", "run", search),
    compare("a function, 4 islands", "run", islands),
    ...["barrier-btc-eth", "direction-eth", "alpha-btc"].map((name) =>
      compare(name, "run", path.join(materials, `specs/${name}.json`)),
    ),
    ...["bollinger-pairs", "direction", "alpha-ensemble"].map((name) => {
      const job = STUDIES[name](10);
      return compare(`${name}, ${job.size}`, ...job.command);
    }),
  ];
}
