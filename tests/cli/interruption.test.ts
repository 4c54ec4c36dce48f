import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import path from "node:path";
import { dist } from "../../bench/places";
import { fileRecords } from "../../shared/adapters/local/file-records";
import { evoquantJson, startCommand } from "../support/command";
import { scratch } from "../support/scratch";
import { essence, specFolder, until } from "../support/small-spec";

const spec = { search: { population: 40, generations: 80 }, execution: { taskSize: 20 } };
let unbroken: unknown;

beforeAll(async () => {
  unbroken = essence(await evoquantJson(specFolder(spec), "run", "spec.json"));
});

async function startAndReachRound(round: number) {
  const folder = specFolder(spec);
  const command = startCommand(folder, ["run", "spec.json"]);
  const [, id] = await until(() => /Run (\w+)/.exec(command.output.stderr));
  const records = fileRecords(path.join(folder, ".evoquant"));
  await until(async () => (await records.getRun(id))!.round >= round);
  return { folder, id, ...command };
}

test.each(["SIGINT", "SIGKILL"] as const)(
  "resume after %s gives the same result",
  async (signal) => {
    const { folder, id, child, ended } = await startAndReachRound(10);
    child.kill(signal);
    await ended;
    const [run] = await evoquantJson(folder, "runs");
    expect(run).toMatchObject({ id, status: "interrupted" });
    expect(run.spent.evaluations).toBeGreaterThan(0);
    expect(essence(await evoquantJson(folder, "resume", id))).toEqual(unbroken);
  },
);

test("Ctrl-C in a single stage leaves no copy of the prices behind", async () => {
  const endless = {
    study: "alpha-ensemble",
    search: { generations: 200 },
    factors: { earlyStop: false },
  };
  const folder = specFolder({ ...endless, data: { prices: "prices.csv", symbols: ["SYN01"] } });
  const TMPDIR = scratch();
  const { child, ended } = startCommand(folder, ["factors", "spec.json"], { TMPDIR });
  await until(() => readdirSync(TMPDIR, { recursive: true }).length > 2);
  child.kill("SIGINT");
  expect((await ended).status).toBe(130);
  expect(readdirSync(TMPDIR)).toEqual([]);
});

test("another process can cancel a run, and resume it", async () => {
  const { folder, id, child, ended } = await startAndReachRound(3);
  child.kill("SIGSTOP");
  await evoquantJson(folder, "cancel", id).finally(() => child.kill("SIGCONT"));
  expect(await ended).toMatchObject({ status: 1, stderr: expect.stringContaining("cancelled") });
  expect(essence(await evoquantJson(folder, "resume", id))).toEqual(unbroken);
});

test("resume after a full disk gives the same result", async () => {
  // From its 60th write on, each of the process's threads gets half a file and ENOSPC.
  const fullDisk = `
    const fs = require("node:fs");
    const write = fs.writeFileSync;
    let writes = 0;
    fs.writeFileSync = (file, content) => {
      if (++writes < 60) return write(file, content);
      write(file, content.slice(0, content.length >> 1));
      throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
    };`;
  const folder = specFolder(spec, { "full-disk.js": fullDisk });
  const args = ["--require", "./full-disk.js", path.join(dist, "cli.js"), "run", "spec.json"];
  const env = { ...process.env, EVOQUANT_HOME: ".evoquant" };
  const { status, stderr } = spawnSync(process.execPath, args, {
    cwd: folder,
    env,
    encoding: "utf8",
  });
  expect(status).toBe(1);
  const [, id] = /no space left.*evoquant resume (\w+)/s.exec(stderr)!;
  expect(essence(await evoquantJson(folder, "resume", id))).toEqual(unbroken);
});
