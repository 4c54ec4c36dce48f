// These calls are synchronous on purpose: the files are small, and a trip through libuv's thread
// pool would cost more than the call itself, on every round.
import { randomUUID } from "node:crypto";
import { linkSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";

export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

/** Undefined when the file or folder is not there. */
export function ifPresent<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}

function writeThen(file: string, content: Uint8Array | string, place: typeof renameSync): void {
  const draft = path.join(path.dirname(file), `~${randomUUID()}`);
  mkdirSync(path.dirname(file), { recursive: true });
  try {
    writeFileSync(draft, content);
    place(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** A kill or a full disk leaves the old content or the new, never a part. */
export function replaceFile(file: string, content: Uint8Array | string): void {
  writeThen(file, content, renameSync);
}

/** Like `replaceFile`, but gives false if the file exists. Of several writers, one succeeds. */
export function createFile(file: string, content: string): boolean {
  try {
    writeThen(file, content, linkSync);
    return true;
  } catch (error) {
    if (errorCode(error) === "EEXIST") return false;
    throw error;
  }
}

/** A synchronous operation as a port's method, whose failure is a rejection. */
export function promised<Args extends unknown[], Value>(
  operation: (...args: Args) => Value,
): (...args: Args) => Promise<Value> {
  return (...args) => Promise.try(operation, ...args);
}
