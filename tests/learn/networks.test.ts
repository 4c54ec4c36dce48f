import * as fc from "fast-check";
import { learnableExamples } from "../../bench/learnable-table";
import { exampleRows } from "../../shared/learn/examples";
import { tableColumns, tableRows } from "../../shared/learn/feature-table";
import { fitModel, predict } from "../../shared/learn/fit";
import { attentive, perceptron, recurrent } from "../../shared/learn/networks/architectures";
import { Graph } from "../../shared/learn/networks/graph";
import { Network } from "../../shared/learn/networks/network";
import { accuracy } from "../../shared/learn/scores";
import { Random } from "../../shared/numerics/random";
import { quickSigmoid, tanh } from "../../shared/numerics/saturating";
import { examplesOf, tableOf } from "./samples";

test("the quick tanh and sigmoid are within 1e-8", async () => {
  await fc.assert(
    fc.property(fc.integer({ min: -30_000, max: 30_000 }), (thousandths) => {
      const x = thousandths / 1000;
      expect(Math.abs(tanh(x) - Math.tanh(x))).toBeLessThan(1e-8);
      expect(Math.abs(quickSigmoid(x) - 1 / (1 + Math.exp(-x)))).toBeLessThan(1e-8);
    }),
    { seed: 1, numRuns: 500 },
  );
});

describe.each([2, 3])("with %i classes, finite differences match every gradient of", (classes) => {
  test.each([
    ["mlp", perceptron({ hidden: 5, layers: 2 })],
    ["lstm", recurrent({ window: 4, hidden: 3 })],
    ["lstm on one row", recurrent({ window: 1, hidden: 3 })],
    ["cnn-lstm-attention", attentive({ window: 5, hidden: 3, filters: 4, span: 3 })],
  ])("%s", (_, architecture) => {
    const random = new Random(classes);
    const rows = { rows: 12, columns: 3, values: new Float64Array(36).map(() => random.normal()) };
    const labels = new Float64Array(8).map((_, row) => row % classes);
    const weights = labels.map(() => 0.5 + random.next());
    const graph = new Graph(6, random, Float64Array);
    const network = new Network(graph, architecture, 3, classes);
    // Larger weights leave the nearly linear range, where a wrong term could hide.
    for (const { values } of graph.parameters) values.set(values.map((value) => 2.5 * value));
    // A short batch follows a full one, as at the end of an epoch.
    const starts = Int32Array.of(7, 0, 3, 2, 5);
    network.backward(rows, Int32Array.of(0, 1, 2, 3, 4, 5), labels, weights);
    network.backward(rows, starts, labels, weights);

    function lossWith(values: Float32Array | Float64Array, at: number, shift: number) {
      const kept = values[at];
      values[at] += shift;
      const chances = network.forward(rows, starts);
      values[at] = kept;
      const each = [...starts].map(
        (row, member) => -weights[row] * Math.log(chances[member * classes + labels[row]]),
      );
      return each.reduce((sum, loss) => sum + loss) / starts.length;
    }

    for (const { values, slopes } of graph.parameters) {
      slopes.forEach((slope, at) => {
        const measured = (lossWith(values, at, 1e-6) - lossWith(values, at, -1e-6)) / 2e-6;
        expect(Math.abs(slope - measured)).toBeLessThan(1e-8 + 1e-6 * Math.abs(measured));
      });
    }
  });
});

describe("when the label is the value beside the last cue, up to eight rows back", () => {
  const random = new Random("memory");
  const values = Array.from({ length: 1600 }, () => random.below(2));
  const cues = values.map((_, row) => Number(row % 9 === 0));
  const examples = examplesOf(
    [values, cues],
    values.map((_, row) => values[row - (row % 9)]),
  );
  const later = exampleRows(examples, { first: 1000, last: 1599 });
  function accuracyOf(name: string, params = {}) {
    const train = exampleRows(examples, { first: 0, last: 999 });
    const fitted = fitModel(name, { learningRate: 0.02, epochs: 15, ...params }, train, 1);
    return accuracy(later.labels, predict(fitted, later.table));
  }

  test.each(["lstm", "cnn-lstm-attention"])("%s remembers it", (name) => {
    expect(accuracyOf(name)).toBeGreaterThan(0.99);
  });

  test("a network without memory guesses", () => {
    // It can know one row in nine, which makes 0.556.
    expect(accuracyOf("mlp", { hidden: 16 })).toBeLessThan(0.63);
    expect(accuracyOf("lstm", { window: 1 })).toBeLessThan(0.63);
  });
});

describe.each(["lstm", "cnn-lstm-attention"])("%s", (name) => {
  const params = { epochs: 1, window: 4, hidden: 4 };

  test("forecasts a row alike wherever the view starts or ends", () => {
    const examples = learnableExamples({ rows: 1100, columns: 5, classes: 3 });
    const fitted = fitModel(name, params, exampleRows(examples, { first: 20, last: 99 }), 1);
    const whole = predict(fitted, examples.table);
    const outer = tableColumns(
      tableRows(examples.table, { first: 2, last: 1099 }),
      [0, 1, 2, 3, 4],
    );
    for (const first of [0, 1, 50, 1015]) {
      const part = predict(fitted, tableRows(outer, { first, last: first + 20 }));
      expect(part).toEqual(whole.slice(3 * (first + 2), 3 * (first + 23)));
    }
  });

  test("reads a row's window, and no later row", () => {
    const column = Array.from({ length: 30 }, (_, row) => (row * 7) % 5);
    const labels = column.map((value) => value % 2);
    const fitted = fitModel(name, params, examplesOf([column], labels), 1);
    const before = predict(fitted, tableOf(column));
    const after = predict(fitted, tableOf(column.with(10, 9)));
    const changed = column.flatMap((_, row) => (before[2 * row] === after[2 * row] ? [] : [row]));
    expect(changed).toEqual([10, 11, 12, 13]);
  });
});
