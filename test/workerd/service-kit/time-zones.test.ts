import * as fc from "fast-check";
import { expect, test } from "vitest";
import { HOUR, MINUTE, parseDate } from "../../../src/service-kit/time.ts";
import {
  addDays,
  formatDateTime,
  getStartOfDay,
  getUtcOffset,
  isTimeZone,
  parseDateTime,
  toInstant,
  toWallTime,
} from "../../../src/service-kit/time-zones.ts";

test.each([
  ["a gap", "America/Los_Angeles", "2026-03-08T02:30:00", "2026-03-08T03:30:00-07:00"],
  ["an overlap", "America/Los_Angeles", "2026-11-01T01:30:00", "2026-11-01T01:30:00-07:00"],
  ["a gap east of UTC", "Europe/Berlin", "2026-03-29T02:30:00", "2026-03-29T03:30:00+02:00"],
  ["an overlap east of UTC", "Europe/Berlin", "2026-10-25T02:30:00", "2026-10-25T02:30:00+02:00"],
  ["a 30-minute gap", "Australia/Lord_Howe", "2026-10-04T02:15:00", "2026-10-04T02:45:00+11:00"],
  ["a skipped day", "Pacific/Apia", "2011-12-30T12:00:00", "2011-12-31T12:00:00+14:00"],
  ["a legacy alias", "PST", "2026-07-01T12:00:00", "2026-07-01T12:00:00-07:00"],
  ["a lower-case name", "asia/kathmandu", "2026-07-01T12:00:00", "2026-07-01T12:00:00+05:45"],
  ["year 9999", "Europe/London", "9999-07-01T12:00:00", "9999-07-01T12:00:00+01:00"],
])("resolves a wall time with %s", (_, timeZone, wallTime, expected) => {
  expect(formatDateTime(parseDateTime(wallTime, timeZone), timeZone)).toBe(expected);
});

test("toInstant agrees with Temporal around the transitions of every time zone", () => {
  const cases = fc.tuple(
    fc.constantFrom(...Intl.supportedValuesOf("timeZone")),
    fc.integer({ min: 1975, max: 2060 }),
    fc.integer({ min: -12, max: 12 }),
  );
  const property = fc.property(cases, ([timeZone, year, quarterHours]) => {
    const start = Temporal.ZonedDateTime.from({ timeZone, year, month: 1, day: 1 });
    const transition = start.getTimeZoneTransition("next") ?? start;
    const local = transition.toPlainDateTime().add({ minutes: quarterHours * 15 });
    const instant = toInstant(local.toZonedDateTime("UTC").epochMilliseconds, timeZone);
    const expected = local.toZonedDateTime(timeZone);
    expect(instant).toBe(expected.epochMilliseconds);
    expect(toWallTime(instant, timeZone)).toBe(instant + expected.offsetNanoseconds / 1e6);
  });
  return fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("cached offsets agree with Intl from 1980 to 2100", () => {
  for (const timeZone of [
    "America/New_York",
    "Europe/Dublin",
    "Africa/Casablanca",
    "America/Santiago",
    "Asia/Tehran",
  ]) {
    const format = new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short", timeStyle: "medium" });
    const mismatches = [];
    for (let instant = Date.UTC(1980, 0); instant < Date.UTC(2100, 0); instant += 401 * HOUR) {
      const expected = Date.parse(`${format.format(instant)}Z`);
      if (toWallTime(instant, timeZone) !== expected) mismatches.push(new Date(instant));
    }
    expect(mismatches, timeZone).toEqual([]);
  }
});

test("day arithmetic keeps the time of day, and a day may start after midnight", () => {
  const noon = Date.parse("2026-03-07T12:00:00-08:00");
  expect(addDays(noon, 1, "America/Los_Angeles") - noon).toBe(23 * HOUR);
  const startOfDay = getStartOfDay(Date.parse("2026-09-06T12:00:00-03:00"), "America/Santiago");
  expect(formatDateTime(startOfDay, "America/Santiago")).toBe("2026-09-06T01:00:00-03:00");
});

test("rounds local mean time to whole minutes", () => {
  expect(getUtcOffset(Date.UTC(1800, 0), "America/New_York")).toBe(-296 * MINUTE);
});

test("rejects unknown time zones, offsets as time zones, and nonexistent dates", () => {
  expect(["UTC", "US/Pacific", "Mars/Olympus", "+05:00", ""].filter(isTimeZone)).toEqual(["UTC", "US/Pacific"]);
  expect(parseDate("2026-02-30")).toBeUndefined();
  expect(parseDateTime("2026-02-03T10:00:00")).toBeUndefined();
  expect(parseDateTime("2026-02-03T10:00:00.25+0530")).toBe(Date.parse("2026-02-03T04:30:00.250Z"));
});
