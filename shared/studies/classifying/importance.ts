import { type FeatureTable, tableOfColumns } from "../../learn/feature-table";
import type { FittedModel } from "../../learn/model";
import type { Ensemble } from "../../learn/trees/ensemble";
import { isTreeModel, shapImportance, treeShap } from "../../learn/trees/shap";
import type { BarRange } from "../../market/market";
import { sumOf } from "../../numerics/sum";
import type { TaskContext } from "../../stages/context";
import { barCount } from "../../validation/periods";
import type { BarChart } from "../figure";
import type { TrainedModel } from "./fitting";

const FEATURES_SHOWN = 15;
/** SHAP visits every node for every row, so a large model explains fewer rows. */
const NODE_VISITS = 2e7;
const NODE_VISITS_FOR_CHART = 5e6;
const ROWS = { fewest: 16, most: 512 };

/** Above this many nodes, even the fewest rows take seconds. */
const MOST_FOREST_NODES = 200_000;

const nodesOf = ({ trees }: Ensemble): number => sumOf(trees, (tree) => tree.left.length);

/** A forest's trees are alike by chance, so its first ones stand for it. */
function thinned(fitted: FittedModel<Ensemble>): FittedModel<Ensemble> {
  const { state } = fitted;
  if (state.kind !== "forest") return fitted;
  const kept = Math.ceil((state.trees.length * MOST_FOREST_NODES) / nodesOf(state));
  return { ...fitted, state: { ...state, trees: state.trees.slice(0, kept) } };
}

/** Each feature's mean absolute SHAP value, over evenly spaced bars of the range. */
export function sampledImportance(
  fitted: FittedModel<Ensemble>,
  table: FeatureTable,
  bars: BarRange,
  visits: number = NODE_VISITS,
): { readonly values: readonly number[]; readonly rows: number } {
  const affordable = Math.max(ROWS.fewest, Math.floor(visits / nodesOf(fitted.state)));
  const rows = Math.min(affordable, ROWS.most, barCount(bars));
  const columns = table.names.map((_, column) => {
    const values = new Float64Array(rows);
    for (let row = 0; row < rows; row++) {
      const bar = bars.first + Math.floor(((row + 0.5) * barCount(bars)) / rows);
      table.readColumn(column, bar, values.subarray(row, row + 1));
    }
    return values;
  });
  const shap = treeShap(fitted, tableOfColumns(table.names, columns), fitted.classes - 1);
  return { values: shapImportance(shap), rows };
}

/** A chart for the first of these that is a tree model, if any is. */
export async function importanceFigures(
  models: readonly TrainedModel[],
  table: FeatureTable,
  bars: BarRange,
  context: TaskContext,
): Promise<BarChart[]> {
  for (const { name, model } of models) {
    const fitted = model && (await context.load(model));
    if (!fitted || !isTreeModel(fitted)) continue;
    const explained = thinned(fitted);
    const { length: trees } = explained.state.trees;
    const part = trees < fitted.state.trees.length ? ` and its first ${trees} trees` : "";
    const { values, rows } = sampledImportance(explained, table, bars, NODE_VISITS_FOR_CHART);
    const features = values.map((value, column) => ({ label: table.names[column], value }));
    const unit = fitted.state.kind === "forest" ? "probability" : "log-odds";
    return [
      {
        kind: "bars",
        title: `What ${name} relies on`,
        note: `How far each feature moves the ${unit}, on average over ${rows} test bars${part}.`,
        value: { label: "Mean |SHAP|" },
        bars: features.sort((a, b) => b.value - a.value).slice(0, FEATURES_SHOWN),
      },
    ];
  }
  return [];
}
