import * as fc from "fast-check";
import { learnableExamples } from "../../bench/learnable-table";
import { CellScorer } from "../../shared/learn/cell-scorer";
import { exampleRows, type Examples } from "../../shared/learn/examples";
import { fitModel, predict } from "../../shared/learn/fit";
import type { ModelParams } from "../../shared/learn/model";
import { gridAxes, type ModelGrid } from "../../shared/learn/model-grid";
import { accuracy, auc, logLoss } from "../../shared/learn/scores";
import { Random } from "../../shared/numerics/random";
import { forwardFolds } from "../../shared/validation/folds";
import { withHoles } from "./samples";

const ROWS = 240;
const folds = forwardFolds({ first: 0, last: ROWS - 1 }, 2, 1);
const plain = learnableExamples({ rows: ROWS, columns: 6, classes: 2 });

function cellsOf(name: string, grid: ModelGrid) {
  return gridAxes(name, grid).reduce<ModelParams[]>(
    (cells, axis) =>
      cells.flatMap((cell) => axis.values.map((value) => ({ ...cell, [axis.name]: value }))),
    [{}],
  );
}

function alone(name: string, cell: ModelParams, examples: Examples) {
  const [first, second] = folds.map(({ train, validate }) => {
    const { table, labels } = exampleRows(examples, validate);
    const predicted = predict(fitModel(name, cell, exampleRows(examples, train), 7), table);
    return [auc, accuracy, logLoss].map((score) => score(labels, predicted));
  });
  const mean = (at: number) => (first[at] + second[at]) / 2;
  return { valid: true, figures: { auc: mean(0), accuracy: mean(1), logLoss: mean(2) } };
}

const GRIDS: [string, ModelGrid][] = [
  [
    "random-forest",
    {
      trees: [2, 5],
      maxDepth: [1, 3, 9],
      minSamplesSplit: [2, 12, 20],
      minSamplesLeaf: [1, 3, 9],
      maxLeafNodes: [2, 6, 20],
      minWeightFractionLeaf: [0.1, 0.3],
    },
  ],
  [
    "decision-tree",
    { maxDepth: [2, 4, 30, 40], minSamplesLeaf: [1, 2, 10], maxFeatures: [0.5, 1] },
  ],
  [
    "gbdt-depthwise",
    { rounds: [2, 6], maxDepth: [2, 8, 9], minChildWeight: [0.05, 3, 3.1], gamma: [0, 0.05, 0.3] },
  ],
  [
    "gbdt-leafwise",
    {
      rounds: [1, 4, 30],
      learningRate: 0.6,
      earlyStoppingRounds: 3,
      subsample: 0.8,
      colsampleByNode: 0.5,
      maxLeafNodes: [3, 16, 64],
      minSamplesLeaf: [10, 11, 20],
    },
  ],
];

test.each(GRIDS)(
  "every cell of a %s grid scores as it does alone, with fewer fits",
  (name, grid) => {
    const cells = cellsOf(name, grid);
    const scorer = new CellScorer(name, plain, folds, 7);
    expect(scorer.score(cells)).toEqual(cells.map((cell) => alone(name, cell, plain)));
    expect(scorer.fits).toBeLessThan(cells.length * folds.length * 0.8);
  },
);

test("so do random cells, in any order and batches, with weights, holes and three classes", async () => {
  const limits = {
    maxDepth: fc.integer({ min: 1, max: 8 }),
    minChildWeight: fc.constantFrom(0, 0.5, 1, 2, 2.1),
    gamma: fc.constantFrom(0, 0.01, 0.1, 1),
    maxLeafNodes: fc.integer({ min: 2, max: 12 }),
    minSamplesLeaf: fc.integer({ min: 1, max: 14 }),
  };
  const { maxDepth, maxLeafNodes, minSamplesLeaf } = limits;
  const size = fc.integer({ min: 1, max: 2 });
  const forest = {
    trees: size,
    maxDepth,
    maxLeafNodes,
    minSamplesLeaf,
    minSamplesSplit: fc.integer({ min: 2, max: 40 }),
    minWeightFractionLeaf: fc.constantFrom(0, 0.1, 0.11, 0.2, 0.5),
  };
  const batches = (name: string, cell: fc.Arbitrary<object>) =>
    fc.tuple(
      fc.constant(name),
      fc.array(fc.array(cell, { minLength: 20 }), { minLength: 2, maxLength: 2 }),
    );
  const cases = fc.oneof(
    batches("random-forest", fc.record(forest, { requiredKeys: ["trees"] })),
    batches("gbdt-leafwise", fc.record({ ...limits, rounds: size }, { requiredKeys: ["rounds"] })),
  );
  const property = fc.property(cases, fc.nat(), ([name, lists], seed) => {
    const random = new Random(seed);
    const examples = {
      ...withHoles(learnableExamples({ rows: ROWS, columns: 5, classes: 2 + (seed % 2) }, seed)),
      weights: new Float64Array(ROWS).map(() => random.below(8) / 3),
    };
    const scorer = new CellScorer(name, examples, folds, 7);
    for (const cells of lists as ModelParams[][]) {
      expect(scorer.score(cells)).toEqual(cells.map((cell) => alone(name, cell, examples)));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 8, endOnFailure: true });
});

test("a later batch reuses the fits of an earlier one", () => {
  const scorer = new CellScorer("random-forest", plain, folds, 7);
  scorer.score([{ trees: 3, maxDepth: 100 }]);
  scorer.score([{ trees: 3, maxDepth: 200 }, { trees: 3 }]);
  expect(scorer.fits).toBe(folds.length);
});
