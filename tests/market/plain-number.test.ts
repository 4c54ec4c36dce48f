import * as fc from "fast-check";
import { plainNumber } from "../../shared/market/tables/plain-number";

const read = (text: string) => plainNumber(Buffer.from(text), 0, text.length, ".".charCodeAt(0));
const options = { seed: 1, numRuns: 20_000 };

test("up to 30 digits are rounded as Number rounds them", async () => {
  const digits = fc.bigInt(0n, 10n ** 30n).map(String);
  await fc.assert(
    fc.property(digits, fc.nat(30), fc.nat(30), fc.boolean(), (all, kept, point, negative) => {
      const some = all.slice(0, kept + 1);
      const text = `${negative ? "-" : ""}${some.slice(0, point)}.${some.slice(point)}`;
      return Object.is(read(text), Number(text));
    }),
    options,
  );
});

test("so is the exact middle of two doubles, and what lies just beside it", async () => {
  await fc.assert(
    fc.property(
      fc.bigInt(2n ** 52n, 2n ** 53n - 1n),
      fc.integer({ min: 1, max: 20 }),
      (bits, shift) => {
        // (2 bits + 1) / 2^shift, written out in full.
        const middle = (2n * bits + 1n) * 5n ** BigInt(shift);
        const texts = [-1n, 0n, 1n].map((step) => String(middle + step));
        return texts
          .map((text) => `${text.slice(0, -shift)}.${text.slice(-shift)}`)
          .every((text) => read(text) === Number(text));
      },
    ),
    options,
  );
});
