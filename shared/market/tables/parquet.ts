import { parquetMetadata, parquetRead, parquetSchema, type ColumnData } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { sumOf } from "../../numerics/sum";
import { checkLimit } from "../limits";
import type { Grid } from "./grid";
import { gridOfColumns, timeValue, type Column } from "./value-grid";

// Numbers take a tenth of the memory of the dates that are the default.
const parsers = {
  timestampFromMilliseconds: (count: bigint): number => Number(count),
  timestampFromMicroseconds: (count: bigint): number => Number(count / 1000n),
  timestampFromNanoseconds: (count: bigint): number => Number(count / 1_000_000n),
};

/** Reads a column that came in pieces, one for each row group. Rows are mostly asked for in order. */
function chunkReader(chunks: readonly ColumnData[]): Column["value"] {
  let chunk = chunks[0];
  return (record) => {
    if (record < chunk.rowStart || record >= chunk.rowEnd) {
      chunk = chunks.find(({ rowStart, rowEnd }) => record >= rowStart && record < rowEnd)!;
    }
    return chunk.columnData[record - chunk.rowStart] as unknown;
  };
}

export async function parquetGrid(name: string, bytes: Uint8Array): Promise<Grid> {
  const isWhole = bytes.length === bytes.buffer.byteLength;
  const file = isWhole ? (bytes.buffer as ArrayBuffer) : new Uint8Array(bytes).buffer;
  const metadata = parquetMetadata(file);
  const fields = parquetSchema(metadata).children.map(({ element }) => element);
  const records = Number(metadata.num_rows);
  const unpacked = sumOf(metadata.row_groups, (group) => Number(group.total_byte_size));
  checkLimit(name, "rows", records);
  checkLimit(name, "cells", records * fields.length);
  checkLimit(name, "fileBytes", unpacked);

  const chunks = new Map(fields.map((field) => [field.name, [] as ColumnData[]]));
  const onChunk = (chunk: ColumnData): void => void chunks.get(chunk.columnName)?.push(chunk);
  await parquetRead({ file, metadata, compressors, parsers, onChunk });
  const columns = fields.map(({ name: heading, logical_type: type, type: stored }): Column => {
    const value = chunkReader(chunks.get(heading)!);
    if (type?.type !== "TIMESTAMP" && stored !== "INT96") return { heading, value };
    const isUtc = type?.type === "TIMESTAMP" && type.isAdjustedToUTC;
    return { heading, value: (record) => timeValue(value(record), isUtc) };
  });
  return gridOfColumns(name, records, columns);
}
