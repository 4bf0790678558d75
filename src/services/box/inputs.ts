import { z } from "zod";
import { toTimestamp } from "../../service-kit/time.ts";
import { BOX_LIMITS } from "./limits.ts";

/** Box also accepts a number as an id. */
export const id = z.preprocess((value) => (typeof value === "number" ? String(value) : value), z.string());
export const reference = z.object({ id });
export const unsupportedField = z.never("This replica does not support this parameter").optional();
export const description = z.string().max(BOX_LIMITS.descriptionCharacters);
export const message = z.string().max(BOX_LIMITS.messageCharacters);
export const email = z.email({ pattern: z.regexes.unicodeEmail });

const MAX_INSTANT = Date.parse("9999-12-31T23:59:59Z");

/** Parses an RFC 3339 time into a stored timestamp. */
export const instant = z
  .string()
  // Box's toolkit for agents writes the offset without a colon.
  .overwrite((text) => text.replace(/(?<=[+-]\d\d)(?=\d\d$)/, ":"))
  .pipe(
    z.iso.datetime({
      offset: true,
      error: "expected an RFC 3339 time with an offset, such as 2026-03-01T17:00:00-08:00",
    }),
  )
  .transform((text) => Date.parse(text))
  .refine((time) => time >= 0 && time <= MAX_INSTANT, "the year must be between 1970 and 9999")
  .transform(toTimestamp);

/** An offset's plus sign arrives as a space when a client does not escape it. */
export const queryInstant = z.preprocess((value) => String(value).replace(" ", "+"), instant);

/** Box's upload host, unlike its API, rejects fractions of a second. */
export const uploadInstant = z
  .string()
  .refine((text) => !text.includes("."), "not a valid rfc 3339 formatted date: omit the fraction of a second")
  .pipe(instant);

export const booleanParameter = z.boolean().optional();
export const direction = z.preprocess((value) => String(value).toUpperCase(), z.enum(["ASC", "DESC"])).optional();

const limit = z.int().min(0).optional().describe("The maximum number of entries to return");
const marker = z.string().optional().describe("The `next_marker` of the previous page");

export const fieldsQuery = z.object({
  fields: z.string().optional().describe("Comma-separated attributes to return in place of the standard ones"),
});
export const offsetQuery = fieldsQuery.extend({ limit, offset: z.int().min(0).max(BOX_LIMITS.offset).optional() });
export const markerQuery = fieldsQuery.extend({ limit, marker });
export const offsetOrMarkerQuery = offsetQuery.extend({
  marker,
  usemarker: booleanParameter.describe("Page by marker, not by offset"),
});
