import type { TemplateFile } from "../../protocol/templates.ts";
import type { AgentDiff } from "../../sdk/client.ts";
import { checkSuite } from "../check/suite.ts";
import { createCompany } from "../company/index.ts";
import { createTest, type GeneratedTest } from "./create-test.ts";
import type { TaskPlan, WorkspacePlan } from "./plan.ts";

export interface TaskOutcome {
  plan: TaskPlan;
  /** Why the task was dropped. Undefined if it was kept. */
  dropReason?: string;
}

export interface Workspace {
  plan: WorkspacePlan;
  templates: TemplateFile[];
  tests: GeneratedTest[];
}

export interface WorkspaceOptions {
  signal: AbortSignal;
  /** Called for each task that is kept or dropped, in an order that varies between runs. */
  onTask(outcome: TaskOutcome): void;
}

/** A dropped task is replaced by another of its family and difficulty, until this many have been tried. */
export const MAX_ATTEMPTS = 5;

/** Generates a company and its tasks, and keeps those in which `check --strict` finds nothing. */
export async function generateWorkspace(
  client: AgentDiff,
  workspace: WorkspacePlan,
  { signal, onTask }: WorkspaceOptions,
): Promise<Workspace> {
  const { name, tasks } = workspace;
  const company = createCompany(workspace.random);
  const seeds = company.getTemplates();
  const services = [...new Set(tasks.flatMap(({ family }) => family.services))].sort();
  const templates = services.map((service): TemplateFile => {
    return { format: 1, service, name, description: company.name, clock: company.now, ...seeds[service] };
  });

  await using cleanup = new AsyncDisposableStack();
  for (const template of templates) {
    const { id } = await client.createTemplate(template);
    cleanup.defer(async () => void (await client.deleteTemplate(id)));
  }
  const kept = new Map<TaskPlan, GeneratedTest>();
  for (let attempt = 0; attempt < MAX_ATTEMPTS && kept.size < tasks.length; attempt++) {
    const candidates: { plan: TaskPlan; test: GeneratedTest }[] = [];
    for (const plan of tasks.filter((task) => !kept.has(task))) {
      try {
        candidates.push({ plan, test: createTest(company, workspace, plan, attempt) });
      } catch (error) {
        onTask({ plan, dropReason: `create() failed: ${error}` });
      }
    }
    await checkSuite(client, { name, tests: candidates.map(({ test }) => test) }, signal, (report, index) => {
      const { plan, test } = candidates[index] as (typeof candidates)[number];
      const [dropReason] = [...report.faults, ...report.warnings];
      if (dropReason === undefined) kept.set(plan, test);
      onTask({ plan, dropReason });
    });
  }
  return { plan: workspace, templates, tests: tasks.flatMap((task) => kept.get(task) ?? []) };
}
