// NeMo Gym's resource server, in its plain and typed forms.
import { Hono } from "hono";
import { z } from "zod";
import { openCatalogue } from "../../catalogue/catalogue.ts";
import { findNamedSession, insertNamedSession, replaceNamedSession } from "../../catalogue/gym-sessions.ts";
import { normalizeEnvironmentId } from "../../catalogue/id-codec.ts";
import { id, jsonObject, optional } from "../../protocol/fields.ts";
import { episodeOptions } from "../../protocol/gym.ts";
import { HttpError, validate } from "../../protocol/http-error.ts";
import { checkDepth } from "../../protocol/json.ts";
import type { Toolbox } from "../mcp/toolbox.ts";
import { getResultText } from "../mcp/tools.ts";
import type { Platform } from "../platform/handlers.ts";
import {
  computeSignature,
  createToken,
  type GymContext,
  type GymEnv,
  getSessionCookie,
  openPlatform,
  readJsonBody,
  readToken,
  SESSION_COOKIE,
  setSessionCookie,
} from "./context.ts";
import {
  abandonEpisode,
  endEpisode,
  type Grade,
  gradeEpisode,
  openToolbox,
  type Session,
  startEpisode,
} from "./episode.ts";

const AGENT_NAME = "NeMo Gym";
/** NeMo Gym retries a seed for at most this long, so a closed session's name is rejected for as long. */
const CLOSED_SESSION_TTL_MS = 300_000;

const closeRequest = z.object({ resources_session_id: id.min(1), episode_id: z.unknown() });
const typedSeedRequest = z.strictObject({
  ...closeRequest.shape,
  task_id: z.unknown(),
  task_data: episodeOptions,
  responses_create_params: jsonObject.nullish(),
});

// Pydantic writes an unset field as null.
const outputItem = z.looseObject({ type: optional(z.string()), role: optional(z.string()) });
const verifyRequest = z.looseObject({
  test_id: optional(id),
  response: z.looseObject({ output: z.array(outputItem).default([]) }),
});

const metricsRequest = z.object({
  verify_responses: z.array(z.object({ reward: z.number().nullish(), mask_sample: z.boolean().nullish() })),
});

export const nemoApp = new Hono<GymEnv>()
  .use(async (context, next) => {
    await next();
    // Some agents replace their cookies by those of each response, so every response repeats the cookie.
    const token = getSessionCookie(context);
    if (token && !context.res.headers.has("set-cookie")) setSessionCookie(context, token);
  })
  .post("/seed_session", seedSession)
  .post("/verify", verifySession)
  .post("/close_session", closeSession)
  .post("/aggregate_metrics", aggregateMetrics)
  .get("/reverify_mode", (context) => context.json("unsupported"))
  .all("/mcp", (context) =>
    withToolbox(context, async (toolbox) => (await import("../mcp/server.ts")).serveTools(toolbox, context.req.raw)),
  )
  .post("/:tool", (context) => withToolbox(context, (toolbox) => callTool(context, toolbox)));

function getEpisodeKey(episodeId: unknown): string {
  const { rollout_id = episodeId, attempt = 0 } = Object(episodeId);
  return JSON.stringify([rollout_id, attempt]).slice(0, 1000);
}

async function seedSession(context: GymContext): Promise<Response> {
  const platform = await openPlatform(context);
  const { catalogue, owner } = platform;
  const body = validate(jsonObject, await readJsonBody(context));
  checkDepth(body);
  const typed = "resources_session_id" in body || "task_data" in body ? validate(typedSeedRequest, body) : undefined;
  const options = typed?.task_data ?? validate(episodeOptions, body);
  const start = async (): Promise<Session> =>
    (await startEpisode(platform, context.req.raw, options, { agentName: AGENT_NAME })).session;
  if (!typed) {
    setSessionCookie(context, await createToken(catalogue, await start()));
    return context.json({});
  }
  const { resources_session_id: name } = typed;
  const episodeKey = getEpisodeKey(typed.episode_id);
  let stored = await findNamedSession(catalogue.database, owner, { name });
  if (!stored) {
    const session = await start();
    const token = await createToken(catalogue, session);
    const expiresAt = session.expiresAt + CLOSED_SESSION_TTL_MS;
    stored = await insertNamedSession(catalogue.database, { owner, name, episodeKey, token, expiresAt });
    // A concurrent request has seeded or closed the session.
    if (stored.token !== token) await endEpisode(platform, session);
  }
  if (!stored.token) throw new HttpError(409, `the session "${name}" has been closed`);
  if (stored.episodeKey !== episodeKey) throw new HttpError(409, `the session "${name}" belongs to another episode_id`);
  setSessionCookie(context, stored.token);
  const headers = { cookie: `${SESSION_COOKIE}=${stored.token}` };
  return context.json({
    resources_session_id: name,
    resources_tools: { server_name: "agent_diff", url_path: "/mcp", transport: "http", headers },
  });
}

