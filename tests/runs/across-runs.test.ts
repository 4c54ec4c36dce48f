import * as fc from "fast-check";
import { hallOfFame } from "../../shared/runs/hall-of-fame";
import { descendingKey } from "../../shared/runs/lists";
import { prepareExtension, prepareRequest, startRun } from "../../shared/runs/submit";
import { essence } from "../support/small-spec";
import { World } from "./world";

const seeded = (seed: number, more = {}) => ({
  search: { population: 8, generations: 3, seed, ...more },
});

test("a real search gives one result under any faults", async () => {
  const spec = { execution: { taskSize: 4 }, limits: { maxSeconds: 1e9 } };
  const expected = essence(await new World().run());
  for (let seed = 0; seed < 5; seed++) {
    const world = new World();
    const id = await world.start(spec);
    await world.suffer(id, seed, 0.005);
    expect(essence(await world.result(id))).toEqual(expected);
  }
});

test("keys sort numbers from the largest down", async () => {
  const number = fc.double({ noNaN: true });
  await fc.assert(
    fc.property(number, number, (a, b) => a > b === descendingKey(a) < descendingKey(b)),
    { seed: 1, numRuns: 2000 },
  );
});

test("the hall of fame ranks distinct candidates, and only against their like", async () => {
  const world = new World();
  const results = [await world.run(seeded(1)), await world.run(seeded(2))];
  await world.run(seeded(1));
  await world.run({ ...seeded(1), costs: { buy: 0.002 } });
  const { items } = await hallOfFame(world.backend.records, { limit: 200 });
  const boards = [...new Set(items.map(({ board }) => board))];
  expect(boards).toHaveLength(2);

  const top = results.sort((a, b) => b.best.fitness - a.best.fitness)[0];
  const leader = items.find(({ fitness }) => fitness === top.best.fitness)!;
  expect(leader).toMatchObject({ rank: 1, ...top.best, verdict: top.validation.verdict });
  const board = items.filter(({ board }) => board === leader.board);
  expect(board.length).toBeLessThanOrEqual(20);
  expect(new Set(board.map(({ params }) => JSON.stringify(params))).size).toBe(board.length);
  expect(board).toEqual(board.toSorted((a, b) => b.fitness - a.fitness));

  const first = await hallOfFame(world.backend.records, { limit: 3, study: "bollinger-pairs" });
  const rest = await hallOfFame(world.backend.records, { limit: 200, cursor: first.cursor });
  expect([...first.items, ...rest.items]).toEqual(items);
  expect((await hallOfFame(world.backend.records, { limit: 9, study: "x" })).items).toEqual([]);
});

test("a search starts from the hall of fame only on the same split of the data", async () => {
  const world = new World();
  const { best } = await world.run(seeded(1));
  const startersOf = async (more = {}) => {
    const spec = await world.spec({ ...seeded(2, { start: "hall-of-fame" }), ...more });
    return (await prepareRequest(world.backend, { spec })).plan.starters;
  };
  expect((await startersOf())[0]).toEqual(best.params);
  expect(await startersOf({ test: { from: "-100 bars" } })).toEqual([]);
});

test("earlier runs count as trials and looks, and exact reruns only as reruns", async () => {
  const world = new World();
  for (const seed of [1, 2, 2, 3]) await world.run(seeded(seed));
  const { plan } = await prepareRequest(world.backend, { spec: await world.spec(seeded(3)) });
  expect(plan.earlier).toMatchObject({
    runs: 4,
    evaluations: 48,
    tests: [{ looks: 2, reruns: 2 }],
  });
});

test("thirty generations extended to sixty equal an unbroken sixty", async () => {
  const world = new World();
  const thirty = await world.run(seeded(1, { generations: 30 }));
  const request = await prepareExtension(world.backend, thirty.id, 30);
  expect(request.plan.earlier.evaluations).toBe(0);
  const { id } = await startRun(world.backend, request);
  await world.deliver();
  const unbroken = await new World().run(seeded(1, { generations: 60 }));
  expect(essence(await world.result(id))).toEqual(essence(unbroken));
});
