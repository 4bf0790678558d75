import { z } from "zod";
import type { Column } from "./tables.ts";

/** How a seed references the bytes of a file. */
export const fileSource = z.union([
  z.object({ sha256: z.string().regex(/^[0-9a-f]{64}$/) }),
  z.object({ base64: z.base64() }),
  z.object({ text: z.string() }),
  z.object({ missing: z.string() }),
]);

export type FileSource = z.infer<typeof fileSource>;

const TIMESTAMP = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(?::(\d\d)(?:\.(\d{1,9}))?)? ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/;
const NUMBER = /^-?\d+(\.\d+)?$/;

interface ValueParser {
  expected: string;
  /** The value as a row stores it, or undefined if it is invalid. */
  parse(value: unknown): unknown;
}

const parsers: Record<Column["type"], ValueParser> = {
  text: {
    expected: "text (put it in quotes)",
    // A fraction is rejected: a parser has already dropped the trailing zeros of an unquoted 1706115500.000100.
    parse: (value) =>
      typeof value === "string" || Number.isSafeInteger(value) ? String(value).toWellFormed() : undefined,
  },
  integer: { expected: "a whole number", parse: (value) => [parseNumber(value)].find(Number.isSafeInteger) },
  float: { expected: "a number", parse: parseNumber },
  boolean: { expected: "true or false", parse: (value) => (typeof value === "boolean" ? value : undefined) },
  json: { expected: "JSON", parse: (value) => value },
  timestamp: { expected: "a time such as 2027-01-31T09:00:00Z", parse: parseTimestamp },
  date: { expected: "a date such as 2027-01-31", parse: parseDate },
  file: {
    expected: "one of {sha256}, {base64}, {text} and {missing}",
    parse: (value) => fileSource.safeParse(value).data,
  },
};

/** Parses one non-null value of a seed. Undefined if it is invalid for `column`. */
export function parseSeedValue(column: Column, value: unknown): unknown {
  const result = parsers[column.type].parse(value);
  return !column.values || column.values.includes(result as string) ? result : undefined;
}

/** Returns a seed's time in milliseconds, or undefined if it is missing or invalid. */
export function parseSeedTime(value: unknown): number | undefined {
  const timestamp = parseTimestamp(value);
  return timestamp === undefined ? undefined : Date.parse(`${timestamp}Z`);
}

export function describeExpectedValue(column: Column): string {
  return column.values ? `one of ${column.values.join(", ")}` : parsers[column.type].expected;
}

function parseNumber(value: unknown): number | undefined {
  return typeof value === "number" || (typeof value === "string" && NUMBER.test(value)) ? Number(value) : undefined;
}

function parseDate(value: unknown): string | undefined {
  if (typeof value !== "string") return undefined;
  const date = value.replace(/T00:00:00(\.0+)?(Z|\+00:00)?$/, "");
  const time = Date.parse(date);
  // Date.parse rolls 30 February over into March.
  return !Number.isNaN(time) && new Date(time).toISOString().slice(0, 10) === date ? date : undefined;
}

function parseTimestamp(value: unknown): string | undefined {
  const match = typeof value === "string" && TIMESTAMP.exec(value);
  if (!match || !parseDate(match[1])) return undefined;
  const [, date, clock = "00:00", seconds = "00", fraction = "", zone = "Z"] = match;
  const offset = zone.replace(/^([+-]\d\d):?(\d\d)?$/, (_, hours, minutes = "00") => `${hours}:${minutes}`);
  const time = Date.parse(`${date}T${clock}:${seconds}${offset}`);
  if (Number.isNaN(time)) return undefined;
  const micros = fraction.padEnd(6, "0").slice(0, 6);
  return new Date(time).toISOString().slice(0, -5) + (Number(micros) === 0 ? "" : `.${micros}`);
}
