import { Readable } from "node:stream";
import PostalMime from "postal-mime";
import { expect, test } from "vitest";
import { DIEGO, decodeData, encodeRaw, getHeader, MAYA, NOOR, openGmail } from "./support.ts";

const LAUNCH_THREAD = "199b9a1c40a10001";
const BYTES = Buffer.from(Array.from({ length: 256 }, (_, index) => index));
const MULTIPART = [
  `To: "Raman, Maya" <${MAYA.toUpperCase()}>`,
  "Subject: =?UTF-8?B?R3LDvMOfZQ==?=",
  "X-Campaign: autumn",
  "Content-Type: multipart/mixed; boundary=outer",
  "",
  "--outer",
  "Content-Type: multipart/alternative; boundary=inner",
  "",
  "--inner",
  "Content-Type: text/plain; charset=iso-8859-1",
  "Content-Transfer-Encoding: quoted-printable",
  "",
  "Caf=E9",
  "--inner",
  "Content-Type: text/html",
  "",
  '<p>Tom &amp; <b>Ann</b></p><p style="display:none">secret</p>',
  "--inner--",
  "--outer",
  "Content-Type: application/pdf",
  "Content-Disposition: attachment; filename*=UTF-8''r%C3%A9sum%C3%A9.pdf",
  "Content-Transfer-Encoding: base64",
  "",
  BYTES.toString("base64"),
  "--outer--",
].join("\r\n");

test("a multipart message is read in all four formats, with its attachment", async () => {
  const { call, send } = await openGmail();
  const sent = await send(MULTIPART);
  expect(sent).toEqual({ id: expect.stringMatching(/^[0-9a-f]{16}$/), threadId: sent.id, labelIds: ["SENT"] });
  const { id } = sent;

  const full = await call("messages.get", { id });
  expect(full.snippet).toBe("Tom &amp; Ann");
  expect(["Subject", "From", "To", "X-Campaign"].map((name) => getHeader(full, name))).toEqual([
    "Grüße",
    `Noor Haddad <${NOOR}>`,
    `"Raman, Maya" <${MAYA}>`,
    "autumn",
  ]);
  const [alternative, attachment] = full.payload.parts;
  expect(alternative.parts.map(({ partId, mimeType }) => `${partId} ${mimeType}`)).toEqual([
    "0.0 text/plain",
    "0.1 text/html",
  ]);
  expect(decodeData(alternative.parts[0].body.data)).toBe("Café");
  expect(attachment).toMatchObject({ filename: "résumé.pdf", body: { size: 256 } });
  const { data } = await call("messages.attachments.get", { messageId: id, id: attachment.body.attachmentId });
  expect(Buffer.from(data, "base64url")).toEqual(BYTES);

  expect((await call("messages.get", { id, format: "minimal" })).payload).toBeUndefined();
  expect((await call("messages.get", { id, format: "metadata", metadataHeaders: ["subject"] })).payload).toEqual({
    mimeType: "multipart/mixed",
    headers: [{ name: "Subject", value: "Grüße" }],
  });
  const parsed = await PostalMime.parse(
    Buffer.from((await call("messages.get", { id, format: "raw" })).raw, "base64url"),
  );
  expect(parsed).toMatchObject({ subject: "Grüße", text: "Café", to: [{ name: "Raman, Maya", address: MAYA }] });
  expect(parsed.attachments.map(({ filename, content }) => [filename, Buffer.from(content)])).toEqual([
    ["résumé.pdf", BYTES],
  ]);
});

test("a hand-written message with bare line feeds and raw UTF-8 keeps its text", async () => {
  const { send, listInserts } = await openGmail();
  await send("From: ceo@tidepool.example\nTo: a@b.example, C <c@b.example>\nSubject: Q3 — €5\n\nLine 1\n\n日本語");
  await send("To: a@b.example\nContent-Type: text/html\n\n<table><tr><td>1</td><td>2</td></tr></table>");
  expect(await listInserts("messages")).toMatchObject([
    { from: NOOR, to: ["a@b.example", "c@b.example"], subject: "Q3 — €5", body: "Line 1\n\n日本語", body_html: null },
    { body: "1 2", body_text: null },
  ]);
});

