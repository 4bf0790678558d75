import { Readable } from "node:stream";
import { WebhooksManager } from "box-node-sdk/managers";
import { expect, test } from "vitest";
import { deliverPendingEvents, openEnv } from "../../support/events.ts";
import { BUDGET, createClients, FINANCE, INBOX, JONAS, MAYA, PLAN } from "./support.ts";

const address = "https://hooks.example/box";

async function openBox() {
  const env = await openEnv("box", "box_starter", { clock: "2026-03-01T00:00:00Z" });
  return { env, ...createClients(env.environmentUrl) };
}

test("Box's SDK verifies each delivery, and a folder's webhook covers its descendants and nothing else", async () => {
  const { env, client } = await openBox();
  const triggers = `FOLDER.CREATED FILE.UPLOADED FILE.RENAMED FILE.COPIED COMMENT.CREATED COMMENT.DELETED
    COLLABORATION.CREATED COLLABORATION.REMOVED SHARED_LINK.CREATED FILE.TRASHED FILE.DELETED FILE.MOVED`.split(/\s+/);
  await client.webhooks.createWebhook({ target: { type: "folder", id: FINANCE }, address, triggers });
  const parent = await client.folders.createFolder({ name: "Reçus", parent: { id: FINANCE } });
  const attributes = { name: "a.txt", parent: { id: parent.id } };
  const [{ id }] = (await client.uploads.uploadFile({ attributes, file: Readable.from(Buffer.from("a")) })).entries;
  const item = { type: "file", id };
  await client.files.updateFileById(id, { requestBody: { name: "b.txt" } });
  await client.files.updateFileById(PLAN, { requestBody: { name: "Elsewhere.txt" } });
  await client.files.copyFile(PLAN, { parent: { id: parent.id } });
  await client.comments.deleteCommentById((await client.comments.createComment({ item, message: "Hello" })).id);
  const invitation = { item, accessibleBy: { type: "user", login: "a@elsewhere.example" }, role: "viewer" };
  const collaboration = await client.userCollaborations.createCollaboration(invitation);
  await client.userCollaborations.deleteCollaborationById(collaboration.id);
  await client.files.updateFileById(id, { requestBody: { sharedLink: { access: "open" } } });
  await client.files.deleteFileById(id);
  await client.trashedFiles.deleteTrashedFileById(id);
  await client.files.updateFileById(BUDGET, { requestBody: { parent: { id: INBOX } } });

  const requests = await deliverPendingEvents(env, { secret: "key" });
  const payloads = requests.map(({ body }) => JSON.parse(body));
  expect(payloads.map(({ trigger }) => trigger)).toEqual(triggers);
  expect(payloads[1]).toMatchObject({ type: "webhook_event", created_by: { id: MAYA }, source: { name: "a.txt" } });
  expect(payloads[2].additional_info).toEqual({ old_name: "a.txt" });
  expect(payloads[5].source).toMatchObject({ type: "comment", message: "Hello" });
  for (const { body, headers } of requests) {
    const results = ["key", "other"].map((key) => WebhooksManager.validateMessage(body, headers, key));
    expect(await Promise.all(results)).toEqual([true, false]);
  }
});

test("a webhook belongs to its creator, and one that was removed again is a side effect", async () => {
  const { env, client, call } = await openBox();
  const fields = { target: { type: "file", id: BUDGET }, address, triggers: ["FILE.RENAMED"] };
  const { id } = await client.webhooks.createWebhook(fields);
  const rejections = [
    call("POST", "/webhooks", fields),
    call("POST", "/webhooks", { ...fields, target: { type: "folder", id: "0" } }),
    call("PUT", `/webhooks/${id}`, { address: "http://hooks.example" }),
    call("GET", `/webhooks/${id}`, undefined, { "as-user": JONAS }),
  ];
  expect((await Promise.all(rejections)).map(({ status }) => status)).toEqual([409, 403, 400, 404]);
  await client.webhooks.updateWebhookById(id, { requestBody: { triggers: ["FILE.TRASHED"] } });
  await client.files.updateFileById(BUDGET, { requestBody: { name: "Quiet.csv" } });
  expect((await env.listEvents()).events).toEqual([]);
  expect((await client.webhooks.getWebhooks()).entries).toMatchObject([{ id, target: fields.target }]);

  await client.webhooks.deleteWebhookById(id);
  const assertions = [{ diff_type: "changed", entity: "box_files", expected_changes: { name: { to: "Quiet.csv" } } }];
  expect(await env.evaluate({ closedWorld: true, assertions })).toMatchObject({
    passed: false,
    transientEffects: [{ sideEffect: true }],
  });
});
