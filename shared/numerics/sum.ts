/** The sum of some numbers, or of an amount for each item. */
export function sumOf(values: ArrayLike<number>): number;
export function sumOf<Item>(items: ArrayLike<Item>, amount: (item: Item) => number): number;
export function sumOf<Item>(
  items: ArrayLike<Item>,
  amount: (item: Item) => number = Number,
): number {
  let sum = 0;
  for (let at = 0; at < items.length; at++) sum += amount(items[at]);
  return sum;
}
