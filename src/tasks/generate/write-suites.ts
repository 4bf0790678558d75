import { appendFile, mkdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { AgentDiff } from "../../sdk/client.ts";
import { countTasks, type PlanOptions, planWorkspaces, type Split, type WorkspacePlan } from "./plan.ts";
import { generateWorkspace, type Workspace, type WorkspaceOptions } from "./workspace.ts";

export interface WriteOptions extends PlanOptions, WorkspaceOptions {
  outputDirectory: string;
  /** The number of servers that verify tasks at once. Each has one workspace at a time. */
  jobs: number;
  startServer(): Promise<TemporaryServer>;
}

export interface TemporaryServer {
  client: AgentDiff;
  close(): Promise<void>;
}

interface Job {
  server?: TemporaryServer;
  /** The tasks that `server` has been given. */
  taskCount: number;
  lastResult: Promise<unknown>;
}

/** A server keeps idle objects and cached data, so it is replaced after this many tasks to bound its memory. */
const TASKS_PER_SERVER = 2000;

export interface WrittenSuite {
  path: string;
  taskCount: number;
  workspaceCount: number;
}

/** Writes a `*.suite.jsonl` file for each split that has tasks. Earlier files are replaced only when all are complete. */
export async function writeSuites(options: WriteOptions): Promise<WrittenSuite[]> {
  const { name, seed, outputDirectory } = options;
  await mkdir(outputDirectory, { recursive: true });
  await using cleanup = new AsyncDisposableStack();
  const suites = new Map<Split, WrittenSuite>();
  for (const split of Object.keys(countTasks(options)) as Split[]) {
    const path = join(outputDirectory, `${name}-${split}.suite.jsonl`);
    const description = `The ${split} split of the tasks generated from seed ${seed}.`;
    cleanup.defer(() => rm(getPartialPath(path), { force: true }));
    await writeFile(getPartialPath(path), toJsonLines([{ format: 1, name: `${name}-${split}`, description }]));
    suites.set(split, { path, taskCount: 0, workspaceCount: 0 });
  }
  for await (const { plan, templates, tests } of generateWorkspaces(options)) {
    if (tests.length === 0) continue;
    const suite = suites.get(plan.split) as WrittenSuite;
    await appendFile(getPartialPath(suite.path), toJsonLines([...templates, ...tests]));
    suite.taskCount += tests.length;
    suite.workspaceCount += 1;
  }
  for (const { path, taskCount } of suites.values())
    await (taskCount > 0 ? rename(getPartialPath(path), path) : rm(path, { force: true }));
  return [...suites.values()].filter(({ taskCount }) => taskCount > 0);
}

/** Yields the workspaces in the plan's order. At most two for each job are in memory. */
async function* generateWorkspaces(options: WriteOptions): AsyncGenerator<Workspace> {
  const jobs = Array.from({ length: options.jobs }, (): Job => ({ taskCount: 0, lastResult: Promise.resolve() }));
  const controller = new AbortController();
  const signal = AbortSignal.any([options.signal, controller.signal]);
  const pending: Promise<Workspace>[] = [];
  let index = 0;
  try {
    for (const plan of planWorkspaces(options)) {
      if (pending.length === 2 * jobs.length) yield await (pending.shift() as Promise<Workspace>);
      const job = jobs[index++ % jobs.length] as Job;
      const result = job.lastResult.then(() => runJob(job, plan, { ...options, signal }));
      // A rejection is thrown when its workspace is the next to be yielded.
      result.catch(() => undefined);
      job.lastResult = result;
      pending.push(result);
    }
    yield* pending;
  } finally {
    controller.abort();
    await Promise.allSettled(pending);
    await Promise.all(jobs.map(({ server }) => server?.close()));
  }
}

async function runJob(job: Job, plan: WorkspacePlan, options: WriteOptions): Promise<Workspace> {
  options.signal.throwIfAborted();
  if (!job.server || job.taskCount >= TASKS_PER_SERVER) {
    await job.server?.close();
    job.server = await options.startServer();
    job.taskCount = 0;
  }
  job.taskCount += plan.tasks.length;
  return generateWorkspace(job.server.client, plan, options);
}

function getPartialPath(path: string): string {
  return `${path}.partial`;
}

function toJsonLines(documents: object[]): string {
  return documents.map((document) => `${JSON.stringify(document)}\n`).join("");
}
