import path from "node:path";
import { marketToCsv } from "../../shared/market/market-csv";
import { plantedPairsMarket } from "../../shared/market/synthetic";
import { sumOf } from "../../shared/numerics/sum";
import { measureCommand, measurePeer, type Row, written } from "../measure";
import { barrierSets } from "../parameter-sets";
import { materials } from "../places";

const SETS = 450;
const BARS = 1750;

/** As many candidates as the paper's search has, through the scorer that the search uses. */
function scoring(): Row {
  const sets = barrierSets(SETS);
  const market = plantedPairsMarket({ seed: 7, symbols: 2, bars: BARS, strength: 1 });
  const [prices, params] = [
    written("barrier.csv", marketToCsv(market)),
    written("sets.json", sets),
  ];
  const train = { from: "2000-01-01", to: "2030-01-01" };
  const spec = written("barrier.json", { study: "barrier-pairs", data: { prices }, train });
  const ours = measureCommand<{ fitness: number }[]>(
    ...["backtest", spec, "--params", params, "--workers", "1"],
  );
  const peer = measurePeer<{ seconds: number; meanFitness: number }>(
    "barrier_peer.py",
    prices,
    params,
  );
  const mean = sumOf(ours.output, ({ fitness }) => fitness) / SETS;
  return {
    work: `${SETS} barriers on predictions, ${BARS} bars`,
    "ours s": ours.seconds,
    "XGBoost s": peer.output.seconds.toFixed(1),
    ratio: (peer.output.seconds / ours.seconds).toFixed(1),
    "mean fitness, ours and theirs": `${mean.toFixed(3)}, ${peer.output.meanFitness.toFixed(3)}`,
    "peak MB": Math.round(ours.peakMegabytes),
  };
}

export function run(): Row[] {
  const spec = path.join(materials, "specs/barrier-btc-eth.json");
  const { seconds, peakMegabytes } = measureCommand("run", spec, "--workers", "2");
  const whole = { work: "the BTC-ETH run, 2 workers", "ours s": seconds };
  return [scoring(), { ...whole, "peak MB": Math.round(peakMegabytes) }];
}
