import type { Test } from "../sdk/types.ts";
import { RunnerError } from "./errors.ts";
import type { Selection } from "./types.ts";

const MAX_LISTED_ITEMS = 20;
/** Bounds the values that are kept for error messages. */
const MAX_SAMPLE_SIZE = 1_000;

/** Filters tests by name and by tag. It records the criteria that no test has matched, which are most likely misspelled. */
export class TestFilter {
  readonly #patterns: { text: string; expression: RegExp; isUsed: boolean }[];
  readonly #tags: { name: string; values: string[]; unusedValues: Set<string>; seenValues: Set<string> }[];
  readonly #seenLabels = new Set<string>();
  readonly #seenTags = new Set<string>();
  #testCount = 0;

  constructor(patterns: string[], tags: NonNullable<Selection["tags"]>) {
    this.#patterns = patterns.map((text) => {
      const parts = text.trim().split(/\*+/).map(RegExp.escape);
      return { text, expression: new RegExp(`^${parts.join(".*")}$`, "i"), isUsed: false };
    });
    this.#tags = Object.entries(tags).map(([name, given]) => {
      const values = [given].flat();
      return { name, values, unusedValues: new Set(values), seenValues: new Set() };
    });
  }

  /** True if `matches` has not been called. */
  get isEmpty(): boolean {
    return this.#testCount === 0;
  }

  get isFullyUsed(): boolean {
    return (
      this.#patterns.every(({ isUsed }) => isUsed) && this.#tags.every(({ unusedValues }) => unusedValues.size === 0)
    );
  }

  matches(test: Test, label: string): boolean {
    this.#testCount += 1;
    addSample(this.#seenLabels, label);
    for (const name of Object.keys(test.tags)) addSample(this.#seenTags, name);
    let isNamed = this.#patterns.length === 0;
    for (const pattern of this.#patterns) {
      const { expression, text } = pattern;
      // An id must be given whole, or a pattern such as `a*` would pick tests by chance.
      if (expression.test(label) || expression.test(test.name) || test.id === text.trim().toLowerCase())
        isNamed = pattern.isUsed = true;
    }
    const matchedTags = this.#tags.filter(({ name, values, unusedValues, seenValues }) => {
      if (!Object.hasOwn(test.tags, name)) return false;
      const value = String(test.tags[name]);
      unusedValues.delete(value);
      addSample(seenValues, value);
      return values.includes(value);
    });
    return isNamed && matchedTags.length === this.#tags.length;
  }

  checkFullyUsed(): void {
    const unused = this.#patterns.find(({ isUsed }) => !isUsed);
    if (unused)
      throw new RunnerError(
        `no test matches "${unused.text}"; there are ${formatList(this.#seenLabels, this.#testCount)}`,
      );
    for (const { name, unusedValues, seenValues } of this.#tags) {
      if (seenValues.size === 0)
        throw new RunnerError(`no test has the tag "${name}"; the tags are: ${formatList(this.#seenTags)}`);
      for (const value of unusedValues)
        throw new RunnerError(`no test has ${name}=${value}; its values are: ${formatList(seenValues)}`);
    }
  }
}

function addSample(sample: Set<string>, value: string): void {
  if (sample.size < MAX_SAMPLE_SIZE) sample.add(value);
}

/** @param totalCount The number of items, if `items` is only a sample. */
export function formatList(items: Iterable<string>, totalCount?: number): string {
  const distinct = [...new Set(items)];
  const omittedCount = (totalCount ?? distinct.length) - MAX_LISTED_ITEMS;
  return (
    (distinct.slice(0, MAX_LISTED_ITEMS).join(", ") || "none") + (omittedCount > 0 ? ` and ${omittedCount} more` : "")
  );
}
