import { InputError } from "../../numerics/input-error";
import { Random } from "../../numerics/random";
import { sumOf } from "../../numerics/sum";
import { REGRESSION, type Examples } from "../examples";
import type { Region } from "../model";
import { binsOf } from "./bins";
import type { Ensemble, Tree } from "./ensemble";
import { Kernel } from "./kernel";
import { LIMITS, NO_LIMITS, type Limits } from "./limits";

// The kernel has 32-bit addresses and sums.
const MAX_ROWS = 5_000_000;
const MAX_VALUES = 1e9;
const MAX_CLASSES = 32;
const MAX_MODEL_BYTES = 2 ** 30;

/** An ensemble from the built-in engine. */
export interface GrownEnsemble extends Ensemble {
  readonly region: Region;
}

export interface GrowthPlan {
  readonly boosting: boolean;
  readonly limits: Limits;
  readonly maxBins: number;
  /** The rows from here on are held out: they shape neither the bins nor the trees. */
  readonly fittedRows: number;
  /** Taken off every label, so that single precision is spent on their differences. */
  readonly labelOffset: number;
  /** Values in a leaf. */
  readonly targets: number;
  /** Features drawn for each tree, for each of its levels, and for each node. */
  readonly features: readonly [number, number, number];
}

function checkSize({ table, classes }: Examples): void {
  const columns = table.names.length;
  if (table.rows > MAX_ROWS || table.rows * columns > MAX_VALUES) {
    throw new InputError(
      `The training table has ${table.rows} rows of ${columns} features, and tree models take ` +
        `${MAX_ROWS} rows and ${MAX_VALUES} values at most. Shorten train or the window.`,
    );
  }
  if (classes > MAX_CLASSES) {
    throw new InputError(
      `The labels have ${classes} classes, and tree models take ${MAX_CLASSES} at most. Merge some.`,
    );
  }
}

/** For regression, the weighted mean of the labels. For classes, 0. */
export function labelOffsetOf({ labels, weights, classes }: Omit<Examples, "table">): number {
  if (classes !== REGRESSION) return 0;
  const sum = labels.reduce((total, label, row) => total + label * (weights?.[row] ?? 1), 0);
  return sum / (weights ? sumOf(weights) : labels.length);
}

/** What a tree's random draws depend on: the seed and the tree's number, and nothing else. */
export const treeKey = (seed: number, tree: number): number =>
  new Random(seed, "tree", tree).below(2 ** 32);

/** A kernel loaded with one fit's examples and limits. */
export class Grower {
  /** The rows that weigh something, ascending, and where the kernel has them. */
  readonly rows: Int32Array;
  readonly rowsAt: number;
  readonly trees: Tree[] = [];
  private readonly limits: Float64Array;
  private modelBytes = 0;
  private room = { address: 0, bytes: 0 };

  private constructor(
    readonly kernel: Kernel,
    { table, labels, weights }: Examples,
    private readonly plan: GrowthPlan,
  ) {
    const { bins, edges, binsInUse } = binsOf(table, plan.fittedRows, plan.maxBins);
    const ownLabels = new Float32Array(table.rows);
    const ownWeights = weights ? new Float32Array(weights) : new Float32Array(table.rows).fill(1);
    const rows = new Int32Array(table.rows);
    let count = 0;
    for (let row = 0; row < table.rows; row++) {
      ownLabels[row] = labels[row] - plan.labelOffset;
      if (ownWeights[row] > 0) rows[count++] = row;
    }
    this.rows = rows.subarray(0, count);
    this.rowsAt = kernel.copyIn(this.rows);
    this.limits = Float64Array.from(LIMITS, (name) => plan.limits[name] ?? NO_LIMITS[name]);
    const { calls } = kernel;
    const [binsAt, edgesAt, labelsAt, weightsAt] = [bins, edges, ownLabels, ownWeights].map(
      (values) => kernel.copyIn(values),
    );
    calls.useTable(table.rows, table.names.length, binsInUse, binsAt, edgesAt, labelsAt, weightsAt);
    calls.usePlanes(
      plan.boosting,
      plan.targets,
      !plan.boosting && (plan.limits.minSamplesLeaf ?? 1) > 1,
    );
    calls.useFeatures(...plan.features);
    calls.useLimits(kernel.copyIn(this.limits));
    calls.openGrowth();
  }

  static lend<Result>(
    examples: Examples,
    plan: GrowthPlan,
    work: (grower: Grower) => Result,
  ): Result {
    checkSize(examples);
    // Binning borrows the kernel too, so it comes first.
    binsOf(examples.table, plan.fittedRows, plan.maxBins);
    return Kernel.lend((kernel) => work(new Grower(kernel, examples, plan)));
  }

  /** Adds the tree that the kernel has just grown to `trees`. */
  keepTree(): void {
    const nodes = this.kernel.calls.treeSize();
    const values = nodes * this.plan.targets;
    const bytes = 17 * nodes + 4 * values;
    this.modelBytes += bytes;
    if (this.modelBytes > MAX_MODEL_BYTES) {
      throw new InputError(
        `The model passed its limit of 1 GB at tree ${this.trees.length + 1}. Use fewer trees, ` +
          "or smaller ones: set maxDepth or minSamplesLeaf.",
      );
    }
    if (bytes > this.room.bytes) {
      this.room = { address: this.kernel.allocate(2 * bytes), bytes: 2 * bytes };
    }
    this.kernel.calls.exportTree(this.room.address);
    const copy = new Uint8Array(this.kernel.buffer, this.room.address, bytes).slice().buffer;
    this.trees.push({
      feature: new Int32Array(copy, 0, nodes),
      threshold: new Float32Array(copy, 4 * nodes, nodes),
      left: new Int32Array(copy, 8 * nodes, nodes),
      cover: new Float32Array(copy, 12 * nodes, nodes),
      value: new Float32Array(copy, 16 * nodes, values),
      missingRight: new Uint8Array(copy, 16 * nodes + 4 * values, nodes),
    });
  }

  /** The limits under which every tree so far would have been the same. */
  region(): Region {
    const { buffer, calls } = this.kernel;
    const lowest = new Float64Array(buffer, calls.lowestLimits(), LIMITS.length);
    const highest = new Float64Array(buffer, calls.highestLimits(), LIMITS.length);
    return Object.fromEntries(
      LIMITS.map((name, at) => [name, [lowest[at], Math.max(highest[at], this.limits[at])]]),
    );
  }
}
