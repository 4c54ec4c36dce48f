import * as fc from "fast-check";
import { exp, log, pow } from "../../shared/numerics/elementary";

const near = (ours: number, platform: number) =>
  Math.abs(ours - platform) <= 1e-15 * Math.abs(platform);

test("exp and log agree with the platform's to the last few bits", async () => {
  const options = { seed: 1, numRuns: 5000 };
  const exponent = fc.integer({ min: -7e8, max: 7e8 }).map((millionths) => millionths / 1e6);
  const positive = fc.double({ min: 5e-324, noNaN: true, noDefaultInfinity: true });
  await fc.assert(
    fc.property(exponent, (x) => near(exp(x), Math.exp(x))),
    options,
  );
  await fc.assert(
    fc.property(positive, (x) => near(log(x), Math.log(x))),
    options,
  );
});

test("the ends of their ranges", () => {
  expect([exp(0), exp(800), exp(-800), exp(NaN)]).toEqual([1, Infinity, 0, NaN]);
  expect([log(1), log(0), log(-1), log(Infinity)]).toEqual([0, -Infinity, NaN, Infinity]);
  expect([pow(0, 0), pow(0, 2)]).toEqual([1, 0]);
  expect(pow(27, 1 / 3)).toBeCloseTo(3, 14);
});
