import { unzipSync, type UnzipFileInfo } from "fflate";
import { sumOf } from "../../numerics/sum";
import { isPriceFile, type NamedBytes } from "../data-file";
import { checkLimit } from "../limits";

/** An archive's data files. Each unpacks into the size that it states, and those sizes are capped. */
export function unzipTables(name: string, bytes: Uint8Array): NamedBytes[] | "workbook" {
  const entries: UnzipFileInfo[] = [];
  unzipSync(bytes, { filter: (entry) => !entries.push(entry) });
  const isWorkbook = entries.some((entry) => entry.name === "xl/workbook.xml");
  const unpacked = sumOf(entries, (entry) => entry.originalSize);
  checkLimit(name, "files", entries.length);
  checkLimit(name, isWorkbook ? "documentBytes" : "fileBytes", unpacked);
  if (isWorkbook) return "workbook";
  const files = unzipSync(bytes, { filter: (entry) => isPriceFile(entry.name) });
  return Object.entries(files).map(([inner, content]) => ({
    name: `${name}/${inner}`,
    bytes: content,
  }));
}
