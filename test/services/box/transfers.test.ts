import { hash, randomBytes } from "node:crypto";
import { describe, expect, it } from "vitest";
import {
  BUDGET,
  createStream,
  downloadFile,
  ELENA,
  INBOX,
  LOGO,
  listSideEffects,
  openBox,
  openSeed,
  uploadFile,
} from "./support.ts";

describe("chunked uploads", () => {
  it("create a file through Box's SDK, as one side effect", { timeout: 120_000 }, async () => {
    const { env, client } = await openBox();
    const bytes = randomBytes(20_000_000);
    const file = await client.chunkedUploads.uploadBigFile(createStream(bytes), "large.bin", bytes.length, INBOX);
    expect([file.sha1, file.size]).toEqual([hash("sha1", bytes), bytes.length]);
    expect(await listSideEffects(env)).toEqual(["box_files inserts"]);
  });

  it("check the size, the range, the digests, the parts and the etag", async () => {
    const { env, client, call } = await openSeed({
      box_users: [{ id: "1", role: "admin" }],
      box_files: [{ id: "20", name: "a.txt", content: { text: "old" } }],
      box_upload_sessions: [
        { id: "up", file_id: "20", file_size: 5, created_by_id: "1", expires_at: "2099-01-01T00:00:00Z" },
      ],
    });
    expect((await call("POST", "/files/20/upload_sessions", { file_size: 5 })).body.code).toBe("file_size_too_small");
    const toDigest = (text) => `sha=${hash("sha1", text, "base64")}`;
    const uploadPart = (body, overrides) => {
      const headers = { digest: toDigest(body), "content-range": "bytes 0-4/5", ...overrides };
      return fetch(`${env.url}/api/2.0/files/upload_sessions/up`, { method: "PUT", headers, body });
    };
    const commit = async (parts, headers) =>
      (await call("POST", "/files/upload_sessions/up/commit", { parts }, { digest: toDigest("hello"), ...headers }))
        .status;
    expect(await commit([])).toBe(400);
    expect((await uploadPart("hell", { "content-range": "bytes 0-3/5" })).status).toBe(416);
    expect((await uploadPart("hello", { digest: toDigest("other") })).status).toBe(412);
    const { part } = await (await uploadPart("hello")).json();
    expect((await uploadPart("jello")).status).toBe(409);
    expect(await commit([{ ...part, part_id: "other" }])).toBe(400);
    for (const headers of [{ digest: toDigest("other") }, { "if-match": "7" }, { "if-none-match": "*" }]) {
      expect(await commit([part], headers)).toBe(412);
    }
    expect([await commit([part]), await commit([part])]).toEqual([201, 404]);
    expect(String(await downloadFile(client, "20"))).toBe("hello");
  });
});

it("a text file has the representation extracted_text, and an image has none", async () => {
  const { client } = await openBox();
  const listRepresentations = async (id, xRepHints) => {
    const options = { queryParams: { fields: ["representations"] }, headers: { xRepHints } };
    return (await client.files.getFileById(id, options)).representations.entries;
  };
  const { id } = await uploadFile(client, "notes.md", "naïve");
  const [{ content, info, status }] = await listRepresentations(id, "[pdf][extracted_text]");
  expect(await (await fetch(content.urlTemplate.replace("{+asset_path}", ""))).text()).toBe("naïve");
  expect([status.state, (await (await fetch(info.url)).json()).status.state]).toEqual(["success", "success"]);
  expect([await listRepresentations(id, "[pdf]"), await listRepresentations(LOGO, "[extracted_text]")]).toEqual([
    [],
    [],
  ]);
});

it("events are filtered by stream and by visibility, and are not in the diff", async () => {
  const { env, client, as } = await openBox();
  const { nextStreamPosition } = await client.events.getEvents({ streamPosition: "now" });
  const folder = await client.folders.createFolder({ name: "Private", parent: { id: "0" } });
  await client.files.updateFileById(BUDGET, { requestBody: { name: "b.csv", parent: { id: folder.id } } });
  const comment = await client.comments.createComment({ item: { type: "file", id: BUDGET }, message: "Moved" });
  await client.files.deleteFileById(BUDGET);
  await as(ELENA).folders.createFolder({ name: "Own", parent: { id: "0" } });

  const listTypes = async (query, reader = client) =>
    (await reader.events.getEvents({ streamPosition: nextStreamPosition, ...query })).entries.map(
      (event) => event.eventType,
    );
  const changes = ["ITEM_CREATE", "ITEM_MOVE", "ITEM_RENAME", "ITEM_TRASH", "ITEM_CREATE"];
  expect(await listTypes({ streamType: "changes" })).toEqual(changes);
  expect(await listTypes({ streamType: "sync" })).toEqual([]);
  expect(await listTypes({ streamType: "admin_logs", eventType: ["DELETE", "MOVE"] })).toEqual(["MOVE", "DELETE"]);
  expect(await listTypes({ limit: 2 }, as(ELENA))).toEqual(["ITEM_CREATE"]);
  const firstPage = await client.events.getEvents({ limit: 3 });
  const { entries } = await client.events.getEvents({ streamPosition: firstPage.nextStreamPosition });
  expect(entries[0]).toMatchObject({ eventType: "COMMENT_CREATE", source: { id: comment.id, message: "Moved" } });
  expect((await env.diff()).inserts.map((row) => row.__table__)).not.toContain("box_events");
});
