export const EXIT = {
  done: 0,
  failed: 1,
  badInput: 2,
  requirementNotMet: 3,
  interrupted: 130,
} as const;

/** Makes Ctrl-C an ordinary exit, at which a single stage removes its temporary store. */
export function exitOnInterrupt(): void {
  process.once("SIGINT", () => process.exit(EXIT.interrupted));
}
