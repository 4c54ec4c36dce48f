import * as fc from "fast-check";
import { learnableExamples } from "../../bench/learnable-table";
import { fitModel, fitSeconds, predict } from "../../shared/learn/fit";
import type { Selective } from "../../shared/learn/mcmc-adaboost";
import type { ModelParams } from "../../shared/learn/model";
import { modelNamed, MODELS } from "../../shared/learn/models";
import { accuracy } from "../../shared/learn/scores";
import { inclusionShares } from "../../shared/learn/subset-chain";
import { InputError } from "../../shared/numerics/input-error";
import { Random } from "../../shared/numerics/random";
import { examplesOf, tableOf, withHoles } from "./samples";

const network = { epochs: 12, hidden: 6, learningRate: 0.05 };
const QUICK: [string, ModelParams][] = [
  ["mlp", network],
  ["lstm", { ...network, window: 2 }],
  ["cnn-lstm-attention", { ...network, window: 2, filters: 4 }],
  ["ridge", {}],
  ["svc", {}],
  ["sgd", {}],
  ["gaussian-process", {}],
  ["adaboost", { rounds: 3 }],
  ["mcmc-adaboost", { rounds: 3, steps: 6 }],
];

const learnable = learnableExamples({ rows: 120, columns: 5, classes: 3 });
const xs = Array.from({ length: 120 }, (_, row) => ((row * 37) % 120) - 59.5);

function expectProbabilities(probabilities: Float64Array, rows: number, classes: number) {
  expect(probabilities.length).toBe(rows * classes);
  expect(Math.min(...probabilities)).toBeGreaterThanOrEqual(0);
  for (let row = 0; row < rows; row++) {
    const own = probabilities.subarray(row * classes, (row + 1) * classes);
    expect(own.reduce((sum, chance) => sum + chance)).toBeCloseTo(1, 9);
  }
}

describe.each(QUICK)("%s", (name, params) => {
  test("repeats itself, from a state that is plain data", () => {
    const examples = withHoles(learnable);
    const [first, second] = [0, 1].map(() => fitModel(name, params, examples, 7));
    expect(predict(structuredClone(second), examples.table)).toEqual(
      predict(first, examples.table),
    );
  });

  test("gives probabilities on tiny, repeated, missing and extreme values", async () => {
    const value = fc.constantFrom(0, 0, 1, -1, 2.5, NaN, 1e30);
    const row = fc.tuple(value, value, fc.nat(2), fc.constantFrom(0, 1, 1, 1000));
    await fc.assert(
      fc.property(fc.array(row, { maxLength: 12 }), (drawn) => {
        const rows = [[0, 0, 0, 1], [1, 0, 1, 1], ...drawn];
        const [a, b, labels, weights] = [0, 1, 2, 3].map((at) => rows.map((own) => own[at]));
        const fitted = fitModel(name, params, examplesOf([a, b], labels, 3, weights), 1);
        const table = tableOf([...a, 1e300], [...b, -1e300]);
        expectProbabilities(predict(fitted, table), table.rows, 3);
      }),
      { seed: 1, numRuns: 12 },
    );
  });

  test("gives no probability to a class that it never saw", () => {
    const labels = xs.map((x) => (x > 0 ? 2 : 0));
    const examples = examplesOf([xs], labels, 3);
    const chances = predict(fitModel(name, params, examples, 1), examples.table);
    expect(accuracy(examples.labels, chances)).toBeGreaterThan(0.9);
    expect(Math.max(...chances.filter((_, at) => at % 3 === 1))).toBe(0);
  });

  test.each([0, 1])("follows the heavier of two sets of rows that disagree (%i)", (heavy) => {
    const labels = xs.map((x, row) => Number(x > 0) ^ (row % 2));
    const weights = xs.map((_, row) => (row % 2 === heavy ? 5 : 0.01));
    const examples = examplesOf([xs], labels, 2, weights);
    const once = "rounds" in params ? { ...params, rounds: 1 } : params;
    const chances = predict(fitModel(name, once, examples, 1), examples.table);
    const wanted = Float64Array.from(xs, (x) => Number(x > 0) ^ heavy);
    expect(accuracy(wanted, chances)).toBeGreaterThan(0.85);
  });

  test("refuses labels of one class", () => {
    expect(() => fitModel(name, params, examplesOf([[1, 2, 3]], [1, 1, 1]), 1)).toThrow(
      /All 3 training rows are of one class/,
    );
  });
});

