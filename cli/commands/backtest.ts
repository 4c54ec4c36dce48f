import { Option, type Command } from "commander";
import { readJsonFile } from "../../shared/adapters/local/json-file";
import { backtest } from "../../shared/api/client/workbench";
import { InputError } from "../../shared/numerics/input-error";
import { formatValue } from "../../shared/report/format";
import { exitOnInterrupt } from "../exit-status";
import { onRun } from "../options";
import { answer, textTable } from "../output";
import { refuseRemote } from "../store";

const MAX_PARAMS_BYTES = 250_000_000;

interface Options {
  readonly params: string;
  readonly period: "train" | "test";
}

function figuresTable(results: readonly object[]): string {
  const rows = results as readonly Readonly<Record<string, number | boolean | null>>[];
  const names = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const cells = rows.map((row, at) => [
    String(at + 1),
    ...names.map((name) => formatValue(row[name])),
  ]);
  return textTable(["set", ...names], cells);
}

export function backtestCommand(program: Command): void {
  const period = new Option("--period <name>", "the period to score them on");
  const command = program
    .command("backtest")
    .description("score parameter sets without searching")
    .argument("<spec>", "a JSON file that describes the study and its data")
    .requiredOption("--params <file>", "a JSON list of parameter sets")
    .addOption(period.choices(["train", "test"]).default("train"));
  onRun<Options>(command, async (options, spec) => {
    refuseRemote(options, "backtest");
    exitOnInterrupt();
    const sets = readJsonFile(options.params, MAX_PARAMS_BYTES);
    if (!Array.isArray(sets)) {
      throw new InputError(`${options.params} is not a list. Put its parameter sets in [ and ].`);
    }
    const results = await backtest(spec, sets, options);
    answer(options, results, () => figuresTable(results));
  });
}
