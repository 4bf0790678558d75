import type { AgentOutcome } from "../protocol/runs.ts";
import type { AgentDiff } from "../sdk/client.ts";
import type { InitEnvRequest, InitEnvResponse, Test } from "../sdk/types.ts";
import type { Deadline } from "./deadline.ts";
import type { ChatMessage, ChatTool, Entry, TrialResult } from "./formats.ts";
import type { Summary } from "./summary.ts";

export interface Usage {
  turns?: number;
  inputTokens?: number;
  outputTokens?: number;
}

/** What an agent is given for one trial. It contains no key, and none of the test's assertions or solution. */
export interface Task {
  suite: string;
  /** The test's short name, such as `slack_57`. */
  test: string;
  /** From 1. */
  trial: number;
  prompt: string;
  /** A system prompt that gives the replicas' URLs and the date. */
  instructions: string;
  /** The environment's date and time, in words. */
  now: string;
  environment: InitEnvResponse;
  /** The server's address, for an executor. */
  baseUrl: string;
  maxTurns: number;
  /** Aborted at the time limit, and when the run is stopped. */
  signal: AbortSignal;
  /** Adds to the transcript. The last `notice` also goes into the result. */
  log(kind: Entry["kind"], text: string): void;
  /** Set if the test has a `user`. Resolves to their reply, or to undefined if they have none for this question. */
  askUser?(question: string): Promise<string | undefined>;
  /** Appends to the transcript's conversation, which `agent-diff export` reads. `tools` replaces the recorded tools. */
  recordMessages(messages: ChatMessage[], tools?: ChatTool[]): void;
  /** Adds to the trial's totals. */
  addUsage(usage: Usage): void;
  /** Adds a wait for the provider, such as a rate limit's, to the time limit. Throws if the total exceeds 300 s. */
  excuseWait(milliseconds: number): void;
}

/**
 * Performs a task. A string or number that it returns is graded as its answer. A throw is an infrastructure error and
 * is retried, unless it is the OpenAI Agents SDK's or LangChain's error for a model failure, such as the turn limit.
 */
export type Agent = (task: Task) => unknown;

export interface UserModelInput {
  /** The request that the user gave the agent. */
  prompt: string;
  persona: string | undefined;
  facts: string[];
  /** The earlier questions of this trial. */
  history: { question: string; reply: string | null }[];
  question: string;
  signal: AbortSignal;
}

/** Plays a test's `user`. Returns null for a message that needs no reply. A throw is an infrastructure error. */
export type UserModel = (input: UserModelInput) => string | null | Promise<string | null>;

/** A `Task` with the members that only the built-in agents use. */
export interface InternalTask extends Task {
  deadline: Deadline;
  /** The `instructions` option, for an agent that builds its own system prompt. */
  extraInstructions: string | undefined;
  /** Records that the agent stopped early through its own fault. The trial is still graded. */
  recordStop(outcome: Extract<AgentOutcome, "turn_limit" | "agent_error">, notice: string): void;
  /** Records a warning for the whole run. `ignoredSetting` is removed from the settings in effect. */
  recordWarning(message: string, ignoredSetting?: string): void;
}

export type InternalAgent = (task: InternalTask) => unknown;

export interface Selection {
  /** Suites by id, by name, or by a part of the name that only one has. */
  suites: string[];
  /** Only tests with one of these short names, names or ids. `*` stands for any text. */
  tests?: string[];
  /** Only tests with these tags. Where a tag has several values, any will do. */
  tags?: Record<string, string | string[]>;
  /** Only the first `limit` tests that match the filters. */
  limit?: number;
  /** Only every `count`-th of those tests, starting with the `index`-th. `index` starts at 1. */
  shard?: { index: number; count: number };
}

export interface Progress {
  /** Trials in this run, with those that were done before it was resumed. */
  total: number;
  /** The latest result of each trial that has one. */
  results: readonly TrialResult[];
}

export interface RunOptions<AgentType = Agent> extends Selection, Pick<InitEnvRequest, "clock" | "faults"> {
  /** `"reference"` plays each test's own solution. */
  agent: AgentType | "reference";
  /** Names the agent in reports. A run is resumed only under the same name. */
  agentName?: string;
  /** JSON values that describe the agent, stored in `run.json`. A run is resumed only with equal values. */
  agentSettings?: Record<string, unknown>;
  /** Plays each test's `user` who has `facts`. Required for those who have no `replies`. */
  userModel?: UserModel;
  /** Text to append to the system prompt, such as API documentation. */
  instructions?: string;
  /** Makes generated ids and injected faults reproducible. Each trial's environment gets a seed derived from it. */
  seed?: string | number;
  /** Gives the agent the server's own URLs instead of the loopback proxy's. Platform errors then go undetected. */
  direct?: boolean;
  /** Default: a client of `AGENT_DIFF_BASE_URL`. */
  client?: AgentDiff;
  /** The directory for results, transcripts and reports. An existing one is resumed. Without it, nothing is written. */
  out?: string;
  /** The number of trials of each test. Default: 1. */
  trials?: number;
  /** The number of concurrent trials. Default: 8. */
  jobs?: number;
  /** Default: 40. */
  maxTurns?: number;
  /** The time limit of one trial. Default: 480. */
  timeoutSeconds?: number;
  /** The number of retries of a trial after an infrastructure error. Default: 2. */
  retries?: number;
  /** Stops the run. It cleans up, and rejects with the signal's reason. */
  signal?: AbortSignal;
  onStart?(progress: Progress & { withoutSolution: number }): void;
  /** Called once for each distinct warning of the model's provider. */
  onWarning?(message: string): void;
  onResult?(result: TrialResult, progress: Progress): void;
}

export interface RunReport {
  summary: Summary;
  /** In the suites' order, then by trial. */
  results: TrialResult[];
  warnings: string[];
}

/** A test as selected for a run. */
export interface PlannedTest {
  suite: string;
  /** Unique in its suite. */
  label: string;
  /** Changes when the prompt, the spec or the choice of templates does. */
  hash: string;
  test: Test;
}
