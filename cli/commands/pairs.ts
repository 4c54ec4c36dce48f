import type { Command } from "commander";
import { pairs } from "../../shared/api/client/pairs";
import { pairsTable } from "../../shared/studies/pairs/pairs-table";
import { exitOnInterrupt } from "../exit-status";
import { onRun } from "../options";
import { answer, tableText } from "../output";
import { refuseRemote } from "../store";

export function pairsCommand(program: Command): void {
  const command = program
    .command("pairs")
    .description("rank every pair by correlation, with cointegration tests, on the training period")
    .argument("<spec>", "a JSON file that describes the data");
  onRun(command, async (options, spec) => {
    refuseRemote(options, "pairs");
    exitOnInterrupt();
    const ranked = await pairs(spec, options);
    answer(options, ranked, () => tableText(pairsTable(ranked)));
  });
}
