import { unzipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { sumOf } from "../../numerics/sum";
import { checkLimit } from "../limits";
import type { Grid } from "./grid";
import { gridOfRows } from "./value-grid";

// Excel keeps a time as a fraction of a day, which may fall just short of its second.
const toSecond = (cell: unknown): unknown =>
  cell instanceof Date ? new Date(Math.round(cell.getTime() / 1000) * 1000) : cell;

/** The reader fills in every empty cell up to a sheet's farthest one, however small the file. */
function cellsSpanned(sheet: Uint8Array): number {
  const xml = Buffer.from(sheet.buffer, sheet.byteOffset, sheet.length).toString("latin1");
  let rows = 0;
  let columns = 1;
  for (const [, letters, row] of xml.matchAll(/\sr=["']([A-Z]*)(\d+)/g)) {
    const column = [...letters].reduce((sum, letter) => sum * 26 + parseInt(letter, 36) - 9, 0);
    rows = Math.max(rows, Number(row));
    columns = Math.max(columns, column);
  }
  return rows * columns;
}

/** A grid for each sheet. */
export async function excelGrids(name: string, bytes: Uint8Array): Promise<Grid[]> {
  const parts = unzipSync(bytes, { filter: (entry) => entry.name.endsWith(".xml") });
  const cells = sumOf(Object.values(parts), cellsSpanned);
  checkLimit(name, "documentCells", cells);
  const sheets = await readWorkbook(new Uint8Array(bytes).buffer);
  return sheets.map(({ sheet, data }) =>
    gridOfRows(
      `${name}/${sheet}`,
      data.map((row) => row.map(toSecond)),
    ),
  );
}
