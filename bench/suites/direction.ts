// Our whole process on one worker, beside the Python peers' fitting time alone. We also refit every
// model on each fold, trade, judge and write the report; direction_peer.py fits each model once.
import path from "node:path";
import { sumOf } from "../../shared/numerics/sum";
import { measureCommand, type Measured, measurePeer, type Row, scratch } from "../measure";
import { materials } from "../places";

type Models<Entry> = { readonly models: Readonly<Record<string, Entry>> };
type Ours = Models<{ readonly auc: number; readonly outOfFold: { readonly auc: number } }>;

const PEER_CELLS = 30;

const specFile = (name: string): string => path.join(materials, "specs", `${name}.json`);
const runOnOneWorker = (spec: string): Measured<Ours> =>
  measureCommand("run", spec, "--workers", "1", "--out", path.join(scratch, "outputs"));

function timings(work: string, ours: Measured<Ours>, peerSeconds: number): Row {
  return {
    work,
    seconds: ours.seconds,
    "Python seconds": Number(peerSeconds.toFixed(1)),
    ratio: Number((peerSeconds / ours.seconds).toFixed(1)),
    "peak MB": Math.round(ours.peakMegabytes),
  };
}

function wholeRun(): Row {
  const spec = specFile("direction-eth");
  const peer = measurePeer<Models<{ seconds: number; auc: number }>>("direction_peer.py", spec);
  const ours = runOnOneWorker(spec);
  const seconds = sumOf(Object.values(peer.output.models), (one) => one.seconds);
  const names = Object.keys(peer.output.models);
  const aucs = ({ models }: Models<{ auc: number }>): string =>
    names.map((name) => models[name].auc.toFixed(3)).join(" ");
  return {
    ...timings(`ETH, 4 hours: ${names.join(", ")}`, ours, seconds),
    AUC: aucs(ours.output),
    "Python AUC": aucs(peer.output),
  };
}

function forestGrid(): Row {
  const spec = specFile("forest-grid-btc");
  const table = path.join(scratch, "features.csv");
  measureCommand("features", spec, "--out", table);
  const peer = measurePeer<{ seconds: number; bestAuc: number }>(
    "forest_grid_peer.py",
    table,
    String(PEER_CELLS),
  ).output;
  const ours = runOnOneWorker(spec);
  return {
    ...timings(`560,000 forests, 5 folds (Python: scaled from ${PEER_CELLS})`, ours, peer.seconds),
    AUC: ours.output.models["random-forest"].outOfFold.auc.toFixed(3),
    "Python AUC": peer.bestAuc.toFixed(3),
  };
}

export function run(): Row[] {
  return [wholeRun(), forestGrid()];
}
