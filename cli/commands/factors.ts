import type { Command } from "commander";
import { factors } from "../../shared/api/client/factors";
import { factorsTable } from "../../shared/studies/alpha-ensemble/factors";
import { exitOnInterrupt } from "../exit-status";
import { onRun } from "../options";
import { answer, tableText } from "../output";
import { refuseRemote } from "../store";

export function factorsCommand(program: Command): void {
  const command = program
    .command("factors")
    .description("mine alpha factors on the training period, and check them on later bars")
    .argument("<spec>", "a JSON file that describes an alpha-ensemble study");
  onRun(command, async (options, spec) => {
    refuseRemote(options, "factors");
    exitOnInterrupt();
    const found = await factors(spec, options);
    answer(options, { factors: found }, () => tableText(factorsTable(found)));
  });
}
