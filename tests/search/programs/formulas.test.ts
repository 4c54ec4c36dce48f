import * as fc from "fast-check";
import { InputError } from "../../../shared/numerics/input-error";
import { Random } from "../../../shared/numerics/random";
import { childOf, firstFormula } from "../../../shared/search/programs/breeding";
import { Evaluator } from "../../../shared/search/programs/evaluator";
import { call, formulaText } from "../../../shared/search/programs/formula";
import { isBinary, isWindowed, OPERATORS } from "../../../shared/search/programs/operators";
import { parseFormula } from "../../../shared/search/programs/parse";

const words = { columns: ["x", "y"], operators: OPERATORS, windows: [1, 3, 20] };
const parse = (text: string) => parseFormula(text, words.columns);
const sum = (values: number[]) => values.reduce((a, b) => a + b);
const count = (values: number[], holds: (value: number) => boolean) => values.filter(holds).length;
const WINDOW = 7;

/** Each operator as the manual defines it. `w` is the window, newest first. */
const twins: Record<string, (x: number, y: number, w: number[], before: number) => number> = {
  add: (x, y) => x + y,
  sub: (x, y) => x - y,
  mul: (x, y) => x * y,
  div: (x, y) => (y === 0 ? 0 : x / y),
  max: (x, y) => Math.max(x, y),
  min: (x, y) => Math.min(x, y),
  sqrt: (x) => Math.sqrt(Math.abs(x)),
  log: (x) => (x === 0 ? 0 : Math.log(Math.abs(x))),
  abs: Math.abs,
  neg: (x) => -x,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  delta: (x, _, __, before) => x - before,
  ts_sum: (_, __, w) => sum(w),
  ts_min: (_, __, w) => Math.min(...w),
  ts_max: (_, __, w) => Math.max(...w),
  ts_argmin: (_, __, w) => w.indexOf(Math.min(...w)),
  ts_argmax: (_, __, w) => w.indexOf(Math.max(...w)),
  rank: (x, _, w) => (count(w, (v) => v < x) + (count(w, (v) => v === x) + 1) / 2) / WINDOW,
  scale: (x, _, w) => x / sum(w.map(Math.abs)) || 0,
};

/** Small and large values, ties and zeros. */
function column(key: string, rows = 201) {
  const random = new Random(key);
  return new Float64Array(rows).map(() =>
    random.next() < 0.4 ? random.below(4) - 1 : random.normal() * 10 ** (random.below(10) - 5),
  );
}

describe.each(OPERATORS)("%s", (operator) => {
  const right = isBinary(operator) ? "y" : undefined;
  const formula = call(operator, "x", right, isWindowed(operator) ? WINDOW : 0);
  const [x, y] = [column("x"), column("y")];
  const [values] = new Evaluator({ x, y }).values([formula]);

  test("follows its definition", () => {
    const errors = values.map((value, bar) => {
      const back = (age: number) => x[Math.max(0, bar - age)];
      const window = Array.from({ length: WINDOW }, (_, age) => back(age));
      const expected = twins[operator](x[bar], y[bar], window, back(WINDOW));
      return Math.abs(value - expected) / (1 + Math.abs(expected));
    });
    expect(Math.max(...errors)).toBeLessThan(1e-9);
  });

  test("keeps its value at a bar when later bars change or are absent", () => {
    for (const known of [1, 2, 9, 100, 199]) {
      const changed = (old: Float64Array) => old.map((v, bar) => (bar < known ? v : 1e9 * bar));
      const [later] = new Evaluator({ x: changed(x), y: changed(y) }).values([formula]);
      const [cut] = new Evaluator({ x: x.slice(0, known), y: y.slice(0, known) }).values([formula]);
      expect(later.slice(0, known)).toEqual(values.slice(0, known));
      expect(cut).toEqual(values.slice(0, known));
    }
  });
});

test("a formula has the same values alone as among relatives that share its parts", () => {
  const random = new Random(1);
  const parents = Array.from({ length: 20 }, () => firstFormula(words, random));
  const family = Array.from({ length: 300 }, () =>
    childOf(() => parents[random.below(20)], words, random),
  );
  // So many rows leave room for few shared parts, which cuts the family into batches.
  const evaluator = new Evaluator({ x: column("x", 40_000), y: column("y", 40_000) });
  const ranks = (formulas: typeof family) => evaluator.ranks(formulas, { first: 3, last: 40 }, 1);
  expect(ranks(family)).toEqual(family.flatMap((formula) => ranks([formula])));
});

test("ties share a rank, and a missing value has the middle one", () => {
  const x = Float64Array.of(5, -0, NaN, 0, -7, Infinity, 1e-30);
  const [ranks] = new Evaluator({ x }).ranks(["x"], { first: 0, last: 6 }, 1);
  expect([...ranks]).toEqual([2, -0.5, 0, -0.5, -2, 0, 1]);
});

test("a printed formula parses back to itself", async () => {
  const check = fc.property(fc.nat(), (seed) => {
    const formula = firstFormula(words, new Random(seed));
    expect(parse(formulaText(formula))).toEqual(formula);
  });
  await fc.assert(check, { seed: 1 });
});

test("signs bind as in arithmetic, and a window is 10 unless given", () => {
  expect(formulaText(parse(" x - y - 2e-3*-(x+.5)/rank(y) "))).toBe(
    "sub(sub(x, y), div(mul(0.002, neg(add(x, 0.5))), rank(y, 10)))",
  );
});

test.each([
  ["", "At character 1, the formula ends where a column, a number or an operator should be."],
  ["add(x)", 'At character 6, there is ")" where a comma and the second operand of add should be.'],
  ["sqrt(x", 'the formula ends where ")" should be'],
  ["x y", 'At character 3, there is "y"'],
  ["x + z", "At character 5, there is no column named z. Use one of x, y."],
  ["constructor(x)", "no operator named constructor. Use one of add, sub"],
  ["delta(x, -1)", "a window of 1 to 250 bars"],
  ["1e999", "a number below"],
  ["(".repeat(100_000), "nests more than 50 deep"],
  [`x${"+x".repeat(60)}`, "nests more than 50 deep"],
])("a formula that does not parse says where and why (%#)", (text, message) => {
  expect(() => parse(text)).toThrow(InputError);
  expect(() => parse(text)).toThrow(message);
});
