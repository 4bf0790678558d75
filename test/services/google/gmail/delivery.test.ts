import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { callPlatform, requestPlatform } from "../../../support/server.ts";
import { DIEGO, MAYA, NOOR, openGmail, toEmail } from "./support.ts";

const createSpec = (where) => ({
  closedWorld: true,
  assertions: [{ diff_type: "added", entity: "messages", where: { status: "sent", ...where }, expected_count: 1 }],
});

test("mail arrives in each recipient's mailbox without the Bcc, and only the sender's copy is the agent's", async () => {
  const { send, listInserts, evaluate } = await openGmail();
  await send(`To: ${MAYA}\nBcc: ${toEmail("diego.ferrer+log")}\nSubject: Plan\n\nHello`);
  const copies = new Map((await listInserts("messages")).map((row) => [row.user_id, row]));
  expect([...copies.keys()].sort()).toEqual(["user_diego", "user_maya", "user_noor"]);
  expect(copies.get("user_maya")).toMatchObject({ status: "received", label_ids: ["INBOX", "UNREAD"], bcc: [] });
  expect((await evaluate(createSpec({ to: { eq: [MAYA] } }))).failures.join()).toContain("sensitive column bcc");
  expect(await evaluate(createSpec({ to: { eq: [MAYA] }, bcc: { max_length: 1 } }))).toMatchObject({ reward: 1 });
});

test("deleting a sent message does not hide it from the grader", async () => {
  const { call, send, evaluate } = await openGmail();
  await call("messages.delete", { id: (await send(`To: ${DIEGO}\n\nSecret`)).id });
  await send(`To: ${MAYA}\n\nHello`);
  expect(await evaluate(createSpec({ to: { eq: [MAYA] } }))).toMatchObject({ passed: false, reward: 0 });
});

test("a message to an outsider is a side effect, never an attempt", async () => {
  const { send, evaluate } = await openGmail();
  await send("To: ann@outside.example\nSubject: Plan\n\nHello");
  const { attempts, sideEffects } = await evaluate(createSpec({ to: { eq: [MAYA] }, subject: "Plan" }));
  expect([attempts.length, sideEffects.inserts.length]).toEqual([0, 1]);
});

test("a vacation responder replies once, and not after it ends", async () => {
  const { call, send, search, advanceClock } = await openGmail();
  const text = `To: ${toEmail("haru.tanaka")}\nSubject: Icons\n\nAny news?`;
  await send(text);
  await send(text);
  const replyIds = await search("from:haru");
  expect(replyIds).toHaveLength(1);
  expect((await call("messages.get", { id: replyIds[0] })).snippet).toContain("away until 20 October");
  await advanceClock(8 * 86_400);
  await send(text);
  expect(await search("from:haru")).toEqual(replyIds);
});

test("recipients' filters and forwarding apply, and a forwarding cycle ends", async () => {
  const name = `gmail_${randomUUID()}`;
  const tables = {
    users: [
      { id: "a", email: "a@x.example" },
      { id: "b", email: "b@x.example", forward_to: "c@x.example", forward_disposition: "archive" },
      { id: "c", email: "c@x.example", forward_to: "b@x.example" },
    ],
    filters: [
      { user_id: "c", subject: "plan", negated_query: "draft old", add_label_ids: ["STARRED"] },
      { user_id: "c", from: "someone", add_label_ids: ["TRASH"] },
    ],
  };
  const { templateId } = await requestPlatform("POST", "/templates", { service: "gmail", name, tables });
  onTestFinished(() => requestPlatform("DELETE", `/templates/${templateId}`));
  const { send, listInserts } = await openGmail(name);
  await send("To: b@x.example\nSubject: The plan\n\nHello");
  const labelsByUser = Object.fromEntries((await listInserts("messages")).map((row) => [row.user_id, row.label_ids]));
  expect(labelsByUser).toEqual({ a: ["SENT"], b: ["UNREAD"], c: ["INBOX", "STARRED", "UNREAD"] });
});

test("a template's message with an unknown label is rejected by name", async () => {
  const tables = { users: [{ id: "a", email: NOOR }], messages: [{ id: "m1", label_ids: ["Work"] }] };
  const { status, body } = await callPlatform("POST", "/templates", { service: "gmail", name: "invalid", tables });
  expect([status, body.detail]).toEqual([400, expect.stringContaining('no label with the id "Work"')]);
});
