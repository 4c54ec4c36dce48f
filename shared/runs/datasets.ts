import pMap from "p-map";
import * as z from "zod";
import { FILE_KEYS, type DataSettings } from "../market/data-settings";
import { DATA_LIMITS } from "../market/limits";
import { InputError } from "../numerics/input-error";
import { sumOf } from "../numerics/sum";
import { decode, encode, hashOf } from "../stages/codec";
import type { DataFile, Dataset } from "../studies/pipeline/plan";
import { contentKey } from "./backend";
import { TooLargeError } from "./errors";
import type { Blobs } from "./ports";
import { hashSchema } from "./record";

export const dataFileSchema = z.strictObject({
  name: z.string().min(1).max(255).describe("The file's name, without its folder"),
  hash: hashSchema.describe("SHA-256 of its bytes, in hexadecimal"),
  bytes: z.int().min(0),
});

function manifestKey(hash: string): string {
  return `datasets/${hash}`;
}

export function checkSizes(files: readonly { readonly bytes: number }[]): void {
  const total = sumOf(files, (file) => file.bytes);
  const { fileBytes, totalBytes } = DATA_LIMITS;
  const large = files.find((file) => file.bytes > fileBytes);
  if (large || total > totalBytes || files.length > DATA_LIMITS.files) {
    throw new TooLargeError(
      `A data set holds at most ${DATA_LIMITS.files} files of ${fileBytes} bytes each and ` +
        `${totalBytes} together. Leave out the symbols or years that you do not need.`,
    );
  }
}

async function missingFiles(blobs: Blobs, files: readonly DataFile[]): Promise<DataFile[]> {
  const sizes = await pMap(files, ({ hash }) => blobs.size(contentKey(hash)), { concurrency: 32 });
  return files.filter(({ bytes }, index) => sizes[index] !== bytes);
}

/** Names a set of files by its content, and says which of them the store still lacks. */
export async function declareDataset(
  blobs: Blobs,
  given: readonly DataFile[],
): Promise<{ dataset: string; missing: DataFile[] }> {
  checkSizes(given);
  const files = given
    .map(({ name, hash, bytes }) => ({ name, hash, bytes }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  const dataset = hashOf(JSON.stringify(files));
  await blobs.put(manifestKey(dataset), encode(files));
  return { dataset, missing: await missingFiles(blobs, files) };
}

async function filesOf(blobs: Blobs, key: string, hash: string): Promise<DataFile[]> {
  const manifest = hashSchema.safeParse(hash).success && (await blobs.get(manifestKey(hash)));
  if (!manifest) {
    throw new InputError(
      `data.${key}: no data set is stored under this name. Upload one with \`evoquant data push\` ` +
        "or POST /datasets, and name it by its hash.",
    );
  }
  const files = decode<DataFile[]>(manifest);
  const [missing] = await missingFiles(blobs, files);
  if (missing) throw new InputError(`data.${key}: ${missing.name} is not uploaded yet. Send it.`);
  return files;
}

/** The stored files that a spec names by hash. */
export async function findDataset(blobs: Blobs, data?: DataSettings): Promise<Dataset> {
  if (!data) return { hash: hashOf("[]"), prices: [], others: {} };
  const others: Record<string, DataFile> = {};
  for (const key of FILE_KEYS) {
    const hash = data[key];
    if (key === "prices" || hash === undefined) continue;
    const files = await filesOf(blobs, key, hash);
    if (files.length !== 1) throw new InputError(`data.${key}: name one file, not a folder.`);
    others[key] = files[0];
  }
  return { hash: data.prices, prices: await filesOf(blobs, "prices", data.prices), others };
}
