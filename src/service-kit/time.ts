// Times are numbers of two kinds. An *instant* is epoch milliseconds. A *wall time* is a local date and time, encoded
// as the epoch milliseconds of the same date and time in UTC. `time-zones.ts` converts between them.

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** Formats an instant for a `timestamp()` column: UTC, no zone, six decimals unless all are zero. */
export function toTimestamp(milliseconds: number): string {
  const iso = new Date(milliseconds).toISOString();
  return iso.endsWith(".000Z") ? iso.slice(0, -5) : `${iso.slice(0, -1)}000`;
}

/** Parses the value of a `timestamp()` column as an instant. */
export function fromTimestamp(timestamp: string): number {
  return Date.parse(`${timestamp}Z`);
}

/** Returns midnight at the start of `wallTime`'s day, as a wall time. */
export function truncateToDay(wallTime: number): number {
  return Math.floor(wallTime / DAY) * DAY;
}

/** Formats `wallTime` as `YYYY-MM-DD`. */
export function formatDate(wallTime: number): string {
  return new Date(wallTime).toISOString().slice(0, -14);
}

/** Parses `YYYY-MM-DD` as the wall time of its midnight. Returns undefined for other text or a nonexistent date. */
export function parseDate(text: string): number | undefined {
  if (!/^\d{4}-\d\d-\d\d$/.test(text)) return undefined;
  const wallTime = Date.parse(text);
  // Date.parse converts 30 February to a day in March.
  return new Date(wallTime).getUTCDate() === Number(text.slice(8)) ? wallTime : undefined;
}
