import * as fc from "fast-check";
import { evolve } from "../../shared/search/evolve";
import { geneSpace } from "../../shared/search/gene-space";
import { real } from "../../shared/search/genes";
import { paretoFront, paretoSurvivors } from "../../shared/search/pareto";
import { drive } from "../support/in-process";
import { problem, scorerOf } from "./problems";

// Zitzler, Deb and Thiele (2000): 30 variables, and on the true front g = 1.
const ZDT = {
  ZDT1: (f, g) => 1 - Math.sqrt(f / g),
  ZDT2: (f, g) => 1 - (f / g) ** 2,
  ZDT3: (f, g) => 1 - Math.sqrt(f / g) - (f / g) * Math.sin(10 * Math.PI * f),
};
const space = geneSpace(
  Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`x${at}`, real(0, 1)])),
);

test.each(Object.entries(ZDT))("NSGA-II reaches the whole front of %s", async (_, h) => {
  const scorer = scorerOf((params) => {
    const [f, ...rest] = Object.values<number>(params);
    const g = 1 + (9 * rest.reduce((sum, x) => sum + x)) / 29;
    return { valid: true, figures: { profit: -f, sharpe: -g * h(f, g) } };
  });
  const search = { objective: ["profit", "sharpe"], population: 100, generations: 150 };
  const { front } = await drive(
    evolve(problem({ ...search, keepTrials: false }, { space, scorer })),
  );

  const truth = [];
  for (let f = 0; f <= 1; f += 1 / 512) {
    if (!(h(f, 1) >= truth.at(-1)?.[1])) truth.push([f, h(f, 1)]);
  }
  const found = front.map(({ values }) => [-values[0], -values[1]]);
  const gaps = (from, to) =>
    from.map(([x, y]) => Math.min(...to.map(([u, v]) => Math.hypot(x - u, y - v))));
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  // A hundred evenly spaced points on these fronts lie about 0.004 from the average point of them.
  expect(mean(gaps(truth, found))).toBeLessThan(0.008);
  expect(mean(found.map(([f, second]) => second - h(f, 1)))).toBeLessThan(0.004);
});

/** Rows of one gene, which is also the hash, and no violation. */
function table(points: number[][]) {
  const width = 3 + points[0].length;
  const layout = { width, hash: 1, violation: 2, fitness: 3, constrained: width };
  const rows = new Float64Array(points.flatMap((point, id) => [id, id, 0, ...point]));
  const ids = (picked) => [...picked].filter((_, at) => at % width === 0);
  return { rows, layout, ids };
}

test("the front is what comparing every pair gives", async () => {
  const point = (length) => fc.array(fc.nat(6), { minLength: length, maxLength: length });
  const clouds = fc
    .integer({ min: 2, max: 4 })
    .chain((length) =>
      fc.uniqueArray(point(length), { minLength: 1, selector: String, size: "medium" }),
    );
  await fc.assert(
    fc.property(clouds, (points) => {
      const { rows, layout, ids } = table(points);
      const isBeaten = (a) => points.some((b) => b !== a && b.every((value, at) => value >= a[at]));
      const expected = points.flatMap((a, id) => (isBeaten(a) ? [] : [id]));
      expect(ids(paretoFront(rows, layout, 1000)).sort((a, b) => a - b)).toEqual(expected);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("survivors go by front, then by room, and a broken constraint comes last", () => {
  const { rows, layout, ids } = table([
    [9, 1],
    [10, 0],
    [0, 10],
    [5, 5],
    [4, 4],
    [99, 99],
  ]);
  rows[5 * layout.width + layout.violation] = 0.1;
  // The ends have endless room; (5, 5) has 0.9 + 0.9 and (9, 1) has 0.5 + 0.5.
  expect(ids(paretoSurvivors(rows, layout, 6))).toEqual([1, 2, 3, 0, 4, 5]);
});
