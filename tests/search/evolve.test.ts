import * as fc from "fast-check";
import { evolve } from "../../shared/search/evolve";
import { trialRows } from "../../shared/search/trial-log";
import { encode } from "../../shared/stages/codec";
import { runTask } from "../../shared/stages/task";
import { drive, memoryContext } from "../support/in-process";
import { hill, problem, scored, scorerOf } from "./problems";

async function trialsOf(harvest, context) {
  const rows = [];
  for await (const row of trialRows(harvest.trials, context)) rows.push(row);
  const [header, ...trials] = rows;
  return trials.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at]])));
}

/** Drives a stage under a budget, as a run does, and keeps every pending step. */
async function watch(stage, overrides = {}, budget = Infinity) {
  const context = memoryContext();
  const pace = { workers: 1, minTaskSeconds: 0.01, taskSeconds: 1, ...overrides };
  const steps = [];
  let spent = 0;
  let step = stage.step(undefined, [], { ...pace, evaluationsLeft: budget });
  while (!step.done) {
    steps.push(step);
    const results = [];
    for (const task of step.tasks) {
      spent += task.evaluations ?? 0;
      results.push(await runTask(task, context));
    }
    step = stage.step(step.state, results, {
      ...pace,
      evaluationsLeft: Math.max(0, budget - spent),
    });
  }
  return { harvest: step.output, steps, spent, context };
}

const VARIANTS = {
  default: [{}],
  paper: [{}, { paperOperators: true }],
  islands: [{ islands: 3, repeats: 2, migrateEvery: 3 }],
  "paper islands": [{ islands: 2, migrateEvery: 1 }, { paperOperators: true }],
  patience: [{ islands: 2, migrateEvery: 4, patience: 2 }],
  clusters: [{ clusters: 4 }],
  "paper clusters": [{ clusters: 4 }, { paperOperators: true }],
  pareto: [{ objective: ["fitness", "maxDrawdown"], islands: 2, migrateEvery: 5 }],
  random: [{ method: "random", repeats: 2 }],
  grid: [{ method: "grid", gridPoints: 3 }],
};

describe.each(Object.entries(VARIANTS))("%s", (_, [search, own]) => {
  const sized = (generations) => problem({ population: 11, generations, ...search }, own);

  test("the result does not depend on how work is cut", async () => {
    const whole = await drive(evolve(sized(9)));
    const pace = fc.record({
      workers: fc.integer({ min: 1, max: 9 }),
      minTaskSeconds: fc.constantFrom(1e-6, 1),
      taskSeconds: fc.constantFrom(1e-5, 1e-4, 1),
      taskSize: fc.constantFrom(undefined, 3, 7, 40),
    });
    await fc.assert(
      fc.property(pace, async (cut) => {
        expect(await drive(evolve(sized(9)), memoryContext(), cut)).toEqual(whole);
      }),
      { seed: 1, numRuns: 5 },
    );
  });

  test("six generations extended to twelve equal an unbroken twelve", async () => {
    const context = memoryContext();
    const { continuation } = await drive(evolve(sized(6)), context, { taskSize: 4 });
    const extended = await drive(evolve(sized(12), continuation), context);
    expect(extended).toEqual(await drive(evolve(sized(12))));
  });

  test("the trials are every candidate proposed, and the best of them wins", async () => {
    const context = memoryContext();
    const harvest = await drive(evolve(sized(8)), context);
    const trials = await trialsOf(harvest, context);
    expect(trials).toHaveLength(harvest.evaluations);
    for (const trial of trials) {
      const { valid, figures } = hill(trial);
      expect(trial.fitness).toBe(valid ? figures.fitness : null);
      expect(trial.exit >= 0 && trial.exit <= trial.entry && trial.entry <= 2).toBe(true);
      expect(Number.isInteger(trial.days) && trial.days >= 5 && trial.days <= 20).toBe(true);
    }
    expect(harvest.best.fitness).toBe(Math.max(...trials.map(({ fitness }) => fitness ?? -9)));
    expect(harvest.best.fitness).toBe(hill(harvest.best.params).figures.fitness);
  });
});

test("the default GA climbs to the peak", async () => {
  const { best, evaluations } = await drive(evolve(problem()));
  expect(evaluations).toBe(6000);
  expect(best.params).toEqual({
    entry: expect.closeTo(1.5, 2),
    exit: expect.closeTo(0.25, 2),
    days: 17,
    side: "short",
  });
});

test("thirty generations extended to sixty equal an unbroken sixty, across migrations", async () => {
  const sized = (generations) => problem({ generations, islands: 2 });
  const context = memoryContext();
  const { continuation } = await drive(evolve(sized(30)), context);
  expect(await drive(evolve(sized(60), continuation), context)).toEqual(
    await drive(evolve(sized(60))),
  );
  const reseeded = evolve(problem({ generations: 60, islands: 2, seed: 2 }), continuation);
  await expect(drive(reseeded, context)).rejects.toThrow("Change only search.generations");
});

test("a large population splits by itself, and its state stays small", async () => {
  const large = problem({ population: 8000, generations: 2 }, { secondsEach: 30e-6 });
  const { harvest, steps } = await watch(evolve(large), { workers: 2 });
  expect(steps[0].tasks.map(({ evaluations }) => evaluations)).toEqual([4000, 4000]);
  for (const { state, tasks } of steps) expect(encode([state, tasks]).length).toBeLessThan(5000);
  const whole = await drive(evolve(large));
  expect(harvest).toEqual(whole);
  expect(await drive(evolve(large), memoryContext(), { taskSize: 3000 })).toEqual(whole);
});

