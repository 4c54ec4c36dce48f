import { log } from "../numerics/elementary";
import type { Random } from "../numerics/random";

/** Up to a constant. The subset is ascending and never empty. */
export type LogPosterior = (subset: readonly number[]) => number;

/**
 * Samples subsets of `count` features by Metropolis steps, each of which offers to add or drop the
 * next feature. It starts from all of them, and gives the share of the later half of the chain that
 * holds each.
 */
export function inclusionShares(
  count: number,
  logPosterior: LogPosterior,
  steps: number,
  random: Random,
): Float64Array {
  const known = new Map<string, number>();
  function heightOf(subset: readonly number[]): number {
    return known.getOrInsertComputed(subset.join(), () =>
      subset.length > 0 ? logPosterior(subset) : -Infinity,
    );
  }

  const features = Array.from({ length: count }, (_, feature) => feature);
  const order = [...features];
  const visits = new Float64Array(count);
  const burnIn = Math.floor(steps / 2);
  let current = features;
  for (let step = 0; step < steps; step++) {
    if (step % count === 0) random.shuffle(order);
    const held = new Set(current);
    const offered = features.filter((at) => held.has(at) !== (at === order[step % count]));
    if (log(random.next()) < heightOf(offered) - heightOf(current)) current = offered;
    if (step >= burnIn) for (const feature of current) visits[feature]++;
  }
  return visits.map((times) => times / (steps - burnIn));
}
