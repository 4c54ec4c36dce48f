import * as fc from "fast-check";
import * as rolling from "../../shared/numerics/rolling";

const total = (window: number[]) => window.reduce((sum, value) => sum + value, 0);
const mean = (window: number[]) => total(window) / window.length;
const PLAIN = {
  rollingMax: (window: number[]) => Math.max(...window),
  rollingMin: (window: number[]) => Math.min(...window),
  rollingSum: total,
  rollingMean: mean,
  rollingDeviation: (window: number[]) =>
    Math.sqrt(mean(window.map((value) => (value - mean(window)) ** 2))),
};

test.each(Object.entries(PLAIN))("%s equals a plain pass over each window", async (name, plain) => {
  const value = fc.integer({ min: -5000, max: 5000 }).map((n) => (n % 29 === 0 ? NaN : n / 7));
  const values = fc.array(value, { maxLength: 40, size: "max" });
  await fc.assert(
    fc.property(values, fc.integer({ min: 1, max: 12 }), (all, period) => {
      const expected = all.map((_, at) =>
        at + 1 < period ? NaN : plain(all.slice(at + 1 - period, at + 1)),
      );
      expect([...rolling[name](Float64Array.from(all), period)]).toEqual(
        expected.map((value) => (Number.isNaN(value) ? NaN : expect.closeTo(value, 9))),
      );
    }),
    { seed: 1 },
  );
});

test("a huge value leaves no trace once it is out of the window", () => {
  const values = Float64Array.of(1, 1e17, 0.1, 0.1, 0.1, 0.1);
  expect([...rolling.rollingMean(values, 3).subarray(4)]).toEqual([0.1, 0.1]);
  expect([...rolling.rollingDeviation(values, 3).subarray(4)]).toEqual([0, 0]);
});

test("the deviation keeps its digits far from zero", () => {
  const values = Float64Array.of(1e12 + 5, 1e12 + 1, 1e12 + 2, 1e12 + 3);
  expect(rolling.rollingDeviation(values, 3)[3]).toBeCloseTo(Math.sqrt(2 / 3), 14);
});
