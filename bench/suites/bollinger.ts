// Our whole process on one worker, beside the Numba peer's evaluation time alone.
import { sumOf } from "../../shared/numerics/sum";
import { randomSetsFile, taiwanSpecFile } from "../bollinger-inputs";
import { measureCommand, measurePeer, type Row } from "../measure";

interface Sums {
  readonly trades: number;
  readonly totalReturn: number;
}

const SETS = 60_000;

function compare(rules: string, sets: string): Row {
  const spec = taiwanSpecFile({ rules });
  const peer = measurePeer<Sums & { seconds: number }>("bollinger_peer.py", spec, sets).output;
  const ours = measureCommand<Sums[]>("backtest", spec, "--params", sets, "--workers", "1");
  const sum = (name: keyof Sums): number => sumOf(ours.output, (row) => row[name]);
  if (sum("trades") !== peer.trades || Math.abs(sum("totalReturn") / peer.totalReturn - 1) > 1e-8) {
    throw new Error(`Under ${rules} rules our trades differ from the peer's.`);
  }
  return {
    work: `${SETS} sets, 44 stocks x 4 years, ${rules} rules`,
    seconds: ours.seconds,
    "Numba seconds": Number(peer.seconds.toFixed(2)),
    ratio: Number((peer.seconds / ours.seconds).toFixed(2)),
    "peak MB": Math.round(ours.peakMegabytes),
  };
}

export function run(): Row[] {
  const sets = randomSetsFile(SETS);
  return ["default", "paper"].map((rules) => compare(rules, sets));
}
