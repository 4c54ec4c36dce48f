// Installs the Python peers that benchmarks and peer tests run beside the product, into .venv.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { isStale, root } from "./sources.mjs";

const REQUIREMENTS = "bench/peers/requirements.txt";
// vectorbt does not run on Python 3.15.
const VERSION = ".python-version";
const STAMP = ".venv/installed";
const run = (file, ...args) => execFileSync(file, args, { cwd: root, stdio: ["ignore", 2, 2] });

if (isStale(STAMP, [REQUIREMENTS, VERSION])) {
  const python = `python${readFileSync(path.join(root, VERSION), "utf8").trim()}`;
  run(python, "-m", "venv", "--clear", ".venv");
  run(".venv/bin/pip", "install", "--quiet", "--requirement", REQUIREMENTS);
  writeFileSync(path.join(root, STAMP), "");
}
