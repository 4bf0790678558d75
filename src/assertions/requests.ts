// Evaluates `requests` in one pass over a run's calls.
import { HttpError } from "../protocol/http-error.ts";
import { matchesPrefixPattern } from "../protocol/patterns.ts";
import { listTestedColumns, matchesAll } from "./compile/conditions.ts";
import { describeConditions, describeCount } from "./explain/format.ts";
import { describeCall } from "./explain/rejected-request.ts";
import { isCountInRange } from "./match.ts";
import type { Outcome } from "./outcome.ts";
import type { Run } from "./run.ts";
import type { Call } from "./run-record.ts";
import type { RequestAssertion } from "./spec.ts";

interface Tally {
  count: number;
  first?: Call;
  /** The first call past the expected count. */
  excess?: Call;
  /** The latest call of the operation that `where` did not match. */
  unmatched?: Call;
}

export function evaluateRequests(assertions: RequestAssertion[], run: Run): Outcome[] {
  if (assertions.length === 0) return [];
  const tallies = new Map<RequestAssertion, Tally>(assertions.map((assertion) => [assertion, { count: 0 }]));
  for (const call of run.record.listCalls?.() ?? []) {
    run.state.meter.spend(assertions.length);
    for (const [{ operation, where, max }, tally] of tallies) {
      if (!matchesPrefixPattern(call.operation, operation)) continue;
      if (call.arguments === null && listTestedColumns(where).some((name) => name === "arguments" || name === "path")) {
        throw new HttpError(
          400,
          `cannot evaluate "requests": the arguments of request ${call.sequence} were not recorded`,
        );
      }
      if (!matchesAll(where, call, run.state)) {
        tally.unmatched = call;
        continue;
      }
      tally.first ??= call;
      if (++tally.count > max) tally.excess ??= call;
    }
  }
  return Array.from(tallies, ([assertion, tally]) => {
    const { description, weight, min } = assertion;
    const failure = explainFailure(assertion, tally, assertion.after && tallies.get(assertion.after));
    return {
      passed: !failure,
      guard: min === 0,
      weight,
      summary:
        description ||
        `${describeCount(assertion, "call")} of ${describeSelection(assertion)}${assertion.after ? `, after ${describeSelection(assertion.after)}` : ""}`,
      matches: tally.count,
      explanation: failure?.text,
      request: failure?.call?.sequence,
      failures: failure ? [`requests: ${failure.text}`] : [],
    };
  });
}

function describeSelection({ operation, where }: RequestAssertion): string {
  return where.length > 0 ? `${operation} with ${describeConditions(where)}` : operation;
}

/** @param prerequisite The tally of the entry that `assertion.after` names. */
function explainFailure(
  assertion: RequestAssertion,
  tally: Tally,
  prerequisite: Tally | undefined,
): { text: string; call?: Call | undefined } | undefined {
  const { count, first, excess, unmatched } = tally;
  if (!isCountInRange(count, assertion)) {
    const call = excess ?? unmatched;
    const text = `expected ${describeCount(assertion, "call")} of ${describeSelection(assertion)}, found ${count}`;
    return { text: call ? `${text}; ${excess ? "" : "nearest is "}${describeCall(call)}` : text, call };
  }
  // Calls in one request are not in order: the agent sent the second before it saw the result of the first.
  if (!assertion.after || !first || (prerequisite?.first && prerequisite.first.sequence < first.sequence))
    return undefined;
  return { text: `no call of ${describeSelection(assertion.after)} came before ${describeCall(first)}`, call: first };
}
