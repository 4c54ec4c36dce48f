import * as fc from "fast-check";
import { bollinger } from "../../../shared/market/indicators/bollinger";
import { lag, macd } from "../../../shared/market/indicators/momentum";
import { kdj } from "../../../shared/market/indicators/oscillators";
import { randomWalkMarket } from "../../../shared/market/synthetic";
import { InputError } from "../../../shared/numerics/input-error";
import { everyLine, mapBars, OF_BARS, OF_VALUES } from "./catalogue";

const BARS = 90;
const walk = (seed: number) => randomWalkMarket({ seed, symbols: 1, bars: BARS }).series[0];
const seeds = fc.nat(1000);
const periods = fc.integer({ min: 1, max: 35 });
const holes = fc.array(fc.nat(BARS - 1), { maxLength: 12 });
const RUNS = { seed: 7, numRuns: 40 };

function holed(seed: number, missing: number[]) {
  return mapBars(walk(seed), (all) =>
    all.map((value, bar) => (missing.includes(bar) ? NaN : value)),
  );
}

/** Each line as text, which keeps every bit and compares quickly. */
function written(lines: Record<string, Float64Array>, keep: (bar: number) => boolean = () => true) {
  return Object.entries(lines).map(
    ([name, line]) => `${name} ${line.filter((_, bar) => keep(bar))}`,
  );
}

test("no value changes, even in its last bit, when later bars change or are cut off", async () => {
  await fc.assert(
    fc.property(seeds, periods, holes, fc.nat(BARS), (seed, period, missing, cut) => {
      const bars = holed(seed, missing);
      const altered = mapBars(bars, (all) =>
        all.map((value, bar) => (bar < cut ? value : bar % 5 === 0 ? NaN : value * (bar % 7))),
      );
      const shortened = mapBars(bars, (all) => all.subarray(0, cut));
      const expected = written(everyLine(bars, period), (bar) => bar < cut);
      expect(written(everyLine(altered, period), (bar) => bar < cut)).toEqual(expected);
      expect(written(everyLine(shortened, period))).toEqual(expected);
    }),
    RUNS,
  );
});

test("missing bars are NaN, and the rest are as if those rows did not exist", async () => {
  await fc.assert(
    fc.property(seeds, periods, holes, (seed, period, missing) => {
      const lines = everyLine(holed(seed, missing), period);
      const real = (bar: number) => !missing.includes(bar);
      const packed = mapBars(walk(seed), (all) => all.filter((_, bar) => real(bar)));
      expect(written(lines, real)).toEqual(written(everyLine(packed, period)));
      const onHoles = Object.values(lines).flatMap((line) => missing.map((bar) => line[bar]));
      expect(onHoles.filter((value) => !Number.isNaN(value))).toEqual([]);
    }),
    RUNS,
  );
});

test("no indicator changes its input or returns it", () => {
  const bars = walk(1);
  for (const line of Object.values(everyLine(bars, 1))) line.fill(0);
  expect(bars).toEqual(walk(1));
});

test("flat prices give finite values after the warm-up", () => {
  const flat = mapBars(walk(1), (all) => all.fill(0.1));
  const last = Object.entries(everyLine(flat, 5)).map(([name, line]) => [name, line[BARS - 1]]);
  expect(last.filter(([, value]) => !Number.isFinite(value))).toEqual([]);
  expect(Object.fromEntries(last)).toMatchObject({ rsi: 50, cci: 0, adx: 0, deviation: 0 });
});

test("a period longer than the history gives only NaN", () => {
  const bars = walk(1);
  const lines = [
    ...Object.values(OF_VALUES).map((of) => of(bars.close, 1e12)),
    ...Object.values(OF_BARS).map((of) => of(bars, 1e12)),
  ];
  for (const line of lines) expect(line).toEqual(new Float64Array(BARS).fill(NaN));
});

test.each([-1, 2.5, NaN, Infinity, undefined])("a period of %s is refused by name", (period) => {
  const bars = walk(1);
  const calls = [
    ...Object.entries(OF_VALUES).map(([name, of]) => [name, () => of(bars.close, period)]),
    ...Object.entries(OF_BARS).map(([name, of]) => [name, () => of(bars, period)]),
    ["macd", () => macd(bars.close, 12, 26, period)],
    ["kdj", () => kdj(bars, 9, period, 3)],
    ["bollinger", () => bollinger(bars.close, period, 2)],
  ];
  for (const [name, call] of calls) {
    expect(call).toThrow(InputError);
    expect(call).toThrow(new RegExp(`^${name}: .* this one is ${period}\\.`));
  }
});

test("only a lag may be zero, and no band may be of negative width", () => {
  const { close } = walk(1);
  expect(lag(close, 0)).toEqual(close);
  expect(() => OF_VALUES.sma(close, 0)).toThrow(InputError);
  expect(() => bollinger(close, 20, -2)).toThrow(/the width is -2/);
});
