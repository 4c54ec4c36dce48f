// The commonest kind of number, read straight from its bytes and rounded as `Number` would round it.
const [ZERO, DASH, POINT] = Buffer.from("0-.");
// Each is exact, so that one division rounds correctly.
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
/** Below this, a whole number takes one more digit and stays exact. */
const ROOM = 9e14;

/** The leading 26 bits, whose products are exact. */
function upperHalf(value: number): number {
  const scaled = value * (2 ** 27 + 1);
  return scaled - (scaled - value);
}

/**
 * (whole + fraction) / divisor, for the 17 digits that pandas and Yahoo write. Dekker's product gives
 * the first quotient's exact remainder. NaN where the result lies too near the middle of two doubles.
 */
function longQuotient(whole: number, fraction: number, divisor: number): number {
  const quotient = whole / divisor;
  const high = upperHalf(quotient);
  const low = quotient - high;
  const divisorHigh = upperHalf(divisor);
  const divisorLow = divisor - divisorHigh;
  const product = quotient * divisor;
  const lost =
    high * divisorHigh - product + high * divisorLow + low * divisorHigh + low * divisorLow;
  const rest = whole - product - lost + fraction;
  const least = quotient + (rest - 1e-12) / divisor;
  return least === quotient + (rest + 1e-12) / divisor ? least : NaN;
}

/** Digits, with an optional minus sign and decimal mark. NaN stands for anything else. */
export function plainNumber(bytes: Buffer, start: number, end: number, mark: number): number {
  const negative = bytes[start] === DASH;
  const first = negative ? start + 1 : start;
  let head = 0;
  let tail = 0;
  let tailDigits = 0;
  let markAt = -1;
  for (let at = first; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit < 0 || digit > 9) {
      if (bytes[at] !== mark || markAt >= 0) return NaN;
      markAt = at;
    } else if (head < ROOM) {
      head = head * 10 + digit;
    } else {
      tail = tail * 10 + digit;
      tailDigits++;
    }
  }
  if (end - first <= (markAt < 0 ? 0 : 1) || end - start >= 40) return NaN;
  const decimals = (markAt < 0 ? 0 : end - markAt - 1) - tailDigits;
  if (decimals >= 0 && decimals < POWERS_OF_TEN.length) {
    const divisor = POWERS_OF_TEN[decimals];
    const size =
      tail === 0 ? head / divisor : longQuotient(head, tail / POWERS_OF_TEN[tailDigits], divisor);
    if (size >= 0) return negative ? -size : size;
  }
  return mark === POINT ? Number(bytes.toString("latin1", start, end)) : NaN;
}