/** The cookie is the whole credential for a tool call. */
async function withToolbox(context: GymContext, serve: (toolbox: Toolbox) => Promise<Response>): Promise<Response> {
  const token = getSessionCookie(context);
  const session = await readToken<Session>(await openCatalogue(context.env.bindings), token);
  if (!session) throw new HttpError(401, `missing or invalid cookie ${SESSION_COOKIE}; call /seed_session first`);
  const platform = await openPlatform(context, session.owner);
  try {
    return await serve(await openToolbox(platform, context.req.raw, session));
  } catch (error) {
    console.error(error);
    await abandonEpisode(platform, session);
    return context.json({ error: "the environment failed", incident: await createIncidentId(platform, session) }, 503);
  }
}

/** If the run cannot be abandoned either, `verify` finds this in the trajectory. An agent cannot forge it. */
function createIncidentId({ catalogue }: Platform, { runId }: Session): Promise<string> {
  return computeSignature(catalogue, `incident ${runId}`);
}

/** An agent's mistake has status 200, since a trainer may discard an episode with an HTTP error instead of scoring it. */
async function callTool(context: GymContext, toolbox: Toolbox): Promise<Response> {
  const input = jsonObject.safeParse(await readJsonBody(context).catch(() => undefined)).data;
  if (!input) return context.text("the arguments must be a JSON object");
  return context.text(getResultText(await toolbox.call(context.req.param("tool") ?? "", input)));
}

async function verifySession(context: GymContext): Promise<Response> {
  const platform = await openPlatform(context);
  const { catalogue, owner } = platform;
  const body = validate(jsonObject, await readJsonBody(context));
  checkDepth(body);
  const input = body.verification_input ?? body;
  const { test_id: testId, response } = validate(verifyRequest, input);
  const token =
    getSessionCookie(context) ??
    (body.episode_id
      ? (await findNamedSession(catalogue.database, owner, { episodeKey: getEpisodeKey(body.episode_id) }))?.token
      : undefined);
  const session = await readToken<Session>(catalogue, token);
  if (session && session.owner !== owner) throw new HttpError(403, "unauthorized");
  if (session && testId && normalizeEnvironmentId(testId) !== normalizeEnvironmentId(session.testId))
    throw new HttpError(400, `test_id is ${testId}, and the session was seeded with ${session.testId}`);

  let grade: Grade = { failure: { kind: "session_lost", reason: `missing or invalid cookie ${SESSION_COOKIE}` } };
  if (session) {
    if (JSON.stringify(response.output).includes(await createIncidentId(platform, session)))
      await abandonEpisode(platform, session);
    grade = await gradeEpisode(platform, session, extractAnswer(response.output));
  }
  const echo = { ...(input as object), run_id: session?.runId };
  if (!("failure" in grade)) return context.json({ ...echo, ...grade, mask_sample: false });
  const { kind, reason } = grade.failure;
  // The verifiers library, whose client is httpx, would ignore `mask_sample` and train on the zero.
  const status = context.req.header("user-agent")?.startsWith("python-httpx") ? 503 : 200;
  return context.json({ ...echo, reward: 0, mask_sample: true, failure_kind: kind, failure_reason: reason }, status);
}

/** The text of the last assistant message, unless a tool call follows it. */
function extractAnswer(output: z.output<typeof outputItem>[]): string {
  const { role = "assistant", content } = output.findLast(({ type }) => type !== "reasoning") ?? {};
  if (role !== "assistant") return "";
  if (!Array.isArray(content)) return typeof content === "string" ? content : "";
  return content.map((part) => part?.text ?? part?.refusal ?? "").join("");
}

/** Only a session's name closes it. With the cookie alone, a model could call this as a tool to avoid a zero. */
async function closeSession(context: GymContext): Promise<Response> {
  const platform = await openPlatform(context);
  const { catalogue, owner } = platform;
  const { resources_session_id: name } = validate(closeRequest, await readJsonBody(context));
  const expiresAt = Date.now() + CLOSED_SESSION_TTL_MS;
  const closed = { owner, name, episodeKey: null, token: null, expiresAt };
  const session = await readToken<Session>(catalogue, (await insertNamedSession(catalogue.database, closed)).token);
  if (session) await Promise.all([endEpisode(platform, session), replaceNamedSession(catalogue.database, closed)]);
  return context.json({ resources_session_id: name });
}

async function aggregateMetrics(context: GymContext): Promise<Response> {
  await openPlatform(context);
  const { verify_responses: samples } = validate(metricsRequest, await readJsonBody(context));
  const rewards = samples.flatMap(({ reward, mask_sample }) => (mask_sample ? [] : (reward ?? [])));
  const mean = rewards.length > 0 ? rewards.reduce((sum, reward) => sum + reward, 0) / rewards.length : null;
  const metrics = { "mean/reward": mean, masked_count: samples.length - rewards.length };
  return context.json({ group_level_metrics: [], agent_metrics: metrics, key_metrics: metrics });
}
