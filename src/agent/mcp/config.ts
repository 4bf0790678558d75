export interface McpStdioServerConfig {
  type?: "stdio";
  command: string;
  args?: string[];
  /** Added to a minimal environment (PATH, HOME and the like), so that no secret reaches a server by default. */
  env?: Record<string, string | undefined>;
}

export interface McpRemoteServerConfig {
  /** Default: `"http"`, the streamable HTTP transport. */
  type?: "http" | "sse";
  url: string;
  headers?: Record<string, string>;
}

export interface McpSdkServerConfig<Instance = { connect(transport: never): Promise<void> }> {
  type: "sdk";
  name: string;
  /** An `McpServer` of the official SDK. */
  instance: Instance;
}

export type McpServerConfig = McpStdioServerConfig | McpRemoteServerConfig | McpSdkServerConfig;
