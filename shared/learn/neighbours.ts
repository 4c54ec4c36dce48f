import { addProduct, transposed } from "../numerics/matrix/matrix";
import { sumOf } from "../numerics/sum";

/** Points in single precision, row after row. */
export interface Points {
  readonly columns: number;
  readonly values: Float32Array;
}

export interface Neighbour {
  readonly row: number;
  readonly distance: number;
}

const BLOCK_ROWS = 1024;
/** A squared distance below this share of |a|² has lost digits, and is measured again. */
const CANCELLING = 0.1;
/** Measuring again may reorder the last points wanted, so a few more are listed. */
const SPARE = 4;

/** The rows with the lowest keys so far, as a heap with the highest on top. */
class Shortlist {
  readonly keys: Float64Array;
  readonly rows: Int32Array;

  constructor(size: number) {
    this.keys = new Float64Array(size).fill(Infinity);
    this.rows = new Int32Array(size).fill(-1);
  }

  /** Offers the rows from `first` on, whose keys are |b|²/2 - a·b. */
  offer(first: number, halfNorms: Float64Array, products: Float32Array): void {
    let bar = this.keys[0];
    for (let at = 0; at < products.length; at++) {
      const key = halfNorms[first + at] - products[at];
      if (key < bar) bar = this.replaceTop(key, first + at);
    }
  }

  private replaceTop(key: number, row: number): number {
    const { keys, rows } = this;
    let place = 0;
    for (let child = 1; child < keys.length; child = 2 * place + 1) {
      if (child + 1 < keys.length && keys[child + 1] > keys[child]) child++;
      if (keys[child] <= key) break;
      keys[place] = keys[child];
      rows[place] = rows[child];
      place = child;
    }
    keys[place] = key;
    rows[place] = row;
    return keys[0];
  }
}

function squaredDistance(point: Float32Array, { columns, values }: Points, row: number): number {
  let sum = 0;
  for (let column = 0; column < columns; column++) {
    const gap = point[column] - values[row * columns + column];
    sum += gap * gap;
  }
  return sum;
}

/** Finds the nearest of some points by Euclidean distance, through one matrix product a block. */
export class NeighbourSearch {
  private readonly halfNorms: Float64Array;

  constructor(private readonly points: Points) {
    const origin = new Float32Array(points.columns);
    this.halfNorms = new Float64Array(points.values.length / points.columns).map(
      (_, row) => squaredDistance(origin, points, row) / 2,
    );
  }

  /** For each query, up to `count` points, the nearest first. */
  nearest(queries: Float32Array, count: number): Neighbour[][] {
    const { points, halfNorms } = this;
    const { columns } = points;
    const left = { rows: queries.length / columns, columns, values: queries };
    const lists = Array.from({ length: left.rows }, () => new Shortlist(count + SPARE));
    const space = new Float32Array(left.rows * BLOCK_ROWS);
    for (let first = 0; first < halfNorms.length; first += BLOCK_ROWS) {
      const rows = Math.min(BLOCK_ROWS, halfNorms.length - first);
      const values = points.values.subarray(first * columns, (first + rows) * columns);
      const products = space.subarray(0, left.rows * rows).fill(0);
      addProduct(products, left, transposed({ rows, columns, values }));
      lists.forEach((list, query) => {
        list.offer(first, halfNorms, products.subarray(query * rows, (query + 1) * rows));
      });
    }
    return lists.map((list, query) =>
      this.measured(queries.subarray(query * columns, (query + 1) * columns), list).slice(0, count),
    );
  }

  private measured(point: Float32Array, { keys, rows }: Shortlist): Neighbour[] {
    const norm = sumOf(point, (value) => value * value);
    const neighbours: Neighbour[] = [];
    rows.forEach((row, place) => {
      if (row < 0) return;
      const rough = norm + 2 * keys[place];
      const squared = rough > CANCELLING * norm ? rough : squaredDistance(point, this.points, row);
      neighbours.push({ row, distance: Math.sqrt(squared) });
    });
    return neighbours.sort((a, b) => a.distance - b.distance || a.row - b.row);
  }
}
