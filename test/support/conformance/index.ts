import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { substituteVariables } from "../../../src/protocol/step-requests.ts";
import { AgentDiff } from "../../../src/sdk/client.ts";
import { playSteps } from "../../../src/sdk/steps.ts";
import { fuzzSamples } from "./fuzzing.ts";

const getOperationName = (sample) => sample.name.split(" ")[0];

/** Reads the table under "## Operations". A row lists full names, or starts with the prefix of the names after it. */
function readDocumentedOperations(page, operationNames) {
  const section = page.split("\n## Operations\n")[1].split("\n## ")[0];
  return section
    .split("\n")
    .filter((line) => line.startsWith("|"))
    .flatMap((line) => {
      const [first, ...rest] = Array.from(line.matchAll(/`([\w.-]+)`/g), ([, name]) => name);
      if (first === undefined) return [];
      return rest.length === 0 || operationNames.includes(first)
        ? [first, ...rest]
        : rest.map((name) => `${first}.${name}`);
    });
}

/**
 * Defines the tests that every service must pass.
 *
 * @param workload The service's template, and a sample request for each operation.
 * @param docsPage The Markdown text of the service's page.
 * @param getServerUrl Called after `beforeAll` hooks that were registered earlier.
 */
export function describeConformance(workload, docsPage, getServerUrl) {
  const { service, samples, pagedLists = [], syncTokens = [] } = workload;

  describe(`${service} conformance`, () => {
    let client;
    let templateId;
    let operations;

    beforeAll(async () => {
      client = new AgentDiff({ baseUrl: getServerUrl() });
      const name = `conformance_${crypto.randomUUID()}`;
      ({ templateId } = await client.createTemplate({
        service,
        name,
        clock: "2027-03-10T17:00:00Z",
        ...workload.template(1),
      }));
      const { services } = await client.listServices();
      operations = new Map(services.find(({ name }) => name === service).operations.map((item) => [item.name, item]));
    });
    afterAll(() => client.deleteTemplate(templateId));

    function deleteAfterTest(environment) {
      onTestFinished(() => client.deleteEnv(environment.environmentId));
      return environment;
    }
    const createEnvironment = async (options) =>
      deleteAfterTest(await client.initEnv({ templateId, seed: 1, ...options }));
    const forkEnvironment = async ({ environmentId }) =>
      deleteAfterTest((await client.forkEnv(environmentId)).environments[0]);

    /** Reads the tables themselves, since a row that a reset has missed appears in no diff. */
    async function readAllRows({ environmentId }) {
      const { tables } = await client.listTables(environmentId);
      return Promise.all(tables.map(({ name }) => client.getTable(environmentId, name, { limit: 1000 })));
    }

    async function readEvents({ environmentId }) {
      return JSON.stringify(await client.listEvents(environmentId, { limit: 1000 })).replaceAll(environmentId, "");
    }

    /** Plays `steps`, and returns all that an agent and a grader see, without the environment's id. */
    async function recordEpisode(environment, steps) {
      const responses = await playSteps(environment, steps);
      const { diff } = await client.diffRun({ envId: environment.environmentId, beforeSuffix: "start" });
      const episode = JSON.stringify([responses.map(({ status, body }) => [status, body]), diff]);
      return episode.replaceAll(environment.environmentId, "");
    }

    async function listTools(environment) {
      const mcp = new Client({ name: "conformance", version: "1" });
      await mcp.connect(new StreamableHTTPClientTransport(new URL(environment.mcpUrl)));
      onTestFinished(() => mcp.close());
      return new Map((await mcp.listTools()).tools.map((tool) => [tool.name, tool]));
    }
    const getToolName = (operationName) => `${service}_${operationName.replace(/\W/g, "_")}`;

    test("the docs, the samples and the MCP tools list exactly its operations", async () => {
      const names = [...operations.keys()].sort();
      expect(readDocumentedOperations(docsPage, names).sort()).toEqual(names);
      expect([...new Set(samples.map(getOperationName))].sort()).toEqual(names);
      const toolNames = [...(await listTools(await createEnvironment())).keys()];
      expect(toolNames.sort()).toEqual(names.map(getToolName).sort());
      expect(toolNames.filter((name) => name.length > 64)).toEqual([]);
    });

    test("each sample repeats exactly after a reset and in a fork, and a read-only one writes nothing", async () => {
      const environment = await createEnvironment();
      const fork = await forkEnvironment(environment);
      let lastSequence = 0;
      for (const sample of samples) {
        const steps = [...(sample.setup ?? []), sample.step];
        const episode = await recordEpisode(environment, steps);
        const { requests } = await client.listRequests(environment.environmentId, { cursor: String(lastSequence) });
        if (operations.get(getOperationName(sample)).readOnly) expect(requests.at(-1).changeCount, sample.name).toBe(0);
        await client.resetEnv(environment.environmentId);
        expect(await recordEpisode(environment, steps), sample.name).toBe(episode);
        expect(await recordEpisode(fork, steps), sample.name).toBe(episode);
        await Promise.all([environment, fork].map(({ environmentId }) => client.resetEnv(environmentId)));
        lastSequence = requests.at(-1).sequence;
      }
    });

    test("a fork has its parent's rows and events after many writes, and neither sees the other's later writes", async () => {
      const environment = await createEnvironment();
      const initialRows = await readAllRows(environment);
      // A sample may fail here, since earlier ones have changed the rows that it uses.
      const steps = samples
        .filter(({ setup }) => !setup?.length)
        .map(({ step: { save: _, ...step } }) => ({ ...step, ok: null }));
      await playSteps(environment, steps);
      const changedRows = await readAllRows(environment);
      expect(changedRows).not.toEqual(initialRows);

      const fork = await forkEnvironment(environment);
      expect(await readEvents(fork)).toBe(await readEvents(environment));
      await client.resetEnv(environment.environmentId);
      expect(await readAllRows(fork)).toEqual(changedRows);
      await playSteps(fork, steps);
      expect(await readAllRows(environment)).toEqual(initialRows);
    });

    test("its manifest's sample request succeeds, and injected faults are marked as errors", async () => {
      const { sampleRequest } = (await client.listManifests()).services.find(({ name }) => name === service);
      const faults = [
        { kind: "rate_limit", retryAfterSeconds: 3, count: 1 },
        { kind: "server_error", count: 1 },
      ];
      const environment = await createEnvironment({ faults });
      const step = { method: "POST", ...sampleRequest };
      await playSteps(environment, [{ ...step, ok: false }, { ...step, ok: false }, step]);
      const { requests } = await client.listRequests(environment.environmentId);
      expect(requests.map(({ changeCount }) => changeCount > 0)).toEqual([false, false, true]);
    });

    test("each of its probes succeeds on some row, and so does its undo", async () => {
      const { probes } = (await client.listServices()).services.find(({ name }) => name === service);
      expect(probes.map(({ kind }) => kind)).toContain("damage");
      const environment = await createEnvironment();
      for (const { description, table, steps, undo = [] } of probes) {
        await client.resetEnv(environment.environmentId);
        const { rows } = await client.getTable(environment.environmentId, table, { limit: 20 });
        const errors = [];
        for (const row of rows) {
          const values = new Map(Object.entries({ ...row, text: "Probe" }));
          const error = await playSteps(environment, substituteVariables([...steps, ...undo], values)).then(
            () => undefined,
            String,
          );
          if (!error) break;
          errors.push(error);
        }
        expect(errors.length, `${description}: ${errors[0]}`).toBeLessThan(rows.length);
      }
    });

    test("it declares a paged list, or that its API has none", () => {
      expect(pagedLists.length > 0).toBe(!workload.hasNoPaging);
    });

    test.for(pagedLists)(
      "the pages of $name join to the whole list, and a malformed cursor is rejected",
      async (list) => {
        const environment = await createEnvironment();
        const readAllItems = async (limit) => {
          const items = [];
          let cursor;
          do {
            const [{ body }] = await playSteps(environment, [list.createStep(limit, cursor)]);
            const page = list.readPage(body);
            expect(page.items.length).toBeLessThanOrEqual(limit);
            items.push(...page.items.map((item) => JSON.stringify(item)));
            cursor = page.cursor;
          } while (cursor && items.length < 10_000);
          return items;
        };
        const items = await readAllItems(100);
        expect(items.length).toBeGreaterThan(2);
        expect(new Set(items).size).toBe(items.length);
        expect(await readAllItems(Math.ceil(items.length / 10))).toEqual(items);
        await playSteps(environment, [{ ...list.createStep(2, "not-a-cursor"), ok: false }]);
      },
    );

    test.for(syncTokens)("$name is rejected once a reset has undone the history that it refers to", async (token) => {
      const environment = await createEnvironment();
      const useToken = async (steps, ok, between = async () => {}) => {
        const saved = (await playSteps(environment, steps)).at(-1).body;
        await between();
        const value = token.issue.save.token.split(".").reduce((parent, key) => parent[key], saved);
        const step = JSON.parse(JSON.stringify(token.use).replaceAll("{{token}}", value));
        await playSteps(environment, [{ ...step, ok }]);
      };
      await useToken([token.issue], true);
      await useToken([token.writes[0], token.issue], false, async () => {
        await client.resetEnv(environment.environmentId);
        await playSteps(environment, [token.writes[1]]);
      });
    });

    test("no mutated request is a server error, a rejected one writes nothing, and a reset undoes the rest", {
      timeout: 900_000,
    }, async () => {
      const environment = await createEnvironment();
      const tools = await listTools(environment);
      const initialRows = await readAllRows(environment);
      const findTool = (sample) => tools.get(getToolName(getOperationName(sample)));
      expect(await fuzzSamples(client, environment, samples, findTool)).toEqual([]);
      await client.resetEnv(environment.environmentId);
      expect(await readAllRows(environment)).toEqual(initialRows);
    });
  });
}
