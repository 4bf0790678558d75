// OpenEnv's transports: a WebSocket for each session, HTTP with a cookie, and JSON-RPC.
import { Hono } from "hono";
import { z } from "zod";
import { version } from "../../../package.json";
import { findNamedSession, replaceNamedSession } from "../../catalogue/gym-sessions.ts";
import { id, jsonObject, optional } from "../../protocol/fields.ts";
import { HttpError, validate } from "../../protocol/http-error.ts";
import { toJsonSchema } from "../../protocol/json-schema.ts";
import type { Platform } from "../platform/handlers.ts";
import {
  createToken,
  type GymContext,
  type GymEnv,
  getSessionCookie,
  openPlatform,
  parseJsonText,
  readJsonBody,
  readToken,
  setSessionCookie,
} from "./context.ts";
import { action, EpisodeFailedError, type EpisodeState, OpenEnvSession, serializeTool } from "./openenv-session.ts";
import { ENVIRONMENT_NAME, taskApp } from "./openenv-tasks.ts";

const DESCRIPTION = "Replicas of workplace APIs, graded by what changed";

const SCHEMAS = {
  // Under the title `Action`, readers list the tools before the reset that decides them.
  action: {
    title: "AgentDiffAction",
    description: "Calls one of the first observation's available_tools",
    ...toJsonSchema(action),
  },
  observation: toJsonSchema(
    z
      .object({
        instructions: z.string(),
        prompt: z.string(),
        available_tools: z.array(jsonObject),
        tools: z.array(jsonObject),
        tool_name: z.string(),
        result: z.string().nullable(),
        error: z.object({ error_type: z.string(), message: z.string() }),
      })
      .partial(),
  ),
  state: toJsonSchema(z.object({ episode_id: z.string().nullable(), step_count: z.int() })),
};

const rpcRequest = z.object({
  id: z.union([z.string(), z.number()]).nullish(),
  method: z.string(),
  params: z
    .object({ session_id: optional(id), name: z.unknown().optional(), arguments: z.unknown().optional() })
    .nullish(),
});

export const openEnvApp = new Hono<GymEnv>()
  .get("/health", (context) => context.json({ status: "healthy" }))
  .get("/metadata", (context) => context.json({ name: ENVIRONMENT_NAME, description: DESCRIPTION, version }))
  .get("/schema", (context) => context.json(SCHEMAS))
  .get("/openapi.json", (context) => {
    const describe = (summary: string): object => ({ summary, responses: { 200: { description: "Success" } } });
    const paths = {
      "/reset": { post: describe("Start an episode, and set its cookie") },
      "/step": { post: describe("Take the `action` in the body") },
      "/state": { get: describe("Get the episode's id and step count") },
    };
    return context.json({ openapi: "3.1.0", info: { title: DESCRIPTION, version }, paths });
  })
  .get("/ws", acceptWebSocket)
  .post("/reset", (context) =>
    withCookieSession(context, async (session) => {
      // A client's cookie jar may be shared, so a reset does not end the cookie's episode.
      session.state = undefined;
      return session.reset(await readJsonBody(context));
    }),
  )
  .post("/step", (context) =>
    withCookieSession(context, async (session) =>
      session.step(validate(jsonObject, await readJsonBody(context)).action),
    ),
  )
  .get("/state", (context) => withCookieSession(context, async (session) => session.getPublicState()))
  .post("/mcp", serveRpc)
  .get(`/${ENVIRONMENT_NAME}/tools`, async (context) => {
    const tools = await new OpenEnvSession(await openPlatform(context), context.req.raw).listTools();
    return context.json({ tools: tools.map(serializeTool) });
  })
  .route("/", taskApp);

async function restoreSession(
  platform: Platform,
  request: Request,
  token: string | null | undefined,
): Promise<OpenEnvSession> {
  const state = await readToken<EpisodeState>(platform.catalogue, token);
  return new OpenEnvSession(platform, request, state?.owner === platform.owner ? state : undefined);
}

async function withCookieSession(
  context: GymContext,
  serve: (session: OpenEnvSession) => Promise<object>,
): Promise<Response> {
  const platform = await openPlatform(context);
  const session = await restoreSession(platform, context.req.raw, getSessionCookie(context));
  try {
    const body = await serve(session);
    if (session.state) setSessionCookie(context, await createToken(platform.catalogue, session.state));
    return context.json(body);
  } catch (error) {
    if (!(error instanceof EpisodeFailedError)) throw error;
    return context.json({ detail: error.message }, 503);
  }
}