test.each([
  ["svc", 6000],
  ["gaussian-process", 4000],
])("%s refuses more than %i rows, already when it is estimated", (name, limit) => {
  const shape = { rows: limit + 1, columns: 5, classes: 2 };
  const message = `at most ${limit} rows, and train has ${limit + 1}. Shorten train`;
  expect(() => fitModel(name, {}, learnableExamples(shape), 1)).toThrow(message);
  expect(() => fitSeconds(name, {}, shape)).toThrow(InputError);
  expect(fitSeconds(name, {}, { ...shape, rows: limit })).toBeGreaterThan(0);
});

test("a network too large for memory is refused", () => {
  const params = { window: 250, hidden: 512, batchSize: 1024 };
  expect(() => fitModel("lstm", params, learnable, 1)).toThrow(/Lower batchSize, window or hidden/);
});

describe("adaboost", () => {
  const bases = MODELS.map(({ name }) => name).filter((name) => !name.endsWith("adaboost"));

  test.each(bases)("boosts %s", (base) => {
    const wave = xs.map((_, row) => Math.sin(row / 13));
    const examples = examplesOf(
      [wave],
      wave.map((x) => Number(x > 0)),
    );
    const chances = predict(fitModel("adaboost", { base, rounds: 2 }, examples, 1), examples.table);
    expectProbabilities(chances, 120, 2);
    expect(accuracy(examples.labels, chances)).toBeGreaterThan(0.85);
  });

  test("makes stumps fit a band, which no one stump can", () => {
    const examples = examplesOf([[1, 2, 3, 4, 5, 6]], [0, 0, 1, 1, 0, 0]);
    const [one, ten] = [1, 10].map((rounds) => {
      const params = { base: "decision-tree", baseDepth: 1, rounds };
      return predict(fitModel("adaboost", params, examples, 1), examples.table);
    });
    expect(accuracy(examples.labels, one)).toBeCloseTo(4 / 6);
    expect(accuracy(examples.labels, ten)).toBe(1);
  });

  test("a grid's shared fit predicts what each number of rounds would", () => {
    const fits = [1, 3, 6].map((rounds) => fitModel("adaboost", { rounds }, learnable, 1));
    const { size } = modelNamed("adaboost").sharing!;
    expect(size!.predict(fits[2].state, learnable.table, [1, 3, 6])).toEqual(
      fits.map((fitted) => predict(fitted, learnable.table)),
    );
  });
});

describe("feature selection", () => {
  test("the chain visits each feature as often as the posterior holds it", () => {
    const mass = { "0": 1, "1": 2, "2": 1, "0,1": 8, "0,2": 1, "1,2": 4, "0,1,2": 3 };
    const posterior = (subset) => Math.log(mass[subset.join()]);
    const shares = inclusionShares(3, posterior, 20_000, new Random(1));
    [13 / 20, 17 / 20, 9 / 20].forEach((share, at) => {
      expect(Math.abs(shares[at] - share)).toBeLessThan(0.02);
    });
  });

  test("it keeps two features that only matter together, and drops most noise", () => {
    const kept = [1, 2, 3, 4, 5].map((seed) => {
      const examples = learnableExamples({ rows: 2500, columns: 12, classes: 2 }, seed);
      return (fitModel("mcmc-adaboost", { rounds: 1 }, examples, seed).state as Selective).columns;
    });
    for (const columns of kept) expect(columns.slice(0, 5)).toEqual([0, 1, 2, 3, 4]);
    expect(kept.flat().filter((column) => column >= 5).length).toBeLessThan((5 * 7) / 2);
  });
});
