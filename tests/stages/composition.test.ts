import * as fc from "fast-check";
import { decode, encode } from "../../shared/stages/codec";
import { defineResource } from "../../shared/stages/context";
import { map, single, slices } from "../../shared/stages/map";
import { parallel } from "../../shared/stages/parallel";
import { outputOf, sequence } from "../../shared/stages/sequence";
import { defineTask } from "../../shared/stages/task";
import { drive, memoryContext } from "../support/in-process";

const double = defineTask("double", (value: number) => 2 * value);

const doubledTimes = (start: number, times: number) =>
  sequence(function* () {
    let value = start;
    for (let time = 0; time < times; time++) value = yield* outputOf(single("", double(value)));
    return value;
  });

test("nested branches of unlike lengths each get their own results", async () => {
  const inner = parallel([doubledTimes(3, 2), map("", () => [double(5), double(7)]), parallel([])]);
  const outer = parallel([doubledTimes(1, 4), inner, doubledTimes(9, 0), map("", () => [])]);
  expect(await drive(outer)).toEqual([16, [12, [10, 14], []], 9, []]);
});

test("slices cover a list once, in order, and respect a fixed task size", async () => {
  const size = fc.option(fc.integer({ min: 1, max: 50 }), { nil: undefined });
  await fc.assert(
    fc.property(fc.nat(500), fc.nat(100), size, (count, milliseconds, taskSize) => {
      const pace = { workers: 3, minTaskSeconds: 0.02, taskSeconds: 1, evaluationsLeft: 1 };
      const parts = slices(count, milliseconds / 1000, { ...pace, taskSize });
      expect([0, ...parts.map(([, end]) => end)]).toEqual([
        ...parts.map(([start]) => start),
        count,
      ]);
      return parts.every(([start, end]) => end > start && end - start <= (taskSize ?? count));
    }),
    { seed: 1 },
  );
});

test("stored values keep what JSON would lose, and a newer format is refused", () => {
  const value = { missing: NaN, worst: -Infinity, column: Float64Array.of(0.1, NaN), none: null };
  expect(decode(encode(value))).toEqual(value);
  // CBOR for [2, 0].
  expect(() => decode(Uint8Array.of(0x82, 2, 0))).toThrow("format 2");
});

test("a worker builds a resource once, and keeps only the recent ones", async () => {
  const built: number[] = [];
  const counted = defineResource("counted", (key: number) => built.push(key));
  const context = memoryContext();
  for (const key of [0, 0, 1, 2, 3, 4, 5, 6, 7, 0, 8, 0, 1]) await context.open(counted(key));
  expect(built).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 1]);
});
