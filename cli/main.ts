import { Command, CommanderError } from "commander";
import { version } from "../package.json";
import { InputError } from "../shared/numerics/input-error";
import { backtestCommand } from "./commands/backtest";
import { cancelCommand } from "./commands/cancel";
import { dataInspectCommand } from "./commands/data-inspect";
import { dataPullCommand } from "./commands/data-pull";
import { dataPushCommand } from "./commands/data-push";
import { deleteCommand } from "./commands/delete";
import { demoCommand } from "./commands/demo";
import { deployCommand } from "./commands/deploy";
import { doctorCommand } from "./commands/doctor";
import { extendCommand } from "./commands/extend";
import { factorsCommand } from "./commands/factors";
import { featuresCommand } from "./commands/features";
import { hallOfFameCommand } from "./commands/hall-of-fame";
import { initCommand } from "./commands/init";
import { pairsCommand } from "./commands/pairs";
import { pruneCommand } from "./commands/prune";
import { reportCommand } from "./commands/report";
import { reproduceCommand } from "./commands/reproduce";
import { resumeCommand } from "./commands/resume";
import { runCommand } from "./commands/run";
import { runsCommand } from "./commands/runs";
import { sentimentCommand } from "./commands/sentiment";
import { serveCommand } from "./commands/serve";
import { signalsCommand } from "./commands/signals";
import { tokenCommand } from "./commands/token";
import { trialsCommand } from "./commands/trials";
import { waitCommand } from "./commands/wait";
import { sizeCommand } from "./commands/size";
import { EXIT } from "./exit-status";
import { addSharedOptions } from "./options";
import { note } from "./output";

const program = new Command("evoquant")
  .description(
    "Searches for trading strategies, and tells you honestly whether the winner is real.",
  )
  .version(version)
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();
addSharedOptions(program);

demoCommand(program);
initCommand(program);
runCommand(program);
backtestCommand(program);
featuresCommand(program);
factorsCommand(program);
pairsCommand(program);
sentimentCommand(program);
reproduceCommand(program);
runsCommand(program);
waitCommand(program);
resumeCommand(program);
extendCommand(program);
cancelCommand(program);
reportCommand(program);
signalsCommand(program);
trialsCommand(program);
hallOfFameCommand(program);
deleteCommand(program);
pruneCommand(program);
sizeCommand(program);
const data = program.command("data").description("inspect, download and upload prices");
dataInspectCommand(data);
dataPullCommand(data);
dataPushCommand(data);
serveCommand(program);
deployCommand(program);
tokenCommand(program);
doctorCommand(program);

function exitStatusOf(error: unknown): number {
  // Commander has printed its own message, or the help that was asked for.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  const { message, stack } = error as Error;
  note(`error: ${process.env.EVOQUANT_DEBUG ? stack : message}`);
  return error instanceof InputError ? EXIT.badInput : EXIT.failed;
}

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  process.exit(error.code === "EPIPE" ? EXIT.done : exitStatusOf(error));
});

program.parseAsync().catch((error: unknown) => (process.exitCode = exitStatusOf(error)));
