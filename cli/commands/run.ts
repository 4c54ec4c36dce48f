import { Option, type Command } from "commander";
import type { Service } from "../../shared/api/client/service";
import { stageSpec } from "../../shared/api/client/stage-spec";
import { withScratchService } from "../../shared/api/client/workbench";
import { estimateText } from "../../shared/report/estimate-text";
import type { Device } from "../../shared/stages/hardware";
import { exitOnInterrupt } from "../exit-status";
import { addStartOptions, follow, type FollowOptions } from "../follow";
import { deviceOption, onRun } from "../options";
import { answer } from "../output";
import { withStore } from "../store";

interface Options extends FollowOptions {
  readonly dryRun?: boolean;
  readonly device?: Device;
}

async function dryRun(options: Options, spec: string): Promise<void> {
  const estimateOn = async (service: Service): Promise<void> => {
    const estimate = await service.estimate(await stageSpec(service, spec, options.device));
    answer(options, estimate, () => estimateText(estimate));
  };
  if (options.remote) return withStore(options, ({ service }) => estimateOn(service));
  exitOnInterrupt();
  return withScratchService(options, estimateOn);
}

export function runCommand(program: Command): void {
  const dry = new Option("--dry-run", "estimate evaluations, time and dollars, and run nothing");
  const command = program
    .command("run")
    .description("search, test the winner, store the run and write its report")
    .argument("<spec>", "a JSON file that describes the run")
    .addOption(deviceOption("in place of the spec's execution.device"))
    .addOption(dry.conflicts(["detach", "out", "require"]));
  onRun<Options>(addStartOptions(command), (options, spec) =>
    options.dryRun
      ? dryRun(options, spec)
      : follow(options, async ({ service }) =>
          service.submit(await stageSpec(service, spec, options.device)),
        ),
  );
}
