// Standard functions to minimise, with their optimum, of zero, moved off the centre of the range.
import { sumOf } from "../../shared/numerics/sum";
import { type Genes, real } from "../../shared/search/genes";
import type { Scorer } from "../../shared/search/scorer";
import { defineResource } from "../../shared/stages/context";

const DIMENSIONS = 6;

function rosenbrock(z: readonly number[]): number {
  const x = z.map((value) => value + 1);
  return sumOf(x.slice(1).map((next, at) => 100 * (next - x[at] ** 2) ** 2 + (1 - x[at]) ** 2));
}

function rastrigin(z: readonly number[]): number {
  return sumOf(z.map((value) => 10 + value ** 2 - 10 * Math.cos(2 * Math.PI * value)));
}

function ackley(z: readonly number[]): number {
  const radius = Math.sqrt(sumOf(z.map((value) => value ** 2)) / z.length);
  const ripple = sumOf(z.map((value) => Math.cos(2 * Math.PI * value))) / z.length;
  return 20 + Math.E - 20 * Math.exp(-0.2 * radius) - Math.exp(ripple);
}

export const TEST_FUNCTIONS = {
  rosenbrock: { cost: rosenbrock, reach: 5 },
  rastrigin: { cost: rastrigin, reach: 5.12 },
  ackley: { cost: ackley, reach: 32 },
};

export type TestFunction = keyof typeof TEST_FUNCTIONS;

export function genesOf(name: TestFunction): Genes {
  const { reach } = TEST_FUNCTIONS[name];
  return Object.fromEntries(
    Array.from({ length: DIMENSIONS }, (_, at) => [`x${at}`, real(-reach, reach)]),
  );
}

export const testScorer = defineResource("bench.test-function", (name: TestFunction): Scorer => ({
  score: (candidates) =>
    candidates.map((params) => {
      const z = Object.values(params).map((value, at) => Number(value) - (0.7 * at - 1.3));
      return { valid: true, figures: { fitness: -TEST_FUNCTIONS[name].cost(z) } };
    }),
}));
