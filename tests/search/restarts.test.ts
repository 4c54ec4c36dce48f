import { evolve } from "../../shared/search/evolve";
import { geneSpace } from "../../shared/search/gene-space";
import { integer } from "../../shared/search/genes";
import { drive } from "../support/in-process";
import { hill, problem, scorerOf } from "./problems";

/** The hill in steps of 0.05, whose top is a plateau at 1. */
const scorer = scorerOf((params) => ({
  valid: true,
  figures: { fitness: Math.ceil(20 * hill(params).figures.fitness) / 20 },
}));
const dips = (history) => history.filter(({ median }, at) => median < history[at - 1]?.median);

test("a population that has gathered on a plateau starts afresh, and its best is kept", async () => {
  const { history, best } = await drive(evolve(problem({ generations: 40 }, { scorer })));
  const arrival = history.find((milestone) => milestone.best === 1).generation;
  expect(dips(history)[0].generation).toBeGreaterThan(arrival + 8);
  expect(best.fitness).toBe(1);
  expect(history.at(-1).best).toBe(1);
});

test("a restart does not depend on how work is cut", async () => {
  const search = () => evolve(problem({ generations: 40 }, { scorer }));
  const cut = await drive(search(), undefined, { workers: 3, taskSize: 7 });
  expect(cut.history).toEqual((await drive(search())).history);
});

test("ties on the way up do not stop a count from reaching its top", async () => {
  const bits = Object.fromEntries(
    Array.from({ length: 40 }, (_, at) => [`bit${at}`, integer(0, 1)]),
  );
  const ones = scorerOf((params) => ({
    valid: true,
    figures: { fitness: Object.values(params).filter(Boolean).length },
  }));
  for (let seed = 1; seed <= 10; seed++) {
    const counting = problem({ seed }, { space: geneSpace(bits, {}), scorer: ones });
    expect((await drive(evolve(counting))).best.fitness).toBe(40);
  }
});
