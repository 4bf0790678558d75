import type { Diff, Row, TableShape } from "../protocol/diff.ts";
import { compileSpec } from "./compile/compile.ts";
import { rejectSpec } from "./limits.ts";
import { evaluateAssertion } from "./match.ts";
import { Run } from "./run.ts";

/** Returns the rows that match in `diff`, which is one transaction of `actor`. */
export type Trigger = (diff: Diff, actor: string) => Row[];

/** Compiles an assertion that is applied to each written row on its own. Other columns may change too. */
export function compileTrigger(input: Record<string, unknown>, shapes: TableShape[]): Trigger {
  const { requirements, tables } = compileSpec({ strict: false, assertions: [input] }, shapes);
  const [assertion] = requirements.flatMap(({ members }) => members);
  if (!assertion || !["added", "changed", "removed"].includes(input.diff_type as string)) {
    return rejectSpec("diff_type", 'expected "added", "changed" or "removed"');
  }
  if (input.expected_count !== undefined) rejectSpec("expected_count", 'a trigger matches single rows; use "repeat"');
  return (diff, actor) => {
    if (assertion.actor !== "any" && assertion.actor !== actor) return [];
    return evaluateAssertion({ ...assertion, actor: "any" }, new Run(diff, {}, tables)).matched.map(({ row }) => row);
  };
}
