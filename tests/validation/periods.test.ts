import * as fc from "fast-check";
import { InputError } from "../../shared/numerics/input-error";
import { periodBars, periodSchema, type Periods } from "../../shared/validation/periods";

const calendar = (from: string, hours: number, length: number) =>
  Float64Array.from({ length }, (_, bar) => Date.parse(from) + bar * hours * 3_600_000);
// 2020 is a leap year, so bar 365 is 2020-12-31.
const daily = calendar("2020-01-01", 24, 366);
const both = (periods: Periods, time = daily) =>
  (["train", "test"] as const).map((name) => Object.values(periodBars(name, periods, time, 0.25)));

test("a date as the end covers its whole day, and a time does not", () => {
  const hourly = calendar("2020-01-01", 1, 96);
  expect(both({ train: { to: "2020-01-02" } }, hourly).flat()).toEqual([0, 47, 48, 95]);
  expect(both({ train: { to: "2020-01-02T00:00:00" } }, hourly)[0]).toEqual([0, 24]);
  expect(both({ train: { to: "2020-01-02T08:00:00+08:00" } }, hourly)[0]).toEqual([0, 24]);
});

test.each<[Periods, number[]]>([
  [{}, [0, 273, 274, 365]],
  [{ test: { from: "2020-12-01" } }, [0, 334, 335, 365]],
  [{ train: { from: "2020-02-01" }, test: { to: "2020-03-11" } }, [31, 60, 61, 70]],
  [{ train: { to: "2020-01-31" }, test: { from: "2020-03-01" } }, [0, 30, 60, 365]],
  [{ train: { to: "-30d" }, test: { from: "-30d", to: "latest" } }, [0, 335, 336, 365]],
  [{ train: { from: "-100bars" }, test: { from: "-2w" } }, [266, 351, 352, 365]],
  // Ten months before 31 December is the last day of February.
  [{ test: { from: "-10mo" } }, [0, 59, 60, 365]],
  [{ train: { from: "-9999999y", to: "-48h" } }, [0, 363, 364, 365]],
])("%j", (periods, expected) => {
  expect(both(periods).flat()).toEqual(expected);
});

test("training needs no bars after it", () => {
  const periods = { train: { from: "2020-01-01", to: "2020-12-31" } };
  expect(periodBars("train", periods, daily, 0.25)).toEqual({ first: 0, last: 365 });
  expect(() => both(periods)).toThrow(/test \(not given\) is empty.*after train\.to/);
});

test.each<[Periods, RegExp]>([
  [{ train: { from: "2020-06-01", to: "2020-02-01" } }, /train\.from .* reversed\. Swap them/],
  [{ test: { from: "-1d", to: "-9d" } }, /test\.from .* reversed/],
  [{ train: { to: "2020-06-01" }, test: { from: "2020-06-01" } }, /overlap.*after train\.to/],
  [
    { train: { from: "2020-07-01", to: "2020-12-31" }, test: { to: "2020-06-30" } },
    /test .* comes before train .* Put the test period after/,
  ],
  [{ test: { from: "2023-01-01" } }, /test \(from 2023-01-01\) is empty.*2020-01-01 to 2020-12-31/],
  [{ train: { to: "2019-01-01" } }, /train \(to 2019-01-01\) is empty/],
])("%j is refused", (periods, message) => {
  expect(() => both(periods)).toThrow(InputError);
  expect(() => both(periods)).toThrow(message);
});

test.each(["2020-02-30", "01/02/2020", "1y", "-1m", "yesterday"])("%s is no date", (from) => {
  expect(periodSchema.safeParse({ from }).error?.issues[0].message).toContain("is not a date");
});

test("whatever is accepted puts every training bar before every test bar", async () => {
  const day = fc.integer({ min: -20, max: 390 });
  const end = fc.oneof(
    fc.constant(undefined),
    day.map((days) => new Date(daily[0] + days * 86_400_000).toISOString().slice(0, 10)),
    day.map((days) => `-${Math.abs(days)}bars`),
  );
  const period = fc.record({ from: end, to: end });
  const ordered = (periods: Periods) => {
    try {
      const [[first, trainLast], [testFirst, last]] = both(periods);
      return (
        first >= 0 && first < trainLast && trainLast < testFirst && testFirst < last && last < 366
      );
    } catch (error) {
      return error instanceof InputError && !error.message.includes("undefined");
    }
  };
  await fc.assert(fc.property(fc.record({ train: period, test: period }), ordered), {
    seed: 1,
    numRuns: 1000,
  });
});
