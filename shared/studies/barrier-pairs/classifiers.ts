import type { Market } from "../../market/market";
import { defineResource } from "../../stages/context";
import type { Lessons } from "../classifying/lessons";
import { trainingOf, type Outline, type Training } from "../classifying/training";
import type { Labelling } from "./label-review";
import { CLASS_NAMES, labelledExamples } from "./labels";
import { spreadOf } from "./spread";

/** OHLCV of both coins, the spread and Z. */
export const COLUMNS = 12;

export function outlineOf(firstBar: number, maxHold: number): Outline {
  const classes = CLASS_NAMES.length;
  return { warmUp: firstBar, warmUpKey: "zWindow", horizon: maxHold, columns: COLUMNS, classes };
}

export function lessonsOn(market: Market, { job, pair, barriers }: Labelling): Lessons {
  const examples = labelledExamples(spreadOf(market, pair, job.settings.zWindow), barriers);
  return { examples: () => examples };
}

export const lessonsOf = defineResource(
  "barrier-pairs.lessons",
  async (given: Labelling, context) => lessonsOn(await context.open(given.job.market), given),
);

/** What the classifiers learn from: the labels of the winning barriers. */
export function classifierTraining(labelling: Labelling, firstBar: number): Training {
  const outline = outlineOf(firstBar, labelling.barriers.maxHold);
  return trainingOf(labelling.job, lessonsOf(labelling), outline);
}
