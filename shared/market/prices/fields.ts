import { plainHeading } from "../tables/headings";
import { vocabulary } from "../tables/time-headings";

export type Field = "open" | "high" | "low" | "close" | "volume";
export type AdjustedField = "adjustedOpen" | "adjustedHigh" | "adjustedLow" | "adjustedClose";

/** What a heading says that its column holds. */
export interface Meaning {
  readonly field: Field | AdjustedField;
  /** Of two columns for one field, the lower rank is taken. */
  readonly rank: number;
  /** What else the heading holds, such as the AAPL of `AAPL.Close` or the BTC of `Volume BTC`. */
  readonly qualifier: string;
}

// English, German, French, Spanish, Portuguese, Italian, Dutch, Polish, Turkish, Russian, Chinese,
// Japanese and Korean.
const VOCABULARIES: Readonly<Record<Field, (heading: string) => number>> = {
  open: vocabulary(`open opening o eröffnung eröffnungskurs erster ouverture ouv apertura abertura
    otwarcie açılış открытие откр 开盘 开盘价 開盤 開盤價 始値 시가`),
  high: vocabulary(`high h max hoch höchst höchstkurs tageshoch haut plushaut máximo máxima massimo
    hoog najwyższy yüksek максимум макс 最高 最高价 最高價 高値 고가`),
  low: vocabulary(`low l min tief tiefst tiefstkurs tagestief bas plusbas mínimo mínima laag
    najniższy düşük минимум мин 最低 最低价 最低價 安値 저가`),
  close: vocabulary(`close closing closelast c schluss schlusskurs clôture fermeture cierre
    fechamento chiusura slot zamknięcie kapanış закрытие 收盘 收盘价 收盤 收盤價 終値 종가
    last pxlast settle zuletzt letzter dernier último ostatnio şimdi price kurs cours precio preço
    prezzo цена 收市`),
  volume: vocabulary(`volume tickvol tickvolume vol v volumefrom sharestraded totaltradedquantity
    stuecke stück stücke volumen volumi wolumen hacim объём 成交量 成交股數 交易量 出来高 거래량`),
};
const FIELDS = Object.keys(VOCABULARIES) as Field[];
const ADJUSTED =
  /(?:^| )(?:adj|adjusted|ajustado|ajustee?|bereinigt)(?= |$)|^adj(?=\p{L}{3})|調整後/u;
const FILLER = /\b(?:price|px|de)\b|^\d+ /g;
// With one of these, the heading means something else: Prev Close, 52 Week High, Open Interest.
const OTHER_THING =
  /^(prev|previous|pre|52w?|week|time|date|interest|int|change|chg|pct|ask|taker|quote|return|log|lag|next|ma|avg|average|%)$/i;
const QUALIFIED_RANK = 1000;

function exactMeaning(heading: string, qualifier: string): Meaning | undefined {
  const plain = plainHeading(heading);
  const name = plain.replace(ADJUSTED, "");
  for (const field of FIELDS) {
    const ranks = [name, name.replace(FILLER, "")].map(VOCABULARIES[field]);
    const found = ranks.find((rank) => rank >= 0);
    if (found === undefined) continue;
    const rank = found + (qualifier ? QUALIFIED_RANK : 0);
    if (name === plain) return { field, rank, qualifier };
    if (field === "volume") return { field, rank: rank + QUALIFIED_RANK, qualifier };
    const adjusted = `adjusted${field[0].toUpperCase()}${field.slice(1)}` as AdjustedField;
    return { field: adjusted, rank, qualifier };
  }
  return undefined;
}

function findMeaning(heading: string): Meaning | undefined {
  const exact = exactMeaning(heading, "");
  if (exact || heading.length > 100) return exact;
  // pandas flattens two rows of headings to ('Close', 'AAPL').
  const text = heading.replace(/^\('(.*)', ?'(.*)'\)$/, "$1 $2");
  const splits = [...text.matchAll(/[\s_.:]+/g)].map(({ index, 0: gap }) => [
    text.slice(0, index),
    text.slice(index + gap.length),
  ]);
  // The longest name first, so that Adj Close is not taken for Close.
  const readings = [...splits, ...splits.map(([head, tail]) => [tail, head])]
    .filter(([, name]) => name.length > 1)
    .filter(([qualifier]) => !qualifier.split(/[\s_.]/).some((word) => OTHER_THING.test(word)))
    .sort(([, a], [, b]) => b.length - a.length);
  return readings.map(([qualifier, name]) => exactMeaning(name, qualifier)).find(Boolean);
}

/** `findMeaning` with a memory, since the files of a folder repeat their headings. */
export function meaningFinder(): (heading: string) => Meaning | undefined {
  const known = new Map<string, Meaning | undefined>();
  return (heading) => known.getOrInsertComputed(heading, findMeaning);
}
