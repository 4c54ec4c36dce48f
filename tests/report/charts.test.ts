import * as fc from "fast-check";
import { binsOf } from "../../shared/report/charts/histogram";
import { renderLines } from "../../shared/report/charts/lines";
import { linearScale } from "../../shared/report/charts/scale";
import { thin } from "../../shared/report/charts/thin";

const labels = (low: number, high: number, unit?: "time" | "percent" | "integer") =>
  linearScale({ low, high }, unit).ticks.map(({ label }) => label);

test("thinning keeps the ends, the extremes and a gap, in order", async () => {
  const curves = fc.array(fc.integer(), { minLength: 1, maxLength: 300, size: "max" });
  await fc.assert(
    fc.property(curves, fc.integer({ min: 1, max: 20 }), (curve, buckets) => {
      const values = [...curve, NaN, ...curve];
      const kept = thin(values, buckets);
      expect(kept.length).toBeLessThanOrEqual(2 * buckets + 3);
      expect(kept).toEqual(kept.toSorted((a, b) => a - b));
      expect([kept[0], kept.at(-1)]).toEqual([0, values.length - 1]);
      expect(kept.map((at) => values[at])).toEqual(
        expect.arrayContaining([Math.min(...curve), Math.max(...curve), NaN]),
      );
    }),
    { seed: 3 },
  );
});

test("ticks fall on round values and round times", () => {
  expect(labels(-0.13, 0.01, "percent")).toEqual([
    "-12%",
    "-10%",
    "-8%",
    "-6%",
    "-4%",
    "-2%",
    "0%",
  ]);
  expect(labels(0.96, 1.21)).toEqual(["1.00", "1.05", "1.10", "1.15", "1.20"]);
  expect(labels(1, 3, "integer")).toEqual(["1", "2", "3"]);
  expect(labels(Date.UTC(2012, 5), Date.UTC(2020, 5), "time")).toEqual(
    "2013 2014 2015 2016 2017 2018 2019 2020".split(" "),
  );
  expect(labels(Date.UTC(2020, 10, 5), Date.UTC(2021, 2, 9), "time").join()).toBe(
    "Dec 2020,Jan 2021,Feb 2021,Mar 2021",
  );
  expect(labels(Date.UTC(2020, 0, 1, 17), Date.UTC(2020, 0, 2, 4), "time").join()).toBe(
    "18:00,21:00,2 Jan,03:00",
  );
});

test("a histogram counts every value, and keeps losses apart from gains", () => {
  expect(binsOf([-1, 1, 1, 3], true)).toEqual({ first: -1, width: 1, counts: [1, 0, 2, 0, 1] });
  const { first, counts } = binsOf([-0.3, -1e-9, 1e-9, 0.2, 0.5], false);
  const total = (some: readonly number[]) => some.reduce((sum, count) => sum + count, 0);
  expect([total(counts.slice(0, -first)), total(counts.slice(-first))]).toEqual([2, 3]);
});

test("a line runs left to right with high values on top, and breaks at NaN", () => {
  const chart = renderLines({
    kind: "lines",
    title: "",
    x: { label: "", values: [0, 1, 2, 3, 4] },
    y: { label: "" },
    curves: [{ name: "", values: [0, 10, NaN, 5, 5] }],
  });
  // With a margin of 5%, the axis runs from -0.5 to 10.5.
  expect(String(chart)).toContain('class="line" d="M0,95.45 25,4.55M75,50 100,50"');
});
