import { defineTask } from "../../stages/task";
import { barCount, rangeText } from "../../validation/periods";
import type { Findings } from "../study";
import { namedStudy } from "./named-study";
import { fittedAt, type Searched } from "./searched";
import { storedMarket } from "./stored-market";

/** The study's own look at a test. Of a walk-forward, it sees the last window of full length. */
export const examineTest = defineTask("examine test", async (run: Searched, context) => {
  const { windows } = run.data.schedule;
  const index = windows.map(({ test }) => barCount(test)).lastIndexOf(barCount(windows[0].test));
  const { test } = windows[index];
  const market = await context.open(storedMarket(run.data.market, test.last));
  const trial = { ...(await fittedAt(run, index, context)), market, test };
  const {
    fields = {},
    sections = [],
    warnings,
  } = (await namedStudy(run.study).examine?.(trial, context)) ?? {};
  const window = windows.length > 1 ? ` (the window ${rangeText(market.time, test)})` : "";
  return context.save<Findings>({
    fields,
    warnings: warnings?.map((warning) => warning + window),
    sections: sections.map((section) => ({ ...section, title: section.title + window })),
  });
});