test("a message is uploaded as media, or as multipart with metadata", async () => {
  const { call } = await openGmail();
  const text = `To: ${MAYA}\r\nSubject: Re: Week view launch date\r\n\r\nYes`;
  const simple = await call("messages.send", { media: { mimeType: "message/rfc822", body: text } });
  expect(simple.threadId).toBe(simple.id);
  const draft = await call("drafts.create", {
    requestBody: { message: { threadId: LAUNCH_THREAD } },
    media: { mimeType: "message/rfc822", body: Readable.from([text]) },
  });
  expect(draft.message.threadId).toBe(LAUNCH_THREAD);
});

test("a reply joins a thread by its headers, unless the subject differs", async () => {
  const { call, send } = await openGmail();
  const headers = `To: ${DIEGO}\nReferences: <other@x.example> <199c8f03a2c30003@mail.gmail.com>`;
  const reply = await send(`${headers}\nSubject: RE: week view launch date\n\nYes`);
  const unrelated = await send(`${headers}\nSubject: Lunch\n\nYes`, LAUNCH_THREAD);
  expect([reply.threadId, unrelated.threadId]).toEqual([LAUNCH_THREAD, unrelated.id]);
  const { messages } = await call("threads.get", { id: LAUNCH_THREAD });
  expect(messages.map(({ id }) => id)).toEqual([LAUNCH_THREAD, "199b9d2e71b20002", "199c8f03a2c30003", reply.id]);
  expect((await call("threads.list", { q: "subject:launch" })).threads).toMatchObject([
    { id: LAUNCH_THREAD, snippet: "Yes" },
  ]);
});

test("threads are labelled, trashed, restored and deleted whole", async () => {
  const { call, search } = await openGmail();
  const id = LAUNCH_THREAD;
  await call("threads.modify", { id, requestBody: { addLabelIds: ["Label_2"] } });
  expect(await search("label:customers launch")).toHaveLength(3);
  await call("threads.trash", { id });
  expect(await search("subject:launch")).toEqual([]);
  await call("threads.untrash", { id });
  expect([await search("subject:launch"), await search("subject:launch in:inbox")].map((ids) => ids.length)).toEqual([
    3, 0,
  ]);
  await call("threads.delete", { id });
  await expect(call("threads.get", { id })).rejects.toMatchObject({ status: 404 });
});

test("a draft that is created, updated and sent is one added message, and costs no reward", async () => {
  const { call, evaluate } = await openGmail();
  const createMessage = (body) => ({ raw: encodeRaw(`To: ann@outside.example\nSubject: Hello\n\n${body}`) });
  const { id } = await call("drafts.create", { requestBody: { message: createMessage("First") } });
  await call("drafts.update", { id, requestBody: { message: createMessage("Second") } });
  expect((await call("drafts.get", { id })).message.snippet).toBe("Second");
  expect((await call("drafts.list", { q: "second" })).drafts).toMatchObject([{ id }]);
  expect((await call("drafts.send", { requestBody: { id } })).labelIds).toEqual(["SENT"]);
  await expect(call("drafts.delete", { id })).rejects.toMatchObject({ status: 404 });
  const where = { status: "sent", to: { eq: ["ann@outside.example"] }, body: "Second" };
  const result = await evaluate({ closedWorld: true, assertions: [{ diff_type: "added", entity: "messages", where }] });
  expect(result).toMatchObject({ passed: true, reward: 1 });
});

test("insert and import send nothing, and import applies filters and the Date header", async () => {
  const { call, listInserts } = await openGmail();
  const raw = encodeRaw(`From: receipts@railway.example\nTo: ${MAYA}\nDate: Wed, 1 Jan 2025 00:00:00 +0000\n\nPaid`);
  await call("messages.insert", { requestBody: { raw, labelIds: ["SENT"] } });
  await call("messages.import", { requestBody: { raw, labelIds: ["INBOX"] } });
  expect(await listInserts("messages")).toMatchObject([
    { status: "inserted", label_ids: ["SENT"], date: expect.stringMatching(/^2025-10-13/) },
    { status: "inserted", label_ids: ["Label_4"], date: "2025-01-01T00:00:00" },
  ]);
});

