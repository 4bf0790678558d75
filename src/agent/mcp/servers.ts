import type { Tool } from "../agent.ts";
import { runWithTimeout } from "../async.ts";
import { AgentError, getErrorMessage } from "../errors.ts";
import type { McpServerStatus } from "../messages.ts";
import type { ProcessGroups } from "../processes.ts";
import type { McpServerConfig } from "./config.ts";
import { getDirectTools } from "./in-process.ts";

/** Long enough for `npx` to fetch a server. */
const CONNECT_TIMEOUT_MS = 60_000;

/** A set of MCP connections. A server that fails is reported, and the agent continues without it. */
export class McpServers {
  statuses: McpServerStatus[] = [];
  tools: Tool[] = [];
  readonly #closers: (() => Promise<void>)[] = [];
  readonly #processes: ProcessGroups;
  readonly #cwd: string;

  constructor(processes: ProcessGroups, cwd: string) {
    this.#processes = processes;
    this.#cwd = cwd;
  }

  get warnings(): string[] {
    return this.statuses.flatMap(({ name, error }) => (error ? [`The MCP server "${name}" failed: ${error}`] : []));
  }

  async connect(configs: Record<string, McpServerConfig>, signal: AbortSignal): Promise<void> {
    const servers = await Promise.all(
      Object.entries(configs).map(([name, config]) => this.#open(name, config, signal)),
    );
    signal.throwIfAborted();
    this.statuses = servers.map((server) => server.status);
    this.tools = servers.flatMap((server) => server.tools);
    const names = new Set<string>();
    for (const { name } of this.tools) {
      if (names.has(name)) throw new AgentError("configuration", `Two MCP tools have the name ${name}`);
      names.add(name);
    }
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#closers.splice(0).map((close) => close()));
  }

  async #open(
    name: string,
    config: McpServerConfig,
    signal: AbortSignal,
  ): Promise<{ status: McpServerStatus; tools: Tool[] }> {
    try {
      const direct = config.type === "sdk" ? getDirectTools(name, config) : undefined;
      return {
        status: { name, status: "connected" },
        tools: direct ?? (await this.#connectAndListTools(name, config, signal)),
      };
    } catch (error) {
      return { status: { name, status: "failed", error: getErrorMessage(error) }, tools: [] };
    }
  }

  async #connectAndListTools(name: string, config: McpServerConfig, signal: AbortSignal): Promise<Tool[]> {
    const { openConnection: connectionTo, listTools } = await import("./client.ts");
    const connection = connectionTo(config, this.#processes, this.#cwd);
    this.#closers.push(connection.close);
    return runWithTimeout(CONNECT_TIMEOUT_MS, signal, async () => listTools(name, await connection.client));
  }
}
