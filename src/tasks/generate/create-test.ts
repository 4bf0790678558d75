import { describeIssues } from "../../protocol/http-error.ts";
import { type SuiteFile, testItem } from "../../protocol/suites.ts";
import type { Step } from "../../sdk/types.ts";
import { createTokenPattern } from "../check/step-mutants.ts";
import type { Company } from "../company/company.ts";
import type { TaskStep, Variant } from "./family.ts";
import type { TaskPlan, WorkspacePlan } from "./plan.ts";

export type GeneratedTest = SuiteFile["tests"][number];

/**
 * Runs a task's family, and returns the test as a suite file has it.
 *
 * @param attempt Each value gives another task for the same plan.
 * @throws Whatever the family throws, or an `Error` if its task is not a valid test.
 */
export function createTest(base: Company, workspace: WorkspacePlan, plan: TaskPlan, attempt: number): GeneratedTest {
  const { id, family, difficulty, isHeldOut } = plan;
  const random = plan.random.fork(attempt);
  const company = base.fork(random);
  const { spec, solution, nearMisses, alternatives, actors, ...fields } = family.create({
    company,
    random,
    difficulty,
  });
  const linkVariant = ({ steps = [], ...variant }: Variant): Variant => ({ ...variant, steps: linkSteps(steps) });
  const setup = company.getSetup(family.services);
  const { data, error } = testItem.safeParse({
    ...fields,
    id,
    name: family.description,
    templates: family.services.map((service) => ({ template: `${service}:${workspace.name}` })),
    tags: {
      family: family.name,
      category: family.category,
      difficulty,
      services: family.services.join("+"),
      split: workspace.split,
      workspace: workspace.name,
      held_out: isHeldOut,
    },
    setup: Object.keys(setup).length > 0 ? setup : undefined,
    actors: actors?.map((script) => ({
      ...script,
      steps: linkSteps(script.steps).map(({ service: _, ...step }) => step),
    })),
    expected_output: { ...spec, closedWorld: true },
    solution: linkSteps(solution),
    near_misses: nearMisses?.map(linkVariant),
    metadata: alternatives && { check: { alternatives: alternatives.map(linkVariant) } },
  });
  if (error) throw new Error(describeIssues(error));
  return data;
}

/** Turns each `find` into a `save`, and replaces the id in later steps by the saved variable. */
function linkSteps(steps: TaskStep[]): Step[] {
  const variables = new Map<string, string>();
  return steps.map(({ find = {}, ...step }) => {
    let json = JSON.stringify(step);
    for (const [id, name] of variables)
      if (json.includes(id)) json = json.replace(createTokenPattern(id), `{{${name}}}`);
    const linked: Step = JSON.parse(json);
    for (const [id, path] of Object.entries(find))
      linked.save = { ...linked.save, [variables.getOrInsert(id, `id${variables.size + 1}`)]: path };
    return linked;
  });
}
