import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { home } from "./places";

const venv = path.join(home, "venv");
const requirements = path.join(__dirname, "requirements.txt");
const versionFile = path.join(__dirname, "../.python-version");

function run(program: string, ...args: string[]): void {
  execFileSync(program, args, { stdio: ["ignore", 2, 2] });
}

/** Installs LocalStack and its plugin unless they are up to date, and gives their Python. */
export function installLocalStack(): string {
  const python = path.join(venv, "bin/python");
  const stamp = path.join(venv, "installed");
  const sources = [versionFile, requirements, path.join(__dirname, "pyproject.toml")];
  // A virtual environment does not survive being moved, so its place is part of the stamp.
  const wanted = [venv, ...sources.map((file) => readFileSync(file, "utf8"))].join("\n");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return python;

  console.error("Installing LocalStack, which takes a minute or two.");
  rmSync(venv, { recursive: true, force: true });
  run(`python${readFileSync(versionFile, "utf8").trim()}`, "-m", "venv", venv);
  const install = ["-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"];
  run(python, ...install, "--requirement", requirements);
  run(python, ...install, "--no-build-isolation", "--editable", __dirname);
  writeFileSync(stamp, wanted);
  return python;
}
