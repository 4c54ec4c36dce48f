// Builds the kernels, the command, the library and the worker into dist/, or into the folder given.
// `--no-types` skips the type declarations, which take most of the time, and the cloud's bundles
// too unless `--cloud` is given.
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { parseArgs } from "node:util";
import { buildCloud } from "./cloud.mjs";
import { buildKernels } from "./kernels.mjs";
import { buildPageScript } from "./page-script.mjs";
import { filesUnder, root } from "./sources.mjs";

const require = createRequire(import.meta.url);
const { dependencies, peerDependencies } = require("../package.json");
const { values, positionals } = parseArgs({
  options: { "no-types": { type: "boolean" }, cloud: { type: "boolean" } },
  allowPositionals: true,
});
const outdir = path.resolve(root, positionals[0] ?? "dist");

/** Names the code that decides results, so that runs from different engines are never mixed. */
function engineHash() {
  const hash = createHash("sha256");
  const outer = /shared[\\/](api|report|adapters)[\\/]/;
  for (const file of filesUnder(["shared"])) {
    if (!outer.test(path.relative(root, file))) hash.update(readFileSync(file));
  }
  return hash.digest("hex").slice(0, 16);
}

/** zod's fifty other languages would be a quarter of the command. */
const englishOnly = {
  name: "english-only",
  setup: (build) =>
    build.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    })),
};

await buildKernels();
await buildPageScript();

const bundle = {
  absWorkingDir: root,
  outdir,
  bundle: true,
  platform: "node",
  target: "node26",
  // As `require`, it also works where the library is loaded in a sandbox, such as jest's.
  supported: { "dynamic-import": false },
  logLevel: "warning",
  // Parsing is a third of a start. Names stay, for stack traces and profiles.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 500,
  plugins: [englishOnly],
  define: { ENGINE_HASH: JSON.stringify(engineHash()) },
};

await build({
  ...bundle,
  entryPoints: {
    cli: "cli/start.ts",
    main: "cli/main.ts",
    index: "index.ts",
    thread: "cli/thread.ts",
  },
  // zod is a dependency only for the library's type declarations: bundled, it loads faster.
  external: Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => name !== "zod"),
});

if (!values["no-types"] || values.cloud) await buildCloud(bundle);

if (!values["no-types"]) {
  const tsc = [
    path.join(root, "node_modules/@typescript/native/bin/tsc"),
    "--project",
    "tsconfig.types.json",
  ];
  execFileSync(process.execPath, [...tsc, "--outDir", path.join(outdir, "types")], {
    cwd: root,
    stdio: "inherit",
  });
}

const { specJsonSchema } = require(path.join(outdir, "index.js"));
writeFileSync(path.join(outdir, "spec.schema.json"), JSON.stringify(specJsonSchema(), null, 2));
