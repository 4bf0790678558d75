import { once } from "node:events";
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { InitEnvResponse } from "../../sdk/types.ts";
import { type ProxyEvent, THREAD_URL, type ThreadInput } from "./thread.ts";

/**
 * A loopback proxy between agents and the server. A 5xx that the platform produces, such as for a restarting Durable
 * Object, never reaches the environment's request log, so only the client's side can observe it.
 */
export class RecordingProxy implements AsyncDisposable {
  readonly #origin: string;
  readonly #thread: Worker;
  readonly #port: MessagePort;
  readonly #eventsByEnvironment = new Map<string | undefined, ProxyEvent[]>();

  static async start(baseUrl: string): Promise<RecordingProxy> {
    const { port1, port2 } = new MessageChannel();
    const workerData: ThreadInput = { proxyTarget: new URL(baseUrl).origin, port: port2 };
    const thread = new Worker(THREAD_URL, { workerData, transferList: [port2], execArgv: [] });
    const failure = once(thread, "exit").then(() => Promise.reject(new Error("the proxy's thread exited")));
    const [origin] = await Promise.race([once(port1, "message"), failure]);
    return new RecordingProxy(origin, thread, port1);
  }

  private constructor(origin: string, thread: Worker, port: MessagePort) {
    this.#origin = origin;
    this.#thread = thread;
    this.#port = port;
  }

  rewriteUrl(url: string): string {
    return url.replace(/^https?:\/\/[^/]+/i, this.#origin);
  }

  rewriteEnvironment(environment: InitEnvResponse): InitEnvResponse {
    return {
      ...environment,
      environmentUrl: this.rewriteUrl(environment.environmentUrl),
      mcpUrl: this.rewriteUrl(environment.mcpUrl),
      askUserUrl: environment.askUserUrl && this.rewriteUrl(environment.askUserUrl),
      services: environment.services.map((replica) => ({ ...replica, url: this.rewriteUrl(replica.url) })),
    };
  }

  /** Returns the events of an environment's requests in order, and discards them. */
  takeEvents(environmentId: string): ProxyEvent[] {
    for (let next = receiveMessageOnPort(this.#port); next; next = receiveMessageOnPort(this.#port)) {
      const event: ProxyEvent = next.message;
      this.#eventsByEnvironment.getOrInsert(/\/api\/env\/([^/]+)/.exec(event.pathname)?.[1], []).push(event);
    }
    const events = this.#eventsByEnvironment.get(environmentId) ?? [];
    this.#eventsByEnvironment.delete(environmentId);
    return events;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#thread.terminate();
    this.#port.close();
  }
}
