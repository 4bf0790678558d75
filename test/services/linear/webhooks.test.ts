import { LinearClient } from "@linear/sdk";
import { LinearWebhookClient } from "@linear/sdk/webhooks";
import { getNamedType, isNonNullType, isObjectType } from "graphql";
import { expect, test } from "vitest";
import { RESOURCE_TYPES } from "../../../src/services/linear/webhooks/resource-types.ts";
import { client, deliverPendingEvents, openEnv } from "../../support/events.ts";
import { createUniqueName } from "../../support/slack.ts";
import { workload } from "../../support/workloads/linear.ts";
import { DES, ENG, getLabelId, getStateId, loadSchema } from "./client.ts";

const url = "https://hooks.example/linear";

async function openLinear() {
  const env = await openEnv("linear", "linear_starter", { clock: "2026-03-01T00:00:00Z" });
  return { env, linear: new LinearClient({ apiKey: "any", apiUrl: `${env.environmentUrl}/graphql` }) };
}

test("Linear's SDK verifies each delivery, and a team's webhook gets that team's changes", async () => {
  const { env, linear } = await openLinear();
  const webhook = await (await linear.createWebhook({ url, teamId: ENG, resourceTypes: ["Issue", "Comment"] })).webhook;
  const { issueId } = await linear.createIssue({ teamId: ENG, title: "Crash" });
  await linear.createIssue({ teamId: DES, title: "Another team's" });
  await linear.updateIssue(issueId, { title: "Crash on save", stateId: getStateId("In Progress") });
  await linear.issueAddLabel(issueId, getLabelId("Bug"));
  const { commentId } = await linear.createComment({ issueId, body: "Déjà vu" });
  await linear.deleteComment(commentId);
  await linear.deleteIssue(issueId);

  const requests = await deliverPendingEvents(env);
  const parseRequest = (secret, { body, headers }) =>
    new LinearWebhookClient(secret).parseData(Buffer.from(body), headers["linear-signature"]);
  expect(() => parseRequest("other", requests[0])).toThrow("Invalid webhook signature");
  expect(requests.map((request) => parseRequest(webhook.secret, request))).toMatchObject([
    { type: "Issue", action: "create", webhookId: webhook.id, actor: { type: "user" }, data: { team: { key: "ENG" } } },
    { action: "update", data: { state: { name: "In Progress" } }, updatedFrom: { title: "Crash", startedAt: null } },
    { action: "update", data: { labels: [{ name: "Bug" }] }, updatedFrom: { labelIds: [] } },
    { type: "Comment", action: "create", data: { body: "Déjà vu", issue: { id: issueId } } },
    { type: "Comment", action: "remove", data: { id: commentId } },
    { type: "Issue", action: "remove", data: { trashed: true } },
  ]);
});

test("a disabled webhook gets nothing, and one that was removed again is a side effect", async () => {
  const { env, linear } = await openLinear();
  const input = { url, allPublicTeams: true, resourceTypes: ["Issue"] };
  await expect(linear.createWebhook({ ...input, teamId: ENG })).rejects.toThrow("only one");
  await expect(linear.createWebhook({ ...input, resourceTypes: ["Issues"] })).rejects.toThrow("resourceTypes");
  const { webhookId } = await linear.createWebhook(input);
  const { secret } = await linear.rotateSecretWebhook(webhookId);
  await linear.updateWebhook(webhookId, { enabled: false });
  expect((await linear.webhooks()).nodes).toMatchObject([{ id: webhookId, secret, enabled: false }]);
  await linear.createIssue({ teamId: ENG, title: "Quiet" });
  expect((await env.listEvents()).events).toEqual([]);

  await linear.deleteWebhook(webhookId);
  const verdict = await env.evaluate({ closedWorld: true, assertions: [{ diff_type: "added", entity: "issues" }] });
  expect(verdict).toMatchObject({ passed: false, transientEffects: [{ sideEffect: true }] });
});

test("the payload of every mutation has the required fields of its type in Linear's schema", async () => {
  const template = { service: "linear", name: createUniqueName("webhooks"), ...workload.template(1) };
  const env = await openEnv("linear", (await client.createTemplate(template)).templateName);
  const input = `{ url: "${url}", allPublicTeams: true, resourceTypes: ${JSON.stringify(RESOURCE_TYPES)} }`;
  const subscribe = {
    method: "POST",
    path: "/graphql",
    json: { query: `mutation { webhookCreate(input: ${input}) { success } }` },
  };
  const mutations = workload.samples.filter(({ step }) => step.json?.query.startsWith("mutation"));
  const isDestructive = ({ name }) => /Delete|Archive|Suspend/.test(name);
  const steps = mutations
    .toSorted((a, b) => isDestructive(a) - isDestructive(b))
    .map(({ step }) => ({ ...step, ok: null }));
  await env.play([subscribe, ...steps]);

  const schema = loadSchema();
  const listMissingFields = (type, value) =>
    Object.values(type.getFields()).flatMap((field) => {
      if (value[field.name] === undefined) return isNonNullType(field.type) ? `${type}.${field.name}` : [];
      const fieldType = getNamedType(field.type);
      return isObjectType(fieldType)
        ? [value[field.name]].flat().flatMap((item) => listMissingFields(fieldType, item))
        : [];
    });
  const payloads = (await env.listEvents({ limit: 1000 })).events.map(({ payload }) => payload);
  const missing = payloads.flatMap(({ type, data }) =>
    listMissingFields(schema.getType(`${type}WebhookPayload`), data),
  );
  expect([...new Set(missing)]).toEqual([]);
  expect(new Set(payloads.map(({ type }) => type)).size).toBeGreaterThanOrEqual(13);
});
