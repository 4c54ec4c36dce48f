import { MS_PER_DAY } from "../market";

const FIRST_YEAR = 1700;
const LAST_YEAR = 2200;

// Filled as months are met: `Date.UTC` for every row would be a fifth of the time to read a file.
const monthStarts = new Float64Array((LAST_YEAR - FIRST_YEAR + 1) * 12 + 1).fill(NaN);

function monthStart(months: number): number {
  if (Number.isNaN(monthStarts[months])) monthStarts[months] = Date.UTC(FIRST_YEAR, months);
  return monthStarts[months];
}

/** Midnight UTC of a date whose month counts from 1, or NaN when there is no such date. */
export function utcDay(year: number, month: number, day: number): number {
  if (!(year >= FIRST_YEAR && year <= LAST_YEAR && month >= 1 && month <= 12 && day >= 1)) {
    return NaN;
  }
  const months = (year - FIRST_YEAR) * 12 + month - 1;
  const time = monthStart(months) + (day - 1) * MS_PER_DAY;
  return time < monthStart(months + 1) ? time : NaN;
}

// English, German, French, Spanish, Portuguese, Italian, Dutch and Russian.
const MONTHS = [
  /^(j[aä]n|ene|gen|янв)/,
  /^(feb|f[eé]v|фев)/,
  /^(m[aä]r|mrz|mrt|maa|мар)/,
  /^(a[pvb]r|апр)/,
  /^(ma[yig]|mei|ма[йя])/,
  /^(jun|juin|giu|июн)/,
  /^(jul|juil|lug|июл)/,
  /^(aug|ao[uû]|ago|авг)/,
  /^(se[pt]|сен)/,
  /^(o[cktu]t|окт)/,
  /^(nov|ноя)/,
  /^(d[eé][cz]|dic|дек)/,
];

/** The month that a lower-case word names, from 1, or 0. */
export function monthOf(word: string): number {
  return MONTHS.findIndex((pattern) => pattern.test(word)) + 1;
}

/**
 * Turns a zone's wall time into UTC. The hour before clocks go back comes twice, and `second` picks
 * its second coming.
 */
export function zoneConverter(timeZone: string): (wall: number, second: boolean) => number {
  const format = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  const offsetAt = (time: number): number => {
    const [, sign, hours = 0, minutes = 0] = /GMT([+-])?(\d+)?:?(\d+)?/.exec(format.format(time))!;
    return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  };
  const byDay = new Map<number, number>();
  const offsetOnDay = (day: number): number =>
    byDay.getOrInsertComputed(day, () => offsetAt(day * MS_PER_DAY));
  return (wall, second) => {
    const day = Math.floor(wall / MS_PER_DAY);
    const before = offsetOnDay(day - 1);
    const after = offsetOnDay(day + 2);
    if (before === after) return wall - before;
    const valid = [before, after].filter((offset) => offsetAt(wall - offset) === offset);
    return wall - (valid.at(second ? -1 : 0) ?? before);
  };
}
