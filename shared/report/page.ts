import { raw } from "hono/html";
import type { PublishedRun } from "../runs/published";
import type { Result } from "../studies/pipeline/outcome";
import { panel, sectionChapter, type Chapter } from "./figures";
import { formatValue, VERDICT_NAMES } from "./format";
import { HOVER_SCRIPT } from "./hover-script";
import { markup, type Markup } from "./markup";
import { renderOpening } from "./opening";
import { periodChapter } from "./period";
import { scriptSource } from "./script-source";
import { STYLE_SHEET } from "./style-sheet";

/** The page can load nothing, and runs no script but its own. */
function contentPolicy(): string {
  return `default-src 'none'; style-src 'unsafe-inline'; script-src ${scriptSource(HOVER_SCRIPT)}`;
}

function facts(kind: string, entries: readonly (readonly [string, string])[]): Markup {
  const items = entries.map(
    ([name, value]) => markup`<div><dt>${name}</dt><dd>${value}</dd></div>`,
  );
  return markup`<dl class="${kind}">${items}</dl>`;
}

function winnerChapter({ best, objective, evaluations, walkForward }: Result): Chapter {
  const tried = walkForward
    ? "Each window has its own. This is the one to trade next: the best of the last search's candidates"
    : `The best of ${formatValue(evaluations, "integer")} candidates`;
  const params = Object.entries(best.params).map(
    ([name, value]) => [name, formatValue(value)] as const,
  );
  return {
    title: "The winner",
    text:
      best.fitness === null
        ? `${tried}, none of which was valid.`
        : `${tried}, with a fitness (${objective}) of ${formatValue(best.fitness)}.`,
    panels:
      params.length > 0 ? [panel({ title: "Parameters" }, "full", facts("params", params))] : [],
  };
}

function reproductionChapter(run: PublishedRun): Chapter {
  const json = (value: unknown): Markup => markup`<pre>${JSON.stringify(value, null, 2)}</pre>`;
  const identity = facts("identity", [
    ["Run", run.id],
    ["Seed", String(run.seed)],
    ["Data hash", run.datasetHash],
    ["Engine hash", run.engineHash],
  ]);
  return {
    title: "Reproduce it",
    text: run.stopReason
      ? "A limit ended this search, so another run may stop at a different point."
      : "This spec, seed, data and engine give the same result on any number of workers.",
    panels: [
      panel({ title: "Identity" }, "full", identity),
      panel({ title: "Spec" }, "half", json(run.spec)),
      panel({ title: "Exact parameters" }, "half", json(run.outcome.result.best.params)),
    ],
  };
}

function chaptersOf(run: PublishedRun): Chapter[] {
  const { result, courses, sections } = run.outcome;
  return [
    courses && periodChapter(result, "test", courses.test),
    winnerChapter(result),
    ...sections.map(sectionChapter),
    courses && periodChapter(result, "train", courses.train),
    reproductionChapter(run),
  ].filter((chapter) => chapter !== undefined);
}

export function renderDocument(
  name: string,
  opening: Markup,
  chapters: readonly Chapter[],
): string {
  const links = chapters.map(({ title }, at) => markup`<a href="#part-${at + 1}">${title}</a>`);
  const parts = chapters.map(
    ({ title, text, panels }, at) => markup`<section id="part-${at + 1}">
      <h2>${title}</h2>
      ${text && markup`<p class="lead">${text}</p>`}
      <div class="panels">${panels}</div>
    </section>`,
  );
  return String(markup`<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta http-equiv="Content-Security-Policy" content="${contentPolicy()}">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${name} · evoquant</title>
  <style>${raw(STYLE_SHEET)}</style>
</head>
<body>
  ${opening}
  <nav>${links}</nav>
  <main>${parts}</main>
  <footer class="note">Simulated trades on past prices. Times are in UTC.</footer>
  <script>${raw(HOVER_SCRIPT)}</script>
</body>
</html>
`);
}

export function renderPage(run: PublishedRun): string {
  const { study, validation } = run.outcome.result;
  const name = `${study}: ${VERDICT_NAMES[validation.verdict]}`;
  return renderDocument(name, renderOpening(run), chaptersOf(run));
}
