import { commit } from "../../catalogue/database.ts";
import { normalizeEnvironmentId, parseUuid } from "../../catalogue/id-codec.ts";
import { type SuiteRecord, type Suites, serializeSuite } from "../../catalogue/suites.ts";
import { checkOwner } from "../../catalogue/templates.ts";
import { HttpError } from "../../protocol/http-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import type { Handlers } from "./handlers.ts";
import { createSuiteRecord, validateTests } from "./validation/suites.ts";

/** SQL's `ILIKE '%pattern%'`. SQLite's own folds only ASCII, and takes at most 50 bytes. */
function matchesLikePattern(name: string, pattern: string): boolean {
  const characters = [...name.toLowerCase()];
  let start = 0;
  for (const segment of pattern
    .toLowerCase()
    .split("%")
    .map((text) => [...text])) {
    const matchesAt = (offset: number): boolean =>
      segment.every((character, index) => character === "_" || character === characters[offset + index]);
    while (start + segment.length <= characters.length && !matchesAt(start)) start += 1;
    start += segment.length;
    if (start > characters.length) return false;
  }
  return true;
}

/** Responds with a suite's JSON a page of tests at a time, so that a suite of any size fits in memory. */
async function streamSuite(suites: Suites, suite: SuiteRecord, isExpanded: boolean): Promise<Response> {
  const readPage = async (cursor?: string): Promise<{ tests: unknown[]; nextCursor: string | null }> => {
    const { items, nextCursor } = await suites.listTests(suite, { limit: LIMITS.pageSize, cursor });
    return { tests: isExpanded ? items : items.map(({ id, prompt }) => ({ id, prompt })), nextCursor };
  };
  let page = await readPage();
  const head = { ...(isExpanded && serializeSuite(suite)), tests: page.tests };
  if (!page.nextCursor) return Response.json(head);
  const body = new ReadableStream({
    start: (controller) => controller.enqueue(Buffer.from(JSON.stringify(head).slice(0, -"]}".length))),
    async pull(controller) {
      page = await readPage(page.nextCursor ?? undefined);
      const items = page.tests.map((test) => `,${JSON.stringify(test)}`).join("");
      controller.enqueue(Buffer.from(page.nextCursor ? items : `${items}]}`));
      if (!page.nextCursor) controller.close();
    },
  });
  return new Response(body, { headers: { "content-type": "application/json" } });
}

export const suiteHandlers = {
  async listTestSuites({ catalogue, owner }, { query: { name, id, visibility } }) {
    if (id && !normalizeEnvironmentId(id)) throw new HttpError(400, `invalid id: ${id}`);
    if (visibility && visibility !== "public" && visibility !== "private")
      throw new HttpError(400, `invalid visibility: ${visibility}`);
    const suites = (await catalogue.suites.list(owner)).filter(
      (suite) =>
        (!name || matchesLikePattern(suite.name, name)) &&
        (!id || normalizeEnvironmentId(id) === normalizeEnvironmentId(suite.id)) &&
        (!visibility || suite.visibility === visibility),
    );
    return { testSuites: suites.map(serializeSuite) };
  },

  async createTestSuite({ services, catalogue, owner }, { body }) {
    const { database, suites, templates } = catalogue;
    const suite = createSuiteRecord(owner, crypto.randomUUID(), body);
    const { template, service } = suite.defaults;
    if (template && !(await templates.resolve(owner, template, service)))
      throw new HttpError(400, `template not found: "${template}"`);
    const tests = await validateTests(body.tests ?? [], { services, catalogue, owner, suite });
    await commit(database, suites.buildReplaceStatements(suite, tests));
    return serializeSuite({ ...suite, testCount: tests.length });
  },

  async getTestSuite({ catalogue, owner }, { params, query }) {
    const suite = await catalogue.suites.get(owner, params.id);
    const isExpanded = query.expand?.split(",").some((part) => part.trim() === "tests") ?? false;
    return streamSuite(catalogue.suites, suite, isExpanded);
  },

  async listTests({ services, catalogue: { suites }, owner }, { params, query }) {
    if (query.service) services.checkName(query.service);
    const { items, nextCursor } = await suites.listTests(await suites.get(owner, params.id), query);
    return { tests: items, nextCursor };
  },

  async deleteTestSuite({ catalogue, owner }, { params }) {
    await catalogue.suites.delete(owner, params.id);
    return { id: parseUuid(params.id, "test suite"), status: "deleted" };
  },

  async createTests({ services, catalogue, owner }, { params, body }) {
    const { suites } = catalogue;
    const stored = await suites.get(owner, params.id);
    checkOwner(owner, stored);
    const defaults = { ...stored.defaults, template: body.defaultEnvironmentTemplate || stored.defaults.template };
    const tests = await validateTests(body.tests, { services, catalogue, owner, suite: { ...stored, defaults } });
    await suites.addTests(stored, tests);
    return { tests };
  },

  getTest: async ({ catalogue, owner }, { params }) => (await catalogue.suites.getTest(owner, params.id)).test,

  async deleteTest({ catalogue, owner }, { params }) {
    await catalogue.suites.deleteTest(owner, params.id);
    return { id: parseUuid(params.id, "test"), status: "deleted" };
  },
} satisfies Partial<Handlers>;
