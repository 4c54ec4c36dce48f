import { readFileSync, statSync } from "node:fs";
import { InputError } from "../../numerics/input-error";
import { onUserPath } from "./user-path";

/** A JSON file that the user wrote. */
export function readJsonFile(file: string, maxBytes: number): unknown {
  const found = onUserPath(() => statSync(file, { throwIfNoEntry: false }));
  if (!found || found.isDirectory())
    throw new InputError(`${file} is not a file. Correct the path.`);
  if (found.size > maxBytes)
    throw new InputError(`${file} is past the limit of ${maxBytes} bytes.`);
  const text = new TextDecoder().decode(onUserPath(() => readFileSync(file)));
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as SyntaxError;
    throw new InputError(`${file}: ${message}. Save it as valid JSON, in UTF-8.`);
  }
}
