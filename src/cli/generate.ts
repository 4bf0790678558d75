import { randomBytes } from "node:crypto";
import { InputError } from "../protocol/input-error.ts";
import { formatDuration } from "../protocol/text.ts";
import { AgentDiff } from "../sdk/client.ts";
import { startServer } from "../server/index.ts";
import { builtInFamilies } from "../tasks/families/index.ts";
import type { Difficulty, Family } from "../tasks/generate/family.ts";
import { type PlanOptions, validatePlan } from "../tasks/generate/plan.ts";
import { importFamilies, selectFamilies } from "../tasks/generate/select-families.ts";
import { MAX_ATTEMPTS, type TaskOutcome } from "../tasks/generate/workspace.ts";
import { type TemporaryServer, writeSuites } from "../tasks/generate/write-suites.ts";
import { abortOnInterrupt } from "./interrupt.ts";
import { formatCount, printNotice, printTable } from "./output.ts";
import { formatBar, isInteractive, rewriteLine } from "./progress-bar.ts";

export interface GenerateOptions extends Pick<PlanOptions, "count" | "seed" | "testShare" | "tasksPerWorkspace"> {
  out: string;
  jobs: number;
  name?: string;
  family?: string[];
  holdOut?: string[];
  difficulty?: string[];
  list?: boolean;
}

interface FamilyTotals {
  kept: number;
  dropped: number;
  /** Why the first dropped task was dropped, with its id. */
  example?: string;
}

/** Where standard error is no terminal, a line is printed for each such share of the tasks. */
const PROGRESS_LINE_COUNT = 20;

export async function generate(modules: string[], options: GenerateOptions): Promise<void> {
  const { count, seed, name = `generated-${seed}`, holdOut = [], difficulty = ["1", "2", "3"] } = options;
  const custom = (await Promise.all(modules.map(importFamilies))).flat();
  const patterns = options.family ?? (custom.length > 0 ? custom.map((family) => family.name) : ["*"]);
  const families = selectFamilies([...builtInFamilies, ...custom], patterns, "--family");
  if (options.list) {
    printTable(families.map(({ name, category, description }) => [name, category, description]));
    return;
  }
  const heldOut = selectFamilies(families, holdOut, "--hold-out");
  const difficulties = [...new Set(difficulty)].map(Number).sort() as Difficulty[];
  const plan = { ...options, name, families, heldOut, difficulties };
  validatePlan(plan);

  const signal = abortOnInterrupt();
  const progress = new Progress(count);
  const suites = await writeSuites({
    ...plan,
    outputDirectory: options.out,
    startServer: startTemporaryServer,
    signal,
    onTask: progress.add,
  }).finally(() => isInteractive() && rewriteLine(""));

  printTotals(families, progress.totals);
  for (const { path, taskCount, workspaceCount } of suites)
    console.log(`${path}: ${formatCount(taskCount, "task")} on ${formatCount(workspaceCount, "workspace")}`);
  if (progress.keptCount < count) {
    throw new InputError(
      `only ${progress.keptCount} of ${formatCount(count, "task")} were written; each of the others was dropped ${MAX_ATTEMPTS} times`,
    );
  }
}

async function startTemporaryServer(): Promise<TemporaryServer> {
  const adminKey = randomBytes(32).toString("hex");
  const { url, close } = await startServer({ adminKey });
  return { client: new AgentDiff({ baseUrl: url, apiKey: adminKey }), close };
}

/** Counts the outcomes by family, and shows the progress on standard error. */
class Progress {
  readonly totals = new Map<Family, FamilyTotals>();
  keptCount = 0;
  #droppedCount = 0;
  readonly #count: number;
  readonly #startTime = performance.now();

  constructor(count: number) {
    this.#count = count;
  }

  readonly add = ({ plan, dropReason }: TaskOutcome): void => {
    const totals = this.totals.getOrInsert(plan.family, { kept: 0, dropped: 0 });
    if (dropReason !== undefined) {
      totals.dropped += 1;
      totals.example ??= `${plan.id}, difficulty ${plan.difficulty}: ${dropReason}`;
      this.#droppedCount += 1;
      return;
    }
    totals.kept += 1;
    this.keptCount += 1;
    const remainingMs = ((performance.now() - this.#startTime) / this.keptCount) * (this.#count - this.keptCount);
    const status = `${this.keptCount}/${this.#count}  ${this.#droppedCount} dropped  ${formatDuration(remainingMs)} left`;
    if (isInteractive()) rewriteLine(`${formatBar(this.keptCount / this.#count)} ${status}`);
    else if (this.keptCount % Math.ceil(this.#count / PROGRESS_LINE_COUNT) === 0) printNotice(status);
  };
}

function printTotals(families: Family[], totalsByFamily: Map<Family, FamilyTotals>): void {
  const rows = families.flatMap((family) => {
    const totals = totalsByFamily.get(family);
    return totals ? { name: family.name, ...totals } : [];
  });
  printTable([
    ["family", "kept", "dropped"],
    ...rows.map(({ name, kept, dropped }) => [name, `${kept}`, `${dropped}`]),
  ]);
  for (const { example } of rows) if (example) console.log(`dropped ${example}`);
}
