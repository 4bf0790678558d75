import type { z } from "zod";

/** How a vendor reads values whose type differs from the declared one, such as the strings of a query or a form. */
export interface CoercionRules {
  /** Whether `""` means that the argument is absent: for every type, or for every type except strings. */
  emptyIsAbsent?: "always" | "unless-string";
  /** Whether `1` and `0` are booleans, beside `true` and `false` in any case. */
  numericBooleans?: boolean;
  /** How a string gives a list: as its only item, split at commas, or as JSON (which then gives objects too). */
  structures?: "single-item" | "comma-separated" | "json";
}

const DECIMAL = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i;

/**
 * Converts `value` to the types that `schema` declares, through objects, records and arrays. A value that cannot be
 * converted is returned unchanged, for the schema to reject.
 *
 * @example
 * coerceArguments(z.object({ limit: z.int() }), { limit: "5" }, {}); // { limit: 5 }
 */
export function coerceArguments(schema: z.core.$ZodType, value: unknown, rules: CoercionRules): unknown {
  if (value === null || value === undefined) return value;
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if ("innerType" in def) return coerceArguments(def.innerType, value, rules);
  if (def.type === "pipe")
    return coerceArguments(def.in._zod.def.type === "transform" ? def.out : def.in, value, rules);
  if (value === "" && rules.emptyIsAbsent && (rules.emptyIsAbsent === "always" || def.type !== "string")) return;

  switch (def.type) {
    case "string":
      return isScalar(value) || (rules.structures !== "single-item" && rules.structures && isScalarList(value))
        ? String(value)
        : value;
    case "enum":
      return isScalar(value) ? String(value) : value;
    case "number":
      return typeof value === "string" && DECIMAL.test(value) ? Number(value) : value;
    case "boolean":
      return (isScalar(value) ? parseBoolean(String(value), rules) : undefined) ?? value;
  }
  // What arrives as JSON has its own types, which a vendor that reads JSON strings does not convert.
  if (rules.structures === "json") return typeof value === "string" ? (parseJson(value) ?? value) : value;
  if (def.type === "array") {
    const items = toList(value, rules);
    return Array.isArray(items) ? items.map((item) => coerceArguments(def.element, item, rules)) : value;
  }
  if (def.type === "object")
    return coerceFields((name) => (Object.hasOwn(def.shape, name) ? def.shape[name] : undefined), value, rules);
  return def.type === "record" ? coerceFields(() => def.valueType, value, rules) : value;
}

/** Returns undefined if `text` is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Returns a string for each name in `query`, or a list of strings for a name that is repeated. */
export function readQuery(query: URLSearchParams): Record<string, string | string[]> {
  const groups = Map.groupBy(query, ([name]) => name);
  return Object.fromEntries(
    Array.from(groups, ([name, entries]) => {
      const values = entries.map(([, value]) => value);
      return [name, values.length === 1 ? (values[0] as string) : values];
    }),
  );
}

function coerceFields(
  getSchema: (name: string) => z.core.$ZodType | undefined,
  value: unknown,
  rules: CoercionRules,
): unknown {
  if (isScalar(value) || Array.isArray(value)) return value;
  return Object.fromEntries(
    Object.entries(value as object).map(([name, field]) => {
      const schema = getSchema(name);
      return [name, schema ? coerceArguments(schema, field, rules) : field];
    }),
  );
}

function toList(value: unknown, { structures }: CoercionRules): unknown {
  if (structures === "comma-separated" && (isScalar(value) || isScalarList(value))) {
    return String(value)
      .split(",")
      .map((item) => item.trim());
  }
  return structures === "single-item" && isScalar(value) ? [value] : value;
}

function parseBoolean(text: string, { numericBooleans }: CoercionRules): boolean | undefined {
  if (/^(true|false)$/i.test(text)) return text.length === 4;
  return numericBooleans && /^[01]$/.test(text) ? text === "1" : undefined;
}

const isScalar = (value: unknown): boolean => typeof value !== "object";

const isScalarList = (value: unknown): boolean => Array.isArray(value) && value.every(isScalar);
