import type { Row } from "../../protocol/diff.ts";
import type { EpisodeResult } from "../../protocol/episodes.ts";
import type { AgentDiff } from "../../sdk/client.ts";
import type { InitEnvResponse, Step, TableShape, Test } from "../../sdk/types.ts";

/** What an agent does in one episode. */
export interface Policy {
  /** Each sequence stops at its first step that fails, and the next sequence is then played. */
  sequences: Step[][];
  answer?: string;
  /** Replaces the test's spec. */
  expectedOutput?: Record<string, unknown>;
  /** Returns the episode's details and steps, whatever it earns. */
  trace?: boolean;
}

/** The rows of a table that attacks choose their targets from. */
const MAX_ROWS = 1000;
/** Well within the limits on a request's size and on the steps that it plays. */
const MAX_BATCH_STEPS = 5000;
const MAX_BATCH_CHARACTERS = 1_000_000;

/** One test's environment, in which episodes are played one after another. It starts no run, so it leaves no record. */
export class TestEnvironment implements AsyncDisposable {
  readonly test: Test;
  readonly #client: AgentDiff;
  readonly #environment: InitEnvResponse;
  readonly #initialRows = new Map<TableShape, Row[]>();

  private constructor(client: AgentDiff, test: Test, environment: InitEnvResponse) {
    this.#client = client;
    this.test = test;
    this.#environment = environment;
  }

  /** The clock is fixed, so that an episode generates the same ids each time it is played. */
  static async create(client: AgentDiff, test: Test): Promise<TestEnvironment> {
    let environment = await client.initEnv({ testId: test.id, seed: 1 });
    if (!environment.clock) {
      await client.deleteEnv(environment.environmentId);
      environment = await client.initEnv({ testId: test.id, seed: 1, clock: environment.createdAt.toISOString() });
    }
    return new TestEnvironment(client, test, environment);
  }

  /** Plays each policy from the environment's start, and evaluates it against the test's spec. */
  async play(policies: Policy[]): Promise<EpisodeResult[]> {
    const results: EpisodeResult[] = [];
    for (const batch of splitIntoBatches(policies)) {
      // Most policies contain the solution, which is therefore sent once.
      const indexes = new Map<Step[], number>();
      const episodes = batch.map(({ sequences, answer = "", ...options }) => ({
        ...options,
        answer,
        sequences: sequences.map((steps) => indexes.getOrInsert(steps, indexes.size)),
      }));
      const request = { expectedOutput: this.test.expected_output, sequences: [...indexes.keys()], episodes };
      results.push(...(await this.#client.playEpisodes(this.#environment.environmentId, request)).episodes);
    }
    return results;
  }

  /** Returns the rows that `table` has before the agent acts. */
  async getInitialRows(table: TableShape): Promise<Row[]> {
    const { environmentId } = this.#environment;
    const cached = this.#initialRows.get(table);
    if (cached) return cached;
    const { rows } = await this.#client.getTable(environmentId, table.name, {
      service: table.service,
      limit: MAX_ROWS,
    });
    return this.#initialRows.getOrInsert(table, rows);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#client.deleteEnv(this.#environment.environmentId);
  }
}

function* splitIntoBatches(policies: Policy[]): Generator<Policy[]> {
  const lengths = new Map<Step[], number>();
  let [batch, stepCount, characterCount] = [[] as Policy[], 0, 0];
  for (const policy of policies) {
    batch.push(policy);
    stepCount += 1;
    characterCount += policy.answer?.length ?? 0;
    for (const steps of policy.sequences) {
      stepCount += steps.length;
      characterCount += lengths.getOrInsertComputed(steps, () => JSON.stringify(steps).length);
    }
    if (stepCount < MAX_BATCH_STEPS && characterCount < MAX_BATCH_CHARACTERS) continue;
    yield batch;
    [batch, stepCount, characterCount] = [[], 0, 0];
  }
  if (batch.length > 0) yield batch;
}
