import { addScaled, dot } from "./vectors";

/** Gives the value at a point, and writes the gradient there. */
export type Smooth = (point: Float64Array, gradient: Float64Array) => number;

interface Correction {
  readonly move: Float64Array;
  readonly gradientChange: Float64Array;
  readonly curvature: number;
}

const CORRECTIONS_KEPT = 10;
/** The share of the slope's promise that a step must keep (Armijo). */
const SUFFICIENT_DECREASE = 1e-4;
const SHORTEST_STEP = 1e-12;

/** Nocedal's two loops. The corrections come newest first. */
function descent(gradient: Float64Array, corrections: readonly Correction[]): Float64Array {
  const rest = gradient.slice();
  const shares = corrections.map(({ move, gradientChange, curvature }) => {
    const share = dot(move, rest) / curvature;
    addScaled(rest, -share, gradientChange);
    return share;
  });
  const newest = corrections.at(0);
  const scale = newest
    ? newest.curvature / dot(newest.gradientChange, newest.gradientChange)
    : 1 / Math.sqrt(dot(gradient, gradient));
  const ascent = rest.map((value) => scale * value);
  for (let at = corrections.length - 1; at >= 0; at--) {
    const { move, gradientChange, curvature } = corrections[at];
    addScaled(ascent, shares[at] - dot(gradientChange, ascent) / curvature, move);
  }
  return ascent.map((value) => -value);
}

/** L-BFGS from the origin, for a convex function. It ends when no slope exceeds the tolerance. */
export function minimize(
  smooth: Smooth,
  dimensions: number,
  { iterations, tolerance }: { readonly iterations: number; readonly tolerance: number },
): Float64Array {
  const point = new Float64Array(dimensions);
  let gradient = new Float64Array(dimensions);
  let value = smooth(point, gradient);
  let corrections: Correction[] = [];
  for (let iteration = 0; iteration < iterations; iteration++) {
    if (gradient.every((slope) => Math.abs(slope) <= tolerance)) break;
    const direction = descent(gradient, corrections);
    const promise = SUFFICIENT_DECREASE * dot(gradient, direction);
    const next = new Float64Array(dimensions);
    const valueAfter = (step: number): number =>
      smooth(
        point.map((from, at) => from + step * direction[at]),
        next,
      );
    let step = 1;
    let reached = valueAfter(step);
    while (!(reached <= value + step * promise)) {
      step /= 2;
      if (step < SHORTEST_STEP) return point;
      reached = valueAfter(step);
    }
    const move = direction.map((along) => step * along);
    const gradientChange = next.map((slope, at) => slope - gradient[at]);
    const curvature = dot(move, gradientChange);
    if (curvature > 0) {
      corrections = [{ move, gradientChange, curvature }, ...corrections].slice(
        0,
        CORRECTIONS_KEPT,
      );
    }
    addScaled(point, 1, move);
    [gradient, value] = [next, reached];
  }
  return point;
}
