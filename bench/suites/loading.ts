// `data inspect`, which reads, checks and aligns, beside pandas, which only reads.
import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import { sumOf } from "../../shared/numerics/sum";
import { measureCommand, measurePeer, scratch, type Row } from "../measure";
import { materials } from "../places";

const CASES = [
  { name: "one-symbol.csv", bars: 1_000_000, symbols: 1 },
  { name: "100-symbols.csv", bars: 1_000_000, symbols: 100 },
  { name: "freqtrade.json", bars: 1_000_000, symbols: 1 },
  { name: "one-symbol.parquet", bars: 1_000_000, symbols: 1 },
  { name: "one-symbol.feather", bars: 1_000_000, symbols: 1 },
  { name: "ten-million.csv", bars: 10_000_000, symbols: 1 },
];

function compare(place: string): Row {
  const ours = measureCommand<{ symbols: { rows: number }[] }>("data", "inspect", place);
  const peer = measurePeer<{ rows: number; seconds: number }>("loading_peer.py", place);
  const bars = sumOf(ours.output.symbols, ({ rows }) => rows);
  if (bars !== peer.output.rows)
    throw new Error(`pandas read ${peer.output.rows} bars, not ${bars}.`);
  const rounded = (value: number): number => Number(value.toFixed(2));
  return {
    file: path.basename(place),
    bars,
    "our process (s)": ours.seconds,
    "pandas' process (s)": peer.seconds,
    "pandas' read alone (s)": rounded(peer.output.seconds),
    "ours / its process": rounded(ours.seconds / peer.seconds),
    "ours / its read": rounded(ours.seconds / peer.output.seconds),
    "our peak (MB)": Math.round(ours.peakMegabytes),
    "its peak (MB)": Math.round(peer.peakMegabytes),
  };
}

export function run(): Row[] {
  const rows = CASES.map(({ name, bars, symbols }) => {
    const file = path.join(scratch, name);
    measurePeer("loading_peer.py", file, String(bars), String(symbols));
    const row = compare(file);
    rmSync(file);
    return row;
  });
  const taiwan = path.join(materials, "data/stocks-daily/taiwan44");
  return existsSync(taiwan) ? [...rows, compare(taiwan)] : rows;
}
