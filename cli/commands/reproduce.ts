import { type Command, Option } from "commander";
import path from "node:path";
import { replaceFile } from "../../shared/adapters/local/files";
import type { Holding } from "../../shared/api/reproduce/paper";
import {
  DEFAULT_SEEDS,
  PAPERS,
  reproduce,
  type ReproduceOptions,
} from "../../shared/api/reproduce/reproduce";
import { durationText } from "../../shared/report/format";
import { renderReproduction } from "../../shared/report/reproduction";
import type { Section } from "../../shared/studies/figure";
import { MOST_DIFFERENCES } from "../../shared/validation/sign-flips";
import { exitOnInterrupt } from "../exit-status";
import { onRun, wholeNumber } from "../options";
import { answer, note, tableText } from "../output";
import { ProgressDisplay } from "../progress";
import { refuseRemote } from "../store";

interface Options extends Pick<ReproduceOptions, "suspectBars"> {
  readonly data: string;
  readonly out?: string;
  readonly seeds: number;
}

const TICK_MS = 500;

const lines = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join("\n");

function sectionText({ title, text, figures }: Section): string {
  const tables = figures
    .filter((figure) => figure.kind === "table")
    .map((table) => lines(table.title, table.note, tableText(table)));
  return [lines(`# ${title}`, text), ...tables].join("\n\n");
}

function holdingText({ folder, names = ["*"], description }: Holding): string {
  return `${description}\n      ${folder}/: ${names.map((stem) => `${stem}.csv`).join(", ")}`;
}

function layoutText(): string {
  const papers = [...PAPERS].map(([name, { prices, extra }]) =>
    lines(
      `  ${name}`,
      `    ${holdingText(prices)}`,
      extra && `    optional: ${holdingText(extra)}`,
    ),
  );
  const heading = "\n--data names a folder laid out as below, or one paper's folder or file.";
  return lines(`${heading} Any format of prices will do.`, ...papers);
}

/** Shows the time as well as the count, since one experiment can take minutes. */
async function withProgress<Output>(
  work: (onExperiment: () => void) => Promise<Output>,
): Promise<Output> {
  const display = new ProgressDisplay();
  const began = performance.now();
  let experiments = 0;
  const timer = setInterval(() => {
    const elapsed = durationText((performance.now() - began) / 1000);
    display.show({ progress: { label: `experiment ${experiments}, ${elapsed} so far` } });
  }, TICK_MS);
  try {
    return await work(() => experiments++);
  } finally {
    clearInterval(timer);
    display.clear();
  }
}

export function reproduceCommand(program: Command): void {
  const suspectBars = new Option("--suspect-bars <rule>", "sets data.suspectBars");
  const command = program
    .command("reproduce")
    .description("run a paper's experiments, and show its figures beside ours")
    .argument("<paper>", [...PAPERS.keys()].join(", "))
    .requiredOption("--data <dir>", "the prices; see below")
    .option("--out <dir>", "also write PAPER.html to this folder")
    .option(
      "--seeds <count>",
      "repeats of each search of bollinger-pairs",
      wholeNumber(1, MOST_DIFFERENCES),
      DEFAULT_SEEDS,
    )
    .addOption(suspectBars.choices(["stop", "adjust", "keep"]))
    .addHelpText("after", layoutText);
  onRun<Options>(command, async (options, paper) => {
    refuseRemote(options, "reproduce");
    exitOnInterrupt();
    const found = await withProgress((onExperiment) =>
      reproduce(paper, options.data, { ...options, onExperiment }),
    );
    // Printed first, so that a folder that cannot be written to loses nothing.
    answer(options, found, () => found.sections.map(sectionText).join("\n\n"));
    if (options.out === undefined) return;
    const file = path.resolve(options.out, `${paper}.html`);
    replaceFile(file, renderReproduction(found));
    note(`Wrote ${file}`);
  });
}
