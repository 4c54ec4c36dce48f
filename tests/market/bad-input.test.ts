import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { zipSync } from "fflate";
import { marketToCsv } from "../../shared/market/market-csv";
import { readMarket } from "../../shared/market/read-market";
import { randomWalkMarket } from "../../shared/market/synthetic";
import { barsOf, file, refusal } from "./files";

const table = (...rows: string[]) => ["Date,Open,Close", "2021-01-13,1,2", ...rows].join("\n");
const walk = marketToCsv(randomWalkMarket({ seed: 1, symbols: 1, bars: 40 }));
const unlabelled = walk.replace(/^\w+,/gm, "");
const reordered = (order: number[]) =>
  unlabelled
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => order.map((at) => line.split(",")[at]).join())
    .join("\n");

test.each([
  [table("2021-01-14,1,12O.5"), /^X.csv line 3: close is "12O.5", which is not a number. Correct/],
  [table("", "2021-01-14,-1,2"), /^X.csv line 4: open is "-1", which is negative/],
  [table("2021-01-13,1,3"), /line 2 and X.csv line 3: X has two different bars at 2021-01-13/],
  [table("2021-02-30,1,2"), /line 3: "2021-02-30" is not a date/],
  [table(",1,2", "2021-01-15,1,2"), /line 3: the time is empty/],
  [table("2021-01-14,1,1,002.5"), /line 3 has 4 cells where the table has 3/],
  [table('2021-01-14,"1,2'), /line 3: a quotation mark is never closed/],
  ["Date,Close\n03/04/2021,1\n03/05/2021,2", /"03\/04\/2021".*dateFormat to "DD\/MM\/YYYY" or "MM/],
  ["Date;Close\n2021-01-13;1,234", /"1,234".*data.decimalMark/],
  ["Date,Open,High,Low\n2021-01-13,2,3,1", /is known as the close.*data.columns/],
  ["Open,High,Low,Close\n40001,40003,40000,40002", /no column of times/],
  ["2021-01-13,3,1,2,2.5,9\n2021-01-14,3,1,2,2.5,9", /no headings.*data.columns/],
  [unlabelled.replace(/^.*/, "päivä,avaus,ylin,alin,päätös,vaihto"), /look like one symbol's open/],
  ["date,symbol,close\n2021-01-13,AB,1\n2021-01-14,ab,1", /"AB" and "ab" look like one symbol/],
  [Buffer.from("Date,Clôture\n2021-01-13,1", "latin1"), /not UTF-8.*data.encoding/],
  ['[{"date": "2021-01-13", "close": 1}', /X.csv is not JSON/],
  [gzipSync(walk).subarray(0, 500), /cut short/],
  ["PAR1 and no more", /damaged or cut short/],
  [reordered([0, 4, 2, 3, 1, 5]), /opens and closes seem to be swapped/],
  [reordered([0, 1, 2, 3, 4, 4, 5]), /no known order/],
  ["", /holds no rows/],
])("refusal %# names the place and the cure", async (content, message) => {
  expect(await refusal(barsOf(content))).toMatch(message);
});

test("an unknown symbol or column suggests the known ones", async () => {
  expect(await refusal(barsOf(walk, { symbols: ["SYN1"] }))).toMatch(/Did you mean "SYN01"/);
  const columns = { close: "Last" };
  expect(await refusal(barsOf(table(), { columns }))).toMatch(
    /data.columns.close to "Date", "Open"/,
  );
});

test("the usual marks for a missing value leave the bar out", async () => {
  const marks = ["", "null", "NaN", "N/A", "#N/A", "--", ".", "None", "0"];
  const rows = marks.map((mark, day) => `2021-02-0${day + 1},1,${mark}`);
  expect((await barsOf(table(...rows))).X).toHaveLength(1);
});

test("bars of two lengths are never set side by side", async () => {
  const files = ["1h", "4h"].map((interval) => {
    const csv = marketToCsv(randomWalkMarket({ seed: 1, symbols: 1, bars: 40, interval }));
    return file(csv.replaceAll("SYN01", interval), interval);
  });
  expect(await refusal(readMarket(files))).toMatch(
    /1h has 1h bars and 4h has 4h bars.*data.interval/,
  );
  expect(await refusal(readMarket(files, { interval: "2h" }))).toMatch(/"4h" or longer/);
  expect((await readMarket(files, { interval: "4h" })).market.time).toHaveLength(40);
});

test("what would unpack or spread past a limit is refused", async () => {
  const gzip = Buffer.concat(Array(1025).fill(gzipSync(Buffer.alloc(2 ** 20))));
  expect(await refusal(barsOf(gzip))).toMatch(/past the limit of 1,073,741,824 bytes/);

  const zip = Buffer.from(zipSync({ "xl/workbook.xml": new Uint8Array(1) }, { level: 0 }));
  zip.writeUInt32LE(2 ** 29, zip.indexOf("PK\x01\x02") + 24);
  expect(await refusal(barsOf(zip))).toMatch(/past the limit of 268,435,456 bytes/);

  const sheet = Buffer.from('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>');
  const sparse = zipSync({ "xl/workbook.xml": sheet });
  expect(await refusal(barsOf(sparse))).toMatch(/past the limit of 30,000,000 cells/);

  expect(await refusal(barsOf(",".repeat(200_000)))).toMatch(/past the limit of 100,000 columns/);
  const staggered = Array.from({ length: 8000 }, (_, at) => `${1e9 + at},S${at},1`);
  const long = ["time,symbol,close", ...staggered].join("\n");
  expect(await refusal(barsOf(long))).toMatch(/past the limit of 60,000,000 bars/);
});

test("a damaged file is read or refused, and never crashes", async () => {
  const samples = [
    walk.slice(0, 600),
    unlabelled.slice(32, 600),
    '{"a":[{"t":1615507200,"c":2}],"b":[[1]]}',
  ];
  const scrap = fc.constantFrom(...',;\t\n"-.:/ []{}0e'.split(""), "", "null", "\ufeff", "é");
  const edits = fc.array(fc.tuple(fc.nat(600), fc.nat(12), scrap), { maxLength: 6 });
  await fc.assert(
    fc.property(fc.constantFrom(...samples), edits, async (text, changes) => {
      for (const [place, cut, added] of changes) {
        const at = place % (text.length + 1);
        text = text.slice(0, at) + added + text.slice(at + cut);
      }
      await barsOf(text).catch((error) => expect(error.name).toBe("InputError"));
    }),
    { seed: 1, numRuns: 500 },
  );
});