test("an island does not grow over 10,000 generations", async () => {
  const sizeAfter = async (generations) => {
    const context = memoryContext();
    const search = { population: 4, generations, keepTrials: false };
    const harvest = await drive(evolve(problem(search)), context);
    expect(harvest.history.at(-1).generation).toBe(generations);
    const { islands } = await context.load(harvest.continuation);
    return (await context.loadBytes(islands[0])).length;
  };
  expect(await sizeAfter(10_000)).toBeLessThan(1.1 * (await sizeAfter(1000)));
});

test("trials come back in order across pages", async () => {
  const context = memoryContext();
  const harvest = await drive(evolve(problem({ population: 1000, generations: 21 })), context);
  const generations = (await trialsOf(harvest, context)).map(({ generation }) => generation);
  expect(generations).toEqual(Array.from({ length: 21_000 }, (_, at) => 1 + Math.floor(at / 1000)));
});

test.each([{}, { taskSize: 7 }])(
  "a limit ends the search with its best so far (%o)",
  async (pace) => {
    const search = { population: 20, islands: 2 };
    const { harvest, spent, steps } = await watch(evolve(problem(search)), pace, 200);
    expect([harvest.evaluations, spent, harvest.endedBy]).toEqual([200, 200, "limit"]);
    expect(harvest.best).toEqual(
      (await drive(evolve(problem({ ...search, generations: 5 })))).best,
    );
    expect(steps[0].progress).toMatchObject({ done: 0, total: 4000 });
    expect((await watch(evolve(problem(search)), pace, 0)).harvest.evaluations).toBe(40);
  },
);

test("a search stops when it has not improved for `patience` generations", async () => {
  const flat = scorerOf(() => ({ valid: true, figures: { fitness: 1 } }));
  const harvest = await drive(evolve(problem({ patience: 5 }, { scorer: flat })));
  expect(harvest).toMatchObject({ generations: 6, evaluations: 360, endedBy: "patience" });
});

test("a genome is scored once", async () => {
  scored.length = 0;
  const genes = { entry: 1, exit: 0.5, days: [10, 12] };
  const harvest = await drive(evolve(problem({ genes, generations: 10 })));
  expect([harvest.evaluations, scored.length, harvest.leaders.length]).toEqual([600, 9, 9]);
});

test("the k-means shortcut scores one child of each cluster", async () => {
  scored.length = 0;
  const harvest = await drive(evolve(problem({ clusters: 6, generations: 30 })));
  expect(harvest.evaluations).toBe(60 + 29 * 6);
  expect(scored.length).toBeLessThanOrEqual(harvest.evaluations);
  expect(scored).toEqual(expect.arrayContaining(harvest.leaders.map(({ params }) => params)));
  expect(harvest.best.fitness).toBeGreaterThan(harvest.history[0].best);
});

test("migration spreads a good candidate, and only within its repeat", async () => {
  const needle = scorerOf(({ entry }) => ({
    valid: true,
    figures: { fitness: +(entry === 1.234) },
  }));
  const holders = async (migrateEvery) => {
    const context = memoryContext();
    const search = {
      islands: 3,
      generations: 2,
      migrateEvery,
      start: [{ entry: 1.234 }],
      repeats: 2,
    };
    const harvest = await drive(evolve(problem(search, { scorer: needle })), context);
    const { islands } = await context.load(harvest.continuation);
    return Promise.all(islands.map(async (ref) => (await context.load(ref)).parents[0] === 1.234));
  };
  expect(await holders(5)).toEqual([true, false, false, true, false, false]);
  expect(await holders(1)).toEqual([true, false, true, true, false, true]);
});

test("a starter is scored exactly as given", async () => {
  const peak = { entry: 1.5, exit: 0.25, days: 17, side: "short" };
  const { best } = await drive(evolve(problem({ start: [peak], generations: 1 })));
  expect(best).toEqual({ params: peak, fitness: 1 });
});

test("the winner keeps the constraints", async () => {
  // The drawdown is -entry / 4, so entry may be 1 at most: the peak is out of reach by 0.5 squared.
  const { best } = await drive(evolve(problem({ constraints: { maxDrawdown: { min: -0.25 } } })));
  expect(best.params.entry).toBeLessThanOrEqual(1);
  expect(best.fitness).toBeCloseTo(0.75, 2);
});

test("the sample is of distinct valid candidates, spread like those tried", async () => {
  const { sample } = await drive(evolve(problem({ method: "random" })));
  expect(new Set(sample.map((params) => JSON.stringify(params))).size).toBe(200);
  expect(sample.every((params) => hill(params).valid)).toBe(true);
  // Uniform on 0 to 2: the mean of 200 has a deviation of 0.04.
  const mean = sample.reduce((sum, { entry }) => sum + entry, 0) / 200;
  expect(Math.abs(mean - 1)).toBeLessThan(0.13);
});

test("a grid tries each combination once", async () => {
  const context = memoryContext();
  const genes = { entry: { min: 0.1, max: 0.35, step: 0.1 }, exit: 0, side: ["long", "both"] };
  const harvest = await drive(
    evolve(problem({ method: "grid", gridPoints: 4, genes, population: 7 })),
    context,
  );
  const cells = [0.1, 0.2, 0.3].flatMap((entry) =>
    [5, 10, 15, 20].flatMap((days) =>
      ["long", "both"].map((side) => ({ entry, exit: 0, days, side })),
    ),
  );
  expect(await trialsOf(harvest, context)).toMatchObject(cells);
});

test("a grid tries every value of a stated step, however many", async () => {
  const genes = { entry: 1, exit: 0, side: "long", days: { step: 1 } };
  expect((await drive(evolve(problem({ method: "grid", genes })))).evaluations).toBe(16);
});
