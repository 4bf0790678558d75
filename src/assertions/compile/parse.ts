import { z } from "zod";
import { type AssertionSpec, assertionSpec } from "../../protocol/spec.ts";
import { rejectSpec, SPEC_LIMITS } from "../limits.ts";

/** The JSON Schema of a spec, for editors. */
export function getSpecJsonSchema(): Record<string, unknown> {
  return { title: "Agent Diff assertion spec", ...z.toJSONSchema(assertionSpec, { io: "input" }) };
}

/** Checks a spec's size and shape. */
export function parseSpec(input: unknown): AssertionSpec {
  checkSize(input);
  checkShape(assertionSpec, input, "");
  // Zod's copy has its keys in the schema's order. Tests run, and are explained, in the author's.
  return input as AssertionSpec;
}

export function checkShape(schema: z.ZodType, input: unknown, errorPath: string): void {
  const { error } = schema.safeParse(input);
  if (!error) return;
  const { path, message } = findRootIssue(error.issues);
  const steps = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step)}`));
  rejectSpec((errorPath + steps.join("")).replace(/^\./, ""), message.replace(/^Invalid input: /, ""));
}

/** The issue to report: a misspelt key before what it leaves missing, and in a union the branch that was meant. */
function findRootIssue(issues: z.core.$ZodIssue[]): Pick<z.core.$ZodIssue, "path" | "message"> {
  const first = issues[0] as z.core.$ZodIssue;
  const isMisspelling = ({ code, path }: z.core.$ZodIssue): boolean =>
    code === "unrecognized_keys" && path.every((step, depth) => step === first.path[depth]);
  const issue = issues.find(isMisspelling) ?? first;
  const meant = issue.code === "invalid_union" && issue.errors.find(isIntendedBranch);
  if (!meant) return issue;
  const inner = findRootIssue(meant);
  return { path: [...issue.path, ...inner.path], message: inner.message };
}

function isIntendedBranch(branch: z.core.$ZodIssue[]): boolean {
  const isGroup = branch.some(
    (issue) => issue.code === "unrecognized_keys" && issue.keys.some((key) => key === "any_of" || key === "all_of"),
  );
  return !isGroup && !branch.every(isOtherType);
}

function isOtherType(issue: z.core.$ZodIssue): boolean {
  if (issue.path.length > 0) return false;
  return issue.code === "invalid_union" ? issue.errors.flat().every(isOtherType) : issue.code === "invalid_type";
}

function checkSize(input: unknown): void {
  let values = 0;
  const visit = (value: unknown, depth: number): void => {
    if (++values > SPEC_LIMITS.values) rejectSpec("", `a spec has at most ${SPEC_LIMITS.values} values`);
    if (typeof value !== "object" || value === null) return;
    if (depth > SPEC_LIMITS.depth) rejectSpec("", `a spec nests at most ${SPEC_LIMITS.depth} levels deep`);
    // Zod skips this key, which would leave its value unchecked.
    if (Object.hasOwn(value, "__proto__")) rejectSpec("", 'unknown name "__proto__"');
    for (const item of Object.values(value)) visit(item, depth + 1);
  };
  visit(input, 1);
}
