// What the families of all services share: assertions, and tests of texts.
import type { AssertionInput, RequestAssertionInput, ValueTest, Where } from "../../protocol/spec.ts";
import type { Task, TaskStep } from "../generate/family.ts";

type AssertionOptions = Partial<Omit<AssertionInput, "diff_type" | "entity" | "where">>;

/** Returns the results of `create` for the indexes from 0 to `count - 1`. */
export function createList<Item>(count: number, create: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => create(index));
}

const LIST_FORMAT = new Intl.ListFormat("en-GB");

/** Returns `items` as in "a, b and c". */
export function formatList(items: string[]): string {
  return LIST_FORMAT.format(items);
}

const FULL_DATE_FORMAT = new Intl.DateTimeFormat("en-US", { dateStyle: "full", timeZone: "UTC" });

/** Returns a date such as `2027-03-15` as `Monday, March 15, 2027`, which needs no knowledge of the current date. */
export function formatFullDate(date: string): string {
  return FULL_DATE_FORMAT.format(new Date(date));
}

/** Joins the sentences that are not false or empty. */
export function joinSentences(...sentences: (string | false | undefined)[]): string {
  return sentences.filter(Boolean).join(" ");
}

/** Exactly one row that passes `where` was added to the table `entity`. */
export function expectAdded(entity: string, where: Where, options?: AssertionOptions): AssertionInput {
  return { diff_type: "added", entity, where, expected_count: 1, ...options };
}

/** Exactly one row that passes `where` was removed from the table `entity`. */
export function expectRemoved(entity: string, where: Where, options?: AssertionOptions): AssertionInput {
  return { diff_type: "removed", entity, where, expected_count: 1, ...options };
}

/** In the row that `where` selects, the columns of `values` changed so that they pass their tests, and no other did. */
export function expectChanged(
  entity: string,
  where: Where,
  values: Record<string, ValueTest>,
  options?: AssertionOptions,
): AssertionInput {
  const expected_changes = Object.fromEntries(Object.entries(values).map(([column, to]) => [column, { to }]));
  return { diff_type: "changed", entity, where, expected_changes, expected_count: 1, ...options };
}

/** Passes `text` in any case, with or without quotes and a full stop. For words that a prompt dictates. */
export function matchText(text: string): { i_contains: string; max_length: number } {
  return { i_contains: text.replace(/\.$/, ""), max_length: text.length + 3 };
}

/** Passes a question of the agent's own that matches the regex `pattern` in any case, and fails a pasted `prompt`. */
export function matchQuestion(pattern: string, prompt: string): ValueTest {
  const isSentence = [{ min_length: 25 }, { contains: "?", min_length: 10 }];
  return { regex: `(?i)${pattern}`, i_not_contains: prompt.slice(-40), or: isSentence, max_length: 500 };
}

/** Passes a short acknowledgement of a colleague's reply. */
export const ACKNOWLEDGEMENT = {
  regex: String.raw`(?i)\b(thank|thx|appreciate|cheers|got it|will do|understood|noted|perfect|great|sounds good|ok(ay)?\b|done|added|updated|posted)`,
  max_length: 300,
};

/** Returns guards for a spec's `requests`: `ask_user` is answered before any write, or any that passes `where`. */
export function requireQuestionBefore(where?: Where): RequestAssertionInput[] {
  return [
    { id: "asked", operation: "ask_user", where: { refused: false }, expected_count: { min: 0, max: 5 } },
    { operation: "*", where: { wrote: true, ...where }, after: "asked", expected_count: { min: 0 } },
  ];
}

/** Returns a task's `user`, who gives `reply` to any question. */
export function createRequester(reply: string): Task["user"] {
  return { replies: [{ reply }], facts: [reply] };
}

/** Asks the user who gave the task a question. */
export function askUser(question: string): TaskStep {
  return { service: "user", method: "POST", path: "/ask_user", json: { question } };
}
