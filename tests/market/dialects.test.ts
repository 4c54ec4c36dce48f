import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { zipSync } from "fflate";
import { symbolOfFile } from "../../shared/market/data-file";
import { marketToCsv } from "../../shared/market/market-csv";
import { readMarket } from "../../shared/market/read-market";
import { randomWalkMarket } from "../../shared/market/synthetic";
import { barsOf, file } from "./files";

const BARS = [
  ["2021-03-12T00:00:00Z", 1200.5, 1250, 1190.25, 1240, 12000],
  ["2021-03-15T00:00:00Z", 1241, 1260.5, 1230, 1235.75, 3400000],
];
const [A, B] = ["1200.5,1250,1190.25,1240,12000", "1241,1260.5,1230,1235.75,3400000"];
const HEAD = "Date,Open,High,Low,Close,Volume";
const CLEAN = `${HEAD}\n2021-03-12,${A}\n2021-03-15,${B}\n`;
const dated = (first, second, head = HEAD) => `${head}\n${first},${A}\n${second},${B}`;
const headed = (head) => dated("2021-03-12", "2021-03-15", head);
const RECORDS = BARS.map(([time, open, high, low, close, volume]) => ({
  time,
  open,
  high,
  low,
  close,
  volume,
}));
const byField = (shape) =>
  JSON.stringify(
    Object.fromEntries(
      HEAD.split(",")
        .map((name, at) => shape(name, at))
        .filter(Boolean),
    ),
  );

test.each(
  Object.entries({
    clean: CLEAN,
    gzip: gzipSync(CLEAN),
    zip: zipSync({ "inner.csv": Buffer.from(CLEAN), "README.txt": Buffer.from("Notes") }),
    "a byte-order mark and mixed line ends": `\ufeff${HEAD}\r\n2021-03-12,${A}\r2021-03-15,${B}\n\n`,
    "titles, units and a footer": `Prices\nDate:,2021-04-01\n\n${HEAD}\n,USD,USD,USD,USD,shares\n2021-03-12,${A}\n2021-03-15,${B}\nTotal,1,2,3,4,5\nSource: a broker`,
    "newest first, with repeats": `${HEAD}\n2021-03-15,${B}\n${HEAD}\n2021-03-15,${B}\n2021-03-12,${A}`,
    spaces: CLEAN.replaceAll(",", "   "),
    "pandas' row numbers": `,${HEAD}\n0,2021-03-12,${A}\n1,2021-03-15,${B}`,
    quantmod: headed("Index,X.Open,X.High,X.Low,X.Close,X.Volume"),
    German: `Datum;Eröffnung;Hoch;Tief;Schluss;Stück\n12.03.2021;1.200,5 €;1.250 €;1.190,25 €;1.240 €;12.000\n15.03.2021;1.241 €;1.260,5 €;1.230 €;1.235,75 €;3,4M`,
    French: `Date;Ouverture;Plus haut;Plus bas;Clôture;Volume\n12 mars 2021;1 200,5;1 250;1 190,25;1 240;12K\n15 mars 2021;1\u00a0241;1 260,5;1 230;1 235,75;3 400 000`,
    Spanish: headed("Fecha,Apertura,Máximo,Mínimo,Cierre,Volumen"),
    Chinese: dated("2021年3月12日", "2021年3月15日", "日期,开盘价,最高价,最低价,收盘价,成交量"),
    "dollars in quotes": `${HEAD}\n"Mar 12, 2021","$1,200.50","$1,250","$1,190.25","$1,240",12K\n"Mar 15, 2021","$1,241","$1,260.50","$1,230","$1,235.75","34,00,000"`,
    "month first": dated("3/12/2021", "3/15/2021"),
    "day first, short years": dated("12/03/21", "15/03/21"),
    "ROC years": dated("110/03/12", "110/03/15"),
    "compact dates": dated(20210312, 20210315),
    "Excel's day numbers": dated(44267, 44270),
    seconds: dated(1615507200, 1615766400),
    "milliseconds, then microseconds": dated(1615507200000, 1615766400000000),
    nanoseconds: dated("1615507200000000000", "1615766400000000000"),
    offsets: dated("2021-03-12T05:30:00+05:30", "2021-03-14 8:00 PM -0400"),
    "no headings": `1615507200,${A}\n1615766400,${B}`,
    "MetaTrader 4": `2021.03.12,00:00,${A}\n2021.03.15,00:00,${B}`,
    MetaStock: `X,20210312,${A}\nX,20210315,${B}`,
    "gzip in two members": Buffer.concat([gzipSync(CLEAN.slice(0, -9)), gzipSync(CLEAN.slice(-9))]),
    "JSON rows of numbers": `[[1615507200000,${A}], [1615766400000,${B}]]\n`,
    "quoted cells between tabs": CLEAN.replace(/[^,\n]+/g, '"$&"').replaceAll(",", "\t"),
    "seconds with their digits grouped": dated('"1,615,507,200"', '"1,615,766,400"'),
    HistData: `20210312 000000,${A}\n20210315 000000,${B}`.replaceAll(",", ";"),
    Coinbase:
      "1615507200,1190.25,1250,1200.5,1240,12000\n1615766400,1230,1260.5,1241,1235.75,3400000",
    "JSON rows": JSON.stringify(BARS, null, 2),
    "JSON records in a reply": JSON.stringify({
      status: "ok",
      meta: { page: 1 },
      result: { bars: RECORDS },
    }),
    "JSON Lines": RECORDS.map((record) => JSON.stringify(record)).join("\n"),
    "JSON columns": byField((name, at) => [name, BARS.map((bar) => bar[at])]),
    "JSON from pandas": byField(
      (name, at) => at && [name, { 1615507200000: BARS[0][at], 1615766400000: BARS[1][at] }],
    ),
    "JSON by date": JSON.stringify(
      Object.fromEntries(RECORDS.map(({ time, ...rest }) => [time, rest])),
    ),
  }),
)("%s gives the same bars", async (_, content) => {
  expect(await barsOf(content)).toEqual({ X: BARS });
});

