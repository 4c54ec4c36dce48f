import type { BuildFailure, Message } from "esbuild";
import { existsSync } from "node:fs";
import path from "node:path";
import { InputError } from "../../numerics/input-error";
import { hashOf } from "../../stages/codec";
import type { ModuleRef } from "../../studies/study";

const MAX_BUNDLE_BYTES = 20_000_000;
const SHOWN_ERRORS = 5;

export interface ModuleBundle extends ModuleRef {
  readonly code: Uint8Array;
}

function describe({ location, text }: Message): string {
  return location ? `${location.file} line ${location.line}: ${text}` : text;
}

async function compile(file: string): Promise<Uint8Array> {
  const { build } = await import("esbuild");
  try {
    const { outputFiles } = await build({
      // Paths in the bundle are relative to the module, so its hash is the same on any machine.
      absWorkingDir: path.dirname(file),
      entryPoints: [file],
      bundle: true,
      write: false,
      platform: "node",
      target: "node26",
      format: "cjs",
      external: ["evoquant"],
      // A user's code is strict whatever tsconfig.json lies above it.
      tsconfigRaw: { compilerOptions: { strict: true } },
      sourcemap: "inline",
      sourcesContent: false,
      logLevel: "silent",
    });
    return outputFiles[0].contents;
  } catch (failure) {
    const { errors } = failure as Partial<BuildFailure>;
    if (!errors) throw failure;
    const problems = errors.slice(0, SHOWN_ERRORS).map(describe).join("\n");
    throw new InputError(`${path.basename(file)} does not compile. Correct this:\n${problems}`);
  }
}

/** A user's module and all that it imports, as one script. `evoquant` is supplied when it loads. */
export async function bundleModule(file: string): Promise<ModuleBundle> {
  if (!existsSync(file)) {
    throw new InputError(`There is no module ${file}. Correct the path, or run "evoquant init".`);
  }
  const code = await compile(path.resolve(file));
  if (code.length > MAX_BUNDLE_BYTES) {
    throw new InputError(
      `${path.basename(file)} and its imports exceed ${MAX_BUNDLE_BYTES / 1e6} MB. ` +
        "Bring large data as extra columns of the price files.",
    );
  }
  return { name: path.parse(file).name, hash: hashOf(code), code };
}
