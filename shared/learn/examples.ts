import type { BarRange } from "../market/market";
import { InputError } from "../numerics/input-error";
import { sumOf } from "../numerics/sum";
import { isConstant, tableRows, type FeatureTable } from "./feature-table";

/** The `classes` of examples whose labels are real numbers. */
export const REGRESSION = 0;

/** What a model learns from. */
export interface Examples {
  readonly table: FeatureTable;
  /** One a row: a class from 0 to `classes` - 1, or the number to predict. */
  readonly labels: Float64Array;
  /** Two or more, or `REGRESSION`. A class may be absent from the labels. */
  readonly classes: number;
  /** One a row, zero or more. Absent, every row weighs 1. */
  readonly weights?: Float64Array;
}

/** A view of some rows. Keep it between fits, and the tree models bin it only once. */
export function exampleRows(examples: Examples, range: BarRange): Examples {
  return {
    table: tableRows(examples.table, range),
    labels: examples.labels.subarray(range.first, range.last + 1),
    classes: examples.classes,
    weights: examples.weights?.subarray(range.first, range.last + 1),
  };
}

/** The total weight of each class. */
export function classWeights({ labels, classes, weights }: Omit<Examples, "table">): Float64Array {
  const totals = new Float64Array(classes);
  for (let row = 0; row < labels.length; row++) totals[labels[row]] += weights ? weights[row] : 1;
  return totals;
}

/** Labels and weights within this, and its inverse, are safe to sum in single precision. */
const LARGEST = 1e15;

function checkRows({ table, labels, classes, weights }: Examples): void {
  if (labels.length !== table.rows || (weights && weights.length !== table.rows)) {
    throw new RangeError(`Each of the table's ${table.rows} rows needs one label and one weight.`);
  }
  for (let row = 0; row < table.rows; row++) {
    const label = labels[row];
    const isClass = Number.isInteger(label) && label >= 0 && label < classes;
    if (classes === REGRESSION ? !(Math.abs(label) <= LARGEST) : !isClass) {
      const wanted = classes === REGRESSION ? "a number within ±1e15" : `a class below ${classes}`;
      throw new InputError(`Training row ${row} has the label ${label}. Give it ${wanted}.`);
    }
    if (weights && !(weights[row] >= 0 && weights[row] <= LARGEST)) {
      throw new InputError(
        `Training row ${row} has the weight ${weights[row]}. Give it one from 0 to 1e15.`,
      );
    }
  }
}

/** Refuses examples from which nothing can be learned. */
export function checkExamples(examples: Examples): void {
  const { table, labels, classes, weights } = examples;
  checkRows(examples);
  const rows = weights ? sumOf(weights, Math.sign) : table.rows;
  if (rows < 2) {
    throw new InputError(
      `A model needs at least 2 training rows, and has ${rows}. Lengthen train.`,
    );
  }
  if (weights?.every((weight) => weight < 1 / LARGEST)) {
    throw new InputError("The training rows' weights are all below 1e-15. Scale them up.");
  }
  if (classes !== REGRESSION && classWeights(examples).filter((total) => total > 0).length < 2) {
    const only = labels[weights?.findIndex((weight) => weight > 0) ?? 0];
    throw new InputError(
      `All ${rows} training rows are of one class (${only}), so there is nothing to learn. ` +
        "Lengthen train, use fewer folds, or change the label's threshold.",
    );
  }
  if (table.names.every((_, column) => isConstant(table, column))) {
    throw new InputError(
      `Every feature is constant over the ${table.rows} training rows, so there is nothing to ` +
        "learn. Check that the prices move during train.",
    );
  }
}

const NAMES_SHOWN = 5;

/** Models ignore a constant column. This tells the user, since it often points to bad data. */
export function constantColumnWarnings(table: FeatureTable): string[] {
  const names = table.names.filter((_, column) => isConstant(table, column));
  if (names.length === 0) return [];
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : "";
  return [
    "The models learn nothing from features that are constant over the training rows: " +
      `${names.slice(0, NAMES_SHOWN).join(", ")}${more}. Check the data behind them.`,
  ];
}
