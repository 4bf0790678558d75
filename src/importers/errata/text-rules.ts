// Rules of the errata that test text: two shorthand operators, and the guards against a copy of the prompt.
import { hash } from "node:crypto";
import type { AssertionSpec } from "../../protocol/spec.ts";

/** Longer than any text that a prompt dictates, so that a correct solution contains no whole excerpt. */
const EXCERPT_LENGTH = 200;
const EXCERPT_STRIDE = 100;

const PUNCTUATION = String.raw`[^\pL\pN]*`;

/**
 * Replaces the shorthand operators in `spec` by those of the assertion language.
 * - `{sha1_of: text}` matches the SHA-1 of the text, or of any in a list, with or without a final newline.
 * - `{dictated: text}` matches that visible text, with nothing but punctuation around it.
 */
export function expandShorthands(spec: AssertionSpec): AssertionSpec {
  return JSON.parse(JSON.stringify(spec), (_key, value) => {
    if (value?.sha1_of !== undefined) {
      const texts: string[] = [value.sha1_of].flat();
      return { in: texts.flatMap((text) => ["", "\n", "\r\n"].map((newline) => hash("sha1", text + newline))) };
    }
    if (value?.dictated === undefined) return value;
    // `RegExp.escape` also escapes letters and spaces, which would make explanations unreadable.
    const pattern = value.dictated.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    return { visible: { regex: `^${PUNCTUATION}${pattern}${PUNCTUATION}$` } };
  });
}

/**
 * Adds a guard against a copy of `prompt` for each table that `spec` names, and the same test to its `answer`.
 * @param columns The free-text column of each table to guard.
 */
export function rejectPromptCopies(
  spec: AssertionSpec,
  prompt: string,
  columns: Record<string, string>,
): AssertionSpec {
  const { assertions = [], allow = [], answer } = spec;
  const excerptCount = Math.max(1, Math.floor((prompt.length - EXCERPT_LENGTH) / EXCERPT_STRIDE) + 1);
  const isCopy = {
    or: Array.from({ length: excerptCount }, (_, index) => ({
      contains: prompt.substring(index * EXCERPT_STRIDE, index * EXCERPT_STRIDE + EXCERPT_LENGTH).toWellFormed(),
    })),
  };
  const specText = JSON.stringify([assertions, allow]);
  const guards = Object.entries(columns)
    .filter(([entity]) => specText.includes(`"entity":"${entity}"`))
    .map(([entity, column]) => ({
      description: `No copy of the prompt in ${entity}.${column}`,
      diff_type: "unchanged" as const,
      entity,
      where: { [column]: isCopy },
    }));
  return {
    ...spec,
    assertions: [...assertions, ...guards],
    ...(typeof answer === "object" && { answer: { ...answer, and: [...(answer.and ?? []), { not: isCopy }] } }),
  };
}
