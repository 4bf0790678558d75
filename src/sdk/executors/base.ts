import { statSync } from "node:fs";
import { resolve } from "node:path";
import { AgentDiff } from "../client.ts";
import { getManifests } from "../manifests.ts";
import { createRouter, type Router } from "./routing.ts";
import { createScratchDirectory, removeScratchDirectory } from "./scratch.ts";
import type {
  ExecuteOptions,
  Execution,
  ExecutionResult,
  ExecutorLanguage,
  ExecutorOptions,
  ExitStatus,
} from "./types.ts";

const DEFAULT_TIMEOUT_MS = 30_000;
const DEFAULT_OUTPUT_BYTES = 1024 * 1024;
/** The longest delay that a timer can hold. */
const MAX_LIMIT = 2 ** 31 - 1;

const scratchFinalizer = new FinalizationRegistry(removeScratchDirectory);

/** Runs code whose requests to the vendors' hosts go to one environment's replicas, and nowhere else. */
export abstract class BaseExecutorProxy<Options extends ExecutorOptions = ExecutorOptions> {
  abstract readonly language: ExecutorLanguage;
  readonly environmentId: string;
  readonly baseUrl: string;
  protected readonly options: Partial<Options>;
  readonly #route: Router;
  readonly #closing = new AbortController();
  readonly #running = new Set<Promise<unknown>>();
  #scratch: string | undefined;

  /**
   * @param baseUrl The server's address. Default: `AGENT_DIFF_BASE_URL`, else `http://localhost:8000`.
   * @param tokenOrOptions A token is accepted and dropped: an environment's URL is its own credential.
   */
  constructor(environmentId: string, baseUrl?: string, tokenOrOptions?: string | Options, options?: Options) {
    if (typeof environmentId !== "string" || !environmentId) {
      throw new TypeError("An executor needs an environment's id, such as env.environmentId");
    }
    this.environmentId = environmentId;
    this.baseUrl = new AgentDiff({ baseUrl }).getBaseUrl();
    this.options = options ?? (typeof tokenOrOptions === "object" ? { ...tokenOrOptions } : {});
    this.#route = createRouter(environmentId, this.baseUrl, this.options.allowHosts ?? [], () =>
      getManifests(this.baseUrl).catch(() => undefined),
    );
    validateOptions(this.options);
  }

  /** The directory that the code runs in. Files in it last from one execution to the next. */
  get cwd(): string {
    if (this.options.cwd) return resolve(this.options.cwd);
    if (!this.#scratch) {
      this.#scratch = createScratchDirectory();
      scratchFinalizer.register(this, this.#scratch);
    }
    return this.#scratch;
  }

  /** Runs `code` in a new interpreter. If the code fails, the promise resolves with status `error`. */
  async execute(code: string, options: ExecuteOptions = {}): Promise<ExecutionResult> {
    if (typeof code !== "string") throw new TypeError(`execute takes the code as a string, and got ${typeof code}`);
    if (this.#closing.signal.aborted) throw new Error("This executor is closed");
    validateOptions(options);
    const job = {
      code,
      route: this.#route,
      cwd: this.cwd,
      env: this.options.env ?? {},
      timeoutMs: options.timeoutMs ?? this.options.timeoutMs ?? DEFAULT_TIMEOUT_MS,
      maxOutputBytes: this.options.maxOutputBytes ?? DEFAULT_OUTPUT_BYTES,
      signals: [this.#closing.signal, this.options.signal, options.signal].filter((signal) => signal !== undefined),
      run: (execution: Execution) => this.run(execution),
    };
    // Loaded on first use, so that importing the SDK stays light.
    const result = import("./execute.ts").then(({ runExecution: execute }) => execute(job));
    this.#running.add(result);
    return result.finally(() => this.#running.delete(result));
  }

  /** Stops what is running and removes the scratch directory, which otherwise goes with the executor or the process. */
  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled(this.#running);
    if (this.#scratch) removeScratchDirectory(this.#scratch);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  protected abstract run(execution: Execution): Promise<ExitStatus>;
}

function validateOptions({ timeoutMs, maxOutputBytes, cwd }: ExecutorOptions): void {
  for (const [name, value] of Object.entries({ timeoutMs, maxOutputBytes })) {
    if (value !== undefined && !(value >= 1 && value <= MAX_LIMIT)) {
      throw new RangeError(`${name} must be from 1 to ${MAX_LIMIT}, and is ${value}`);
    }
  }
  if (cwd && !statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new TypeError(`cwd must be an existing directory, and is ${cwd}`);
  }
}
