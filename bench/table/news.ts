import path from "node:path";
import { Random } from "../../shared/numerics/random";
import { headline } from "../headlines";
import { measure, measureCommand, written } from "../measure";
import { peerEnvironment, root } from "../places";
import {
  modelsFolder,
  SMALL_MODEL,
  SMALL_MODEL_FOR_PYTHON,
  transformersFolder,
  transformersPython,
} from "../transformers";
import { ON_ONE_CORE, type Work } from "./job";

const TONES = ["negative", "neutral", "positive"];
const EXAMPLES = 60;

/** Ours also trains a head and labels, where the peer only encodes. */
export const sentiment: Work = (scale) => {
  process.env.EVOQUANT_MODELS = modelsFolder;
  process.chdir(transformersFolder());
  const random = new Random(90_210, "headlines");
  const texts = Array.from({ length: 1000 * scale }, () => headline(random));
  const newsOf = (name: string, some: readonly string[]): string =>
    written(
      name,
      some.map((text) => ({ date: "2024-01-02", text })),
    );
  const lines = Array.from({ length: EXAMPLES }, (_, at) => `${headline(random)}@${TONES[at % 3]}`);
  const examples = written("examples.txt", lines.join("\n"));
  const commandFor = (news: string): string[] => [
    "sentiment",
    news,
    "--model",
    SMALL_MODEL,
    "--examples",
    examples,
  ];
  // The first start of either side downloads its model.
  measureCommand(...commandFor(newsOf("one.json", texts.slice(0, 1))));
  function peer(some: readonly string[]): number {
    const script = path.join(root, "bench/peers/encoding_peer.py");
    const program = [
      transformersPython(),
      script,
      SMALL_MODEL_FOR_PYTHON,
      newsOf("peer.json", some),
    ];
    return measure([...ON_ONE_CORE, ...program], peerEnvironment).seconds;
  }
  peer(texts.slice(0, 1));
  const news = newsOf("news.json", texts);
  return {
    size: `${texts.length} headlines`,
    command: commandFor(news),
    library: { name: "sentiment", args: [news], options: { model: SMALL_MODEL, examples } },
    peer: () => peer(texts),
  };
};
