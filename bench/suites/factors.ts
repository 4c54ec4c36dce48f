import { readFileSync } from "node:fs";
import path from "node:path";
import { measureCommand, measurePeer, type Row, scratch, written } from "../measure";
import { materials } from "../places";

interface Spec {
  readonly data: { readonly prices: string };
  readonly search: object;
}

const specs = path.join(materials, "specs");
/** The best correlation varies with the seed, so these show its spread. */
const OTHER_SEEDS = [2, 3, 4, 5];

function mine(spec: string): { seconds: number; ic: number; peakMegabytes: number } {
  const run = measureCommand<{ factors: { ic: number }[] }>("factors", spec, "--workers", "1");
  return { ...run, ic: Math.abs(run.output.factors[0].ic) };
}

function withSeed(file: string, seed: number): string {
  const spec = JSON.parse(readFileSync(file, "utf8")) as Spec;
  const data = { prices: path.resolve(specs, spec.data.prices) };
  return written("factors.json", { ...spec, data, search: { ...spec.search, seed } });
}

export function run(): Row[] {
  const spec = path.join(specs, "factors-btc.json");
  const table = path.join(scratch, "factors.csv");
  measureCommand("features", spec, "--out", table);
  const peer = measurePeer<{ seconds: number; bestIc: number }>("factors_peer.py", table).output;
  const ours = mine(spec);
  const others = OTHER_SEEDS.map((seed) => mine(withSeed(spec, seed)).ic.toFixed(3));
  const whole = measureCommand("run", path.join(specs, "alpha-btc.json"));
  return [
    {
      work: "factors, factors-btc.json, one thread",
      "ours s": ours.seconds,
      "gplearn s": peer.seconds.toFixed(1),
      ratio: (peer.seconds / ours.seconds).toFixed(1),
      "best IC": `${ours.ic.toFixed(3)} (other seeds: ${others.join(", ")})`,
      "gplearn's": peer.bestIc.toFixed(3),
      "peak MB": Math.round(ours.peakMegabytes),
    },
    {
      work: "run, alpha-btc.json",
      "ours s": whole.seconds,
      "gplearn s": "",
      ratio: "",
      "best IC": "",
      "gplearn's": "",
      "peak MB": Math.round(whole.peakMegabytes),
    },
  ];
}
