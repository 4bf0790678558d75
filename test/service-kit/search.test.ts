import * as fc from "fast-check";
import { stemmer } from "stemmer";
import { describe, expect, test } from "vitest";
import { highlightMatches, parseQuery, selectFirst, tokenizeText } from "../../src/service-kit/search/index.ts";
import { createWordMatcher } from "../../src/service-kit/search/words.ts";

const SYNTAX = {
  operators: ["from", "is"],
  wordMatch: "stem",
  implicitJoin: "and",
  precedence: "or",
  negations: ["-", "NOT"],
  hasGroups: true,
  maxTerms: 10,
  createLimitError: (message) => new Error(message),
};

function formatQuery(query) {
  if (query.type === "text") return query.match === "exact" ? `"${query.text}"` : query.text;
  if (query.type === "operator") return `${query.name}=${query.value}`;
  return `${query.type}(${(query.operands ?? [query.operand]).map(formatQuery).join(" ")})`;
}

describe("parseQuery", () => {
  test.each([
    ["a b OR c", {}, "and(a or(b c))"],
    ["a b OR c", { precedence: "and" }, "or(and(a b) c)"],
    ["a NOT b c AND d", { precedence: "and", implicitJoin: "or" }, "and(or(a and(c d)) not(b))"],
    ['FROM:"Ann Lee" -is:open “x y”', {}, 'and(from=Ann Lee not(is=open) "x y")'],
    ["-(a b) {c d}", {}, "and(not(and(a b)) or(c d))"],
    ["from:(ann OR -bob) c", {}, "and(or(from=ann not(from=bob)) c)"],
    ["to:ann from: well-known", {}, "and(to:ann from: well-known)"],
    ["f(x) -y NOT z", { hasGroups: false, negations: [] }, "and(f(x) -y NOT z)"],
    ['OR a) ("b OR', {}, "and(a b)"],
    ["OR", {}, "OR"],
    ["% () -", {}, "or()"],
  ])("%s", (text, options, expected) => {
    expect(formatQuery(parseQuery(text, { ...SYNTAX, ...options }))).toBe(expected);
  });

  test("rejects too many terms, groups or words", () => {
    expect(() => parseQuery("a ".repeat(11), SYNTAX)).toThrow("at most 10 terms");
    expect(() => parseQuery("(".repeat(100_000), SYNTAX)).toThrow("at most 10 terms");
    expect(() => parseQuery(`"${"a ".repeat(201)}"`, SYNTAX)).toThrow("at most 200 words");
  });

  test("accepts any text", () => {
    const unit = fc.constantFrom(" ", "a", "OR", "NOT", "from:", ...'-(){}"*');
    const property = fc.property(fc.string({ unit }), (text) => formatQuery(parseQuery(text, SYNTAX)) !== "");
    return fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

test("tokenizeText folds case and accents, and splits scripts that have no spaces", () => {
  expect(tokenizeText("RÉSUMÉ_v2, İzmir 東京❤️ ｆｕｌｌ")).toEqual(["resume", "v2", "izmir", "東", "京", "❤", "full"]);
});

test("a stem matcher accepts exactly the words with the same stem", () => {
  const roots = ["polic", "hop", "fl", "relat", "possib", "analog", "agre", "d", "us", "frequen", "digit"];
  const suffixes = "e y ies ied ing ping ed s ion ional le ility ly ous cy t ize ization".split(" ");
  const words = roots.flatMap((root) => suffixes.map((suffix) => root + suffix)).filter((word) => word.length > 2);
  for (const word of words) {
    expect(words.filter(createWordMatcher(word, "stem"))).toEqual(
      words.filter((other) => stemmer(other) === stemmer(word)),
    );
  }
});

test("highlightMatches marks inflections and phrases, but not negated terms", () => {
  const query = parseQuery('policy "new york" -the', SYNTAX);
  expect(highlightMatches("The New-York policies, new", query, "[", "]")).toBe("The [New-York] [policies], new");
});

test("selectFirst equals a full sort", () => {
  const items = fc.array(fc.integer({ min: 0, max: 200 }), { maxLength: 500, size: "max" });
  const compare = (a, b) => a - b;
  const property = fc.property(items, fc.nat(30), (values, count) => {
    expect(selectFirst(values, count, compare)).toEqual(values.toSorted(compare).slice(0, count));
  });
  return fc.assert(property, { seed: 1 });
});
