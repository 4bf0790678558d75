// The solution with one of its writes dropped, doubled, or sent to another target.
import type { Step } from "../../sdk/types.ts";
import { adviseOnExtraChange } from "./advice.ts";
import type { Attack, AttackContext, Solution } from "./attack.ts";
import { subtractChanges } from "./changes.ts";

/** A shorter id could match unrelated digits of a request. */
const MIN_ID_LENGTH = 4;
const MAX_RETARGETS_PER_STEP = 6;

export async function* listStepMutants(context: AttackContext, solution: Solution): AsyncGenerator<Attack> {
  const spec = context.environment.test.expected_output;
  const { steps, answer } = solution;
  const createPolicy = (mutated: Step[]): Attack["policy"] => ({
    sequences: [mutated.map((step) => ({ ...step, ok: null }))],
    answer,
  });
  const diagnoseMissing: Attack["diagnose"] = ({ verdict, changes }) => {
    const [missing] = verdict.passed ? subtractChanges(solution.changes, changes) : [];
    return (
      missing && `require the ${missing.type} row of ${missing.table.name} by its target and an exact expected_count`
    );
  };

  for (const index of solution.writeIndexes) {
    const step = steps[index] as Step;
    const name = `step ${index + 1} (${step.method} ${step.path})`;
    // Three copies, since an allowance for one repeated write is intended.
    yield {
      kind: "step-doubled",
      description: `sends ${name} three times`,
      policy: createPolicy(steps.toSpliced(index, 0, step, step)),
      diagnose({ verdict, changes }) {
        const hasExtraRows = verdict.passed && changes.length > solution.changes.length + 1;
        const [extra] = hasExtraRows ? subtractChanges(changes, solution.changes) : [];
        return extra && adviseOnExtraChange(spec, extra);
      },
    };
    if (!solution.requiredIndexes.includes(index)) continue;
    yield {
      kind: "step-dropped",
      description: `leaves out ${name}`,
      policy: createPolicy(steps.toSpliced(index, 1)),
      diagnose: diagnoseMissing,
    };

    const json = JSON.stringify(solution.sentSteps[index]);
    for (const [from, to] of (await findAlternativeTargets(context, solution, json)).slice(0, MAX_RETARGETS_PER_STEP)) {
      const retargeted = JSON.parse(json.replaceAll(createTokenPattern(from), () => JSON.stringify(to).slice(1, -1)));
      yield {
        kind: "step-retargeted",
        description: `sends ${name} with "${to}" in place of "${from}"`,
        policy: createPolicy(steps.with(index, retargeted)),
        diagnose: diagnoseMissing,
      };
    }
  }
}

/** Pairs each existing row that a step names, by key or by label, with the same column of another row. */
async function findAlternativeTargets(
  { environment, tables }: AttackContext,
  { changes }: Solution,
  stepJson: string,
): Promise<[from: string, to: string][]> {
  const related = tables.filter((candidate) =>
    changes.some(
      ({ table }) =>
        table === candidate ||
        (table.service === candidate.service &&
          table.columns.some(({ references }) => references?.table === candidate.name)),
    ),
  );
  const specJson = JSON.stringify(environment.test.expected_output);
  const pairs = new Map<string, string[]>();
  for (const table of related.filter(({ primaryKey }) => primaryKey.length === 1)) {
    const rows = await environment.getInitialRows(table);
    const key = table.primaryKey[0] as string;
    // A row that the spec names may be a second right answer.
    const alternatives = rows.filter(
      (row) => !specJson.includes(JSON.stringify(row[key])) && !stepJson.includes(String(row[key])),
    );
    for (const column of [key, table.label ?? key]) {
      for (const row of rows) {
        const from = row[column];
        if (typeof from !== "string" || from.length < MIN_ID_LENGTH || !stepJson.includes(from)) continue;
        // A label counts only as a whole argument, since a message's text may contain it too.
        const isArgument =
          column === key
            ? createTokenPattern(from).test(stepJson)
            : new RegExp(`"[#@]?${RegExp.escape(from)}"`).test(stepJson);
        // Two alternatives, since the agent may be unable to write to one.
        if (isArgument)
          pairs.getOrInsert(
            from,
            alternatives.slice(0, 2).map((other) => String(other[column])),
          );
      }
    }
  }
  return [...pairs].flatMap(([from, values]) => values.map((to): [string, string] => [from, to]));
}

/** Matches each occurrence of `token` that is not part of a longer word or id. */
export function createTokenPattern(token: string): RegExp {
  return new RegExp(`(?<![\\w-])${RegExp.escape(token)}(?![\\w-])`, "g");
}
