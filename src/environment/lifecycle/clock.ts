import { HttpError } from "../../protocol/http-error.ts";

export interface Clock {
  /** Added to real time. Null for a fixed clock, which moves only with writes and when advanced. */
  offset: number | null;
  /** The earliest time that the next write can have. */
  earliest: number;
}

/** Timestamps sort as text, which needs four-digit years, and some vendors' ids are times since 1970. */
const [MIN_TIME, MAX_TIME] = [0, Date.UTC(9000, 0)];

export function createClock(startTime?: string | null): Clock {
  return startTime ? { offset: null, earliest: validateClockTime(Date.parse(startTime)) } : { offset: 0, earliest: 0 };
}

export function readClock({ offset, earliest }: Clock): number {
  return offset === null ? earliest : Math.max(Date.now() + offset, earliest);
}

/** Returns the time of a fixed clock, and undefined for a clock that follows real time. */
export function getFixedTime({ offset, earliest }: Clock): string | undefined {
  return offset === null ? new Date(earliest).toISOString() : undefined;
}

/** Returns the clock after a write at `writeTime`, so that no two writes have the same time. */
export function tickClock(clock: Clock, writeTime: number): Clock {
  return { ...clock, earliest: writeTime + 1 };
}

/** Returns the clock moved forward by `seconds`, or to the time `to`. */
export function advanceClock(clock: Clock, { seconds, to }: { seconds?: number; to?: string }): Clock {
  if ((seconds === undefined) === (to === undefined)) throw new HttpError(400, "provide exactly one of seconds and to");
  // Read once: real time may pass between two readings.
  const now = readClock(clock);
  const time = validateClockTime(to ? Date.parse(to) : now + Math.round((seconds ?? 0) * 1000));
  if (time < now) {
    const currentTime = new Date(now).toISOString();
    throw new HttpError(400, `Invalid "to": ${to} is earlier than the environment's current time ${currentTime}`);
  }
  return { offset: clock.offset === null ? null : time - Date.now(), earliest: time };
}

function validateClockTime(time: number): number {
  if (time >= MIN_TIME && time < MAX_TIME) return time;
  throw new HttpError(400, "the clock's time must be between the years 1970 and 9000");
}