test("history lists each change after a history id, in pages", async () => {
  const { call, send } = await openGmail();
  const { historyId: startHistoryId, ...profile } = await call("getProfile");
  expect(profile).toEqual({ emailAddress: NOOR, messagesTotal: 22, threadsTotal: 19 });
  const { id, labelIds } = await send(`To: ${NOOR}\n\nNote`);
  expect(labelIds).toEqual(["INBOX", "SENT", "UNREAD"]);
  await call("messages.trash", { id });
  await call("messages.batchDelete", { requestBody: { ids: [id] } });
  const first = await call("history.list", { startHistoryId, maxResults: 2 });
  const second = await call("history.list", { startHistoryId, pageToken: first.nextPageToken });
  expect([...first.history, ...second.history]).toMatchObject([
    { messages: [{ id }], messagesAdded: [{ message: { id } }] },
    { labelsAdded: [{ labelIds: ["TRASH"] }], labelsRemoved: [{ labelIds: ["INBOX"] }] },
    { id: second.historyId, messagesDeleted: [{ message: { id } }] },
  ]);
  expect((await call("history.list", { startHistoryId, historyTypes: ["messageAdded"] })).history).toHaveLength(1);
  expect((await call("history.list", { startHistoryId: second.historyId })).history).toBeUndefined();
});

test("invalid requests get Gmail's errors, and change nothing", async () => {
  const { call, diff } = await openGmail();
  const createSend = (text) => ({ requestBody: { raw: encodeRaw(text) } });
  for (const [name, parameters, status, message] of [
    ["messages.get", { id: "nonsense" }, 400, "Invalid id value"],
    ["messages.get", { id: "ffffffffffffffff" }, 404, "not found"],
    ["messages.list", { userId: MAYA }, 403, "Delegation denied"],
    ["messages.list", { q: "after:yesterday" }, 400, "after:yesterday"],
    ["messages.send", { requestBody: {} }, 400, "'raw' RFC822"],
    ["messages.send", { requestBody: { raw: "To: a@b.example" } }, 400, "Base64 decoding failed"],
    ["messages.send", createSend("Subject: Hi\n\nHi"), 400, "Recipient address required"],
    ["messages.send", createSend("To: Maya\n\nHi"), 400, "Invalid To header"],
    ["messages.modify", { id: LAUNCH_THREAD, requestBody: { addLabelIds: ["Invoices"] } }, 400, "Invalid label"],
    ["messages.modify", { id: LAUNCH_THREAD, requestBody: { addLabelIds: ["SENT"] } }, 400, "Invalid label"],
    ["messages.send", createSend(`To: ${MAYA}\n\n${"long line\n".repeat(90_000)}`), 413, "text and HTML"],
    ["messages.send", createSend(`Content-Type: text/html\n\n${"<b>".repeat(30_000)}`), 400, "tags"],
    ["labels.create", { requestBody: { name: "invoices" } }, 409, "exists"],
  ]) {
    await expect(call(name, parameters), name).rejects.toMatchObject({
      status,
      message: expect.stringContaining(message),
    });
  }
  expect(await diff()).toMatchObject({ inserts: [], updates: [], deletes: [] });
});

test("each search operator selects its messages", async () => {
  const { search } = await openGmail();
  // The last two hex digits of a starter id number its message.
  const expectedNumbers = {
    "from:maya": [1, 14],
    "from:billing@cloudharbor.example": [6, 7],
    "from:(priya OR felix)": [9, 13],
    "from:me to:tess": [21, 22],
    "cc:okafor -from:me": [1, 3],
    'subject:"launch date" is:unread': [3],
    "invoices has:attachment": [6, 7, 8],
    "filename:csv": [6, 7],
    storage: [6, 7],
    "label:projects-week-view is:read": [1, 2],
    "list:weekly.productdigest.example {is:starred is:unread}": [10, 12],
    "from:ingrid": [],
    "from:ingrid in:trash": [18, 19],
    "prize in:anywhere": [20],
    "after:2025/10/09 before:2025/10/10": [3, 16],
    "newer_than:3d category:primary": [13, 15],
    "older_than:1m": [7],
    "larger:1M": [],
    "rfc822msgid:199af10ecb7e000e@mail.gmail.com": [14],
  };
  for (const [q, expected] of Object.entries(expectedNumbers)) {
    const numbers = (await search(q)).map((id) => Number.parseInt(id.slice(-2), 16));
    expect(
      numbers.toSorted((a, b) => a - b),
      q,
    ).toEqual(expected);
  }
});
