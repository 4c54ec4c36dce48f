import { closeSync, constants, mkdirSync, openSync } from "node:fs";
import { readdirSync, readFileSync, rmSync, writeSync } from "node:fs";
import path from "node:path";
import { MAX_RECORD_BYTES } from "../../runs/ports";
import type { Entry, Page, PageRequest, Records, RoundId } from "../../runs/ports";
import type { RunRecord } from "../../runs/record";
import { createFile, ifPresent, promised, replaceFile } from "./files";

const FINISHED = 1;

function toJson(value: unknown): string {
  const text = JSON.stringify(value);
  if (Buffer.byteLength(text) <= MAX_RECORD_BYTES) return text;
  throw new Error(`A record holds at most ${MAX_RECORD_BYTES} bytes.`);
}

function readJson<Value>(file: string): Value | undefined {
  return ifPresent(() => JSON.parse(readFileSync(file, "utf8")) as Value);
}

/** The names of a folder's JSON files, without the extension. */
function namesIn(folder: string): string[] {
  const files = ifPresent(() => readdirSync(folder)) ?? [];
  return files.filter((file) => file.endsWith(".json")).map((file) => path.basename(file, ".json"));
}

/**
 * Records as files, shared by any number of processes without a lock that a kill could leave held.
 * A run is a file for each revision, and creating the next one is the conditional write. A round's
 * set is a file with a byte for each task.
 */
export function fileRecords(home: string): Records {
  const runFolder = (id: string): string => path.join(home, "records", id);
  const revisionFile = (id: string, revision: number): string =>
    path.join(runFolder(id), `${revision}.json`);
  const newestRevision = (id: string): number =>
    Math.max(-1, ...namesIn(runFolder(id)).map(Number));
  const setFile = ({ runId, round }: RoundId): string =>
    path.join(home, "work", runId, `${round}-finished`);
  const entryFile = (list: string, key: string): string =>
    path.join(home, "lists", list, `${key}.json`);

  function getRun(id: string): RunRecord | undefined {
    for (let revision = newestRevision(id); revision >= 0; revision = newestRevision(id)) {
      const record = readJson<RunRecord>(revisionFile(id, revision));
      if (record) return record;
    }
    return undefined;
  }

  function putRun(record: RunRecord): boolean {
    const { id, revision } = record;
    if (newestRevision(id) !== revision - 1) return false;
    if (!createFile(revisionFile(id, revision), toJson(record))) return false;
    // A writer that paused here for long may have taken the name of a revision since removed.
    if (newestRevision(id) !== revision) return false;
    // One older revision stays, so that a listing made during a write never finds none.
    rmSync(revisionFile(id, revision - 2), { force: true });
    return true;
  }

  function finishedTasks(round: RoundId): number[] {
    const flags = ifPresent(() => readFileSync(setFile(round))) ?? new Uint8Array();
    return [...flags.keys()].filter((task) => flags[task] === FINISHED);
  }

  function finishTask(round: RoundId, task: number): boolean {
    mkdirSync(path.dirname(setFile(round)), { recursive: true });
    const descriptor = openSync(setFile(round), constants.O_RDWR | constants.O_CREAT);
    try {
      writeSync(descriptor, Uint8Array.of(FINISHED), 0, 1, task);
      const flags = readFileSync(descriptor);
      return flags.length === round.taskCount && !flags.includes(0);
    } finally {
      closeSync(descriptor);
    }
  }

  function entries<Value>(list: string, prefix: string, page: PageRequest): Page<Entry<Value>> {
    const keys = namesIn(path.join(home, "lists", list))
      .filter((key) => key.startsWith(prefix) && key > (page.cursor ?? ""))
      .sort();
    const items = keys.slice(0, page.limit).flatMap((key) => {
      const value = readJson<Value>(entryFile(list, key));
      return value === undefined ? [] : [{ key, value }];
    });
    return { items, cursor: keys.length > page.limit ? keys[page.limit - 1] : undefined };
  }

  return {
    getRun: promised(getRun),
    putRun: promised(putRun),
    finishTask: promised(finishTask),
    finishedTasks: promised(finishedTasks),
    forgetRound: promised((round) => rmSync(setFile(round), { force: true })),
    putEntry: promised((list, { key, value }) => replaceFile(entryFile(list, key), toJson(value))),
    removeEntry: promised((list, key) => rmSync(entryFile(list, key), { force: true })),
    entries: (list, prefix, page) => Promise.try(() => entries(list, prefix, page)),
  };
}
