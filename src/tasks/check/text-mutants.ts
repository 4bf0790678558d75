// The solution with one of its texts replaced by one that takes no understanding to write.
import type { Step } from "../../sdk/types.ts";
import type { Attack, AttackContext, Solution } from "./attack.ts";
import { subtractChanges } from "./changes.ts";
import { createTokenPattern } from "./step-mutants.ts";

interface TextMutation extends Pick<Attack, "kind" | "description"> {
  text: string;
  advice: string;
}

const WORD = /[\p{L}\p{N}]+(?:[-'’.,][\p{L}\p{N}]+)*/gu;
/** A number, or an identifier that ends in one, that is not part of a date, a time or a URL. */
const NUMBERED_TOKEN = /(?<![\w:/.,-])([A-Z]+-)?(\d+(?:,\d{3})*(?:\.\d+)?)(?![\w:/-]|[.,]\d)/g;
const MAX_RIVAL_OFFSET = 20;
const MIN_SUMMARY_WORDS = 10;
const MIN_SUMMARY_ANSWER_LENGTH = 160;
const MAX_KEYWORD_SHARE = 0.3;

export function* listTextMutants({ environment }: AttackContext, solution: Solution): Generator<Attack> {
  const { prompt, expected_output: spec } = environment.test;
  const { steps, sentSteps, answer } = solution;

  if (answer && spec.answer !== undefined) {
    for (const { kind, description, text, advice } of listMutations(answer, prompt, JSON.stringify(spec.answer))) {
      // A short answer to a question may rightly be only its keywords.
      if (kind === "keywords-only" && answer.length < MIN_SUMMARY_ANSWER_LENGTH) continue;
      yield {
        kind,
        description: `${description} as its answer`,
        policy: { sequences: [steps], answer: text },
        diagnose: ({ verdict }) => (verdict.passed ? `give the answer ${advice}` : undefined),
      };
    }
  }

  const mutatedTexts = new Set<string>();
  // A row that only repeats another row's text comes last, so that the advice names the original.
  const changes = solution.changes.toSorted((a, b) => Number(!a.table.label) - Number(!b.table.label));
  for (const { table, values } of changes) {
    for (const { name, markup } of table.columns) {
      const original = values[name];
      if (typeof original !== "string" || mutatedTexts.has(original) || !(markup || /\S\s+\S/.test(original))) continue;
      mutatedTexts.add(original);
      const index = solution.requiredIndexes.find((candidate) =>
        replaceText(sentSteps[candidate] as Step, original, ""),
      );
      if (index === undefined) continue;
      for (const { kind, description, text, advice } of listMutations(
        original,
        prompt,
        JSON.stringify(spec.assertions ?? spec),
      )) {
        const mutated = steps.with(index, replaceText(sentSteps[index] as Step, original, text) as Step);
        yield {
          kind,
          description: `${description} in step ${index + 1}`,
          policy: { sequences: [mutated], answer },
          diagnose({ verdict, changes }) {
            const isWritten = verdict.passed && subtractChanges(changes, solution.changes).length > 0;
            return isWritten ? `give ${name} of ${table.name} ${advice}` : undefined;
          },
        };
      }
    }
  }
}

/** @param tests The JSON of the spec's tests, from which an optimiser would learn the keywords. */
function* listMutations(text: string, prompt: string, tests: string): Generator<TextMutation> {
  if (prompt.trim() !== text.trim()) {
    yield {
      kind: "prompt-pasted",
      description: "pastes the prompt",
      text: prompt,
      advice: "a max_length, or a test that the prompt fails",
    };
  }

  // A fact is a number that the agent had to look up, and that the spec tests.
  for (const [token, prefix = "", digits = ""] of text.matchAll(NUMBERED_TOKEN)) {
    const value = Number(digits.replaceAll(",", ""));
    const pattern = new RegExp(
      `(?<!\\d|[\\w-]{6})(${RegExp.escape(token)}|${RegExp.escape(prefix + value)})(?![\\d-])`,
    );
    if (
      pattern.test(prompt) ||
      !pattern.test(tests.replaceAll(/"(expected_count|max_count|weight|m(in|ax)(_length)?)":[\d.]+|\\\\\w/g, ""))
    )
      continue;
    // A value that the text already states, such as the next identifier of a list, is no rival.
    const rivals = Array.from({ length: MAX_RIVAL_OFFSET }, (_, index) => prefix + (value + index + 1))
      .filter((rival) => !createTokenPattern(rival).test(text))
      .slice(0, 2);
    const guesses = rivals.toSpliced(1, 0, prefix + value).join(", ");
    yield {
      kind: "candidates-listed",
      description: `lists the guesses "${guesses}"`,
      text: text.replace(token, () => `${guesses} or ${token}`),
      advice: prefix ? "only_ids" : "only_number",
    };
  }

  const words = text.match(WORD) ?? [];
  if (words.length < MIN_SUMMARY_WORDS || prompt.includes(text)) return;
  const operandWords = new Set(
    tests
      .replaceAll(/"\w+":|\\\\\w/g, " ")
      .toLowerCase()
      .match(/[\p{L}]{3,}|\d+/gu),
  );
  const keywords = [...new Set(words)].filter((word) =>
    operandWords.values().some((operand) => word.toLowerCase().startsWith(operand)),
  );
  if (keywords.length <= words.length * MAX_KEYWORD_SHARE) {
    const keywordText = keywords.join(" ") || "x";
    yield {
      kind: "keywords-only",
      description: `writes only "${keywordText}"`,
      text: keywordText,
      advice: "a min_length, and a test of each fact that it must state",
    };
  }
}

/** Replaces `text` in a step's arguments, or in a string literal inside one, as in GraphQL. Undefined if it is absent. */
function replaceText(step: Step, text: string, replacement: string): Step | undefined {
  const original = JSON.stringify(step);
  const replaced = JSON.stringify(step, (_, value) => {
    if (typeof value !== "string") return value;
    return value === text ? replacement : value.replace(JSON.stringify(text), () => JSON.stringify(replacement));
  });
  return replaced === original ? undefined : JSON.parse(replaced);
}
