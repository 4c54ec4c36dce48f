// The commonest kind of time, read straight from its bytes. NaN stands for any other.
import { utcDay } from "./calendar";

const [ZERO, DASH, COLON, SPACE, LETTER_T] = Buffer.from("0-: T");

function twoDigits(bytes: Buffer, at: number): number {
  const tens = bytes[at] - ZERO;
  const ones = bytes[at + 1] - ZERO;
  return tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9 ? tens * 10 + ones : -100_000;
}

/** `2020-01-31`, alone or before `09:30` or `09:30:00`. */
export function plainTime(bytes: Buffer, start: number, end: number): number {
  const length = end - start;
  if (length !== 10 && length !== 16 && length !== 19) return NaN;
  if (bytes[start + 4] !== DASH || bytes[start + 7] !== DASH) return NaN;
  const year = twoDigits(bytes, start) * 100 + twoDigits(bytes, start + 2);
  const day = utcDay(year, twoDigits(bytes, start + 5), twoDigits(bytes, start + 8));
  if (length === 10) return day;
  if (bytes[start + 10] !== SPACE && bytes[start + 10] !== LETTER_T) return NaN;
  if (bytes[start + 13] !== COLON || (length === 19 && bytes[start + 16] !== COLON)) return NaN;
  const hour = twoDigits(bytes, start + 11);
  const minute = twoDigits(bytes, start + 14);
  const second = length === 19 ? twoDigits(bytes, start + 17) : 0;
  if ((hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) return NaN;
  return day + ((hour * 60 + minute) * 60 + second) * 1000;
}
