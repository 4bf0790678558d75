// Turns the evaluations of row assertions into outcomes with explanations.
import { HttpError } from "../../protocol/http-error.ts";
import type { Change } from "../changes.ts";
import { type AssertionEvaluation, getUnexpectedColumns, isCountInRange } from "../match.ts";
import type { Outcome } from "../outcome.ts";
import type { Run } from "../run.ts";
import type { Assertion, Requirement } from "../spec.ts";
import { describeCount, formatCount, joinTruncated, summarizeAssertion, VERBS } from "./format.ts";
import { type Explanation, explainShortfall, type NearestRowSearch } from "./nearest-row.ts";
import { describeChange, describeEdits, formatRow } from "./rows.ts";

/** How many rows all failed assertions together compare in search of their nearest. */
const MAX_SEARCHED_ROWS = 50_000;

/**
 * @param evaluations For each of `requirements`, the evaluations of its members.
 * @param guards For each of `requirements`, whether it is a guard.
 */
export function explainRequirements(
  requirements: Requirement[],
  evaluations: AssertionEvaluation[][],
  guards: boolean[],
  run: Run,
): Outcome[] {
  const all = evaluations.flat();
  const failedCount = all.filter(({ passed }) => !passed).length;
  const correctRows = new Set(
    failedCount > 0
      ? all.flatMap(({ assertion, matched }) => (assertion.min > 0 ? matched.slice(0, assertion.max) : []))
      : [],
  );
  const search = { maxRows: Math.ceil(MAX_SEARCHED_ROWS / failedCount), correctRows };
  return requirements.map(({ description, weight, quantifier }, index) => {
    const members = evaluations[index] as AssertionEvaluation[];
    const passed = members[quantifier]((member) => member.passed);
    const failures = passed ? [] : members.map((evaluation) => listFailures(evaluation, run, search));
    const isAlternatives = quantifier === "some";
    const explanations = failures.flatMap((own) => own.slice(0, 1));
    return {
      passed,
      guard: guards[index] as boolean,
      weight,
      summary:
        description ||
        joinTruncated(members, ({ assertion }) => summarizeAssertion(assertion), isAlternatives ? "; or " : "; and "),
      matches: members[isAlternatives ? "find" : "findLast"]((member) => member.passed === passed)?.matched.length ?? 0,
      explanation:
        joinTruncated(explanations, ({ text }) => text, isAlternatives ? "; or else: " : "; and: ") || undefined,
      nearest: explanations.find(({ nearest }) => nearest)?.nearest?.source,
      request: explanations.find(({ request }) => request)?.request,
      failures: failures.flat().map(({ headline, text }) => `${headline}: ${text}`),
    };
  });
}

/** Each headline is worded as clients of the Python implementation know it, Python's notation included. */
function listFailures(
  evaluation: AssertionEvaluation,
  run: Run,
  search: NearestRowSearch,
): (Explanation & { headline: string })[] {
  const { assertion, strictViolations, rivalRows, matched } = evaluation;
  const { entity } = assertion;
  const failures = [];
  const [violation] = strictViolations;
  const strictness = violation && explainStrictViolation(assertion, violation, strictViolations.length - 1, run);
  if (strictness) failures.push({ ...strictness, headline: `${entity} ${formatStrictHeadline(assertion, violation)}` });
  if (!isCountInRange(matched.length, assertion)) {
    const isConsequence = strictness && matched.length < assertion.min;
    const explanation = isConsequence ? strictness : explainCount(evaluation, run, search);
    failures.push({
      ...explanation,
      headline: `${entity} expected ${formatCountHeadline(assertion)} but got ${matched.length}`,
    });
  }
  const [rivalRow] = rivalRows;
  if (rivalRow) {
    const text = `row ${formatRow(rivalRow, run)} states another candidate`;
    failures.push({ text, nearest: rivalRow, headline: `${entity} expected no rival but got ${rivalRows.length}` });
  }
  return failures;
}

function explainStrictViolation(assertion: Assertion, nearest: Change, otherCount: number, run: Run): Explanation {
  const others = otherCount > 0 ? ` (and so did ${otherCount} more)` : "";
  const edits = describeEdits(nearest, getUnexpectedColumns(assertion, nearest), run);
  return { text: `row ${formatRow(nearest, run)} has changes that were not expected${others}: ${edits}`, nearest };
}

function explainCount(evaluation: AssertionEvaluation, run: Run, search: NearestRowSearch): Explanation {
  const { assertion, matched } = evaluation;
  const expected = `expected ${describeCount(assertion)}`;
  const nearest = matched[assertion.max];
  if (nearest) {
    const counts = `${expected} ${VERBS[assertion.kind]} ${assertion.entity}, found ${formatCount(matched.length, "row")}`;
    const outcome = assertion.kind === "exists" ? "matches" : `was ${describeChange(nearest, run)}`;
    return { text: `${counts}; row ${formatRow(nearest, run)} ${outcome}`, nearest };
  }
  try {
    return explainShortfall(evaluation, run, search);
  } catch (error) {
    // The verdict is known by now, and must not be lost because its explanation exceeds the step limit.
    if (!(error instanceof HttpError)) throw error;
    return { text: `${expected}, found ${matched.length}; too much text to find the nearest` };
  }
}

function formatStrictHeadline({ changes, ignored, table }: Assertion, change: Change): string {
  const expected = changes.map(({ column }) => column);
  const changed = change.columns.filter(
    (name) => !ignored.has(name) && (expected.includes(name) || !table.bookkeepingColumns.has(name)),
  );
  return `changed fields ${formatPythonList(changed)} not subset of expected ${formatPythonList(expected)}`;
}

function formatPythonList(names: string[]): string {
  const quoted = names.toSorted().map((name) => `'${name}'`);
  return `[${quoted.join(", ")}]`;
}

function formatCountHeadline({ kind, count }: Assertion): string {
  if (kind === "unchanged") return "no changes";
  if (count === undefined) return "at least 1 match";
  if (typeof count === "number") return `count ${count}`;
  const bounds = Object.entries(count).map(([key, bound]) => `'${key}': ${bound}`);
  return `count {${bounds.join(", ")}}`;
}
