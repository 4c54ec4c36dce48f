import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { localTransformers } from "../../shared/adapters/engines/transformer";
import type { Sentiment } from "../../shared/api/client/sentiment";
import { readNews } from "../../shared/market/news/read-news";
import { measureCommand, scratch, type Row, written } from "../measure";
import { materials, peerEnvironment, root } from "../places";
import {
  modelsFolder,
  SMALL_MODEL,
  SMALL_MODEL_FOR_PYTHON,
  transformersFolder,
  transformersPython,
} from "../transformers";

const PRICES = path.join(materials, "data/crypto-daily/BTC-USD.csv");
const NEWS = path.join(materials, "data/news/bitcoin_sentiments_21_24.csv.gz");
/** Financial PhraseBank, by Malo, Sinha, Takala, Korhonen and Wallenius (2014); CC BY-NC-SA 3.0. */
const PHRASES = path.join(materials, "data/news/financial-phrasebank/Sentences_75Agree.txt");
const TEXTS = Number(process.env.SENTIMENT_TEXTS ?? 1000);

interface PeerTimes {
  readonly plain: number;
  readonly batched: number;
  readonly vectors: readonly number[][];
}

function cosine(ours: Float32Array, theirs: readonly number[]): number {
  const product = ours.reduce((sum, value, at) => sum + value * theirs[at], 0);
  return product / Math.hypot(...ours) / Math.hypot(...theirs);
}

/** CPU time on one thread, with the model loaded and nothing cached. */
async function speedRows(): Promise<Row[]> {
  const { items } = await readNews({ name: "news", bytes: readFileSync(NEWS) }, { relabel: true });
  const texts = Array.from(
    { length: TEXTS },
    (_, at) => items[Math.floor((at * items.length) / TEXTS)].text,
  );
  const script = path.join(root, "bench/peers/sentiment_peer.py");
  const options = { env: peerEnvironment, input: JSON.stringify(texts), encoding: "utf8" } as const;
  const peer = JSON.parse(
    execFileSync(transformersPython(), [script, SMALL_MODEL_FOR_PYTHON], options),
  ) as PeerTimes;
  const rows = [];
  for (const weights of ["int8", "float32"] as const) {
    const transformer = await localTransformers({ home: scratch, threads: 1 })({
      model: SMALL_MODEL,
      weights,
      device: "cpu",
    });
    const start = process.cpuUsage();
    const vectors = await transformer.encode(texts);
    const { user, system } = process.cpuUsage(start);
    const seconds = (user + system) / 1e6;
    rows.push({
      work: `MiniLM, ${weights}, ${TEXTS} news items`,
      "ours /s": Math.round(TEXTS / seconds),
      "pipeline /s": Math.round(TEXTS / peer.plain),
      ratio: (peer.plain / seconds).toFixed(2),
      "sorted batches of 32 /s": Math.round(TEXTS / peer.batched),
      "ratio to those": (peer.batched / seconds).toFixed(2),
      "least cosine": Math.min(
        ...peer.vectors.map((theirs, at) => cosine(vectors[at], theirs)),
      ).toFixed(5),
    });
  }
  return rows;
}

/** A whole run over the dates that the news covers, every item through the model and a head. */
function runRow(): Row {
  const spec = written("alpha-news.json", {
    study: "alpha-ensemble",
    data: { prices: PRICES, news: NEWS, newsExamples: PHRASES },
    train: { from: "2021-11-05", to: "2023-06-30" },
    test: { from: "2023-07-01", to: "2024-01-16" },
    sentiment: { model: SMALL_MODEL, examplesEncoding: "latin1" },
  });
  const { output, seconds, peakMegabytes } = measureCommand<{ news: Sentiment["summary"] }>(
    "run",
    spec,
    "--workers",
    "2",
    "--out",
    path.join(scratch, "alpha-news"),
  );
  const { labelledByModel, head } = output.news;
  return {
    work: `alpha-ensemble, ${labelledByModel} news items through MiniLM, 2 workers`,
    "ours s": seconds,
    "peak MB": Math.round(peakMegabytes),
    "held-out PhraseBank sentences": head!.heldOut,
    "head accuracy": head!.accuracy.toFixed(3),
    "majority class": head!.majorityAccuracy.toFixed(3),
  };
}

export async function run(): Promise<Row[]> {
  const before = process.cwd();
  process.env.EVOQUANT_MODELS = modelsFolder;
  process.chdir(transformersFolder());
  try {
    return [...(await speedRows()), runRow()];
  } finally {
    process.chdir(before);
  }
}
