import { createHash, randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { callPlatform, requestPlatform, serverUrl } from "../../support/server.ts";
import {
  BUDGET,
  createClients,
  createStream,
  downloadFile,
  expectError,
  INBOX,
  JONAS,
  LOGO,
  listSideEffects,
  openBox,
  openSeed,
  PLAN,
  SCAN,
  TOMAS,
  uploadFile,
  withFields,
} from "./support.ts";

const hash = (algorithm, bytes) => createHash(algorithm).update(bytes).digest("hex");

const uploadVersion = (client, id, name, content) =>
  client.uploads.uploadFileVersion(id, { attributes: { name }, file: createStream(content) });

describe("uploads and downloads", () => {
  it("returns a 20 MB upload byte for byte, whole and by range", async () => {
    const { client } = await openBox();
    const bytes = randomBytes(20 * 1024 * 1024);
    const file = await uploadFile(client, "large.bin", bytes);
    expect(file).toMatchObject({ size: bytes.length, sha1: hash("sha1", bytes) });
    expect((await downloadFile(client, file.id)).equals(bytes)).toBe(true);
    const part = await downloadFile(client, file.id, { headers: { range: "bytes=15000000-15000099" } });
    expect(part).toEqual(bytes.subarray(15_000_000, 15_000_100));
  });

  it.each([
    ["bytes=0-2,3-4", 206, "01234"],
    ["bytes=20-,0-1", 206, "01"],
    ["bytes=-50", 206, "0123456789"],
    ["bytes=20-", 416, ""],
    ["bytes=0-1,5-6", 200, "0123456789"],
    ["bytes=5-2", 200, "0123456789"],
  ])("answers the range %s with %i", async (range, status, text) => {
    const { env, client } = await openBox();
    const { id } = await uploadFile(client, "digits.txt", "0123456789");
    const response = await fetch(`${env.url}/2.0/files/${id}/content`, { headers: { range } });
    expect([response.status, await response.text()]).toEqual([status, text]);
  });

  it("serves a template's files, empty files and any name, from an absolute address", async () => {
    const { env, client } = await openBox();
    expect(await downloadFile(client, LOGO)).toEqual(readFileSync("seeds/templates/box_starter/logo.png"));
    const file = await uploadFile(client, `炉 "it's".constructor`, "");
    const url = await client.downloads.getDownloadFileUrl(file.id);
    expect(url.startsWith(env.url)).toBe(true);
    const response = await fetch(url);
    expect(response.headers.get("content-disposition")).toContain("UTF-8''%E7%82%89%20%22it%27s%22.constructor");
    expect([response.headers.get("content-type"), await response.text()]).toEqual(["application/octet-stream", ""]);
  });

  it("checks an upload beforehand, and takes it at the address that the check gives", async () => {
    const { client } = await openBox();
    const attributes = { name: "new.txt", parent: { id: INBOX }, size: 2 };
    const { entries } = await client.uploads.uploadWithPreflightCheck({ attributes, file: createStream("hi") });
    expect(String(await downloadFile(client, entries[0].id))).toBe("hi");
    await expectError(client.uploads.preflightFileUploadCheck(attributes), 409, "item_name_in_use");
    await expectError(
      client.uploads.preflightFileUploadCheck({ name: "big", size: 2 ** 30 }),
      403,
      "file_size_limit_exceeded",
    );
  });

  it("rejects a malformed upload and changes nothing", async () => {
    const { env, call } = await openBox();
    const form = (attributes, file = new Blob(["a"])) => {
      const data = new FormData();
      if (attributes) data.append("attributes", attributes);
      data.append("file", file);
      return data;
    };
    const valid = '{"name": "a.txt", "parent": {"id": "0"}}';
    for (const body of [form(), form("{"), form('{"name": "a.txt"}'), form(valid, "no filename"), JSON.parse(valid)]) {
      expect((await call("POST", "/files/content", body)).body).toMatchObject({ status: 400, code: "bad_request" });
    }
    expect((await call("POST", `/files/${SCAN}/content`, { name: "a.txt" })).status).toBe(400);
    expect(await env.diff()).toEqual({ inserts: [], updates: [], deletes: [] });
  });

  it("returns content_unavailable when a template lacks a file's bytes, and keeps its details", async () => {
    const file = { id: "1", name: "gone.csv", size: 99, content: { missing: "not found" } };
    const { client, call } = await openSeed({ box_files: [file] });
    expect((await client.files.getFileById("1")).size).toBe(99);
    const { body } = await call("GET", "/files/1/content");
    expect(body).toMatchObject({
      status: 404,
      code: "content_unavailable",
      message: expect.stringContaining("gone.csv"),
    });
  });
});

describe("versions", () => {
  it("lists, downloads and promotes earlier versions", async () => {
    const { env, client } = await openBox();
    const before = await client.files.getFileById(SCAN);
    const [after] = (await uploadVersion(client, SCAN, "NDA.md", "signed")).entries;
    expect(after).toMatchObject({ name: "NDA.md", size: 6, etag: "1" });
    const { id } = before.fileVersion;
    expect((await client.fileVersions.getFileVersions(SCAN)).entries).toMatchObject([{ id, name: before.name }]);
    expect(String(await downloadFile(client, SCAN, { queryParams: { version: id } }))).toContain("Moss Catering");
    await expectError(downloadFile(client, SCAN, { queryParams: { version: "4001" } }), 404);

    await client.fileVersions.promoteFileVersion(SCAN, { requestBody: { type: "file_version", id } });
    const promoted = await client.files.getFileById(SCAN, withFields("version_number", "extension"));
    expect(promoted).toMatchObject({ name: before.name, sha1: before.sha1, versionNumber: "3", extension: "txt" });
    expect(await listSideEffects(env)).toEqual(["box_files updates"]);
  });

  it("deletes and restores an earlier version, and counts the deletion as a change", async () => {
    const { env, client } = await openBox();
    await expectError(client.fileVersions.deleteFileVersionById(BUDGET, "4003"), 400);
    await client.fileVersions.deleteFileVersionById(BUDGET, "4002");
    await client.fileVersions.deleteFileVersionById(BUDGET, "4001");
    await expectError(downloadFile(client, BUDGET, { queryParams: { version: "4001" } }), 404);
    expect((await client.fileVersions.getFileVersionById(BUDGET, "4001")).trashedBy.name).toBe("Maya Okafor");
    await client.fileVersions.updateFileVersionById(BUDGET, "4001", { requestBody: { trashedAt: null } });
    expect(String(await downloadFile(client, BUDGET, { queryParams: { version: "4001" } }))).toContain("42000");
    expect(await listSideEffects(env)).toEqual(["box_trashed_file_versions inserts"]);
  });

  it("keeps others from changing a locked file until the lock expires", async () => {
    const { env, as } = await openBox();
    const lock = { access: "lock", isDownloadPrevented: true, expiresAt: { value: new Date("2026-03-02T10:00:00Z") } };
    await as(JONAS).files.updateFileById(PLAN, { requestBody: { lock } });
    const tomas = as(TOMAS);
    expect((await tomas.files.getFileById(PLAN, withFields("lock"))).lock.createdBy.name).toBe("Jonas Weber");
    await expectError(uploadVersion(tomas, PLAN, "Launch plan.md", "x"), 403, "access_denied_item_locked");
    await expectError(tomas.files.deleteFileById(PLAN), 403);
    await expectError(
      tomas.files.updateFileById(PLAN, { requestBody: { lock: null } }),
      403,
      "access_denied_item_locked",
    );
    await expectError(downloadFile(tomas, PLAN), 403);
    await uploadVersion(as(JONAS), PLAN, "Launch plan.md", "mine");
    await env.advanceClock(7200);
    expect(String(await downloadFile(tomas, PLAN))).toBe("mine");
  });
});

describe("the lifetime of uploaded bytes", () => {
  async function environmentWith(bytes) {
    const env = await requestPlatform("POST", "/initEnv", { templateService: "box", templateName: "box_starter" });
    const { client } = createClients(serverUrl + env.environmentUrl);
    const { id } = await uploadFile(client, "kept.txt", bytes);
    return { environmentId: env.environmentId, id, url: await client.downloads.getDownloadFileUrl(id) };
  }

  it("ends with their environment, and their hash does not give access to them", async () => {
    const bytes = randomBytes(1000);
    const { environmentId, url } = await environmentWith(bytes);
    const tables = { box_files: [{ id: "1", name: "a", content: { sha256: hash("sha256", bytes) } }] };
    const claim = await callPlatform("POST", "/templates", { service: "box", name: "box_claim", tables });
    expect(claim.status).toBe(400);
    await requestPlatform("DELETE", `/env/${environmentId}`);
    expect((await fetch(url)).ok).toBe(false);
  });

  it("continues in a fork and in a template, after the environment has ended", async () => {
    const text = `marmalade ${crypto.randomUUID()}`;
    const { environmentId, id } = await environmentWith(text);
    const [fork] = (await requestPlatform("POST", `/env/${environmentId}/fork`, { count: 1 })).environments;
    const name = `box_${crypto.randomUUID()}`;
    await requestPlatform("POST", "/templates/from-environment", { environmentId, service: "box", name });
    await requestPlatform("DELETE", `/env/${environmentId}`);

    expect(String(await downloadFile(createClients(serverUrl + fork.environmentUrl).client, id))).toBe(text);
    await requestPlatform("DELETE", `/env/${fork.environmentId}`);
    const { client } = await openBox(name);
    expect(String(await downloadFile(client, id))).toBe(text);
    expect(await downloadFile(client, LOGO)).toEqual(readFileSync("seeds/templates/box_starter/logo.png"));
    expect((await client.search.searchForContent({ query: "marmalade" })).entries).toMatchObject([{ id }]);
  });
});
