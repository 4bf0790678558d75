import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from "@modelcontextprotocol/client";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import { runWithTimeout } from "../async.ts";
import { type ProcessGroups, signalGroup, waitForExit } from "../processes.ts";
import { TruncatedText } from "../text.ts";
import type { McpStdioServerConfig } from "./config.ts";

const GRACE_MS = 1000;

/**
 * The official stdio transport ends only the process that it started, which leaves the server itself running
 * behind a launcher such as `npx`. This one uses the same framing, and ends the whole process group.
 */
export class StdioTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** What the server has logged, which explains a failed start. */
  readonly stderr = new TruncatedText(2000);
  readonly #buffer = new ReadBuffer();
  #child?: ChildProcess;
  readonly #config: McpStdioServerConfig;
  readonly #processes: ProcessGroups;
  readonly #cwd: string;

  constructor(config: McpStdioServerConfig, processes: ProcessGroups, cwd: string) {
    this.#config = config;
    this.#processes = processes;
    this.#cwd = cwd;
  }

  /** With `stderr`, this identifies a stdio transport to the client's version negotiation. */
  get pid(): number | null {
    return this.#child?.pid ?? null;
  }

  async start(): Promise<void> {
    const { command, args = [], env } = this.#config;
    const cwd = existsSync(this.#cwd) ? this.#cwd : undefined;
    const child = this.#processes.spawn(command, args, { cwd, env: { ...getDefaultEnvironment(), ...env } });
    this.#child = child;
    child.on("close", () => this.onclose?.());
    child.stdin?.on("error", (error) => this.onerror?.(error));
    child.stdout?.on("data", (chunk: Buffer) => this.#receive(chunk));
    child.stderr?.setEncoding("utf8").on("data", (text: string) => this.stderr.add(text));
    await once(child, "spawn");
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (!this.#child?.stdin?.writable) throw new Error("The MCP server has exited");
    this.#child.stdin.write(serializeMessage(message));
  }

  /** The order that the protocol asks for: close its input, then SIGTERM, then SIGKILL. */
  async close(): Promise<void> {
    const child = this.#child;
    if (!child) return;
    const wait = (): Promise<void> => runWithTimeout(GRACE_MS, undefined, () => waitForExit(child));
    child.stdin?.end();
    await wait()
      .catch(() => (signalGroup(child, "SIGTERM") ? wait() : undefined))
      .catch(() => {});
    await this.#processes.kill(child);
  }

  #receive(chunk: Buffer): void {
    try {
      this.#buffer.append(chunk);
    } catch (error) {
      // A message too large to hold leaves the stream unreadable. Closing fails the calls that wait on it.
      this.onerror?.(error as Error);
      void this.close();
    }
    for (;;) {
      try {
        const message = this.#buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch (error) {
        this.onerror?.(error as Error);
      }
    }
  }
}
