// A user's program: makes the one call of the built library that a JSON file describes.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type * as Library from "../../index";
import type { Call } from "./job";

type Export = (...args: unknown[]) => Promise<unknown>;

async function main(libraryFile: string, callFile: string): Promise<void> {
  const library = createRequire(__filename)(libraryFile) as typeof Library;
  const { name, args, options } = JSON.parse(readFileSync(callFile, "utf8")) as Call;
  if (name === "run" || name === "signals") {
    const store = library.open({ workers: 1 });
    const [subject] = args as [string];
    await (name === "run"
      ? store.run(subject)
      : library.signals(store, subject, { asOf: new Date(options!.asOf) }));
    await store.close();
  } else {
    await (library[name as keyof typeof Library] as Export)(...args, { ...options, workers: 1 });
  }
  console.log("null");
}

void main(process.argv[2], process.argv[3]);
