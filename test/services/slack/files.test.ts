import { expect, test } from "vitest";
import {
  BOT,
  BUGS,
  connectMcp,
  DM,
  ENGINEERING,
  getErrorCode,
  INGRID,
  INGRIDS_THREAD,
  listAddedRows,
  listChanges,
  NOT_JOINED,
  NOW,
  openSlack,
} from "./support.ts";

const RUNBOOK = "F01RUNBOOK1";
const fetchBytes = async (url) => Buffer.from(await (await fetch(url)).arrayBuffer());
const uploadFile = async (slack, args) => (await slack.filesUploadV2(args)).files[0].files[0];

test("filesUploadV2 shares bytes that download unchanged", async () => {
  const { slack, env } = await openSlack();
  const bytes = Buffer.from(Array.from({ length: 3_000_000 }, (_, index) => index % 251));
  const file = await uploadFile(slack, {
    file: bytes,
    filename: "Straße 1.png",
    alt_txt: "A road",
    channel_id: BUGS,
    initial_comment: "Look",
  });
  expect(file).toMatchObject({
    name: "Straße 1.png",
    mimetype: "image/png",
    size: bytes.length,
    user: BOT,
    channels: [BUGS],
    alt_txt: "A road",
  });
  expect((await fetchBytes(file.url_private_download)).equals(bytes)).toBe(true);
  const [message] = (await slack.conversations.history({ channel: BUGS, limit: 1 })).messages;
  expect(message).toMatchObject({ text: "Look", files: [{ id: file.id }], ts: file.shares.public[BUGS][0].ts });
  expect(await listChanges(env)).toEqual(["+file_details", "+file_messages", "+files", "+messages"]);
  expect(JSON.stringify(await env.diff())).not.toContain(env.id);
});

test("several files go in one reply, in order", async () => {
  const { slack } = await openSlack();
  const file_uploads = ["b.txt", "a.csv", "c.md"].map((filename) => ({ filename, content: `Of ${filename}` }));
  await slack.filesUploadV2({ channel_id: ENGINEERING, thread_ts: INGRIDS_THREAD.ts, file_uploads });
  const { files } = (await slack.conversations.replies(INGRIDS_THREAD)).messages.at(-1);
  expect(files.map(({ filetype, preview }) => [filetype, preview])).toEqual([
    ["text", "Of b.txt"],
    ["csv", "Of a.csv"],
    ["markdown", "Of c.md"],
  ]);
});

test("the upload URL takes a raw body, and an upload completes once, after its bytes", async () => {
  const { slack, env } = await openSlack();
  const { upload_url, file_id } = await slack.files.getUploadURLExternal({ filename: "a.txt", length: 5 });
  const completeUpload = (args) =>
    getErrorCode(slack.files.completeUploadExternal({ files: [{ id: file_id, title: "A" }], ...args }));
  expect(await completeUpload()).toBe("file_not_found");
  expect(await (await fetch(upload_url, { method: "POST", body: "hello" })).text()).toBe("OK - 5");
  expect(await completeUpload({ channel_id: NOT_JOINED })).toBe("not_in_channel");
  expect(await listAddedRows(env, "files")).toEqual([]);
  expect([await completeUpload(), await completeUpload()]).toEqual(["no error", "file_not_found"]);
  expect((await fetch(upload_url, { method: "POST", body: "other" })).status).toBe(404);
  expect(await slack.files.info({ file: file_id })).toMatchObject({
    content: "hello",
    is_truncated: false,
    file: { title: "A" },
  });
});

test("a download is served as an attachment", async () => {
  const { slack } = await openSlack();
  const { headers } = await fetch(
    (await uploadFile(slack, { content: "<script>1</script>", filename: "a.html" })).url_private,
  );
  expect([headers.get("content-disposition"), headers.get("x-content-type-options")]).toEqual([
    "attachment",
    "nosniff",
  ]);
});

test("files.list filters and pages", async () => {
  const { slack } = await openSlack();
  const pdf = (await uploadFile(slack, { content: "%PDF", filename: "a.pdf", channel_id: DM })).id;
  const snippet = (await uploadFile(slack, { content: "x = 1", filename: "x.py", snippet_type: "python" })).id;
  const listFileIds = async (args) => (await slack.files.list(args)).files.map(({ id }) => id);
  expect(await listFileIds({})).toEqual([snippet, pdf, RUNBOOK]);
  expect(await listFileIds({ types: "pdfs,snippets" })).toEqual([snippet, pdf]);
  expect(await listFileIds({ channel: DM })).toEqual([pdf]);
  expect(await listFileIds({ user: INGRID })).toEqual([RUNBOOK]);
  expect(await listFileIds({ ts_from: String(NOW), ts_to: String(NOW) })).toEqual([snippet, pdf]);
  expect(await listFileIds({ count: 2, page: 2 })).toEqual([RUNBOOK]);
  expect(await getErrorCode(listFileIds({ types: "videos" }))).toBe("unknown_type");
});

test("a public link works until it is revoked, and only the owner deletes", async () => {
  const { slack, env } = await openSlack();
  const { id: file, url_private } = await uploadFile(slack, { content: "open", filename: "a.txt" });
  const link = (await slack.files.sharedPublicURL({ file })).file.permalink_public;
  expect(String(await fetchBytes(link))).toBe("open");
  expect(await getErrorCode(slack.files.sharedPublicURL({ file }))).toBe("already_public");
  await slack.files.revokePublicURL({ file });
  expect((await fetch(link)).status).toBe(404);
  await slack.files.delete({ file });
  expect((await fetch(url_private)).status).toBe(404);
  expect(await getErrorCode(slack.files.delete({ file: RUNBOOK }))).toBe("cant_delete_file");
  expect(await listChanges(env)).toEqual([]);
});

test("a client with only MCP tools can upload and download", async () => {
  const { env } = await openSlack();
  const mcp = await connectMcp(env);
  const callTool = async (name, input) =>
    (await mcp.callTool({ name: `slack_files_${name}`, arguments: input })).content[0].text;
  const { file_id } = JSON.parse(await callTool("getUploadURLExternal", { filename: "a.txt", length: 5 }));
  await callTool("uploadContent", { file_id, content: btoa("hello"), encoding: "base64" });
  await callTool("completeUploadExternal", { files: [{ id: file_id }] });
  expect(await callTool("download", { file_id })).toBe("hello");
});
