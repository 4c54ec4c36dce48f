// The commands that do one stage. Only `signals` reaches a server.
import { readFileSync } from "node:fs";
import path from "node:path";
import { randomSetsFile } from "../bollinger-inputs";
import { command, emptyStore, measure, scratch, written } from "../measure";
import { sentiment } from "./news";
import { prices, runPeer, type Work } from "./job";
import { COSTS, featureTable } from "./studies";

function specOf(study: string, symbols: number, bars: number, more: object = {}): string {
  const { folder, periods } = prices(symbols, bars);
  return written("spec.json", {
    study,
    data: { prices: folder },
    costs: COSTS,
    ...periods,
    ...more,
  });
}

const backtest: Work = (scale) => {
  const spec = specOf("bollinger-pairs", 44, 1250);
  const sets = randomSetsFile(10_000 * scale);
  return {
    size: `${10_000 * scale} sets`,
    command: ["backtest", spec, "--params", sets],
    library: { name: "backtest", args: [spec, JSON.parse(readFileSync(sets, "utf8"))] },
    peer: () => runPeer("bollinger_peer.py", spec, sets).loop,
  };
};

/** The peer is scaled from 30 pairs. */
const pairs: Work = (scale) => {
  const symbols = Math.round(44 * Math.sqrt(scale));
  const spec = specOf("bollinger-pairs", symbols, 1250);
  return {
    size: `${(symbols * (symbols - 1)) / 2} pairs`,
    command: ["pairs", spec],
    library: { name: "pairs", args: [spec] },
    peer: () => runPeer("pairs_peer.py", prices(symbols, 1000).table, 30).loop,
  };
};

const factors: Work = (scale) => {
  const operators = "add sub mul div sqrt log abs neg max min sin cos tan".split(" ");
  const spec = specOf("alpha-ensemble", 1, 2500 * scale, {
    factors: { operators, earlyStop: false },
  });
  return {
    size: `${2500 * scale} bars`,
    command: ["factors", spec],
    library: { name: "factors", args: [spec] },
    peer: () => runPeer("factors_peer.py", featureTable(spec)).loop,
  };
};

const features: Work = (scale) => {
  const { file, periods } = prices(1, 8000 * scale);
  const spec = specOf("direction", 1, 8000 * scale, { indicators: false });
  const out = path.join(scratch, "features.csv");
  return {
    size: `${8000 * scale} bars`,
    command: ["features", spec, "--out", out],
    library: { name: "writeFeatures", args: [spec, out] },
    peer: () => runPeer("features_peer.py", file, periods.train.to, out).whole,
  };
};

/** The peer only reads. */
const inspect: Work = (scale) => {
  const { folder } = prices(44 * scale, 2500);
  return {
    size: `${44 * scale} x 2500 bars`,
    command: ["data", "inspect", folder],
    peer: () => runPeer("loading_peer.py", folder).whole,
  };
};

/** It replays a finished run's test, and no Python library does the same. */
const signals: Work = (scale) => {
  const store = emptyStore();
  const spec = specOf("bollinger-pairs", 44, 1250 * scale, { search: { generations: 5 } });
  const { id } = measure<{ id: string }>([...command, "run", spec, "--json"], store).output;
  const asOf = `${prices(1, 1250 * scale).periods.test.to}T23:59:59Z`;
  return {
    size: `44 x ${1250 * scale} bars`,
    command: ["signals", id, "--as-of", asOf],
    library: { name: "signals", args: [id], options: { asOf } },
    store,
    served: [],
  };
};

export const STAGES: Readonly<Record<string, Work>> = {
  backtest,
  pairs,
  factors,
  features,
  sentiment,
  signals,
  "data inspect": inspect,
};
