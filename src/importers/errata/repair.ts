import { hash } from "node:crypto";
import { REPAIRED_SUFFIX } from "../../protocol/repaired-suites.ts";
import type { AssertionInput, AssertionSpec } from "../../protocol/spec.ts";
import type { SuiteFile } from "../../protocol/suites.ts";
import type { NoticeHandler } from "../sources.ts";
import { type Errata, findErrata } from "./files.ts";
import { patchAssertions, patchPrompt } from "./patch.ts";
import { requireQuotations } from "./quotations.ts";
import { expandShorthands, rejectPromptCopies } from "./text-rules.ts";

type Task = SuiteFile["tests"][number];

const DESCRIPTION = "Repaired with Agent Diff's errata: closed-world, and not comparable with published scores.";

/**
 * Builds the "(repaired)" form of `suite`. A task that is new or edited upstream is omitted from it, with a notice.
 * @returns Undefined if `suite` has no task that the errata apply to.
 */
export async function repairSuite(suite: SuiteFile, onNotice: NoticeHandler): Promise<SuiteFile | undefined> {
  const tests: Task[] = [];
  const omitted: Task[] = [];
  for (const task of suite.tests) {
    const errata = await findTaskErrata(task);
    if (errata) tests.push(repairTask(task, errata));
    else omitted.push(task);
  }
  if (tests.length === 0) return undefined;

  const name = suite.name + REPAIRED_SUFFIX;
  for (const task of omitted) {
    const cause = `it is new or edited (digest ${computeDigest(task)}), so no repair applies to it`;
    onNotice(`Omitted ${task.test_id ?? task.id ?? task.name} from "${name}": ${cause}`);
  }
  return { ...suite, name, description: [suite.description, DESCRIPTION].filter(Boolean).join("\n\n"), tests };
}

/** Returns those of `tasks` that belong to the public benchmark, with the prompt and assertions as published. */
export async function filterPublishedTasks(tasks: Task[]): Promise<Task[]> {
  const errata = await Promise.all(tasks.map(findTaskErrata));
  return tasks.filter((_, index) => errata[index]);
}

/** A user's own test may have the `test_id` of a public task, so the digest must match too. */
async function findTaskErrata(task: Task): Promise<Errata | undefined> {
  const errata = await findErrata(task.test_id);
  return errata?.digests[task.test_id ?? ""]?.includes(computeDigest(task)) ? errata : undefined;
}

function repairTask(task: Task, { repairs, solutions }: Errata): Task {
  const { assertions: _, expectedOutput: __, ...fields } = task;
  const { test_id: testId = "", prompt = "" } = task;
  const throwError = (problem: string): never => {
    throw new Error(`The errata of ${testId} are invalid: ${problem}`);
  };
  const patch = repairs.tasks[testId];
  const spec = getSpec(task);
  const repairedPrompt = patchPrompt(prompt, patch, throwError);
  const repairedSpec = {
    ...spec,
    closedWorld: true,
    assertions: patchAssertions(spec.assertions as AssertionInput[], repairs, patch, throwError).map((assertion) =>
      requireQuotations(assertion, repairedPrompt, repairs.quotations?.margins ?? {}),
    ),
    allow: [...repairs.allow, ...(patch?.allow ?? [])],
    ...patch?.spec,
  } as AssertionSpec;
  return {
    ...fields,
    ...solutions[testId],
    ...(patch?.metadata && { metadata: { ...Object(task.metadata), ...patch.metadata } }),
    prompt: repairedPrompt,
    expected_output: rejectPromptCopies(expandShorthands(repairedSpec), repairedPrompt, repairs.echo?.columns ?? {}),
  };
}

function getSpec(task: Task): Record<string, unknown> {
  return task.expected_output ?? task.expectedOutput ?? { assertions: task.assertions };
}

/** Hashes the prompt and spec. `ignore_fields` is excluded: the dataset has it per task, and the files per suite. */
function computeDigest(task: Task): string {
  const { ignore_fields: _, ...spec } = getSpec(task);
  const canonicalJson = JSON.stringify([task.prompt, spec], (_key, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
  return `x${hash("sha256", canonicalJson).slice(0, 10)}`;
}
