// A thread that runs out of memory cannot say what it was doing, so it says so beforehand, in memory
// that it shares with the thread that watches it.

/** A word for the length, then the text. */
export const ACTIVITY_BYTES = 4096;
const TEXT_OFFSET = 4;

let shared: { length: Int32Array; text: Buffer } | undefined;

/** A worker thread calls it before each task. */
export function reportActivityTo(buffer: SharedArrayBuffer): void {
  shared = { length: new Int32Array(buffer, 0, 1), text: Buffer.from(buffer, TEXT_OFFSET) };
}

/** Names the user's code that is about to run. An empty text means none. */
export function reportActivity(text: string): void {
  if (shared) Atomics.store(shared.length, 0, shared.text.write(text));
}

/** The user's code that the thread was in, as `The strategy cross with {"fast":3}`. */
export function activityIn(buffer: SharedArrayBuffer): string | undefined {
  const length = Atomics.load(new Int32Array(buffer, 0, 1), 0);
  return length > 0 ? Buffer.from(buffer, TEXT_OFFSET, length).toString() : undefined;
}
