import { marketToCsv } from "../../shared/market/market-csv";
import { randomWalkMarket } from "../../shared/market/synthetic";
import { measureCommand, measurePeer, type Row, written } from "../measure";

const BARS = 1750;
/** statsmodels is timed on this many pairs, and the rest are extrapolated. */
const PEER_PAIRS = 100;

export function run(): Row[] {
  // 316 symbols make ten times the pairs of 100.
  return [100, 316].map((symbols) => {
    const train = { from: "2000-01-01", to: "2030-01-01" };
    const prices = written(
      "pairs.csv",
      marketToCsv(randomWalkMarket({ seed: symbols, symbols, bars: BARS })),
    );
    const spec = written("pairs.json", { study: "bollinger-pairs", data: { prices }, train });
    const ours = measureCommand("pairs", spec, "--workers", "1");
    const peer = measurePeer<{ seconds: number }>("pairs_peer.py", prices, String(PEER_PAIRS));
    return {
      work: `pairs, ${symbols} symbols x ${BARS} bars`,
      "ours s": ours.seconds,
      "statsmodels s": Math.round(peer.output.seconds),
      ratio: Math.round(peer.output.seconds / ours.seconds),
      "peak MB": Math.round(ours.peakMegabytes),
    };
  });
}
