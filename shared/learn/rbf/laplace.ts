// The mode of a Gaussian process's posterior under a logistic likelihood: algorithm 3.1 of Rasmussen
// and Williams, with conjugate gradients in place of a factorization at every Newton step.
import { addScaled, dot } from "../../numerics/vectors";
import { sigmoid } from "../margins";

export interface Mode {
  /** Under these, a row's covariances with the training rows sum to its mean log odds. */
  readonly coefficients: Float64Array;
  /** For each training row, the square root of the likelihood's curvature. */
  readonly roots: Float64Array;
}

type Operator = (vector: Float64Array) => Float64Array;

const MOST_NEWTON_STEPS = 50;
const MOST_CONJUGATE_STEPS = 500;
/** The root mean square slope at which the mode is taken as found. */
const TOLERANCE = 1e-5;
/** The share of the slope that a Newton step may leave by being inexact. */
const SLACK = 0.03;

const lengthOf = (vector: Float64Array): number => Math.sqrt(dot(vector, vector));

/** It reads only the lower triangle, and uses each cell twice. */
function symmetricProduct(matrix: Float32Array, vector: Float64Array): Float64Array {
  const size = vector.length;
  const product = new Float64Array(size);
  for (let row = 0; row < size; row++) {
    const start = row * size;
    const own = vector[row];
    let sum = matrix[start + row] * own;
    for (let other = 0; other < row; other++) {
      const cell = matrix[start + other];
      sum += cell * vector[other];
      product[other] += cell * own;
    }
    product[row] = sum;
  }
  return product;
}

function conjugateGradients(times: Operator, target: Float64Array, slack: number): Float64Array {
  const solution = new Float64Array(target.length);
  const residual = target.slice();
  let direction = target;
  let square = dot(residual, residual);
  for (let step = 0; step < MOST_CONJUGATE_STEPS && square > slack * slack; step++) {
    const image = times(direction);
    const distance = square / dot(direction, image);
    addScaled(solution, distance, direction);
    addScaled(residual, -distance, image);
    const kept = dot(residual, residual) / square;
    direction = direction.map((along, at) => residual[at] + kept * along);
    square *= kept;
  }
  return solution;
}

/** The covariance is `variance` times `gram`. A row's weight multiplies its log likelihood. */
export function findMode(
  gram: Float32Array,
  variance: number,
  sides: Float64Array,
  weights: Float64Array,
): Mode {
  const covary: Operator = (vector) => symmetricProduct(gram, vector).map((sum) => variance * sum);
  const coefficients = new Float64Array(sides.length);
  const odds = new Float64Array(sides.length);
  for (let step = 0; ; step++) {
    const misses = odds.map((own, row) => sigmoid(-sides[row] * own));
    const roots = misses.map((miss, row) => Math.sqrt(weights[row] * miss * (1 - miss)));
    const slope = misses.map((miss, row) => weights[row] * sides[row] * miss - coefficients[row]);
    if (lengthOf(slope) < TOLERANCE * Math.sqrt(sides.length) || step === MOST_NEWTON_STEPS) {
      return { coefficients, roots };
    }
    const byRoots: Operator = (vector) => vector.map((value, row) => roots[row] * value);
    const correction = conjugateGradients(
      (vector) => byRoots(covary(byRoots(vector))).map((value, row) => value + vector[row]),
      byRoots(covary(slope)),
      SLACK * lengthOf(slope),
    );
    const move = byRoots(correction).map((value, row) => slope[row] - value);
    addScaled(coefficients, 1, move);
    addScaled(odds, 1, covary(move));
  }
}
