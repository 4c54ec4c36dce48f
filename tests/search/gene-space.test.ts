import * as fc from "fast-check";
import { InputError } from "../../shared/numerics/input-error";
import { Random } from "../../shared/numerics/random";
import { geneSpace } from "../../shared/search/gene-space";
import { choice, integer, real } from "../../shared/search/genes";
import { drawGenome, paramsOf, repair } from "../../shared/search/genome";

const genes = {
  exit: real(0, "entry"),
  entry: real(0, 2),
  days: integer(5, 20, { limits: [2, 1000] }),
  side: choice(["long", "short"]),
};

function draws(space, count) {
  const random = new Random(1);
  const genome = new Float64Array(space.length);
  return Array.from({ length: count }, () => {
    drawGenome(space, genome, random);
    return paramsOf(space, genome);
  });
}

const seen = (overrides, name) =>
  [...new Set(draws(geneSpace(genes, overrides), 200).map((params) => params[name]))].sort();

test.each([
  [{ days: 40 }, "days", [40]],
  [{ days: [2, 4] }, "days", [2, 3, 4]],
  [{ days: { max: 6 } }, "days", [5, 6]],
  [{ days: { min: 10, max: 35, step: 10 } }, "days", [10, 20, 30]],
  [{ days: { values: [9, 3] } }, "days", [3, 9]],
  [{ entry: { min: 0.1, max: 0.3, step: 0.1 } }, "entry", [0.1, 0.2, 0.3]],
  [{ entry: { values: [1] }, exit: { step: 0.4 } }, "exit", [0, 0.4, 0.8]],
  [{ side: ["short"] }, "side", ["short"]],
])("%j is searched as written", (overrides, name, values) => {
  expect(seen(overrides, name)).toEqual(values);
});

test("the ends of a whole range are drawn as often as its middle", () => {
  const sample = draws(geneSpace({ days: integer(1, 3) }), 3000);
  // A count of 1,000 has a deviation of 26.
  for (const value of [1, 2, 3]) {
    expect(Math.abs(sample.filter(({ days }) => days === value).length - 1000)).toBeLessThan(90);
  }
});

test("repair makes any genome legal, and leaves a legal one alone", async () => {
  const space = geneSpace({
    ...genes,
    slow: integer("days", 30),
    half: real("exit", 5, { step: 0.5 }),
  });
  const alleles = fc.float64Array({ minLength: 6, maxLength: 6, min: -50, max: 50, noNaN: true });
  await fc.assert(
    fc.property(alleles, (drawn) => {
      const genome = new Float64Array(drawn);
      repair(space, genome);
      const { exit, entry, days, slow, half, side } = paramsOf(space, genome);
      expect(0 <= exit && exit <= entry && entry <= 2).toBe(true);
      expect(5 <= days && days <= slow && slow <= 30 && Number.isInteger(slow)).toBe(true);
      expect(half >= exit - 1e-9 && half <= 5 && Number.isInteger(2 * half)).toBe(true);
      expect(["long", "short"]).toContain(side);
      const again = genome.slice();
      repair(space, again);
      expect(again).toEqual(genome);
    }),
    { seed: 1 },
  );
});

test.each([
  [{ days: [20, 5] }, "search.genes.days runs from 20 to 5, which is reversed"],
  [{ dyas: 5 }, "search.genes: there is no gene named dyas. Did you mean days?"],
  [{ constructor: 5 }, "there is no gene named constructor"],
  [{ days: [1, 9] }, "search.genes.days cannot reach 1. Give at least 2"],
  [{ days: 2.5 }, "search.genes.days cannot be 2.5. Give a whole number"],
  [{ days: [5, 10, 15] }, 'write { "values": [...] }'],
  [{ days: { step: 0.5 } }, "has a step of 0.5"],
  [{ days: { min: 5, values: [6] } }, "has both values and a range"],
  [{ exit: { min: 0.5 } }, "runs from 0.5 to entry, which is empty when that is 0.5 to 0"],
  [{ exit: { max: "entri" } }, "search.genes.exit: there is no gene named entri"],
  [{ exit: { max: "side" } }, "Name a numeric gene"],
  [{ entry: { min: "exit" } }, "bounds itself (exit -> entry -> exit)"],
  [{ entry: [-1e308, 1e308] }, "too wide"],
  [{ side: "flat" }, 'Give one of "long", "short"'],
  [{ side: { min: 0 } }, "is a choice, not a range"],
])("%j is refused", (overrides, message) => {
  expect(() => geneSpace(genes, overrides)).toThrow(InputError);
  expect(() => geneSpace(genes, overrides)).toThrow(message);
});