/** `MCPToolClient` resets over its WebSocket and calls tools here, under the `session_id` that both carry. */
async function serveRpc(context: GymContext): Promise<Response> {
  const body = await readJsonBody(context).catch(() => undefined);
  const response = await handleRpc(body, async (name) => {
    const platform = await openPlatform(context);
    const token = name
      ? (await findNamedSession(platform.catalogue.database, platform.owner, { name }))?.token
      : getSessionCookie(context);
    return restoreSession(platform, context.req.raw, token);
  });
  return context.json(response);
}

async function handleRpc(body: unknown, getSession: (name?: string) => Promise<OpenEnvSession>): Promise<object> {
  const { data } = rpcRequest.safeParse(body);
  const createResponse = (fields: object): object => ({ jsonrpc: "2.0", id: data?.id ?? null, ...fields });
  if (!data) return createResponse({ error: { code: -32600, message: "expected a JSON-RPC request" } });
  const { method } = data;
  const params = data.params ?? {};
  const session = await getSession(params.session_id);
  try {
    switch (method) {
      case "openenv/session/create":
        return createResponse({ result: { session_id: crypto.randomUUID() } });
      case "openenv/session/close":
        await session.close();
        return createResponse({ result: { session_id: params.session_id, closed: true } });
      case "tools/list":
        return createResponse({ result: { tools: await session.listTools() } });
      case "tools/call": {
        const { observation, reward, done } = await session.step({
          tool_name: params.name,
          arguments: params.arguments,
        });
        const text = done
          ? JSON.stringify({ reward, done })
          : (observation.result ?? JSON.stringify(observation.error));
        return createResponse({
          result: { content: [{ type: "text", text }], data: text, isError: "error" in observation },
        });
      }
      default:
        return createResponse({ error: { code: -32601, message: `unknown method "${method}"` } });
    }
  } catch (error) {
    return createResponse({ error: { code: -32603, message: describeError(error).message } });
  }
}

async function acceptWebSocket(context: GymContext): Promise<Response> {
  if (context.req.header("upgrade")?.toLowerCase() !== "websocket")
    return context.json({ detail: "expected a WebSocket" }, 426);
  const platform = await openPlatform(context);
  const name = validate(id.optional(), context.req.query("session_id"));
  const session = new OpenEnvSession(platform, context.req.raw);
  const { 0: client, 1: socket } = new WebSocketPair();

  async function handleMessage(text: string): Promise<object | undefined> {
    let message: { type?: unknown; data?: unknown };
    try {
      message = Object(parseJsonText(text));
    } catch (error) {
      return { type: "error", data: { message: (error as Error).message, code: "INVALID_JSON" } };
    }
    switch (message.type) {
      case "reset": {
        const data = await session.reset(message.data);
        const { catalogue, owner } = platform;
        if (name && session.state) {
          const token = await createToken(catalogue, session.state);
          await replaceNamedSession(catalogue.database, {
            owner,
            name,
            episodeKey: null,
            token,
            expiresAt: session.state.expiresAt,
          });
        }
        return { type: "observation", data };
      }
      case "step":
        return { type: "observation", data: await session.step(message.data) };
      case "state":
        return { type: "state", data: session.getPublicState() };
      case "mcp":
        return { type: "mcp", data: await handleRpc(message.data, async () => session) };
      case "close":
        await session.close();
        return undefined;
      default:
        return {
          type: "error",
          data: { message: `unknown message type ${JSON.stringify(message.type)}`, code: "UNKNOWN_TYPE" },
        };
    }
  }

  // Messages are handled in order, and the episode is ended only after the last.
  let queue = Promise.resolve();
  const enqueue = (task: () => Promise<void>): void => {
    queue = queue.then(task).catch(console.error);
    context.executionCtx.waitUntil(queue);
  };
  socket.binaryType = "arraybuffer";
  socket.accept();
  socket.addEventListener("message", ({ data }) =>
    enqueue(async () => {
      const text = typeof data === "string" ? data : Buffer.from(data).toString();
      const reply = await handleMessage(text).catch((error) => ({ type: "error", data: describeError(error) }));
      if (socket.readyState !== WebSocket.OPEN) return;
      if (reply) socket.send(JSON.stringify(reply));
      else socket.close(1000);
    }),
  );
  for (const type of ["close", "error"] as const) socket.addEventListener(type, () => enqueue(() => session.close()));
  return new Response(null, { status: 101, webSocket: client });
}

function describeError(error: unknown): { message: string; code: string } {
  if (error instanceof EpisodeFailedError) return { message: error.message, code: "EXECUTION_ERROR" };
  if (error instanceof HttpError) {
    const codes: Record<number, string> = { 409: "SESSION_ERROR", 429: "CAPACITY_REACHED" };
    return { message: error.message, code: codes[error.status] ?? "VALIDATION_ERROR" };
  }
  console.error(error);
  return { message: "internal server error", code: "EXECUTION_ERROR" };
}
