import { hash } from "node:crypto";

/** What a content security policy lists to allow exactly this inline script. */
export function scriptSource(script: string): string {
  return `'sha256-${hash("sha256", script, "base64")}'`;
}
