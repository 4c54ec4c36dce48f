// Every study and single-stage command, through each interface, at the usual size and at ten times
// that. TABLE_ROWS picks rows by a pattern, such as "pairs.* 1x". The whole takes about 40 minutes.
import { buildSync } from "esbuild";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import path from "node:path";
import { command, emptyStore, measure, scratch, written, type Row } from "../measure";
import { dist, root } from "../places";
import { type Call, ON_ONE_CORE, type Job } from "../table/job";
import { STAGES } from "../table/stages";
import { STUDIES } from "../table/studies";

interface Cost {
  readonly seconds: number;
  readonly peakMegabytes: number;
}

const CALLER = path.join(scratch, "caller.js");
const ONE_WORKER = ["--workers", "1", "--json"];

const storeOf = ({ store }: Job): NodeJS.ProcessEnv => store ?? emptyStore();

/** The client's time, upload and download included, and the memory of a server that has just started. */
async function overHttp(job: Job, options: readonly string[]): Promise<Cost> {
  const [program, ...args] = [...ON_ONE_CORE, ...command, "serve", "--port", "0", ...ONE_WORKER];
  const server = spawn(program, [...args, ...options], { env: storeOf(job) });
  try {
    const [text] = (await once(server.stdout, "data")) as [Buffer];
    const { url, token } = JSON.parse(String(text)) as Record<string, string>;
    const client = [...command, ...job.command, "--remote", url, "--json"];
    const { seconds } = measure(client, { ...emptyStore(), EVOQUANT_TOKEN: token });
    const status = readFileSync(`/proc/${server.pid}/status`, "utf8");
    return { seconds, peakMegabytes: Number(/VmHWM:\s*(\d+)/.exec(status)![1]) / 1024 };
  } finally {
    server.kill();
  }
}

function throughLibrary(job: Job, call: Call): Cost {
  const program = [
    process.execPath,
    CALLER,
    path.join(dist, "index.js"),
    written("call.json", call),
  ];
  return measure([...ON_ONE_CORE, ...program], storeOf(job));
}

async function rowOf(work: string, job: Job): Promise<Row> {
  const cell = (cost?: Cost): string =>
    cost ? `${cost.seconds.toFixed(1)} s, ${Math.round(cost.peakMegabytes)} MB` : "";
  const direct = measure([...ON_ONE_CORE, ...command, ...job.command, ...ONE_WORKER], storeOf(job));
  const peer = job.peer?.();
  return {
    work,
    size: job.size,
    command: cell(direct),
    library: cell(job.library && throughLibrary(job, job.library)),
    HTTP: cell(job.served && (await overHttp(job, job.served))),
    "Python s": peer?.toFixed(1) ?? "",
    ratio: peer ? (peer / direct.seconds).toFixed(1) : "",
  };
}

export async function run(): Promise<Row[]> {
  const entryPoints = [path.join(root, "bench/table/caller.ts")];
  buildSync({ entryPoints, outfile: CALLER, bundle: true, platform: "node" });
  const wanted = new RegExp(process.env.TABLE_ROWS ?? "");
  const rows = [];
  for (const [name, work] of Object.entries({ ...STUDIES, ...STAGES })) {
    for (const scale of [1, 10].filter((times) => wanted.test(`${name} ${times}x`))) {
      rows.push(await rowOf(name, work(scale)));
      console.error(Object.values(rows[rows.length - 1]).join(" | "));
    }
  }
  return rows;
}
