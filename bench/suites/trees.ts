// The tree models beside their namesakes on the same tables, in processor time on one thread.
import { buildSync } from "esbuild";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { readRows } from "../../shared/learn/feature-table";
import { PAPER_MODELS } from "../../shared/studies/alpha-ensemble/settings";
import { learnableExamples } from "../learnable-table";
import { measurePeer, type Row, scratch } from "../measure";
import { root } from "../places";
import type { Timing, TreeJob } from "../tree-job";

const BUNDLE = path.join(scratch, "tree-job.js");
const TABLE = path.join(scratch, "tree-table");
const PEER_GRID_CELLS = 20;

const round = (value: number, digits: number): number => Number(value.toFixed(digits));

function jobOf(model: string, rows: number, columns: number, params = {}, more = {}): TreeJob {
  return { model, rows, columns, params, classes: 2, testRows: 1000, fits: 1, ...more };
}

function measureJob(job: TreeJob): Timing {
  const output = execFileSync(process.execPath, [BUNDLE, JSON.stringify(job)], {
    encoding: "utf8",
  });
  return JSON.parse(output) as Timing;
}

function rowOf(job: TreeJob, ours: Timing, peer?: Omit<Timing, "peakMegabytes">): Row {
  const what = job.folds ? "560,000-cell grid" : JSON.stringify(job.params);
  return {
    work: `${job.model} ${what}, ${job.rows} x ${job.columns}${job.fits > 1 ? `, ${job.fits} fits` : ""}`,
    seconds: round(ours.seconds, 2),
    "peer seconds": peer ? round(peer.seconds, 2) : "",
    ratio: peer ? round(peer.seconds / ours.seconds, 1) : "",
    AUC: round(ours.auc, 4),
    "peer AUC": peer ? round(peer.auc, 4) : "",
    "peak MB": Math.round(ours.peakMegabytes),
  };
}

function compareFits(job: TreeJob): Row {
  const { table, labels } = learnableExamples({ ...job, rows: job.rows + job.testRows });
  const values = new Float32Array(table.rows * (job.columns + 1));
  for (let column = 0; column < job.columns; column++) {
    table.readColumn(column, 0, values.subarray(column * table.rows, (column + 1) * table.rows));
  }
  values.set(labels, job.columns * table.rows);
  writeFileSync(TABLE, values);
  const peer = measurePeer<Timing>("trees_peer.py", JSON.stringify(job), TABLE).output;
  return rowOf(job, measureJob(job), peer);
}

/** The peer times a sample of the cells, and extrapolates. */
function compareGrid(): Row {
  const grid = PAPER_MODELS["random-forest"];
  const job = jobOf("random-forest", 2480, 35, grid, { testRows: 0, folds: 5 });
  const { table, labels } = learnableExamples(job);
  const values = new Float32Array(job.columns);
  const lines = Array.from(labels, (label, row) => {
    readRows(table, row, values);
    return [row, ...values, 0, label].join();
  });
  writeFileSync(
    TABLE,
    [["time", ...table.names, "nextReturn", "label"].join(), ...lines].join("\n"),
  );
  const { output } = measurePeer<{ seconds: number; bestAuc: number }>(
    "forest_grid_peer.py",
    TABLE,
    String(PEER_GRID_CELLS),
  );
  return rowOf(job, measureJob(job), { seconds: output.seconds, auc: output.bestAuc });
}

export function run(): Row[] {
  const entryPoints = [path.join(root, "bench/tree-job.ts")];
  buildSync({ entryPoints, outfile: BUNDLE, bundle: true, platform: "node" });
  const boosters = ["gbdt-depthwise", "gbdt-leafwise"].flatMap((model) => [
    jobOf(model, 8000, 300),
    jobOf(model, 100_000, 20),
    jobOf(model, 2000, 1140, { rounds: 30 }),
    jobOf(model, 1500, 12, { rounds: 30, maxDepth: 3 }, { classes: 3, testRows: 300, fits: 100 }),
  ]);
  const forests = [jobOf("random-forest", 7600, 300), jobOf("decision-tree", 7600, 300)];
  const large = ["random-forest", "gbdt-leafwise"].map((model) => jobOf(model, 100_000, 300));
  return [
    ...[...boosters, ...forests].map(compareFits),
    compareGrid(),
    ...large.map((job) => rowOf(job, measureJob(job))),
  ];
}
