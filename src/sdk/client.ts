import { createHash } from "node:crypto";
import { LIMITS } from "../protocol/limits.ts";
import type { QueryOf, RequestOf, RouteName } from "../protocol/routes.ts";
import { ApiError } from "./errors.ts";
import { type Listener, type ListenOptions, startListener } from "./listen.ts";
import { type OpenEnvironment, openEnvironment, withEnvironment } from "./open-environment.ts";
import type { ResultOf } from "./results.ts";
import { type AgentDiffOptions, Transport } from "./transport.ts";
import type { Spec, Test, TestSuiteDetail, TestSuitePrompts, Visibility } from "./types.ts";

type Reply<Name extends RouteName> = Promise<ResultOf<Name>>;

/**
 * The platform's client, with a method for each route.
 *
 * @example
 * const client = new AgentDiff();
 * await using env = await client.openEnv({ templateService: "slack", templateName: "slack_default" });
 * await myAgent(env.environmentUrl);
 * console.log(await env.diff());
 */
export class AgentDiff {
  readonly #transport: Transport;
  /** The tests made through this client, by id, for `evaluateRun` to fall back on. */
  readonly #createdTests = new Map<string, Pick<Test, "id" | "suite_id" | "seed_template">>();

  constructor(options: AgentDiffOptions = {}) {
    this.#transport = new Transport(options);
  }

  /** The server's address, with no trailing slash. */
  getBaseUrl(): string {
    return this.#transport.baseUrl;
  }

  /** Creates an environment and starts a run in it. Close it, or declare it with `await using`. */
  openEnv(request: RequestOf<"initEnv">): Promise<OpenEnvironment> {
    return openEnvironment(this, request);
  }

  /** Calls `callback` with a new environment and an open run, and deletes the environment however `callback` ends. */
  withEnv<Result>(request: RequestOf<"initEnv">, callback: (env: OpenEnvironment) => Result): Promise<Awaited<Result>> {
    return withEnvironment(this, request, callback);
  }

  /** Creates an environment from a template, from several, or for a test. Its URLs are absolute. */
  initEnv(request: RequestOf<"initEnv">): Reply<"initEnv"> {
    return this.#transport.call("initEnv", { body: request });
  }

  /** Lists a page of live environments, newest first. */
  listEnvs(query?: QueryOf<"listEnvs">): Reply<"listEnvs"> {
    return this.#transport.call("listEnvs", { query });
  }

  /** Gets an environment with its current time, faults and checkpoints. */
  getEnv(envId: string): Reply<"getEnv"> {
    return this.#transport.call("getEnv", { params: [envId] });
  }

  /** Deletes an environment. Its results stay. */
  deleteEnv(envId: string): Reply<"deleteEnv"> {
    return this.#transport.call("deleteEnv", { params: [envId] });
  }

  /** Records the current state, for a later reset. */
  createCheckpoint(envId: string, request: RequestOf<"createCheckpoint"> = {}): Reply<"createCheckpoint"> {
    return this.#transport.call("createCheckpoint", { params: [envId], body: request });
  }

  /** Goes back to a checkpoint or, without one, to the environment's start. */
  resetEnv(envId: string, request: RequestOf<"resetEnv"> = {}): Reply<"resetEnv"> {
    return this.#transport.call("resetEnv", { params: [envId], body: request });
  }

  /** Plays lists of steps inside an environment, each from its start, and grades each. It records no run. */
  playEpisodes(envId: string, request: RequestOf<"playEpisodes">): Reply<"playEpisodes"> {
    return this.#transport.call("playEpisodes", { params: [envId], body: request });
  }

  /** Makes independent copies of an environment, each with its own copy of the open runs. */
  forkEnv(envId: string, request: RequestOf<"forkEnv"> = {}): Reply<"forkEnv"> {
    return this.#transport.call("forkEnv", { params: [envId], body: request });
  }

  /** Advances the clock by `seconds` or `to` a time, and runs the jobs that are due. */
  advanceClock(envId: string, request: RequestOf<"advanceClock">): Reply<"advanceClock"> {
    return this.#transport.call("advanceClock", { params: [envId], body: request });
  }

  /** Makes the environment expire `ttlSeconds` from now. */
  setTtl(envId: string, request: RequestOf<"setTtl">): Reply<"setTtl"> {
    return this.#transport.call("setTtl", { params: [envId], body: request });
  }

  /** Returns a replica's URL that acts as another user. Its changes are that user's, not the agent's. */
  actAs(envId: string, request: RequestOf<"actAs">): Reply<"actAs"> {
    return this.#transport.call("actAs", { params: [envId], body: request });
  }

