import * as z from "zod";
import { selectionSchema } from "../../learn/selection/settings";
import { InputError } from "../../numerics/input-error";
import { MAX_FORMULA_LENGTH, parseFormula } from "../../search/programs/parse";
import { miningSchema } from "../../search/programs/settings";
import { searchSchema } from "../../search/settings";
import { checkGrids, modelKeys, refuseGeneSearch } from "../classifying/settings";
import { sentimentSchema } from "../sentiment/settings";
import { settingsSchema, type Settings } from "../settings";
import { INDICATOR_NAMES } from "./indicators";

const steps = (first: number, step: number, count: number): number[] =>
  Array.from({ length: count }, (_, at) => first + at * step);

/** Section 2.2.2. */
export const PAPER_MODELS = {
  "random-forest": {
    trees: steps(10, 10, 10),
    maxDepth: steps(1, 2, 14),
    minSamplesSplit: steps(2, 2, 10),
    minSamplesLeaf: steps(1, 2, 10),
    maxLeafNodes: steps(2, 2, 10),
    minWeightFractionLeaf: [0.1, 0.2, 0.3, 0.4],
  },
  "gbdt-depthwise": {
    learningRate: [0.1, 0.3, 0.5],
    colsampleByTree: 0.4,
    colsampleByLevel: 0.4,
    maxDepth: [2, 3],
    minChildWeight: [0.05, 3, 5],
    lambda: [0.05, 0.3],
    alpha: [0.05, 0.3],
    gamma: [0.05, 0.3],
  },
  // The paper has one cell, of 1,000 rounds. Fewer rounds are its prefixes, and cost nothing more.
  "gbdt-leafwise": {
    rounds: [50, 100, 250, 500, 1000],
    learningRate: 0.05,
    maxLeafNodes: 64,
    maxDepth: 3,
    colsampleByTree: 0.65,
    alpha: 1.2,
    lambda: 1.4,
  },
};

const formula = z
  .string()
  .max(MAX_FORMULA_LENGTH, { abort: true })
  .superRefine((text, context) => {
    try {
      parseFormula(text, INDICATOR_NAMES);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      context.addIssue({ code: "custom", message: error.message.replace(/\.$/, "") });
    }
  });

const formulas = z
  .array(formula)
  .max(200)
  .default([])
  .describe("Your own factors, such as `(close - open) / atr_14`, offered beside the mined ones");

export const alphaSchema = settingsSchema
  .extend({
    ...modelKeys({ models: PAPER_MODELS, folds: 3 }),
    search: searchSchema
      .extend({
        population: z.int().min(2).max(1e6).default(5000).describe("Formulas in a generation"),
        generations: z.int().min(1).max(200).default(5).describe("The most generations to mine"),
      })
      .prefault({}),
    factors: miningSchema.extend({ formulas }).prefault({}),
    sentiment: sentimentSchema.prefault({}),
    selection: selectionSchema.prefault({}),
    threshold: z
      .number()
      .min(-1)
      .max(1)
      .default(0.001)
      .describe("The next log return must be above this to count as a rise"),
    retrainEvery: z
      .int()
      .min(1)
      .max(1e6)
      .optional()
      .describe("Bars between refits of the base models after training. Paper rules make it 1"),
  })
  .superRefine(checkGrids)
  .superRefine(refuseGeneSearch)
  .refine(({ retrainEvery, walkForward }) => !(retrainEvery && walkForward), {
    path: ["retrainEvery"],
    message: "walkForward retrains already, once for each window. Remove one of the two",
  });

export type AlphaSettings = z.output<typeof alphaSchema> & Pick<Settings, "execution">;

export function barsBetweenRefits(settings: AlphaSettings): number | undefined {
  const { retrainEvery, rules, walkForward } = settings;
  return retrainEvery ?? (rules === "paper" && !walkForward ? 1 : undefined);
}
