import { z } from "zod";
import { LIMITS } from "./limits.ts";

/** An optional request field. `null` means absent, since the Python SDK sends it for every unset one. */
export function optional<Schema extends z.ZodType>(schema: Schema) {
  return schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
}

export const service = z.string().regex(/^[a-z][a-z\d]{0,29}$/, "expected a service's name, in lower case");
export const visibility = z.enum(["public", "private"]);
export const name = z.string().trim().min(1).max(300);
export const description = z.string().max(20_000);
export const id = z.string().max(300);

/** A vendor's user id. Box's are digits, which YAML and people write without quotes. */
export const userId = z.union([id, z.int().transform(String)]);

const TIME_PATTERN = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)? ?(?:Z|UTC|([+-]\d\d)(?::?(\d\d))?)?)?$/i;

/** Rewrites the common spellings of ISO 8601 as RFC 3339. A time without an offset is UTC. */
function normalizeTime(text: string): string {
  const [, date, time = "00:00", seconds = ":00", offsetHours, offsetMinutes = "00"] =
    TIME_PATTERN.exec(text.trim()) ?? [];
  return date ? `${date}T${time}${seconds}${offsetHours ? `${offsetHours}:${offsetMinutes}` : "Z"}` : text;
}

const TIME_ERROR = "expected a time such as 2027-01-31T09:00:00Z";

export const instant = z
  .string({ error: TIME_ERROR })
  .overwrite(normalizeTime)
  .check(z.iso.datetime({ offset: true, error: TIME_ERROR }));

export const jsonObject = z.record(z.string(), z.unknown());

export const pageQuery = z.object({
  limit: z.coerce.number<number | string>().int().min(1).max(LIMITS.pageSize).default(100),
  cursor: z.string().max(2000).optional(),
});

export const nextCursor = z.string().nullable().describe("Pass as `cursor` for the next page; null on the last");

export const partial = z
  .literal(true)
  .optional()
  .describe("Some environments did not respond, so their latest changes may be missing");

export const deleted = z.object({ id: z.string(), status: z.literal("deleted") });

export type Visibility = z.infer<typeof visibility>;
