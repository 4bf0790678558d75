// The errata rule that extends a test of a text's fragment to the whole text that the prompt quotes.
import type { AssertionInput } from "../../protocol/spec.ts";

/** By table and column: how many characters a text may have beyond the required ones. */
export type Margins = Record<string, Record<string, number>>;

/** One pattern for each kind of quotation mark, since one kind may occur inside another. */
const QUOTATION_PATTERNS = [/"([^"]+)"/g, /`([^`]+)`/g, /(?<!\w)['‘](.+?)['’](?!\w)/g];

/** Rewrites the `contains` and `i_contains` tests of the columns in `margins`, in `where` and in `expected_changes`. */
export function requireQuotations(assertion: AssertionInput, prompt: string, margins: Margins): AssertionInput {
  const result = structuredClone(assertion);
  for (const [column, margin] of Object.entries(margins[assertion.entity] ?? {})) {
    for (const test of [result.where?.[column], result.expected_changes?.[column]?.to]) {
      if (test && typeof test === "object") rewriteTest(test as Record<string, unknown>, prompt, margin);
    }
  }
  return result;
}

/** Requires the words in the visible text, in any case and with any punctuation. An explicit `max_length` is kept. */
function rewriteTest(test: Record<string, unknown>, prompt: string, margin: number): void {
  const operator = "contains" in test ? "contains" : "i_contains";
  const fragment = test[operator];
  if (typeof fragment !== "string") return;
  const text = findQuotation(prompt, fragment) ?? fragment;
  delete test[operator];
  test.visible = { regex: String.raw`(?i)\b${text.match(/\w+/g)?.join(String.raw`\W+`)}\b` };
  test.max_length ??= text.length + margin;
}

/** Returns the shortest quotation in `prompt` that contains `fragment`. */
function findQuotation(prompt: string, fragment: string): string | undefined {
  return QUOTATION_PATTERNS.flatMap((pattern) => Array.from(prompt.matchAll(pattern), ([, text = ""]) => text))
    .filter((text) => text.toLowerCase().includes(fragment.toLowerCase()))
    .sort((a, b) => a.length - b.length)[0];
}
