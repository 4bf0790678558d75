import { fromTimestamp } from "../../service-kit/time.ts";
import { throwSlackErrorWithMessage } from "./errors.ts";

export const DEFAULT_TIME_ZONE = "America/Los_Angeles";

/** The creation time of a seeded row that has none: 1 January 2020. */
export const DEFAULT_CREATION_SECONDS = 1_577_836_800;

const MAX_TS = "9999999999.999999";

/** Converts a stored timestamp to epoch seconds, Slack's format for times. */
export function toEpochSeconds(timestamp: string | null, fallback = 0): number {
  return timestamp === null ? fallback : Math.floor(fromTimestamp(timestamp) / 1000);
}

/** Formats epoch microseconds as a `ts`. The width is fixed, so that it sorts as text. */
function toTs(microseconds: bigint): string {
  const digits = String(microseconds).padStart(16, "0");
  return digits.length > 16 ? MAX_TS : `${digits.slice(0, 10)}.${digits.slice(10)}`;
}

/** Returns the smallest `ts` within the epoch millisecond `time`. */
export function toFirstTs(time: number): string {
  return toTs(BigInt(Math.max(Math.floor(time), 0)) * 1000n);
}

/** Parses epoch seconds, with or without a fraction, as a `ts`. Returns undefined if `text` is invalid. */
export function parseTs(text: string): string | undefined {
  const [, seconds, fraction = ""] = /^(\d+)(?:\.(\d*))?$/.exec(text.trim()) ?? [];
  if (seconds === undefined) return undefined;
  return seconds.length > 10 ? MAX_TS : `${seconds.padStart(10, "0")}.${fraction.padEnd(6, "0").slice(0, 6)}`;
}

/** Returns the `ts` for a message sent at `time`, which is at least one microsecond after `newest`. */
export function createTsAfter(newest: string | undefined, time: number): string {
  const ts = toFirstTs(time);
  if (newest === undefined || newest < ts) return ts;
  if (newest === MAX_TS)
    throwSlackErrorWithMessage("fatal_error", `cannot create a ts after the maximum, ${MAX_TS} (the year 2286)`);
  return toTs(BigInt(newest.replace(".", "")) + 1n);
}

/** Creating a format costs far more than using one. */
const timeZoneNameFormats = new Map<string, Intl.DateTimeFormat>();

/** Returns a name such as "Eastern Standard Time". */
export function formatTimeZoneName(timeZone: string, time: number): string {
  const format = timeZoneNameFormats.getOrInsertComputed(
    timeZone,
    () => new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "long" }),
  );
  return format.formatToParts(time).find(({ type }) => type === "timeZoneName")?.value ?? timeZone;
}
