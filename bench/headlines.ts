import type { Random } from "../shared/numerics/random";

const WORDS = "bank profit loss rose fell shares market coin price said year record low".split(" ");

/** From 10 to 39 words, in no order. */
export function headline(random: Random): string {
  const word = (): string => WORDS[random.below(WORDS.length)];
  return Array.from({ length: 10 + random.below(30) }, word).join(" ");
}
