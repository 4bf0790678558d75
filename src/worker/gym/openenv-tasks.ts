// OpenEnv's task catalogue. Each suite is a split, and each task is the arguments of a reset.
import { hash } from "node:crypto";
import { Hono } from "hono";
import { z } from "zod";
import type { SuiteRecord } from "../../catalogue/suites.ts";
import { id, optional } from "../../protocol/fields.ts";
import { HttpError, validate } from "../../protocol/http-error.ts";
import { suggestName } from "../../protocol/suggest.ts";
import type { Platform } from "../platform/handlers.ts";
import { type GymContext, type GymEnv, openPlatform, readJsonBody } from "./context.ts";

export const ENVIRONMENT_NAME = "agent_diff";
const MAX_LISTED_TASKS = 20_000;

const taskQuery = z.object({
  split: id,
  index: optional(z.int().min(0)),
  start: optional(z.int()),
  stop: optional(z.int()),
});

async function findSuite({ catalogue, owner }: Platform, reference: string): Promise<SuiteRecord> {
  const suites = await catalogue.suites.list(owner);
  const suite = suites.find(({ id, name }) => name === reference || id === reference);
  if (suite) return suite;
  throw new HttpError(
    400,
    `there is no suite "${reference}"${suggestName(
      reference,
      suites.map(({ name }) => name),
    )}`,
  );
}

async function listTasks(
  { catalogue }: Platform,
  suite: SuiteRecord,
  start: number,
  stop: number,
): Promise<{ test_id: string }[]> {
  if (stop - start > MAX_LISTED_TASKS)
    throw new HttpError(413, `a response has at most ${MAX_LISTED_TASKS} tasks; use task_range`);
  const tests = await catalogue.suites.listTestRange(suite, start, Math.max(0, stop - start));
  return tests.map(({ id, tags }) => ({ test_id: id, tags }));
}

async function getTask(platform: Platform, suite: SuiteRecord, index: number): Promise<{ test_id: string }> {
  const [task] = await listTasks(platform, suite, index, index + 1);
  if (!task) throw new HttpError(400, `index is ${index}, and the suite "${suite.name}" has ${suite.testCount} tests`);
  return task;
}

/** Without `index`, the test is drawn at random. The same `seed` draws the same test. */
export async function selectTestId(
  platform: Platform,
  reference: string | undefined,
  index: number | undefined,
  seed: string = crypto.randomUUID(),
): Promise<string> {
  if (reference === undefined) throw new HttpError(400, "reset needs test_id, or suite with an optional index");
  const suite = await findSuite(platform, reference);
  const drawnIndex = hash("sha256", seed, "buffer").readUInt32BE() % (suite.testCount || 1);
  return (await getTask(platform, suite, index ?? drawnIndex)).test_id;
}

async function serveTasks(context: GymContext): Promise<Response> {
  const platform = await openPlatform(context);
  const { split, index, start = 0, stop } = validate(taskQuery, await readJsonBody(context));
  const suite = await findSuite(platform, split);
  const { testCount } = suite;
  if (context.req.path.endsWith("/num_tasks")) return context.json({ num_tasks: testCount });
  if (context.req.path.endsWith("/task")) {
    if (index === undefined) throw new HttpError(400, "index is required");
    return context.json({ task: await getTask(platform, suite, index) });
  }
  // As in a Python slice, a negative bound counts from the end.
  const clamp = (bound: number): number => (bound < 0 ? Math.max(0, testCount + bound) : Math.min(bound, testCount));
  return context.json({
    tasks: await listTasks(platform, suite, clamp(start), clamp(stop ?? testCount)),
    env_name: ENVIRONMENT_NAME,
  });
}

export const taskApp = new Hono<GymEnv>()
  .get("/list_environments", (context) => context.json([ENVIRONMENT_NAME]))
  .get(`/${ENVIRONMENT_NAME}/splits`, async (context) => {
    const { catalogue, owner } = await openPlatform(context);
    const suites = (await catalogue.suites.list(owner)).filter(({ shadowed }) => !shadowed);
    return context.json(
      suites.map(({ name }) => ({
        name,
        type: /(?<![a-z])(train|test)$/.exec(name.toLowerCase())?.[1] ?? "validation",
      })),
    );
  })
  .on(
    "POST",
    ["tasks", "num_tasks", "task", "task_range"].map((name) => `/${ENVIRONMENT_NAME}/${name}`),
    serveTasks,
  );