  /** Waits for the agent's next question, if the environment's `user` is `relay`. See `answerQuestions`. */
  getNextQuestion(envId: string, { signal }: { signal?: AbortSignal } = {}): Reply<"getNextQuestion"> {
    return this.#transport.call("getNextQuestion", { params: [envId], signal, isLongPoll: true });
  }

  /** Replies to a question that `getNextQuestion` returned. */
  replyToQuestion(envId: string, request: RequestOf<"replyToQuestion">): Reply<"replyToQuestion"> {
    return this.#transport.call("replyToQuestion", { params: [envId], body: request });
  }

  /** Replaces the faults to inject. */
  setFaults(envId: string, request: RequestOf<"setFaults">): Reply<"setFaults"> {
    return this.#transport.call("setFaults", { params: [envId], body: request });
  }

  /** Lists a page of the calls made to the replicas, oldest first. */
  listRequests(envId: string, query?: QueryOf<"listRequests">): Reply<"listRequests"> {
    return this.#transport.call("listRequests", { params: [envId], query });
  }

  /** Lists a page of the vendors' events, oldest first. With `waitSeconds`, waits if there is none. */
  listEvents(envId: string, query?: QueryOf<"listEvents">, options?: { signal?: AbortSignal }): Reply<"listEvents"> {
    return this.#transport.call("listEvents", {
      params: [envId],
      query,
      signal: options?.signal,
      isLongPoll: Number(query?.waitSeconds) > 0,
    });
  }

  /** Takes the oldest pending event, as a signed request for the caller to send. `listen` does this in a loop. */
  startDelivery(envId: string, request: RequestOf<"startDelivery"> = {}): Reply<"startDelivery"> {
    return this.#transport.call("startDelivery", { params: [envId], body: request });
  }

  /** Forwards pending and future events to a URL, in order, with each vendor's signature and retries. */
  listen(envId: string, options: ListenOptions): Promise<Listener> {
    return startListener(this, envId, options);
  }

  /** Lists an environment's tables, with their columns and row counts. */
  listTables(envId: string): Reply<"listTables"> {
    return this.#transport.call("listTables", { params: [envId] });
  }

  /** Reads a page of a table's current rows. */
  getTable(envId: string, table: string, query?: QueryOf<"getTable">): Reply<"getTable"> {
    return this.#transport.call("getTable", { params: [envId, table], query });
  }

  /** Gets what the console's view of `service` shows, for `query.envId` or `query.templateId`. */
  getView(service: string, query: QueryOf<"getView">): Reply<"getView"> {
    return this.#transport.call("getView", { params: [service], query });
  }

  /** Reads the chunk at `query.offset` of a file that a view lists. */
  readFile(sha256: string, query: QueryOf<"readFile">): Reply<"readFile"> {
    return this.#transport.call("readFile", { params: [sha256], query });
  }

  /** Finds the names of rows by their ids. */
  findNames(request: RequestOf<"findNames">): Reply<"findNames"> {
    return this.#transport.call("findNames", { body: request });
  }

  /** Starts a run: its diff counts from now. */
  startRun(request: RequestOf<"startRun">): Reply<"startRun"> {
    return this.#transport.call("startRun", { body: request });
  }

  /** Gets the net change since a run's start. */
  diffRun(request: RequestOf<"diffRun">): Reply<"diffRun"> {
    return this.#transport.call("diffRun", { body: request });
  }

  /**
   * Grades a run and stores the result. The spec is `expectedOutput`, else the run's test, else the environment's,
   * else the one test that this client created for the environment's template.
   */
  async evaluateRun(request: RequestOf<"evaluateRun">): Reply<"evaluateRun"> {
    try {
      return await this.#transport.call("evaluateRun", { body: request });
    } catch (error) {
      const lacksSpec = error instanceof ApiError && error.status === 400 && !request.expectedOutput;
      const expectedOutput = lacksSpec && (await this.#findImpliedSpec(request.runId));
      if (!expectedOutput) throw error;
      return this.#transport.call("evaluateRun", { body: { ...request, expectedOutput } });
    }
  }

  /** Records that an infrastructure error invalidated a run, and removes its score. Its environment must be live. */
  abandonRun(runId: string): Reply<"abandonRun"> {
    return this.#transport.call("abandonRun", { params: [runId] });
  }

  /** Lists a page of runs, newest first, with the totals of all that match. */
  listRuns(query?: QueryOf<"listRuns">): Reply<"listRuns"> {
    return this.#transport.call("listRuns", { query });
  }

  /** Gets a run's stored verdict, diff and request log. */
  getResultsForRun(runId: string): Reply<"getResultsForRun"> {
    return this.#transport.call("getResultsForRun", { params: [runId] });
  }

  /** Deletes a run and its result. */
  deleteRun(runId: string): Reply<"deleteRun"> {
    return this.#transport.call("deleteRun", { params: [runId] });
  }

  /** Deletes a page of old runs whose environments have ended. Pass `nextCursor` as `cursor` to continue. */
  pruneRuns(request: RequestOf<"pruneRuns">): Reply<"pruneRuns"> {
    return this.#transport.call("pruneRuns", { body: request });
  }

  /** Deletes a page of stored objects that nothing references. Needs the admin key. */
  pruneOrphans(request: RequestOf<"pruneOrphans"> = {}): Reply<"pruneOrphans"> {
    return this.#transport.call("pruneOrphans", { body: request });
  }

  /** Grades a run by another spec, and stores nothing. */
  previewRun(runId: string, request: RequestOf<"previewRun">): Reply<"previewRun"> {
    return this.#transport.call("previewRun", { params: [runId], body: request });
  }

  /** Drafts a closed-world spec from a run's diff, without generated ids and times. */
  draftSpec(runId: string): Reply<"draftSpec"> {
    return this.#transport.call("draftSpec", { params: [runId] });
  }

  /** Rejects an invalid spec. For a valid one, grades an idle agent or, with `envId`, that environment's changes. */
  checkSpec(request: RequestOf<"checkSpec">): Reply<"checkSpec"> {
    return this.#transport.call("checkSpec", { body: request });
  }

  /** Lists templates, newest first. */
  listTemplates(query?: QueryOf<"listTemplates">): Reply<"listTemplates"> {
    return this.#transport.call("listTemplates", { query });
  }

  /** Gets a template by its id, with its parts, its versions and the suites that use it. */
  getTemplate(templateId: string): Reply<"getTemplate"> {
    return this.#transport.call("getTemplate", { params: [templateId] });
  }

  /** Creates a template from rows. */
  createTemplate(request: RequestOf<"createTemplate">): Reply<"createTemplate"> {
    return this.#transport.call("createTemplate", { body: request });
  }

  /** Saves an environment's current state as a template. */
  createTemplateFromEnvironment(
    request: RequestOf<"createTemplateFromEnvironment">,
  ): Reply<"createTemplateFromEnvironment"> {
    return this.#transport.call("createTemplateFromEnvironment", { body: request });
  }

  /** Deletes a template. One that suites use needs `force`. `allParts` includes the other services of its version. */
  deleteTemplate(templateId: string, query?: QueryOf<"deleteTemplate">): Reply<"deleteTemplate"> {
    return this.#transport.call("deleteTemplate", { params: [templateId], query });
  }

  /** Uploads bytes, for a template's row to name as `content: { sha256 }`. */
  stageFile(bytes: Uint8Array): Reply<"stageFile"> {
    return this.#transport.call("stageFile", {
      params: [createHash("sha256").update(bytes).digest("hex")],
      body: bytes,
    });
  }

  /** Stores templates and suites, all or none. */
  importBundle(request: RequestOf<"importBundle">): Reply<"importBundle"> {
    return this.#transport.call("importBundle", { body: request });
  }

  /** Validates and stages a part of an import that is too large for `importBundle`. Send the parts one at a time. */
  stageImport(importId: string, request: RequestOf<"stageImport">): Reply<"stageImport"> {
    return this.#transport.call("stageImport", { params: [importId], body: request });
  }

  /** Publishes an import's staged templates and suites, all or none. */
  commitImport(importId: string, request: RequestOf<"commitImport">): Reply<"commitImport"> {
    return this.#transport.call("commitImport", { params: [importId], body: request });
  }

  /** Discards an import's staged parts. */
  deleteImport(importId: string): Reply<"deleteImport"> {
    return this.#transport.call("deleteImport", { params: [importId] });
  }

  /** Lists suites, the caller's first. `name` matches any part of a name, in any case. */
  listTestSuites(
    options: { name?: string; suiteId?: string; id?: string; visibility?: Visibility } = {},
  ): Reply<"listTestSuites"> {
    const { suiteId, id = suiteId, name, visibility } = options;
    return this.#transport.call("listTestSuites", { query: { id, name, visibility } });
  }

  /** Gets the ids and prompts of a suite's tests or, with `expand`, the whole suite. */
  getTestSuite(suiteId: string, options: { expand: true }): Promise<TestSuiteDetail>;
  getTestSuite(options: { suiteId: string; expand: true }): Promise<TestSuiteDetail>;
  getTestSuite(
    suite: string | { suiteId: string; expand?: boolean },
    options?: { expand?: boolean },
  ): Promise<TestSuiteDetail | TestSuitePrompts>;
  getTestSuite(
    suite: string | { suiteId: string; expand?: boolean },
    options?: { expand?: boolean },
  ): Promise<TestSuiteDetail | TestSuitePrompts> {
    const { suiteId, expand = options?.expand } = typeof suite === "object" ? suite : { suiteId: suite };
    return this.#transport.call("getTestSuite", { params: [suiteId], query: expand ? { expand: "tests" } : {} });
  }

  /** Lists a page of a suite's tests, in its order. */
  listTests(suiteId: string, query?: QueryOf<"listTests">): Reply<"listTests"> {
    return this.#transport.call("listTests", { params: [suiteId], query });
  }

  /** Yields each test of a suite, with one page in memory at a time. */
  async *iterateTests(suiteId: string): AsyncGenerator<Test> {
    let cursor: string | undefined;
    do {
      const page = await this.listTests(suiteId, { cursor, limit: LIMITS.pageSize });
      yield* page.tests;
      cursor = page.nextCursor ?? undefined;
    } while (cursor);
  }

  /** Creates a suite. Its tests inherit its template and user. */
  async createTestSuite(request: RequestOf<"createTestSuite">): Reply<"createTestSuite"> {
    const suite = await this.#transport.call("createTestSuite", { body: request });
    if (suite.testCount > 0) for await (const test of this.iterateTests(suite.id)) this.#cacheTests([test]);
    return suite;
  }

  /** Deletes a suite and its tests. */
  async deleteTestSuite(suiteId: string): Reply<"deleteTestSuite"> {
    const result = await this.#transport.call("deleteTestSuite", { params: [suiteId] });
    for (const test of this.#createdTests.values()) if (test.suite_id === result.id) this.#createdTests.delete(test.id);
    return result;
  }

  /** Adds tests to a suite, all or none. */
  async createTests(suiteId: string, request: RequestOf<"createTests">): Reply<"createTests"> {
    const result = await this.#transport.call("createTests", { params: [suiteId], body: request });
    this.#cacheTests(result.tests);
    return result;
  }

  /** Gets a test with its spec. */
  getTest(testId: string): Reply<"getTest"> {
    return this.#transport.call("getTest", { params: [testId] });
  }

  /** Deletes a test. */
  async deleteTest(testId: string): Reply<"deleteTest"> {
    const result = await this.#transport.call("deleteTest", { params: [testId] });
    this.#createdTests.delete(result.id);
    return result;
  }

  /** Resolves if the server is ready. Needs no key. */
  health(): Reply<"health"> {
    return this.#transport.call("health");
  }

  /** Gets the platform API as an OpenAPI document. */
  getOpenApi(): Reply<"getOpenApi"> {
    return this.#transport.call("getOpenApi");
  }

  /** Gets the JSON Schema of a spec. */
  getSpecSchema(): Reply<"getSpecSchema"> {
    return this.#transport.call("getSpecSchema");
  }

  /** Lists each service's name, label and vendor origins. Needs no key. */
  listManifests(): Reply<"listManifests"> {
    return this.#transport.call("listManifests");
  }

  /** Lists each service's manifest, tables and operations. */
  listServices(): Reply<"listServices"> {
    return this.#transport.call("listServices");
  }

  /** Gets the owner of this client's key. */
  getCaller(): Reply<"getCaller"> {
    return this.#transport.call("getCaller");
  }

  /** Creates a key, which is shown only this once. Needs the admin key. */
  createKey(request: RequestOf<"createKey">): Reply<"createKey"> {
    return this.#transport.call("createKey", { body: request });
  }

  /** Lists keys. Needs the admin key. */
  listKeys(): Reply<"listKeys"> {
    return this.#transport.call("listKeys");
  }

  /** Deletes a page of a revoked key's environments. Call it until `hasMore` is false. Needs the admin key. */
  deleteKeyEnvironments(keyId: string): Reply<"deleteKeyEnvironments"> {
    return this.#transport.call("deleteKeyEnvironments", { params: [keyId] });
  }

  /** Revokes a key. Needs the admin key. */
  revokeKey(keyId: string): Reply<"revokeKey"> {
    return this.#transport.call("revokeKey", { params: [keyId] });
  }

  #cacheTests(tests: Test[]): void {
    for (const { id, suite_id, seed_template } of tests) this.#createdTests.set(id, { id, suite_id, seed_template });
  }

  async #findImpliedSpec(runId: string): Promise<Spec | undefined> {
    if (this.#createdTests.size === 0) return undefined;
    const run = await this.getResultsForRun(runId);
    const [test, ...others] = [...this.#createdTests.values()].filter(({ seed_template }) =>
      run.templateNames.includes(seed_template),
    );
    return test && others.length === 0 && !run.testId ? (await this.getTest(test.id)).expected_output : undefined;
  }
}
