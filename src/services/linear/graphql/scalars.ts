import { GraphQLError } from "graphql";
import type { Scalars } from "../../../service-kit/graphql/index.ts";
import { parseInstant } from "../dates.ts";
import { LIMITS } from "../limits.ts";
import { UUID } from "../sql/find.ts";

/** Only used to validate a duration's syntax. Resolvers evaluate the duration against the environment's clock. */
const REFERENCE_TIME = Date.UTC(2025, 0);

function parseDateScalar(value: unknown): string | undefined {
  return typeof value === "string" && !Number.isNaN(parseInstant(value, REFERENCE_TIME)) ? value : undefined;
}

/** Linear accepts JSON either as a value or encoded in a string. */
function parseJsonScalar(value: unknown): unknown {
  let parsed = value;
  try {
    if (typeof value === "string") parsed = JSON.parse(value);
  } catch {
    return undefined;
  }
  return typeof parsed === "object" && isWithinDepth(parsed, LIMITS.jsonDepth) ? parsed : undefined;
}

function isWithinDepth(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return depth > 0 && Object.values(value).every((item) => isWithinDepth(item, depth - 1));
}

type ScalarParser = [expected: string, parse: (value: unknown) => unknown];

const DATE: ScalarParser = ["an ISO 8601 date or duration", parseDateScalar];
const JSON_VALUE: ScalarParser = [`a JSON object or array at most ${LIMITS.jsonDepth} levels deep`, parseJsonScalar];

const PARSERS: Record<string, ScalarParser> = {
  DateTime: DATE,
  DateTimeOrDuration: DATE,
  TimelessDate: DATE,
  TimelessDateOrDuration: DATE,
  Duration: [
    "an ISO 8601 duration or milliseconds",
    (value) => (typeof value === "number" ? value : /^[-+]?P/.test(parseDateScalar(value) ?? "") ? value : undefined),
  ],
  JSON: JSON_VALUE,
  JSONObject: JSON_VALUE,
  // Seeds may have ids that are not UUIDs, so any string is accepted here and validated on lookup.
  UUID: ["a UUID", (value) => (typeof value !== "string" ? undefined : UUID.test(value) ? value.toLowerCase() : value)],
};

export const scalars: Scalars = Object.fromEntries(
  Object.entries(PARSERS).map(([name, [expected, parse]]) => {
    const parseValue = (value: unknown): unknown => {
      const parsed = parse(value);
      if (parsed === undefined) throw new GraphQLError(`Expected a value of type "${name}": ${expected}.`);
      return parsed;
    };
    return [name, { parseValue, serialize: name === "DateTime" ? serializeTimestamp : undefined }];
  }),
);

function serializeTimestamp(timestamp: unknown): string {
  return `${`${timestamp}.000`.slice(0, 23)}Z`;
}
