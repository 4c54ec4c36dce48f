import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { dist } from "../../bench/places";
import { evoquant, evoquantJson } from "../support/command";
import { scratch } from "../support/scratch";
import { essence, smallSpec, specFolder } from "../support/small-spec";

test("the demo says that it is synthetic, finds its planted edge and names its report", async () => {
  const { status, stdout } = await evoquant(scratch(), "demo", "--require", "edge");
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Edge\..*synthetic market/s);
  expect(existsSync(/Report: (.*)/.exec(stdout)![1])).toBe(true);
});

test("one worker, many workers and the library give one result, in one store at once", async () => {
  const search = { population: 200, generations: 25, islands: 2 };
  const folder = specFolder({ search });
  const library = createRequire(__filename)(path.join(dist, "index.js"));
  const store = library.open({ home: path.join(folder, ".evoquant") });
  const [one, many, called] = await Promise.all([
    evoquantJson(folder, "run", "spec.json", "--workers", "1", "--out", "out"),
    evoquantJson(folder, "run", "spec.json", "--workers", "3"),
    store.run(path.join(folder, "spec.json")).finally(() => store.close()),
  ]);
  expect(one.evaluations).toBe(10_000);
  expect(essence(many)).toEqual(essence(one));
  expect(essence(called)).toEqual(essence(one));
  const written = readdirSync(path.join(folder, "out"));
  expect(written.sort()).toEqual(["equity.csv", "report.html", "result.json", "trades.csv"]);
  const runs = await evoquantJson(folder, "runs");
  expect(runs.map(({ status }: { status: string }) => status)).toEqual(["done", "done", "done"]);
});

test("a stored run gives its report, trials and place, and can be extended", async () => {
  const folder = specFolder();
  const { id } = await evoquantJson(folder, "run", "spec.json", "--detach");
  const { best } = await evoquantJson(folder, "wait", id);
  const { files } = await evoquantJson(folder, "report", id, "--out", "again");
  expect(JSON.parse(readFileSync(files["result.json"], "utf8")).best).toEqual(best);
  expect((await evoquantJson(folder, "hall-of-fame"))[0]).toMatchObject({ ...best, run: id });
  const { file } = await evoquantJson(folder, "trials", id, "--out", "trials.csv");
  expect(readFileSync(file, "utf8").trim().split("\n")).toHaveLength(101);
  expect((await evoquantJson(folder, "extend", id, "--generations", "2")).evaluations).toBe(140);
});

test("--require gives status 3 on another verdict, and --dry-run stores nothing", async () => {
  const folder = specFolder({ costs: { buy: 0.05, sell: 0.05 } });
  const estimate = await evoquantJson(folder, "run", "spec.json", "--dry-run");
  expect(estimate).toMatchObject({ evaluations: 100, costUsd: 0 });
  expect(existsSync(path.join(folder, ".evoquant"))).toBe(false);
  const { status, stdout } = await evoquant(folder, "run", "spec.json", "--require", "edge");
  expect([status, stdout.slice(0, 7)]).toEqual([3, "No edge"]);
});

test("a spec saved by a Windows editor works", async () => {
  const spec = { ...smallSpec, data: { prices: ".\\prices.csv" } };
  const text = `\uFEFF${JSON.stringify(spec, null, 2).replaceAll("\n", "\r\n")}`;
  const folder = specFolder({}, { "spec.json": text });
  expect((await evoquantJson(folder, "run", "spec.json")).status).toBe("done");
});

const prices = (rows: string) => ({ "prices.csv": `date,A,B\n2020-01-01,1,2\n${rows}\n` });
const days = (from: string, to: string) => ({ from: `2015-${from}`, to: `2015-${to}` });

test.each<[string, object, Record<string, unknown>, RegExp]>([
  ["a misspelt key", { search: { populaton: 9 } }, {}, /search: .*"populaton".*"population"/],
  ["a misspelt top key", { limitz: {} }, {}, /"limitz".*"limits"/],
  ["a misspelt study", { study: "bolinger-pairs" }, {}, /study: .*"bollinger-pairs"/],
  [
    "a reversed range",
    { search: { genes: { mDay: [20, 5] } } },
    {},
    /search\.genes\.mDay.*reversed/,
  ],
  ["overlap", { train: days("01-01", "09-01"), test: days("08-01", "12-01") }, {}, /overlap/],
  ["an unknown symbol", { data: { prices: "prices.csv", symbols: ["NOPE"] } }, {}, /NOPE/],
  ["an empty period", { train: { from: "1980-01-01", to: "1980-12-31" } }, {}, /train/],
  ["a missing file", { data: { prices: "nowhere" } }, {}, /data\.prices: .*nowhere does not exist/],
  ["a cell of text", {}, prices("2020-01-02,12O.5,2"), /prices\.csv line 3.*12O\.5/],
  ["a negative price", {}, prices("2020-01-02,-1,2"), /prices\.csv line 3.*-1/],
  ["two bars at one time", {}, prices("2020-01-01,1.5,2"), /prices\.csv.*2020-01-01/],
  ["broken JSON", {}, { "spec.json": '{\n"study": 1,\n}' }, /spec\.json: .*line 3/],
])("%s ends with status 2 and a message", async (_case, spec, files, message) => {
  const ended = await evoquant(specFolder(spec, files), "run", "spec.json", "--json");
  expect(ended.stderr).toMatch(message);
  expect(ended.stderr).not.toMatch(/^\s+at /m);
  expect([ended.status, ended.stdout]).toEqual([2, ""]);
});

test("deleting runs frees their space, and leaves the others whole", async () => {
  const other = { ...smallSpec, search: { ...smallSpec.search, seed: 2 } };
  const folder = specFolder({}, { "other.json": other });
  const [doomed, kept] = await Promise.all([
    evoquantJson(folder, "run", "spec.json"),
    evoquantJson(folder, "run", "other.json"),
  ]);
  const before = await evoquantJson(folder, "size");
  await evoquantJson(folder, "delete", doomed.id);
  expect((await evoquantJson(folder, "size")).parts.content).toBeLessThan(before.parts.content);
  expect((await evoquantJson(folder, "trials", kept.id, "--out", "t.csv")).trials).toBe(100);
  const longer = await evoquantJson(folder, "extend", kept.id, "--generations", "1");
  await evoquantJson(folder, "delete", kept.id, longer.id);
  expect(await evoquantJson(folder, "hall-of-fame")).toEqual([]);
  expect(Object.keys((await evoquantJson(folder, "size")).parts)).toEqual(["lists"]);
});
