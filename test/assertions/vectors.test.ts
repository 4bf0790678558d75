import { describe, expect, it } from "vitest";
import { compileSpec, evaluate } from "../../src/assertions/index.ts";
import { hasShared, readSharedLines } from "../support/shared.ts";

/** Valid in the Python implementation, which then ignores them. */
const REJECTED = { "regex-that-does-not-compile": /missing closing \)/, "inert-aggregates": /not supported/ };

/** Invalid in the Python implementation, and part of our language. */
const ACCEPTED = [
  "unchanged",
  "neq",
  "is-null",
  "not-null",
  "and-list",
  "or-list",
  "two-operators",
  "gt-timestamp",
  "sdk-readme-shape",
].map((name) => `invalid-${name}`);

describe.skipIf(!hasShared)("the recorded vectors", () => {
  const vectors = hasShared ? readSharedLines("contracts/assertion-vectors.jsonl") : [];

  it.each(vectors)("$id", ({ id, spec, diff, result, invalid }) => {
    if (id in REJECTED) return expect(() => compileSpec(spec)).toThrow(REJECTED[id]);
    if (ACCEPTED.includes(id)) return expect(compileSpec(spec).requirements).toHaveLength(1);
    if (invalid) return expect(() => compileSpec(spec)).toThrow(expect.objectContaining({ status: 400 }));

    const verdict = evaluate(compileSpec(spec), diff);
    const failedAssertions = verdict.assertions.filter(({ passed }) => !passed).map(({ index }) => index);
    expect({ ...verdict, failedAssertions }).toMatchObject(result);
  });
});
