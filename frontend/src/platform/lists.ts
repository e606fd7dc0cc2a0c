/** `items.at(-1)`, which the oldest supported browsers lack. */
export function lastOf<T>(items: readonly T[]): T | undefined {
  return items[items.length - 1];
}

/** The lower of two middles, as the services take it. */
export function medianOf(figures: readonly number[]): number | undefined {
  return [...figures].sort((a, b) => a - b)[Math.floor((figures.length - 1) / 2)];
}

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}
