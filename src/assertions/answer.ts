import type { Condition } from "./compile/conditions.ts";
import { describeMissedCondition } from "./explain/conditions.ts";
import { describeConditions, joinTruncated } from "./explain/format.ts";
import { SPEC_LIMITS } from "./limits.ts";
import type { Outcome } from "./outcome.ts";
import type { Run } from "./run.ts";
import type { AnswerAssertion } from "./spec.ts";

/** Evaluates a spec's `answer`. Returns no outcome if it has none, or if an optional one is skipped. */
export function evaluateAnswer(assertion: AnswerAssertion | undefined, run: Run): Outcome[] {
  if (!assertion || (assertion.isOptional && run.record.answer === undefined)) return [];
  const { conditions, description, weight } = assertion;
  const explanation = explainFailure(conditions, run.record.answer?.trim() ?? "", run);
  const passed = explanation === undefined;
  const summary = description || `an answer ${describeConditions(conditions, false)}`;
  return [
    {
      passed,
      guard: false,
      weight,
      summary,
      matches: Number(passed),
      explanation,
      failures: passed ? [] : [explanation],
    },
  ];
}

/** Returns undefined if `answer` passes. */
function explainFailure(conditions: Condition[], answer: string, run: Run): string | undefined {
  if (!/[^\s\p{Default_Ignorable_Code_Point}]/u.test(answer)) return "the agent gave no answer";
  if (answer.length > SPEC_LIMITS.answerCharacters) {
    return `the answer has ${answer.length} characters, over the limit of ${SPEC_LIMITS.answerCharacters}`;
  }
  const row = { answer };
  const missed = conditions.filter((condition) => !condition.matches(row, run.state));
  return missed.length > 0 ? joinTruncated(missed, (item) => describeMissedCondition(item, row, run), "; ") : undefined;
}
