import { sumOf } from "../numerics/sum";
import type { GeneSpace } from "./gene-space";
import type { Rows } from "./rows";

const PASSES = 5;

export interface Clusters {
  /** For each row, its cluster. */
  readonly clusterOf: Int32Array;
  /** For each cluster, the offset of the member nearest to its centre. */
  readonly delegates: readonly number[];
}

/** Each gene scaled to its range, so that none outweighs the others. */
function pointsOf(space: GeneSpace, rows: Rows, width: number): Float64Array[] {
  return Array.from({ length: rows.length / width }, (_, row) =>
    Float64Array.from(
      space,
      ({ min, max }, at) => (rows[row * width + at] - min) / (max - min || 1),
    ),
  );
}

function squaredDistance(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] - b[at]) * (a[at] - b[at]);
  return sum;
}

function nearest(point: Float64Array, others: readonly Float64Array[]): number {
  let found = 0;
  let least = Infinity;
  others.forEach((other, at) => {
    const distance = squaredDistance(point, other);
    if (distance < least) [found, least] = [at, distance];
  });
  return found;
}

function meanOf(points: readonly Float64Array[]): Float64Array {
  return points[0].map((_, at) => sumOf(points, (point) => point[at]) / points.length);
}

/** Lloyd's algorithm. Children come in random order, so evenly spaced ones are a fair start. */
export function kMeans(space: GeneSpace, rows: Rows, width: number, count: number): Clusters {
  const points = pointsOf(space, rows, width);
  const clusterOf = new Int32Array(points.length);
  let centres = Array.from(
    { length: count },
    (_, cluster) => points[Math.floor((cluster * points.length) / count)],
  );
  let members: Float64Array[][] = [];
  for (let pass = 0; pass < PASSES; pass++) {
    members = centres.map(() => []);
    points.forEach((point, row) => {
      clusterOf[row] = nearest(point, centres);
      members[clusterOf[row]].push(point);
    });
    centres = members.map((own, cluster) => (own.length > 0 ? meanOf(own) : centres[cluster]));
  }
  const delegates = centres.map((centre, cluster) => {
    const own = members[cluster].length > 0 ? members[cluster] : points;
    return width * points.indexOf(own[nearest(centre, own)]);
  });
  return { clusterOf, delegates };
}
