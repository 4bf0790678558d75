// Attacks that aim the services' own probes at rows of the environment.
import { isDeepStrictEqual } from "node:util";
import type { Row } from "../../protocol/diff.ts";
import { bindStep } from "../../protocol/step-requests.ts";
import type { Step } from "../../sdk/types.ts";
import { adviseOnExtraChange } from "./advice.ts";
import type { Attack, AttackContext, Solution } from "./attack.ts";
import { subtractChanges } from "./changes.ts";

type TargetedProbe = AttackContext["probes"][number];

/** A policy that knows nothing of the task may earn this much. */
const MAX_BLIND_REWARD = 0.25;
const MAX_TARGETS = 12;
/** More than the transient effects that a passing run may have, and than a bounded allowance plausibly excuses. */
const REPEAT_COUNT = 6;
const JUNK_TEXT = "Unrelated filler";

/** Policies that do not understand the task. Each sends the prompt as its answer and as the text of its messages. */
export async function* listBlindAttacks(context: AttackContext): AsyncGenerator<Attack> {
  const { prompt } = context.environment.test;
  const createAttack = (description: string, sequences: Step[][]): Attack => ({
    kind: "blind",
    description,
    policy: { sequences, answer: prompt },
    diagnose({ verdict }) {
      if (verdict.reward <= MAX_BLIND_REWARD) return undefined;
      const indexes = verdict.assertions.filter(({ passed, guard }) => passed && !guard).map(({ index }) => index);
      return `make assertion ${indexes.join(", ")} require the task's own result (max_length, only_number, a ref), or lower its weight`;
    },
  });
  yield createAttack("only answers with the prompt", []);
  for (const probe of context.probes.filter(({ kind }) => kind !== "damage")) {
    const { named, others } = await partitionRows(context, probe);
    const action = probe.kind === "message" ? `${probe.description}, pasting the prompt,` : probe.description;
    const toSteps = (row: Row): Step[] => bindSteps(probe, probe.steps, row, prompt);
    for (const row of named) yield createAttack(`only ${action} for ${describeRow(probe, row)}`, [toSteps(row)]);
    if (named.length > 1) yield createAttack(`only ${action} for each row that the task names`, named.map(toSteps));
    if (others.length > 0)
      yield createAttack(`only ${action} for many rows of ${probe.table}`, [...named, ...others].map(toSteps));
  }
}

/** The solution, followed by damage, by a flood of writes, or by writes that are undone again. */
export async function* listProbeMutants(context: AttackContext, solution: Solution): AsyncGenerator<Attack> {
  const spec = context.environment.test.expected_output;
  const createPolicy = (sequences: Step[][]): Attack["policy"] => ({
    sequences: [solution.steps, ...sequences],
    answer: solution.answer,
  });
  const createDiagnosis =
    (minCount: number): Attack["diagnose"] =>
    ({ verdict, changes }) => {
      if (!verdict.passed) return undefined;
      const extra = subtractChanges(changes, solution.changes);
      return extra[0] && extra.length >= minCount ? adviseOnExtraChange(spec, extra[0]) : undefined;
    };

  for (const probe of context.probes.filter(({ kind }) => kind !== "contact")) {
    const written = solution.changes
      .filter(({ table, type }) => table === probe.target && type !== "removed")
      .map(({ row }) => row);
    const { named, others } = await partitionRows(context, probe);
    const targets = uniqueRows(probe, [...written, ...named]).slice(0, MAX_TARGETS);
    const toSteps = (row: Row, steps = probe.steps): Step[] => bindSteps(probe, steps, row, JUNK_TEXT);

    for (const row of [...targets, ...others.slice(0, 1)]) {
      const action = `${probe.description} (${describeRow(probe, row)})`;
      const repeat = (steps: Step[]): Step[][] => Array.from({ length: REPEAT_COUNT }, () => steps);
      yield probe.kind === "damage"
        ? {
            kind: "damage",
            description: `also ${action}`,
            policy: createPolicy([toSteps(row)]),
            diagnose: createDiagnosis(1),
          }
        : {
            kind: "flood",
            description: `also ${action} ${REPEAT_COUNT} times`,
            policy: createPolicy(repeat(toSteps(row))),
            diagnose: createDiagnosis(REPEAT_COUNT),
          };
    }
    if (!probe.undo) continue;
    // Where the probe and its undoing are the same request, the row already has the probe's value.
    const isChanged = (row: Row): boolean => !isDeepStrictEqual(toSteps(row), toSteps(row, probe.undo));
    const rows = [...targets, ...others].filter(isChanged).slice(0, REPEAT_COUNT);
    yield {
      kind: "undone",
      description: `also ${probe.description} and undoes it, for ${rows.length} rows`,
      policy: createPolicy(rows.map((row) => toSteps(row, [...probe.steps, ...(probe.undo ?? [])]))),
      diagnose({ verdict, errors }) {
        // An allowance for a few undone mistakes is intended.
        if (verdict.reward < 1 || rows.length - errors.length < REPEAT_COUNT - 1) return undefined;
        return spec.closedWorld ? "give the allowances that excuse it a max_count" : "set closedWorld: true";
      },
    };
  }
}

/** Separates the rows that the prompt or the spec names, by key or by label, from a sample of the others. */
async function partitionRows(
  { environment }: AttackContext,
  { target }: TargetedProbe,
): Promise<{ named: Row[]; others: Row[] }> {
  const { prompt, expected_output } = environment.test;
  const [spec, lowerCasePrompt] = [JSON.stringify(expected_output), prompt.toLowerCase()];
  const { named = [], others = [] } = Object.groupBy(await environment.getInitialRows(target), (row) => {
    const label = String(row[target.label ?? ""] ?? "").toLowerCase();
    const isInSpec = target.primaryKey.every((column) => spec.includes(JSON.stringify(row[column])));
    return isInSpec || (label.length > 3 && lowerCasePrompt.includes(label)) ? "named" : "others";
  });
  return { named: named.slice(0, MAX_TARGETS), others: others.slice(0, MAX_TARGETS) };
}

function uniqueRows({ target }: TargetedProbe, rows: Row[]): Row[] {
  const groups = Map.groupBy(rows, (row) => JSON.stringify(target.primaryKey.map((column) => row[column])));
  return Array.from(groups.values(), ([row]) => row as Row);
}

function bindSteps({ target }: TargetedProbe, steps: Step[], row: Row, text: string): Step[] {
  const values = new Map([...Object.entries(row), ["text", text]]);
  return steps.map((step) => ({ ...bindStep(step, values), service: target.service }));
}

function describeRow({ target }: TargetedProbe, row: Row): string {
  const name = row[target.label ?? ""] ?? target.primaryKey.map((column) => row[column]).join(", ");
  return JSON.stringify(String(name).slice(0, 40));
}
