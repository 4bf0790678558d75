// A scripted trainer. It knows only the protocols, and is given each rollout's steps in place of a model.
import { once } from "node:events";
import { applyStepResponse, substituteVariables, type Variables } from "../../src/protocol/step-requests.ts";
import type { Step } from "../../src/protocol/steps.ts";
import { sendRequest } from "../../src/sdk/http.ts";

// biome-ignore lint/suspicious/noExplicitAny: the protocols' messages are checked by the tests' assertions
type Json = any;

export interface Policy {
  steps: Step[];
  answer?: string;
}

type CallTool = (name: string, input: unknown) => Promise<string>;

async function playPolicy({ steps }: Policy, callTool: CallTool): Promise<void> {
  const saved: Variables = new Map();
  for (const written of steps) {
    const { ok: _, save, ...request } = substituteVariables(written, saved) as Step;
    const isQuestion = request.service === "user";
    const text = await (isQuestion ? callTool("ask_user", request.json) : callTool("send_request", request));
    const { status, body } = isQuestion ? { status: 200, body: JSON.parse(text) } : JSON.parse(text);
    applyStepResponse({ path: "/", ok: null, save }, { status, body, text, isSuccess: true }, saved, (problem) => {
      throw new Error(`${request.path} ${problem}: ${text}`);
    });
  }
}

export const createResponse = (answer = ""): Json => ({
  output: [{ type: "message", role: "assistant", content: [{ type: "output_text", text: answer }] }],
});

/** A client of NeMo Gym's resource server. It keeps only the cookie of the latest response, as some agents do. */
export class NemoClient {
  cookie = "";
  readonly #url: string;

  constructor(serverUrl: string) {
    this.#url = `${serverUrl}/api/gym/nemo`;
  }

  async post(path: string, body: unknown, headers = {}): Promise<{ status: number; text: string; json(): Json }> {
    const url = new URL(`${this.#url}/${path}`);
    const request = { method: "POST", url, body: JSON.stringify(body), timeoutMs: 60_000 };
    const { status, text, ...response } = await sendRequest({
      ...request,
      headers: { cookie: this.cookie, ...headers },
    });
    this.cookie = response.headers["set-cookie"]?.[0]?.split(";")[0] ?? "";
    return { status, text, json: () => JSON.parse(text) };
  }
}

export function createTypedSeed({ responses_create_params, ...task_data }: Json): Json {
  const [name, task_id] = [crypto.randomUUID(), { taskset: "tasks", task_id: task_data.test_id }];
  return {
    resources_session_id: name,
    episode_id: { rollout_id: name, attempt: 0 },
    task_id,
    task_data,
    responses_create_params,
  };
}

/** Returns the reward, or undefined for a masked sample. */
export async function playNemoEpisode(
  serverUrl: string,
  row: Json,
  policy: Policy,
  isTyped = false,
): Promise<number | undefined> {
  const client = new NemoClient(serverUrl);
  const seed = isTyped ? createTypedSeed(row) : row;
  await client.post("seed_session", seed);
  await playPolicy(policy, async (name, input) => (await client.post(name, input)).text);
  const { reward, mask_sample } = (
    await client.post("verify", { ...row, response: createResponse(policy.answer) })
  ).json();
  if (isTyped)
    await client.post("close_session", {
      resources_session_id: seed.resources_session_id,
      episode_id: seed.episode_id,
    });
  return mask_sample ? undefined : reward;
}

export interface OpenEnvClient extends Disposable {
  socket: WebSocket;
  /** Resolves to the server's reply. */
  send(type: string, data?: unknown): Promise<Json>;
  callTool(name: string, input: unknown): Promise<Json>;
}

export async function connectOpenEnv(serverUrl: string, query = ""): Promise<OpenEnvClient> {
  const socket = new WebSocket(`${serverUrl}/api/gym/openenv/ws${query}`);
  await once(socket, "open");
  const send = async (type: string, data?: unknown): Promise<Json> => {
    socket.send(JSON.stringify({ type, data }));
    return JSON.parse((await once(socket, "message"))[0].data);
  };
  return {
    socket,
    send,
    callTool: async (name, input) =>
      (await send("step", { type: "call_tool", tool_name: name, arguments: input })).data,
    [Symbol.dispose]: () => socket.close(),
  };
}

export async function playOpenEnvEpisode(
  client: OpenEnvClient,
  reset: Json,
  policy: Policy,
): Promise<number | undefined> {
  await client.send("reset", reset);
  await playPolicy(policy, async (name, input) => (await client.callTool(name, input)).observation.result);
  return (await client.callTool("finish", { answer: policy.answer })).reward;
}
