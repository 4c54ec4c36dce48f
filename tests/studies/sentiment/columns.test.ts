import * as fc from "fast-check";
import type { Market } from "../../../shared/market/market";
import { sentimentColumns } from "../../../shared/studies/sentiment/columns";
import { labelNews, type NewsJob } from "../../../shared/studies/sentiment/labelling";
import { sentimentSchema } from "../../../shared/studies/sentiment/settings";
import { drive, memoryContext } from "../../support/in-process";

const [HOUR, DAY] = [3_600_000, 86_400_000];
const MONDAY = Date.UTC(2024, 0, 1);
const COUNT_30 = 7;
const context = memoryContext();

const barsEvery = (step: number, count: number) =>
  Float64Array.from({ length: count }, (_, bar) => MONDAY + bar * step);
const weekdays = barsEvery(DAY, 28).filter((_, day) => day % 7 < 5);

async function jobOf(rows: string[], bars: number, sentiment = {}, data = {}) {
  const hash = await context.saveBytes(Buffer.from(["date,text,label", ...rows].join("\n")));
  const settings = { sentiment: sentimentSchema.parse(sentiment), data };
  const files = { news: { name: "news.csv", hash } };
  return { settings, files, train: { first: 0, last: bars - 1 } } as unknown as NewsJob;
}

async function columnsOf(rows: string[], time: Float64Array, sentiment = {}, data = {}) {
  const job = await jobOf(rows, time.length, sentiment, data);
  const news = await drive(labelNews(job), context);
  return (await sentimentColumns(news, job, { time } as Market, context)).columns;
}

const firstBarReached = async (date: string, time: Float64Array, ...more: object[]) =>
  (await columnsOf([`${date},Up,positive`], time, ...more))[COUNT_30].indexOf(1);

test("news published at or after a bar's close never reaches that bar", async () => {
  const item = fc.tuple(fc.nat(40 * 24 * 4), fc.constantFrom("positive", "neutral", "negative"));
  const property = fc.property(
    fc.array(item, { minLength: 20, maxLength: 60 }),
    fc.constantFrom(DAY, 4 * HOUR),
    fc.nat(41),
    async (items, step, bar) => {
      const time = barsEvery(step, 42);
      const dated = items.map(([quarters, label], at) => {
        const published = MONDAY + (quarters * HOUR) / 4;
        return { published, row: `${new Date(published).toISOString()},item ${at},${label}` };
      });
      const through = async (kept: typeof dated) =>
        (await columnsOf(["2023-12-31,First,neutral", ...kept.map(({ row }) => row)], time)).map(
          (column) => column.slice(0, bar + 1),
        );
      expect(await through(dated)).toEqual(
        await through(dated.filter(({ published }) => published < time[bar] + step)),
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test("news reaches the first bar that closes after it", async () => {
  const [daily, hourly] = [barsEvery(DAY, 28), barsEvery(HOUR, 168)];
  expect(await firstBarReached("2024-01-03 23:59", daily)).toBe(2);
  expect(await firstBarReached("2024-01-03", daily)).toBe(2);
  expect(await firstBarReached("2024-01-01 09:59", hourly)).toBe(9);
  expect(await firstBarReached("2024-01-01 10:00", hourly)).toBe(10);
  expect(await firstBarReached("2024-01-01", hourly)).toBe(23);
});

test("where the market shuts, a day's news waits for the next bar unless the close is given", async () => {
  const newYork = [{ sessionClose: "16:00" }, { timezone: "America/New_York" }];
  expect(await firstBarReached("2024-01-02 22:00", weekdays)).toBe(2);
  expect(await firstBarReached("2024-01-02 15:59", weekdays, ...newYork)).toBe(1);
  expect(await firstBarReached("2024-01-02 16:00", weekdays, ...newYork)).toBe(2);
  expect(await firstBarReached("2024-01-02", weekdays, ...newYork)).toBe(2);
});

test("a gap is named, and a newer file takes the place of the labelled one", async () => {
  const rows = ["2024-01-01,Up,positive", "2024-01-20,Down,negative"];
  const news = await drive(labelNews(await jobOf(rows, 28)), context);
  expect(news?.warnings).toEqual([expect.stringContaining("from 2024-01-01 to 2024-01-20")]);
  const newer = await jobOf([...rows, "2024-01-27,Flat,neutral"], 28);
  const { columns } = await sentimentColumns(
    news,
    newer,
    { time: barsEvery(DAY, 28) } as Market,
    context,
  );
  expect(columns[COUNT_30][27]).toBe(3);
});

test("an item without a label needs the transformer", () =>
  expect(columnsOf(["2024-01-01,Up,"], weekdays)).rejects.toThrow("runs no transformer"));
