import type { AssertionInput, ValueTest, Where } from "../../protocol/spec.ts";
import type { Amendment, Patch, Repairs } from "./files.ts";

type ThrowError = (problem: string) => never;

export function patchPrompt(prompt: string, patch: Patch | undefined, throwError: ThrowError): string {
  if (!patch?.prompt) return prompt;
  const parts = prompt.split(patch.prompt.replace);
  if (parts.length !== 2) throwError(`its prompt does not contain "${patch.prompt.replace}" exactly once`);
  return parts.join(patch.prompt.with);
}

/** Applies a service's rules and a task's own patch to its published assertions. */
export function patchAssertions(
  published: AssertionInput[],
  { instants, live }: Repairs,
  patch: Patch | undefined,
  throwError: ThrowError,
): AssertionInput[] {
  const assertions = published.map((assertion) =>
    instants ? convertTimesToInstants(assertion, instants.zone) : assertion,
  );
  const getAssertion = (number: number): AssertionInput =>
    assertions[number - 1] ?? throwError(`it has no assertion ${number}`);
  for (const [range, amendment] of Object.entries(patch?.amend ?? {})) {
    const [first = 0, last = first] = range.split("-").map(Number);
    for (let number = first; number <= last; number++)
      assertions[number - 1] = amendAssertion(getAssertion(number), amendment, throwError);
  }
  const dropped = patch?.drop.map(getAssertion) ?? [];
  const kept = assertions.filter((assertion) => !dropped.includes(assertion));
  const all = [...kept, ...(patch?.add ?? [])] as AssertionInput[];
  return sortByReference(all).map((assertion) => {
    const tests = assertion.diff_type === "added" && live?.tests[assertion.entity];
    return tests ? { ...assertion, where: { ...assertion.where, ...(tests as Where), ...assertion.where } } : assertion;
  });
}

/** A stable topological sort: an assertion precedes those that reference it. */
function sortByReference(assertions: AssertionInput[]): AssertionInput[] {
  const [seen, ordered] = [new Set<AssertionInput>(), [] as AssertionInput[]];
  const visit = (assertion: AssertionInput): void => {
    if (seen.has(assertion)) return;
    seen.add(assertion);
    const text = JSON.stringify(assertion);
    for (const other of assertions) if (other.id && text.includes(`ref":"${other.id}.`)) visit(other);
    ordered.push(assertion);
  };
  assertions.forEach(visit);
  return ordered;
}

function amendAssertion(
  assertion: AssertionInput,
  { unset, ignore, ...amendment }: Amendment,
  throwError: ThrowError,
): AssertionInput {
  const { where: oldWhere = {}, expected_changes: oldChanges = {}, ignore: oldIgnore = [], ...rest } = assertion;
  const { where: newWhere, expected_changes: newChanges, ...replaced } = amendment;
  const unknownName = unset.find((name) => !(name in oldWhere || name in oldChanges || oldIgnore.includes(name)));
  if (unknownName) throwError(`it has no entry "${unknownName}" to unset`);
  const ignored = [...new Set(oldIgnore).difference(new Set(unset)).union(new Set(ignore))];
  const omitUnset = (tests: object): object =>
    Object.fromEntries(Object.entries(tests).filter(([name]) => !unset.includes(name)));
  // An assertion that becomes `added` has no changes to expect.
  const changes = { ...(replaced.diff_type === "added" ? {} : omitUnset(oldChanges)), ...newChanges };
  return {
    ...rest,
    ...replaced,
    ...(ignored.length > 0 && { ignore: ignored }),
    where: { ...omitUnset(oldWhere), ...newWhere } as Where,
    ...(Object.keys(changes).length > 0 && { expected_changes: changes as typeof oldChanges }),
  };
}

/**
 * Replaces substring tests of an event's local time by tests of the instant. A test of `start.timeZone` is kept unless
 * it expects `userZone`, because only the prompts with another zone require it.
 */
function convertTimesToInstants(assertion: AssertionInput, userZone: string): AssertionInput {
  const { where = {}, expected_changes: changes } = structuredClone(assertion);
  const zone = getOperand(where["start.timeZone"], "eq") ?? userZone;
  const toInstantTest = (test: unknown): ValueTest | undefined => {
    const localTime = getOperand(test, "contains");
    return localTime && /^[\d-]{10}T\d\d:\d\d$/.test(localTime) ? { at: `${localTime}[${zone}]` } : undefined;
  };
  for (const column of ["start", "end"]) {
    const [selected, changed] = [toInstantTest(where[`${column}.dateTime`]), toInstantTest(changes?.[column]?.to)];
    if (changes && changed) changes[column] = { to: changed };
    if (!selected) continue;
    delete where[`${column}.dateTime`];
    where[column] = selected;
  }
  if (zone === userZone) delete where["start.timeZone"];
  return { ...assertion, where, ...(changes && { expected_changes: changes }) };
}

function getOperand(test: unknown, operator: "eq" | "contains"): string | undefined {
  if (typeof test === "string") return operator === "eq" ? test : undefined;
  return (test as Record<string, string | undefined> | undefined)?.[operator];
}
