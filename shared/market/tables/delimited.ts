import { isUtf8 } from "node:buffer";
import { InputError } from "../../numerics/input-error";
import { indexCells, lineAt } from "./cell-index";
import type { DecimalMark, Grid } from "./grid";
import { plainNumber } from "./plain-number";
import { plainTime } from "./plain-time";

const [SPACE, QUOTE] = Buffer.from(' "');
// A comma comes late, since it is also found inside the cells of the others.
const DELIMITERS = ["\t", ";", "|", ","];
const SAMPLE = { bytes: 65_536, lines: 60 };

/** The one that cuts every line into as many cells, or else the one that most lines hold. */
function delimiterOf(bytes: Buffer): string {
  const sample = bytes.toString("latin1", 0, SAMPLE.bytes).split(/[\r\n]+/, SAMPLE.lines);
  const lines = sample.map((line) => line.replace(/"[^"]*"/g, "cell").trim());
  const filled = lines.filter(Boolean);
  const even = DELIMITERS.find((mark) => {
    const widths = new Set(filled.map((line) => line.split(mark).length));
    return widths.size === 1 && !widths.has(1);
  });
  const counts = DELIMITERS.map((mark) => lines.filter((line) => line.includes(mark)).length);
  const most = Math.max(...counts);
  const usual = counts.findIndex((count) => count > 0.7 * most);
  // A mark that every line holds is kept even where rows differ in length.
  if (most === 0 || counts[usual] === filled.length) return DELIMITERS[usual] ?? " ";
  return even ?? DELIMITERS[usual];
}

/** A call into the decoder costs more than building a short ticker letter by letter. */
function textBetween(bytes: Buffer, start: number, end: number): string {
  let text = "";
  for (let at = start; at < end; at++) {
    if (bytes[at] > 127 || end - start > 8) return bytes.toString("utf8", start, end);
    text += String.fromCharCode(bytes[at]);
  }
  return text;
}

/** CSV and its kin, in UTF-8. */
export class DelimitedGrid implements Grid {
  readonly rows: number;
  readonly delimiter: string;
  private readonly starts: Uint32Array;
  private readonly firstCells: Uint32Array;
  /** The bytes of the cell that `locate` last found, without padding and quotation marks. */
  private start = 0;
  private end = 0;

  constructor(
    readonly name: string,
    private readonly bytes: Buffer,
    private readonly lineName: string = "line",
  ) {
    if (!isUtf8(bytes) || bytes.subarray(0, 8).includes(0)) {
      throw new InputError(
        `${name} is not UTF-8 text. Save it as UTF-8, or set data.encoding, such as "windows-1252", "utf-16le", "big5" or "gbk".`,
      );
    }
    this.delimiter = delimiterOf(bytes);
    const index = indexCells(name, bytes, this.delimiter.charCodeAt(0));
    this.rows = index.rows;
    this.starts = index.starts;
    this.firstCells = index.firstCells;
  }

  private locate(row: number, column: number): void {
    const { bytes, starts, firstCells } = this;
    const cell = firstCells[row] + column;
    if (cell >= firstCells[row + 1]) {
      this.end = this.start;
      return;
    }
    let start = starts[cell] | 0;
    let end = (starts[cell + 1] - 1) | 0;
    while (start < end && bytes[start] <= SPACE) start++;
    while (end > start && bytes[end - 1] <= SPACE) end--;
    const isQuoted = end - start > 1 && bytes[start] === QUOTE && bytes[end - 1] === QUOTE;
    this.start = isQuoted ? start + 1 : start;
    this.end = isQuoted ? end - 1 : end;
  }

  width(row: number): number {
    return this.firstCells[row + 1] - this.firstCells[row];
  }

  text(row: number, column: number): string {
    this.locate(row, column);
    const text = textBetween(this.bytes, this.start, this.end).trim();
    return this.bytes[this.start - 1] === QUOTE ? text.replaceAll('""', '"') : text;
  }

  number(row: number, column: number, mark: DecimalMark): number {
    this.locate(row, column);
    return plainNumber(this.bytes, this.start, this.end, mark.charCodeAt(0));
  }

  time(row: number, column: number): number {
    this.locate(row, column);
    return plainTime(this.bytes, this.start, this.end);
  }

  place(row: number): string {
    return `${this.name} ${this.lineName} ${lineAt(this.bytes, this.starts[this.firstCells[row]])}`;
  }
}
