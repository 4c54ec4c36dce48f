// Whole runs. No peer validates its winner or writes a report, so each does less than we do.
import path from "node:path";
import { sumOf } from "../../shared/numerics/sum";
import { TWELVE } from "../../shared/studies/barrier-pairs/settings";
import { barrierSets, crossoverSets } from "../parameter-sets";
import { learnableExamples } from "../learnable-table";
import { measureCommand, scratch, written } from "../measure";
import { root } from "../places";
import { IN_TORCH, scikitTwins, torchTwins, type TwinJob } from "../twins";
import { prices, runPeer, type Job, type Work } from "./job";

export const COSTS = { buy: 0.001, sell: 0.001 };

function runOf(
  size: string,
  spec: object,
  peer: (spec: string) => number,
  served: string[] = [],
): Job {
  const file = written("spec.json", { costs: COSTS, ...spec });
  return {
    size,
    command: ["run", file],
    library: { name: "run", args: [file] },
    served,
    peer: () => peer(file),
  };
}

export function featureTable(spec: string): string {
  const table = path.join(scratch, "features.csv");
  measureCommand("features", spec, "--out", table);
  return table;
}

const bollinger: Work = (scale) => {
  const { folder, periods } = prices(44, 1250 * scale);
  const spec = { study: "bollinger-pairs", data: { prices: folder }, ...periods };
  return runOf(`44 x ${1250 * scale} bars`, spec, (file) => {
    // The first start compiles, into Numba's cache.
    runPeer("bollinger_study_peer.py", file, 1);
    return runPeer("bollinger_study_peer.py", file, 6000).whole;
  });
};

/** Each classifier on three folds and then on all rows, on a table of the study's shape. */
function classifierSeconds(models: readonly string[], rows: number): number {
  const jobs = [1, 2, 3, 4].flatMap((quarters): TwinJob[] => {
    const trained = Math.floor((rows * quarters) / 4);
    const examples = learnableExamples({ rows: trained + rows / 4, columns: 12, classes: 3 });
    return models.map((model) => ({ model, params: {}, examples, trained }));
  });
  const inTorch = ({ model }: TwinJob): boolean => IN_TORCH.includes(model);
  const twins = [
    ...torchTwins(jobs.filter(inTorch)),
    ...scikitTwins(jobs.filter((job) => !inTorch(job))),
  ];
  return sumOf(twins, ({ seconds }) => seconds);
}

/** The two kernel methods cannot hold ten times the rows. */
const barrier: Work = (scale) => {
  const bars = 1500 * scale;
  const { table, periods } = prices(2, bars);
  const names = TWELVE.filter((name) => scale === 1 || !["svc", "gaussian-process"].includes(name));
  const models = Object.fromEntries(names.map((name) => [name, {}]));
  const spec = { study: "barrier-pairs", data: { prices: table }, models, ...periods };
  return runOf(`2 x ${bars} bars, ${names.length} models`, spec, () => {
    const tenth = written("sets.json", barrierSets(45));
    const search = 10 * runPeer("barrier_peer.py", prices(2, 0.8 * bars).table, tenth).loop;
    return search + classifierSeconds(names, 0.8 * bars);
  });
};

const direction: Work = (scale) => {
  const { file, periods } = prices(1, 2500 * scale);
  const models = {
    knn: { k: 5 },
    "random-forest": { trees: 700 },
    "gbdt-depthwise": { rounds: 100, learningRate: 0.3, maxDepth: 6 },
  };
  const spec = {
    study: "direction",
    data: { prices: file },
    indicators: false,
    models,
    ...periods,
  };
  return runOf(`${2500 * scale} bars`, spec, (own) => runPeer("direction_peer.py", own).whole);
};

/** The peer is the forest's grid alone, scaled from three of its 560,000 cells. */
const alpha: Work = (scale) => {
  const { file, periods } = prices(1, 2500 * scale);
  const spec = { study: "alpha-ensemble", data: { prices: file }, ...periods };
  return runOf(
    `${2500 * scale} bars`,
    spec,
    (own) => runPeer("forest_grid_peer.py", featureTable(own), 3).loop,
  );
};

const pca: Work = (scale) => {
  const { file } = prices(1, 8000 * scale);
  const spec = { study: "pca-threshold", data: { prices: file } };
  return runOf(`${8000 * scale} bars`, spec, () => runPeer("pca_peer.py", file).whole);
};

/** The peer is vectorbt's compiled loop alone, over as many sets as the search proposes. */
const strategy: Work = (scale) => {
  const { file, periods } = prices(1, 3000 * scale);
  const study = path.join(root, "examples/crossover.ts");
  const peer = (): number => {
    const sets = written("sets.json", crossoverSets(6000));
    return runPeer("crossover_peer.py", prices(1, 2400 * scale).file, sets, COSTS.buy).loop;
  };
  const spec = { study, data: { prices: file }, ...periods };
  return runOf(`${3000 * scale} bars`, spec, peer, ["--module", study]);
};

export const STUDIES: Readonly<Record<string, Work>> = {
  "bollinger-pairs": bollinger,
  "barrier-pairs": barrier,
  direction,
  "alpha-ensemble": alpha,
  "pca-threshold": pca,
  "own strategy": strategy,
};
