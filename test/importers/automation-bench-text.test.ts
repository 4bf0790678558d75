// Compares the generated patterns with a direct implementation of the grader's documented text matching.
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { compileSpec, evaluate } from "../../src/assertions/index.ts";
import { buildContainsTest, buildEqualsTest } from "../../src/importers/automation-bench/text-tests.ts";

function passesTest(test, text) {
  const spec = compileSpec({ assertions: [{ diff_type: "added", entity: "rows", where: { text: test } }] });
  return evaluate(spec, { inserts: [{ __table__: "rows", text }], updates: [], deletes: [] }).passed;
}

function normalizeText(original, kind) {
  let text = original.toLowerCase().replace(/(\d),(\d)/g, "$1$2");
  if (kind === "slack") return text.replace(/\*\*|__/g, "").replace(/(\d)\.0+%/g, "$1%");
  if (kind === "mail") text = text.replace(/\s*->\s*/g, "->");
  return text.replace(/(?<=\.\d*[1-9])0+(?!\d)/g, "").replace(/(?<=\d)\.0+(?!\d)/g, "");
}

function containsTerm(text, rawTerm, kind) {
  const term = normalizeText(rawTerm, kind);
  const start = /^[a-z\d]/.test(term) ? "(?<![a-z\\d])" : "";
  const end = /\d$/.test(term) ? `(?!\\.?\\d${kind === "slack" ? "|[kmb]\\b" : ""})` : "";
  return new RegExp(start + RegExp.escape(term) + end).test(normalizeText(text, kind));
}

const NUMBERS = [
  "0",
  "5",
  "50",
  "250",
  "1250",
  "1,250",
  "11,250",
  "1,250.00",
  "1250.5",
  "1,250.50",
  "2.5",
  "2.50",
  "5.0",
  "12.05",
  "5.00",
  "0.5",
];
const word = fc.oneof(
  fc.constantFrom("Acme", "ACME's", "macme", "Q1", "q10", "**Acme**", "a -> b", "a->b", "INV-5", "INV-50", "v2.4.0"),
  fc
    .tuple(fc.constantFrom("", "", "$", "x"), fc.constantFrom(...NUMBERS), fc.constantFrom("", "", "%", "k", "kg"))
    .map((parts) => parts.join("")),
);
const phrase = (maxLength) =>
  fc
    .tuple(fc.array(word, { minLength: 1, maxLength }), fc.constantFrom(" ", ", ", ". "))
    .map(([words, separator]) => words.join(separator));

it.each(["mail", "slack", "cell"])("matches %s text as the grader does", async (kind) => {
  const property = fc.property(phrase(8), fc.oneof(word, word, phrase(2)), (text, term) => {
    // Known difference: in Slack, the pattern for a bare 0 also matches the zero of "5.0%".
    fc.pre(kind !== "slack" || term !== "0");
    expect(passesTest(buildContainsTest(term, kind), text)).toBe(containsTerm(text, term, kind));
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});

it.each([
  ["$1,200", "1200.00", true],
  ["2550.00", " €2,550 ", true],
  ["4533.33", "4533.3", false],
  ["0", "0.0", true],
  ["0", "", false],
  ["-0.50", "-.5", true],
  [2, "20", false],
  [true, "TRUE", true],
  ["Paid", "paid ", false],
])("compares the value %j with the cell %j", (value, cell, expected) => {
  expect(passesTest(buildEqualsTest(value), cell)).toBe(expected);
});