test.each(
  Object.entries({
    long: `Ticker,${HEAD}\nQ,2021-03-12,${A}\nP,2021-03-15,${B}\nP,2021-03-12,${A}\nQ,2021-03-15,${B}`,
    "two rows of headings": `Price,Open,High,Low,Close,Volume,Open,High,Low,Close,Volume\nTicker,P,P,P,P,P,Q,Q,Q,Q,Q\nDate,,,,,,,,,,\n2021-03-12,${A},${A}\n2021-03-15,${B},${B}`,
    "merged cells": `,P,,,,,Q,,,,\n${HEAD},Open,High,Low,Close,Volume\n2021-03-12,${A},${A}\n2021-03-15,${B},${B}`,
    "joined headings": `date,P_open,P_high,P_low,P_close,P_volume,Q_open,Q_high,Q_low,Q_close,Q_volume\n2021-03-12,${A},${A}\n2021-03-15,${B},${B}`,
    "JSON by symbol": JSON.stringify({ Q: RECORDS, P: RECORDS }),
  }),
)("%s gives both symbols", async (_, content) => {
  expect(await barsOf(content)).toEqual({ P: BARS, Q: BARS });
});

test("a wide table's tickers may spell a field, and may start late", async () => {
  const bars = await barsOf("Date,T,C,LOW,V,2330\n2021-03-12,1,2,3,4,\n2021-03-15,6,7,8,9,10");
  expect(Object.keys(bars).sort()).toEqual(["2330", "C", "LOW", "T", "V"]);
  expect(bars["2330"].map((bar) => bar[4])).toEqual([NaN, 10]);
  expect(bars.C[0].slice(1)).toEqual([2, 2, 2, 2, 0]);
});

test("open, high and low are scaled to the adjusted close, and other numbers are kept", async () => {
  const csv =
    "Date,Open,High,Low,Close,Adj Close,Volume,Rate,Note\n2021-03-12,90,120,80,100,50,7,-0.5,calm";
  expect((await barsOf(csv)).X[0].slice(1)).toEqual([45, 60, 40, 50, 7]);
  const { extras } = (await readMarket([file(csv)])).market.series[0];
  expect(Object.entries(extras).map(([name, column]) => [name, ...column])).toEqual([
    ["Rate", -0.5],
  ]);
});

test("settings settle what a file leaves open", async () => {
  const columns = { time: "d", open: 2, high: "b", low: 4, close: 5, volume: "e" };
  expect(await barsOf(headed("d,a,b,x,y,e"), { columns })).toEqual({ X: BARS });
  expect(await barsOf(Buffer.from(`\ufeff${CLEAN}`, "utf16le"), { encoding: "utf-16le" })).toEqual({
    X: BARS,
  });
  const [[day]] = (await barsOf(dated("03/04/2021", "04/04/2021"), { dateFormat: "DD/MM/YYYY" })).X;
  expect(day).toBe("2021-04-03T00:00:00Z");
  expect((await barsOf("Date;Close\n2021-03-12;1,234", { decimalMark: "," })).X[0][4]).toBe(1.234);
});

test("a zone applies to times without one, through the hour that comes twice", async () => {
  // New York went from UTC-4 to UTC-5 at 02:00 on 2021-11-07.
  const csv =
    "Date,Time,Close\n2021-11-07,00:30,1\n2021-11-07,01:30,2\n2021-11-07,01:30,3\n2021-11-07,02:30,4";
  const timezone = "America/New_York";
  const hours = (await barsOf(csv, { timezone })).X.map(([time]) => `${time}`.slice(11, 16));
  expect(hours).toEqual(["04:30", "05:30", "06:30", "07:30"]);
  expect(await barsOf(CLEAN, { timezone })).toEqual({ X: BARS });
});

test("symbols are aligned on time, and one symbol's files are joined", async () => {
  const { market } = await readMarket([
    file("date,symbol,close\n2021-01-03,B,3\n2021-01-04,B,4", "late.csv"),
    file("date,symbol,close\n2021-01-01,B,1\n2021-01-03,B,3", "early.csv"),
    file("date,close\n2021-01-02,20\n2021-01-03,30", "A.csv"),
  ]);
  expect(market.series.map(({ symbol, close }) => [symbol, ...close])).toEqual([
    ["A", NaN, 20, 30, NaN],
    ["B", 1, NaN, 3, 4],
  ]);
});

test("a symbol is a file's name up to its extensions", () => {
  expect(["a/0050.TW.csv.gz", "BRK.B.JSON", "x.csv.zip"].map(symbolOfFile)).toEqual([
    "0050.TW",
    "BRK.B",
    "x",
  ]);
});

test("a market written as CSV reads back to the last bit", async () => {
  const market = randomWalkMarket({ seed: 1, symbols: 3, bars: 50, interval: "4h" });
  expect((await readMarket([file(marketToCsv(market))])).market).toEqual(market);
});

test("any decimal is read as Number reads it", async () => {
  const decimal = fc.stringMatching(/^[1-9]\d{0,9}\.\d{1,14}$/);
  await fc.assert(
    fc.property(decimal, async (text) => {
      expect((await barsOf(`date,close\n2021-01-01,${text}`)).X[0][4]).toBe(Number(text));
    }),
    { seed: 1, numRuns: 200 },
  );
});
