import * as z from "zod";
import { exp, log } from "../numerics/elementary";
import { Random } from "../numerics/random";
import { sumOf } from "../numerics/sum";
import type { Examples } from "./examples";
import type { FeatureTable } from "./feature-table";
import { type Classes, classesOf, relativeWeights } from "./margins";
import type { Model } from "./model";
import { likeliestClasses } from "./scores";
import { softmax } from "./softmax";
import { gbdtDepthwise } from "./trees/gbdt";
import { maxDepth } from "./trees/parameters";

export interface AdaBoostParams {
  readonly base: string;
  readonly rounds: number;
  readonly learningRate: number;
  readonly baseTrees: number;
  readonly baseDepth: number;
}

interface Member {
  readonly state: unknown;
  /** The weight of its vote. */
  readonly say: number;
}

export interface Committee extends Classes {
  readonly base: string;
  readonly members: readonly Member[];
}

const keys = {
  rounds: z.int().min(1).max(2000).default(50).describe("The most base models that are fitted"),
  learningRate: z.number().min(1e-4).max(2).default(1).describe("Scales each base model's say"),
  baseTrees: z.int().min(1).max(2000).default(10).describe("A base's own rounds or trees"),
  baseDepth: maxDepth.default(3).describe("A base's maxDepth"),
};

/** The base's defaults, with whichever of the two sizes it has. */
function baseParams({ schema }: Model, { baseTrees, baseDepth }: AdaBoostParams): unknown {
  const sizes = Object.entries({ rounds: baseTrees, trees: baseTrees, maxDepth: baseDepth });
  return schema.parse(Object.fromEntries(sizes.filter(([key]) => key in schema.shape)));
}

function boost(base: Model, examples: Examples, params: AdaBoostParams, seed: number): Committee {
  const { table, labels } = examples;
  const { classes, present } = classesOf(examples);
  const own = baseParams(base, params);
  const seeds = new Random(seed, "adaboost");
  const members: Member[] = [];
  // Weights that summed to 1 would leave a booster's `minChildWeight` no split to make.
  let weights = relativeWeights(examples);
  while (members.length < params.rounds) {
    const state = base.fit({ ...examples, weights }, own, seeds.below(2 ** 31));
    const votes = likeliestClasses(base.predict(state, table), classes);
    const missed = weights.map((weight, row) => (votes[row] === labels[row] ? 0 : weight));
    const error = sumOf(missed) / table.rows;
    const say = params.learningRate * log(((present.length - 1) * (1 - error)) / error);
    if (error === 0 || !(say > 0)) {
      // A perfect member ends the work. So does one no better than chance, which only serves alone.
      if (error === 0 || members.length === 0) members.push({ state, say: 1 });
      break;
    }
    members.push({ state, say });
    const kept = exp(-say);
    const next = weights.map((weight, row) => missed[row] || kept * weight);
    weights = relativeWeights({ ...examples, weights: next });
  }
  return { base: base.name, classes, present, members };
}

/** The probabilities after each of several numbers of rounds, ascending. */
function poll(
  base: Model,
  { classes, present, members }: Committee,
  table: FeatureTable,
  sizes: readonly number[],
): Float64Array[] {
  const tally = new Float64Array(table.rows * classes).map((_, at) =>
    present.includes(at % classes) ? 0 : -Infinity,
  );
  // scikit-learn's scale for a class's share of the votes.
  const scale = present.length / ((present.length - 1) * (present.length - 1));
  let total = 0;
  return sizes.map((size, at) => {
    for (const { state, say } of members.slice(sizes[at - 1] ?? 0, size)) {
      const votes = likeliestClasses(base.predict(state, table), classes);
      votes.forEach((label, row) => (tally[row * classes + label] += say));
      total += say;
    }
    const scores = tally.map((votes) => (scale * votes) / total);
    return softmax(scores, classes);
  });
}

/** SAMME, as in scikit-learn's `AdaBoostClassifier`, over any of these models. */
export function adaBoostOver(bases: readonly Model[]): Model<AdaBoostParams, Committee> {
  const named = (name: string): Model => bases.find((base) => base.name === name) as Model;
  const base = z
    .enum(bases.map(({ name }) => name))
    .default(gbdtDepthwise.name)
    .describe("The model that is boosted");
  return {
    name: "adaboost",
    schema: z.strictObject({ base, ...keys }),
    regresses: false,
    seconds(params, shape) {
      const model = named(params.base);
      return params.rounds * (model.seconds(baseParams(model, params), shape) + shape.rows * 5e-7);
    },
    fit: (examples, params, seed) => boost(named(params.base), examples, params, seed),
    predict: (state, table) => poll(named(state.base), state, table, [Infinity])[0],
    sharing: {
      size: {
        name: "rounds",
        predict: (state, table, sizes) => poll(named(state.base), state, table, sizes),
      },
      limits: [],
      region: () => ({}),
    },
  };
}
