import { InputError } from "../../numerics/input-error";
import { DATA_LIMITS, checkLimit, limitError } from "../limits";

const [LF, CR, SPACE, QUOTE] = Buffer.from('\n\r "');

/** Where the cells of delimited text lie. Finding them makes no strings, which is most of its speed. */
export interface CellIndex {
  readonly rows: number;
  /** Cell n runs from byte `starts[n]` to the separator before `starts[n + 1]`. */
  readonly starts: Uint32Array;
  /** Row n holds the cells from `firstCells[n]` up to `firstCells[n + 1]`. */
  readonly firstCells: Uint32Array;
}

export function lineAt(bytes: Uint8Array, offset: number): number {
  let line = 1;
  for (let at = 0; at < offset; at++) {
    if (bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF)) line++;
  }
  return line;
}

/** The position of the quote that closes the one at `opening`, or -1. */
function closingQuote(bytes: Uint8Array, opening: number): number {
  for (let at = opening + 1; at < bytes.length; at++) {
    if (bytes[at] === QUOTE && bytes[++at] !== QUOTE) return at - 1;
  }
  return -1;
}

function opensCell(bytes: Uint8Array, cellStart: number, quote: number): boolean {
  let at = quote;
  while (at > cellStart && bytes[at - 1] === SPACE) at--;
  return at === cellStart;
}

/** First guesses. Room for the worst case in each of many files would keep the garbage collector busy. */
const BYTES_A_CELL = 6;
const BYTES_A_ROW = 32;

function doubled(offsets: Uint32Array): Uint32Array {
  const longer = new Uint32Array(2 * offsets.length);
  longer.set(offsets);
  return longer;
}

/** RFC 4180, with any line ending and with rows of any length. */
export function indexCells(name: string, bytes: Uint8Array, delimiter: number): CellIndex {
  const size = bytes.length;
  let starts: Uint32Array = new Uint32Array(Math.ceil(size / BYTES_A_CELL) + 2);
  let firstCells: Uint32Array = new Uint32Array(Math.ceil(size / BYTES_A_ROW) + 2);
  const highest = Math.max(delimiter, QUOTE);
  let cells = 0;
  let rows = 0;
  const words = new DataView(bytes.buffer, bytes.byteOffset, size);
  const bound = Math.imul(highest + 1, 0x01010101);
  for (let at = 0; at < size; at++) {
    // Four bytes at a time: a byte's top bit marks the first one that is no higher than `highest`.
    for (; at + 4 < size; at += 4) {
      const word = words.getInt32(at, true);
      const marks = (word - bound) & ~word & 0x80808080;
      if (marks === 0) continue;
      at += (31 - Math.clz32(marks & -marks)) >> 3;
      break;
    }
    if (cells + 3 > starts.length) starts = doubled(starts);
    if (rows + 3 > firstCells.length) firstCells = doubled(firstCells);
    const byte = bytes[at];
    if (byte === delimiter) {
      // A run of spaces is one separator.
      if (byte === SPACE && at === starts[cells]) starts[cells] = at + 1;
      else starts[++cells] = at + 1;
      if (cells - firstCells[rows] > DATA_LIMITS.columns) throw limitError(name, "columns");
    } else if (byte === LF || (byte === CR && (at + 1 === size || bytes[at + 1] !== LF))) {
      starts[++cells] = at + 1;
      firstCells[++rows] = cells;
      if (rows > DATA_LIMITS.rows) throw limitError(name, "rows");
      if (cells > DATA_LIMITS.cells) break;
    } else if (byte === QUOTE && opensCell(bytes, starts[cells], at)) {
      const closing = closingQuote(bytes, at);
      if (closing < 0) {
        const place = `${name} line ${lineAt(bytes, at)}`;
        throw new InputError(`${place}: a quotation mark is never closed. Close it or remove it.`);
      }
      at = closing;
    }
  }
  checkLimit(name, "cells", cells);
  if (starts[firstCells[rows]] < size) {
    starts[++cells] = size + 1;
    firstCells[++rows] = cells;
  }
  return { rows, starts, firstCells };
}
