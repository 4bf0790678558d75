// The data set of a trainer: one row for each test, with nothing of its spec or its solution.
import type { EpisodeOptions } from "../../protocol/gym.ts";
import { formatSystemPrompt, formatTime } from "../../protocol/system-prompt.ts";
import { ASK_USER_TOOL, COMPACT_TOOLS, type ToolDefinition, type ToolSet } from "../../protocol/tools.ts";
import type { AgentDiff } from "../../sdk/client.ts";
import type { Test } from "../../sdk/types.ts";
import { RunnerError } from "../errors.ts";
import { iterateSelectedTests } from "../select.ts";
import { getReplicas, getTimeZone } from "../system-prompt.ts";
import type { Selection } from "../types.ts";

export interface RowOptions extends Selection {
  toolSet: ToolSet;
  /** Patterns that narrow the tool set `operations`. */
  tools?: string[];
  ttlSeconds?: number;
}

/** What the tests with the same templates and users share. */
interface Workspace {
  replicas: Awaited<ReturnType<typeof getReplicas>>;
  timeZone: string;
  /** The clock of a test that sets none. */
  clock: string;
  askUserUrl: string | undefined;
  tools: ToolDefinition[];
}

const MAX_CACHED_WORKSPACES = 2_000;

/** Yields NeMo Gym's rows. */
export async function* generateNemoRows(client: AgentDiff, options: RowOptions): AsyncGenerator<object> {
  const workspaces = new Map<string, Workspace>();
  const toolLists = new Map<string, ToolDefinition[]>();
  for await (const { suite, label, test } of iterateSelectedTests(client, options)) {
    if (workspaces.size === MAX_CACHED_WORKSPACES) workspaces.clear();
    const key = getWorkspaceKey(test);
    const workspace = workspaces.get(key) ?? (await inspectWorkspace(client, test, options, toolLists));
    workspaces.set(key, workspace);
    // The row pins the clock, so that its prompt has the right date whenever it is played.
    const clock = test.clock ?? workspace.clock;
    const input = { ...workspace, now: formatTime(clock, workspace.timeZone), extraInstructions: test.system_prompt };
    const instructions = formatSystemPrompt(input, options.toolSet === "compact" ? "compact" : "mcp");
    yield {
      responses_create_params: {
        input: [
          { role: "system", content: instructions },
          { role: "user", content: test.prompt },
        ],
        tools: workspace.tools.map(({ name, description, inputSchema }) => ({
          type: "function",
          name,
          description,
          parameters: inputSchema,
          strict: false,
        })),
      },
      ...createEpisodeOptions(test, options),
      clock,
      suite,
      test: label,
      tags: test.tags,
    };
  }
}

/** Yields the arguments of OpenEnv's `reset`. */
export async function* generateOpenEnvRows(client: AgentDiff, options: RowOptions): AsyncGenerator<object> {
  for await (const { test } of iterateSelectedTests(client, options)) yield createEpisodeOptions(test, options);
}

function createEpisodeOptions({ id }: Test, { toolSet, tools, ttlSeconds }: RowOptions): EpisodeOptions {
  return { test_id: id, tool_set: toolSet, tools, ttl_seconds: ttlSeconds };
}

/** Of a test's `setup`, only a calendar can change the user's time zone. */
function getWorkspaceKey({ templates, clock, user, setup = {} }: Test): string {
  const calendars = Object.entries(setup).filter(([table]) => table.endsWith("calendars"));
  return JSON.stringify([templates, !clock, !user, calendars]);
}

async function inspectWorkspace(
  client: AgentDiff,
  test: Test,
  options: RowOptions,
  toolLists: Map<string, ToolDefinition[]>,
): Promise<Workspace> {
  const environment = await client.initEnv({ testId: test.id });
  try {
    const { askUserUrl, services, clock, createdAt, mcpUrl } = environment;
    const toolKey = services.map(({ service }) => service).join();
    const tools =
      toolLists.get(toolKey) ??
      (options.toolSet === "compact" ? COMPACT_TOOLS : await listOperationTools(mcpUrl, options.tools));
    toolLists.set(toolKey, tools);
    return {
      replicas: await getReplicas(environment),
      timeZone: await getTimeZone(environment),
      clock: clock ?? createdAt.toISOString(),
      askUserUrl,
      tools: askUserUrl ? [...tools, ASK_USER_TOOL] : tools,
    };
  } finally {
    await client.deleteEnv(environment.environmentId);
  }
}

async function listOperationTools(mcpUrl: string, patterns: string[] | undefined): Promise<ToolDefinition[]> {
  const { Client, StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
  const url = new URL(mcpUrl);
  if (patterns) url.searchParams.set("tools", patterns.join());
  const mcp = new Client({ name: "agent-diff", version: "1" });
  try {
    await mcp.connect(new StreamableHTTPClientTransport(url));
    return (await mcp.listTools()).tools.filter(({ name }) => name !== ASK_USER_TOOL.name);
  } catch (error) {
    throw new RunnerError(`cannot list the tools: ${(error as Error).message}`);
  } finally {
    await mcp.close();
  }
}
