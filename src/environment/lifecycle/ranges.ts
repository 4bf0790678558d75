/** The log positions or request sequence numbers above `start`, up to and including `end`. */
export type Range = [start: number, end: number];

export function isInRanges(value: number, ranges: Range[]): boolean {
  return ranges.some(([start, end]) => value > start && value <= end);
}

/** Returns `ranges`, which are in ascending order and end at or before `start`, with one more. */
export function appendRange(ranges: Range[], start: number, end: number): Range[] {
  const last = ranges.at(-1);
  if (last?.[1] === start) return [...ranges.slice(0, -1), [last[0], end]];
  return end > start ? [...ranges, [start, end]] : ranges;
}
