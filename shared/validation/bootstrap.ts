import normalCdf from "@stdlib/stats-base-dists-normal-cdf";
import { Random } from "../numerics/random";
import { sumOf } from "../numerics/sum";
import { meanOf, varianceOf } from "./moments";

const RESAMPLES = 2000;
/** Longer series get longer blocks, which bounds the work. */
const MOST_BLOCKS = 250;

export interface Resampled {
  readonly mean: number;
  /** The mean of each resample. */
  readonly means: Float64Array;
  /** How often a series like this one, with a true mean of zero, would look at least as good. */
  readonly pValue: number;
}

/** The cube root of the bars, rounded up: the usual rate for the variance of a mean. */
export function blockLength(bars: number): number {
  let length = 1;
  while (length * length * length < bars) length++;
  return Math.max(length, Math.ceil(bars / MOST_BLOCKS));
}

/** For each bar, the mean of the block that starts there and wraps round the end. */
function blockMeans(values: Float64Array, length: number): Float64Array {
  const means = new Float64Array(values.length);
  let sum = sumOf(values.subarray(0, length));
  for (let bar = 0; bar < values.length; bar++) {
    means[bar] = sum / length;
    sum += values[(bar + length) % values.length] - values[bar];
  }
  return means;
}

function resample(values: Float64Array, length: number, starts: Int32Array): Resampled {
  const blocks = starts.length / RESAMPLES;
  const mean = meanOf(values);
  const offsets = blockMeans(values, length).map((blockMean) => blockMean - mean);
  const score = mean / Math.sqrt((varianceOf(offsets) * length) / (values.length - length));
  const means = new Float64Array(RESAMPLES);
  let asGood = 0;
  for (let draw = 0, at = 0; draw < RESAMPLES; draw++) {
    let sum = 0;
    let squares = 0;
    for (const end = at + blocks; at < end; at++) {
      const offset = offsets[starts[at]];
      sum += offset;
      squares += offset * offset;
    }
    const shift = sum / blocks;
    const error = Math.sqrt(Math.max(0, squares / blocks - shift * shift) / (blocks - 1));
    means[draw] = mean + shift;
    if (shift >= score * error) asGood++;
  }
  // Studentised resamples allow for skew. The normal tail goes on below one in `RESAMPLES`.
  const pValue = Number.isNaN(score) ? 1 : Math.max(asGood / RESAMPLES, normalCdf(-score, 0, 1));
  return { mean, means, pValue };
}

/**
 * A circular block bootstrap for series of this many bars. Each series is resampled with the same
 * blocks, so that their resamples can be compared one by one.
 */
export function blockBootstrap(bars: number, seed: number): (values: Float64Array) => Resampled {
  const length = blockLength(bars);
  const random = new Random(seed, "bootstrap");
  const starts = new Int32Array(RESAMPLES * Math.round(bars / length));
  for (let at = 0; at < starts.length; at++) starts[at] = random.below(bars);
  return (values) => resample(values, length, starts);
}
