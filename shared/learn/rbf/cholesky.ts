// A blocked Cholesky factor in single precision, whose heavy steps run on the matrix kernel.
import { addProduct, type Matrix, transposed } from "../../numerics/matrix/matrix";

/** Neighbouring columns of a matrix, row after row. */
type Panel = Matrix<Float32Array>;

/** The lower triangle. Each panel starts at the diagonal. */
export type Factor = readonly Panel[];

type Cells = (row: number, column: number) => number;

const WIDTH = 48;

function panelsOf(rows: number, size: number, cells: Cells, triangular: boolean): Panel[] {
  return Array.from({ length: Math.ceil(size / WIDTH) }, (_, panel) => {
    const left = panel * WIDTH;
    const top = triangular ? left : 0;
    const columns = Math.min(WIDTH, size - left);
    const values = new Float32Array((rows - top) * columns);
    for (let row = top, at = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) values[at++] = cells(row, left + column);
    }
    return { rows: rows - top, columns, values };
  });
}

function rowsFrom({ columns, values }: Panel, first: number, rows: number): Panel {
  return { rows, columns, values: values.subarray(first * columns, (first + rows) * columns) };
}

/** Forward substitution for one row, against the triangle at the head of `factored`. */
function substitute(values: Float32Array, start: number, count: number, factored: Panel): void {
  const { columns, values: triangle } = factored;
  for (let column = 0; column < count; column++) {
    const own = column * columns;
    let rest = values[start + column];
    for (let at = 0; at < column; at++) rest -= values[start + at] * triangle[own + at];
    values[start + column] = rest / triangle[own + column];
  }
}

/** The same for many rows at once, through the triangle's inverse. No cell of that exceeds 1. */
function solve(target: Panel, factored: Panel): void {
  const { columns } = factored;
  const inverse = new Float32Array(columns * columns);
  for (let row = 0; row < columns; row++) {
    inverse[row * columns + row] = 1;
    substitute(inverse, row * columns, columns, factored);
  }
  const given = { ...target, values: target.values.slice() };
  addProduct(target.values.fill(0), given, { rows: columns, columns, values: inverse });
}

/** Takes the share of a solved panel out of the panel that lies `distance` panels to its right. */
function eliminate(target: Panel, solved: Panel, factored: Panel, distance: number): void {
  const block = rowsFrom(factored, distance * WIDTH, target.columns);
  const negated = block.values.slice();
  for (let at = 0; at < negated.length; at++) negated[at] = -negated[at];
  const level = rowsFrom(solved, solved.rows - target.rows, target.rows);
  addProduct(target.values, level, transposed({ ...block, values: negated }));
}

/** For a symmetric matrix that exceeds the identity, so that no pivot is below 1. */
export function cholesky(size: number, cells: Cells): Factor {
  const panels = panelsOf(size, size, cells, true);
  panels.forEach((panel, place) => {
    const { rows, columns, values } = panel;
    for (let row = 0; row < columns; row++) {
      const start = row * columns;
      substitute(values, start, row, panel);
      let rest = values[start + row];
      for (let at = 0; at < row; at++) rest -= values[start + at] * values[start + at];
      values[start + row] = Math.sqrt(Math.max(1, rest));
    }
    solve(rowsFrom(panel, columns, rows - columns), panel);
    panels.slice(place + 1).forEach((later, at) => eliminate(later, panel, panel, at + 1));
  });
  return panels;
}

/** For each of `count` vectors v, the rows of `cells`: v' M^-1 v, where M is the factored matrix. */
export function inverseForms(factor: Factor, count: number, cells: Cells): Float64Array {
  const panels = panelsOf(count, factor[0].rows, cells, false);
  const forms = new Float64Array(count);
  panels.forEach((panel, place) => {
    const { columns, values } = panel;
    solve(panel, factor[place]);
    for (let row = 0; row < count; row++) {
      const start = row * columns;
      for (let at = start; at < start + columns; at++) forms[row] += values[at] * values[at];
    }
    panels.slice(place + 1).forEach((later, at) => eliminate(later, panel, factor[place], at + 1));
  });
  return forms;
}
