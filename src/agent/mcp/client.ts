// Connections through the official MCP client, which is loaded only when a server needs it.
import type { JSONSchema7 } from "@ai-sdk/provider";
import {
  Client,
  InMemoryTransport,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
  type VersionNegotiationOptions,
} from "@modelcontextprotocol/client";
import type { Tool } from "../agent.ts";
import { runWithTimeout } from "../async.ts";
import { getErrorMessage } from "../errors.ts";
import type { ProcessGroups } from "../processes.ts";
import { toWireName } from "../tools/names.ts";
import type { McpRemoteServerConfig, McpSdkServerConfig, McpServerConfig } from "./config.ts";
import { toOutput } from "./result.ts";
import { StdioTransport } from "./stdio.ts";

const CALL_TIMEOUT_MS = 600_000;
/** An older stdio server may ignore the version probe. After this timeout the client sends `initialize`. */
const STDIO_PROBE_TIMEOUT_MS = 5000;
const TERMINATE_TIMEOUT_MS = 1000;

interface Connection {
  client: Promise<Client>;
  close(): Promise<void>;
}

export function openConnection(config: McpServerConfig, processes: ProcessGroups, cwd: string): Connection {
  if (config.type === "sdk") return { client: getSharedClient(config), close: async () => {} };
  if ("url" in config) return openRemoteConnection(config);
  let transport = new StdioTransport(config, processes, cwd);
  let isClosed = false;
  const client = connect(transport, { mode: "auto", probe: { timeoutMs: STDIO_PROBE_TIMEOUT_MS } })
    .catch(async (error) => {
      // Some older servers exit on any request before `initialize`.
      await transport.close();
      if (isClosed) throw error;
      transport = new StdioTransport(config, processes, cwd);
      return connect(transport, { mode: "legacy" });
    })
    .catch((error) => {
      throw new Error(`${getErrorMessage(error)}\n${transport.stderr}`.trim());
    });
  function close(): Promise<void> {
    isClosed = true;
    return transport.close();
  }
  return { client, close };
}

function openRemoteConnection({ type, url, headers }: McpRemoteServerConfig): Connection {
  const Remote = type === "sse" ? SSEClientTransport : StreamableHTTPClientTransport;
  const transport = new Remote(new URL(url), { requestInit: { headers } });
  async function close(): Promise<void> {
    try {
      if ("terminateSession" in transport) {
        await runWithTimeout(TERMINATE_TIMEOUT_MS, undefined, () => transport.terminateSession());
      }
    } finally {
      await transport.close();
    }
  }
  // The SSE transport predates version negotiation.
  return { client: connect(transport, { mode: type === "sse" ? "legacy" : "auto" }), close };
}

/** A server object takes one connection, so queries share it. It holds nothing open. */
const sharedClients = new WeakMap<object, Promise<Client>>();

function getSharedClient({ instance }: McpSdkServerConfig): Promise<Client> {
  return sharedClients.getOrInsertComputed(instance, async () => {
    const [clientTransport, serverTransport] = InMemoryTransport.createLinkedPair();
    await instance.connect(serverTransport as never);
    return connect(clientTransport, { mode: "legacy" });
  });
}

async function connect(transport: Transport, versionNegotiation: VersionNegotiationOptions): Promise<Client> {
  const client = new Client({ name: "agent-diff", version: "1" }, { versionNegotiation });
  await client.connect(transport);
  return client;
}

export async function listTools(server: string, client: Client): Promise<Tool[]> {
  if (!client.getServerCapabilities()?.tools) return [];
  const { tools } = await client.listTools();
  return tools.map(({ name, description = "", inputSchema, annotations }) => {
    return {
      name: toWireName(`mcp__${server}__${name}`),
      server,
      description,
      concurrent: annotations?.readOnlyHint,
      inputSchema: { properties: {}, ...inputSchema } as JSONSchema7,
      prepare: async (input) => ({
        access: { ...annotations, kind: "external" },
        async run({ signal }) {
          const options = { signal, timeout: CALL_TIMEOUT_MS };
          return toOutput(await client.callTool({ name, arguments: input }, options));
        },
      }),
    };
  });
}
