import * as fc from "fast-check";
import { addProduct, type Matrix, transposed } from "../../shared/numerics/matrix/matrix";
import { Random } from "../../shared/numerics/random";

const cellOf = ({ values, rows, columns, byColumn }: Matrix, row: number, column: number) =>
  values[byColumn ? column * rows + row : row * columns + column];

test("a product is added to what is there", () => {
  const left = { rows: 2, columns: 3, values: Float64Array.of(1, 2, 3, 4, 5, 6) };
  const sums = Float64Array.of(100, 0, 0, 0);
  addProduct(sums, left, transposed(left));
  expect([...sums]).toEqual([114, 32, 32, 77]);
});

test("shapes that do not fit are refused", () => {
  const left = { rows: 2, columns: 3, values: new Float64Array(6) };
  expect(() => addProduct(new Float64Array(6), left, left)).toThrow("2 x 3 times 2 x 3");
});

test("any shape, layout and precision gives the triple loop's bits", async () => {
  const size = fc.oneof(fc.integer({ min: 1, max: 19 }), fc.constantFrom(129, 261));
  const flag = fc.boolean();
  const property = fc.property(
    fc.tuple(fc.integer({ min: 1, max: 9 }), size, size, flag, flag, flag),
    ([rows, columns, depth, double, leftByColumn, rightByColumn]) => {
      const random = new Random(rows, columns, depth);
      const draw = (length: number) =>
        new (double ? Float64Array : Float32Array)(length).map(() => random.next() - 0.5);
      const round = double ? Number : Math.fround;
      const left = { rows, columns: depth, values: draw(rows * depth), byColumn: leftByColumn };
      const right = {
        rows: depth,
        columns,
        values: draw(depth * columns),
        byColumn: rightByColumn,
      };
      const sums = draw(rows * columns);
      const expected = sums.map((sum, at) => {
        const [row, column] = [Math.floor(at / columns), at % columns];
        for (let step = 0; step < depth; step++) {
          sum = round(sum + round(cellOf(left, row, step) * cellOf(right, step, column)));
        }
        return sum;
      });
      addProduct(sums, left, right);
      expect(sums).toEqual(expected);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
