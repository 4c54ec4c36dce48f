// The transformer on one core and on the GPU. SENTIMENT_MODEL names another model.
import path from "node:path";
import { localTransformers } from "../../shared/adapters/engines/transformer";
import { Random } from "../../shared/numerics/random";
import { DEVICES } from "../../shared/stages/hardware";
import { headline } from "../headlines";
import { scratch, secondsSince, type Row } from "../measure";
import { modelsFolder, SMALL_MODEL, transformersFolder } from "../transformers";

export async function run(): Promise<Row[]> {
  process.env.EVOQUANT_MODELS = modelsFolder;
  process.chdir(transformersFolder());
  const random = new Random(1, "headlines");
  const [warmUp, texts] = [16, 512].map((length) => Array.from({ length }, () => headline(random)));
  const model = process.env.SENTIMENT_MODEL ?? SMALL_MODEL;
  const rows = [];
  let onCpu: Float32Array[] | undefined;
  for (const asked of DEVICES) {
    const open = localTransformers({ home: path.join(scratch, asked), threads: 1 });
    const transformer = await open({ model, weights: "float32", device: asked });
    await transformer.encode(warmUp);
    const start = performance.now();
    const vectors = await transformer.encode(texts);
    const seconds = secondsSince(start);
    const gaps = (onCpu ??= vectors).map((vector, row) =>
      Math.max(...vector.map((value, at) => Math.abs(value - vectors[row][at]))),
    );
    const { device } = transformer;
    const gap = Math.max(...gaps).toExponential(1);
    rows.push({ work: "512 headlines", device, seconds, "from CPU": gap });
  }
  return rows;
}
