import { InputError } from "../../numerics/input-error";
import { sumOf } from "../../numerics/sum";
import type { FeatureTable } from "../feature-table";
import { checkFeatures } from "../fit";
import type { FittedModel } from "../model";
import { treesPerRound, type Ensemble, type Tree } from "./ensemble";
import { Kernel } from "./kernel";
import { readBlock, storeTree } from "./kernel-input";

/** As in assembly/shap.ts. */
const BLOCK_ROWS = 256;

/**
 * A row's values and `expected` add up to the model's output for it: a forest's probability, a
 * booster's log-odds, or the predicted number.
 */
export interface ShapValues {
  /** The mean output over the training rows, by their cover. */
  readonly expected: number;
  /** By column, then row. */
  readonly columns: readonly Float64Array[];
}

export function isTreeModel(fitted: FittedModel): fitted is FittedModel<Ensemble> {
  const { kind } = fitted.state as Partial<Ensemble>;
  return kind === "forest" || kind === "booster";
}

function depthOf({ left }: Tree): number {
  const depths = new Int32Array(left.length);
  left.forEach((child, node) => child > 0 && depths.fill(depths[node] + 1, child, child + 2));
  return depths.reduce((deepest, depth) => Math.max(deepest, depth));
}

function meanValue(tree: Tree, slot: number, node = 0): number {
  const { left, cover, value } = tree;
  const child = left[node];
  if (child === 0) return value[(node * value.length) / left.length + slot];
  const share = cover[child] / (cover[child] + cover[child + 1]);
  return share * meanValue(tree, slot, child) + (1 - share) * meanValue(tree, slot, child + 1);
}

/** The sum of the trees' SHAP values, for the output in this slot of their leaves. */
function sumOverTrees(trees: readonly Tree[], slot: number, table: FeatureTable): Float64Array[] {
  const columns = table.names.map(() => new Float64Array(table.rows));
  const size = columns.length * BLOCK_ROWS;
  const depth = trees.reduce((deepest, tree) => Math.max(deepest, depthOf(tree)), 0);
  Kernel.lend((kernel) => {
    const stored = trees.map((tree) => storeTree(kernel, tree));
    const [valuesAt, shapAt] = [kernel.allocate(4 * size), kernel.allocate(8 * size)];
    kernel.calls.openShap(columns.length, depth, valuesAt, shapAt);
    const values = new Float32Array(kernel.buffer, valuesAt, size);
    const shap = new Float64Array(kernel.buffer, shapAt, size);
    for (let first = 0; first < table.rows; first += BLOCK_ROWS) {
      const rows = readBlock(table, first, values);
      shap.fill(0);
      for (const tree of stored) kernel.calls.addShap(tree, slot, rows);
      columns.forEach((into, column) => {
        into.set(shap.subarray(column * BLOCK_ROWS, column * BLOCK_ROWS + rows), first);
      });
    }
  });
  return columns;
}

/** Exact SHAP values of a tree model: with two classes, for class 1; with more, for `wanted`. */
export function treeShap(fitted: FittedModel, table: FeatureTable, wanted = 1): ShapValues {
  if (!isTreeModel(fitted)) {
    throw new InputError(`SHAP values need a tree model, and ${fitted.model} is not one.`);
  }
  checkFeatures(fitted, table);
  const { kind, base } = fitted.state;
  const output = base.length > 1 ? wanted : 0;
  const perRound = treesPerRound(fitted.state);
  const trees = fitted.state.trees.filter((_, tree) => tree % perRound === output % perRound);
  const [slot, scale] = kind === "forest" ? [output, 1 / trees.length] : [0, 1];
  return {
    expected: base[output] + scale * sumOf(trees, (tree) => meanValue(tree, slot)),
    columns: sumOverTrees(trees, slot, table).map((sums) => sums.map((sum) => sum * scale)),
  };
}

/** Each column's mean absolute SHAP value. */
export function shapImportance({ columns }: ShapValues): number[] {
  return columns.map((values) => sumOf(values, Math.abs) / (values.length || 1));
}
