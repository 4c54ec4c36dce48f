import type { Command } from "commander";
import path from "node:path";
import { writeFeatures } from "../../shared/api/client/features";
import { exitOnInterrupt } from "../exit-status";
import { onRun } from "../options";
import { answer } from "../output";
import { refuseRemote } from "../store";

export function featuresCommand(program: Command): void {
  const command = program
    .command("features")
    .description("export the table that a study's models learn from")
    .argument("<spec>", "a JSON file that describes the study and its data")
    .requiredOption("--out <file>", "the CSV file to write");
  onRun<{ out: string }>(command, async (options, spec) => {
    refuseRemote(options, "features");
    exitOnInterrupt();
    const file = path.resolve(options.out);
    const { rows, features } = await writeFeatures(spec, file);
    const wording = (): string => `Wrote ${rows} rows of ${features} features to ${file}`;
    answer(options, { rows, features, file }, wording);
  });
}
