import { Encoder } from "cbor-x";
import { hash } from "node:crypto";

/** Stored records and blobs carry this, and a reader refuses a newer one. */
export const FORMAT_VERSION = 1;

const cbor = new Encoder({ useRecords: false, variableMapSize: true, copyBuffers: true });

export function checkFormat(version: number): void {
  if (version > FORMAT_VERSION) {
    throw new Error(
      `This was stored in format ${version} by a newer evoquant. Upgrade to read it.`,
    );
  }
}

/** Plain data as CBOR, which unlike JSON keeps typed arrays, NaN and infinities. */
export function encode(value: unknown): Uint8Array {
  // The encoder returns a view of a buffer that it shares between calls.
  return new Uint8Array(cbor.encode([FORMAT_VERSION, value]));
}

export function decode<Value>(bytes: Uint8Array): Value {
  const [version, value] = cbor.decode(bytes) as [number, Value];
  checkFormat(version);
  return value;
}

/** SHA-256 in hexadecimal. */
export function hashOf(content: Uint8Array | string): string {
  return hash("sha256", content, "hex");
}
