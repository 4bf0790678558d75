import * as fc from "fast-check";

/** `FUZZ_ROUNDS=200 FUZZ_SEED=7` makes a longer or another search. */
export const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 12);
export const SEED = Number(process.env.FUZZ_SEED ?? 2027);

const createNestedValue = (depth) => (depth === 0 ? 1 : { a: [createNestedValue(depth - 1)] });

const edgeCaseValue = fc.constantFrom(
  ...[null, true, false, 0, -1, 1.5, 2 ** 53, 1e308, [], {}, [null], [[]], [{}], createNestedValue(40)],
  ...[
    "",
    " ",
    "0",
    "-1",
    "1e999",
    "NaN",
    "null",
    "__proto__",
    "constructor",
    "toString",
    "\0",
    "\ud800",
    "👩‍👩‍👧",
    "é".repeat(5000),
  ],
  ...["%", "%zz", "_", "'", '"', "\\", "(", "[", "*", "a\r\nb", "../..", "{", "a,b,,", "AAAA", "W10=", "e30="],
  ...["0000-00-00", "2027-02-30", "9999-12-31T23:59:59Z", "0001-01-01T00:00:00+23:59", "+275760-09-13T00:00:00Z"],
);

function* listPaths(value, path = []) {
  yield path;
  if (typeof value !== "object" || value === null) return;
  for (const [key, child] of Object.entries(value)) yield* listPaths(child, [...path, key]);
}

function replaceAtPath(value, [key, ...rest], change) {
  if (key === undefined) return change(value);
  const copy = Array.isArray(value) ? [...value] : { ...value };
  copy[key] = replaceAtPath(value[key], rest, change);
  return copy;
}

const toText = (value) => (typeof value === "string" ? value : JSON.stringify(value));

/** Text with one of its words, numbers or quoted strings replaced: this reaches the parsers behind it. */
function replaceToken(text, pick, value) {
  const tokens = [...text.matchAll(/"[^"]*"|\{\{\w+\}\}|\w+/g)];
  if (tokens.length === 0) return text + toText(value);
  const { index, 0: token } = tokens[pick % tokens.length];
  return (
    text.slice(0, index) +
    (token.startsWith('"') ? JSON.stringify(value) : toText(value)) +
    text.slice(index + token.length)
  );
}

/** Copies of a JSON value, each with one mutation. `extraKeys` are fields that it might have had. */
export async function mutateValue(original, seed, extraKeys = []) {
  const mutation = fc.record({
    path: fc.constantFrom(...listPaths(original)),
    kind: fc.constantFrom("replace", "replace", "splice", "splice", "remove", "add"),
    value: fc.oneof({ weight: 4, arbitrary: edgeCaseValue }, { weight: 1, arbitrary: fc.jsonValue({ maxDepth: 2 }) }),
    pick: fc.nat(),
  });
  const mutations = await fc.sample(mutation, { seed: SEED + seed, numRuns: ROUNDS });
  return mutations.map(({ path, kind, value, pick }) => {
    if (kind === "add" && extraKeys.length > 0) return { ...original, [extraKeys[pick % extraKeys.length]]: value };
    return replaceAtPath(original, path, (old) => {
      if (kind === "remove") return undefined;
      return kind === "splice" && typeof old === "string" ? replaceToken(old, pick, value) : value;
    });
  });
}

/** Any value as a query string's or a form's fields. */
export const toFormFields = (value) =>
  Object.fromEntries(
    Object.entries(Object(value))
      .filter(([, field]) => field !== undefined)
      .slice(0, 50)
      .map(([name, field]) => [name, toText(field).slice(0, 1000)]),
  );

/** Copies of a path, each with one segment replaced. */
export async function mutatePath(path, seed) {
  const segments = path.split("/");
  const mutation = fc.tuple(fc.integer({ min: 1, max: segments.length - 1 }), edgeCaseValue);
  const mutations = await fc.sample(mutation, { seed: SEED + seed, numRuns: Math.ceil(ROUNDS / 4) });
  return mutations.map(([index, value]) =>
    segments.with(index, encodeURIComponent(toText(value).slice(0, 500).toWellFormed()).replace("%25", "%")).join("/"),
  );
}
