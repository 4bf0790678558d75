// Schemas of the values that Google's APIs share. `createGoogleApi` converts scalars to the declared type first.
import { z } from "zod";
import { isTimeZone, parseDateTime } from "../../../service-kit/time-zones.ts";

/** A zod option that reports null and "" as missing, as Google does. */
export const REQUIRED = {
  error: ({ input }: { input?: unknown }) => (input == null || input === "" ? "Required" : undefined),
};

export const createRequiredStringSchema = (maxLength: number): z.ZodString =>
  z.string(REQUIRED).min(1, REQUIRED).max(maxLength);

export const timeZoneSchema = z.string().refine(isTimeZone, "expected an IANA time zone, such as Europe/Zurich");

/** Parses an RFC 3339 time, which must have an offset, as epoch milliseconds. */
export const createInstantSchema = (messagePrefix: string) =>
  z.string(REQUIRED).transform((value, context) => {
    const instant = parseDateTime(value);
    if (instant !== undefined) return instant;
    const hint = value.includes(" ") ? " (in a URL, write + as %2B)" : "";
    context.addIssue(
      `${messagePrefix}expected an RFC 3339 time with an offset, such as 2026-01-31T09:00:00-08:00${hint}`,
    );
    return z.NEVER;
  });

export const instantSchema = createInstantSchema("");

/** Returns an object schema whose fields may be absent or null, as in a PATCH. It drops unknown fields, as Google does. */
export function createResourceSchema<Shape extends Record<string, z.ZodType>>(shape: Shape) {
  const fields = Object.entries(shape).map(([name, field]) => [name, field.nullish()]);
  return z.object(Object.fromEntries(fields) as { [Name in keyof Shape]: z.ZodOptional<z.ZodNullable<Shape[Name]>> });
}
