import { hash } from "node:crypto";
import { expect, test } from "vitest";
import { openEnvironment, requestPlatform, serverUrl } from "../../../support/server.ts";
import { createClient } from "./support.ts";

const DOCUMENT = "application/vnd.google-apps.document";
const SPREADSHEET = "application/vnd.google-apps.spreadsheet";
const fields = "*";

async function openDrive(options) {
  const environment = await openEnvironment("drive", "drive_starter", options);
  const call = createClient(environment.url);
  const listIds = async (q) => (await call("files.list", { q, fields })).files.map(({ id }) => id).sort();
  return { ...environment, call, listIds };
}

const expectStatus = (promise, status) => expect(promise).rejects.toMatchObject({ status });

test("q evaluates each kind of term, and rejects an invalid query", async () => {
  const { call, listIds } = await openDrive();
  const expectedIds = {
    "name contains 'laun' and not name contains 'draft' and mimeType != 'application/vnd.google-apps.folder'": [
      "doc_plan",
      "sheet_launch_costs",
    ],
    "name contains 'aunch' or name = 'It\\'s'": [],
    'name = "LAUNCH PLAN" or starred': ["doc_interview_template", "doc_plan"],
    "fullText contains '\"not yet paid\"'": ["file_invoice_2043"],
    "fullText contains 'confidential'": [],
    "'root' in parents and trashed = true": ["doc_retro_outline"],
    "'fld_invoices' in parents and (modifiedTime > '2025-10-02' or name contains '2042')": [
      "file_invoice_2042",
      "file_invoice_2044",
    ],
    "not 'me' in owners": ["doc_expenses", "fld_handbook"],
    "'jo@reefstudio.example' in readers and not 'diego.ferrer@tidepool.example' in writers": ["doc_reef_contract"],
    "sharedWithMe and visibility = 'domainCanFind'": ["doc_expenses"],
  };
  for (const [q, ids] of Object.entries(expectedIds)) expect(await listIds(q), q).toEqual(ids);
  for (const q of ["plan", "name = plan", "title = 'x'", "(starred", "name > 'a'", "modifiedTime > 'May'"]) {
    await expectStatus(call("files.list", { q }), 400);
  }
});

test("files are uploaded, converted, exported, copied, moved, trashed and deleted", async () => {
  const { call, listIds, diff } = await openDrive();
  const media = { mimeType: "text/html", body: "<h1>Café</h1><p>a &lt; b</p>" };
  const { ids } = await call("files.generateIds", { count: 1 });
  const requestBody = { id: ids[0], name: "Menu", mimeType: DOCUMENT, properties: { team: "a" } };
  const { id: fileId } = await call("files.create", { requestBody, media });
  expect(await call("files.export", { fileId, mimeType: "text/plain" })).toBe("Café\n\na < b");
  await expectStatus(call("files.get", { fileId, alt: "media" }), 403);
  const copy = await call("files.copy", { fileId, fields, requestBody: { parents: ["fld_inbox"] } });
  expect(copy).toMatchObject({ name: "Copy of Menu", parents: ["fld_inbox"] });
  expect(await listIds("properties has { key='team' and value='a' }")).toEqual([fileId, copy.id].sort());
  await call("files.delete", { fileId });
  await call("files.delete", { fileId: copy.id });

  await expectStatus(call("files.update", { fileId: "fld_finance", addParents: "fld_paid" }), 400);
  await call("files.update", { fileId: "fld_invoices", addParents: "fld_inbox", requestBody: { trashed: true } });
  expect(await call("files.get", { fileId: "file_invoice_2041", fields })).toMatchObject({
    trashed: true,
    explicitlyTrashed: false,
  });
  expect((await diff()).updates).toHaveLength(1);
  await call("files.emptyTrash");
  await expectStatus(call("files.get", { fileId: "file_invoice_2041" }), 404);
  expect((await call("about.get", { fields })).storageQuota.usageInDriveTrash).toBe("0");
  expect((await call("files.get", { fileId: "root", fields })).name).toBe("My Drive");
});

test("a resumable upload joins its chunks, and reports its progress", async () => {
  const { url, call } = await openDrive();
  const bytes = Buffer.from(Array.from({ length: 300_000 }, (_, index) => index % 251));
  const start = await fetch(`${url}/upload/drive/v3/files?uploadType=resumable`, {
    method: "POST",
    body: '{"name":"a.bin"}',
  });
  const sendChunk = (range, body) =>
    fetch(start.headers.get("location"), { method: "PUT", headers: { "content-range": `bytes ${range}` }, body });
  expect((await sendChunk("0-262143/*", bytes.subarray(0, 262_144))).status).toBe(308);
  expect((await sendChunk("*/300000")).headers.get("range")).toBe("bytes=0-262143");
  expect((await sendChunk("262145-299999/300000", bytes.subarray(262_145))).status).toBe(400);
  const { id } = await (await sendChunk("262144-299999/300000", bytes.subarray(262_144))).json();
  expect(await call("files.get", { fileId: id, fields })).toMatchObject({
    size: "300000",
    md5Checksum: hash("md5", bytes),
  });
});

test("a closed world sees overwritten bytes that are not text", async () => {
  const { url, id: envId } = await openDrive();
  const upload = (method, path, byte) =>
    fetch(`${url}/upload/drive/v3/files${path}?uploadType=media`, { method, body: new Uint8Array([0xff, byte]) });
  const { id } = await (await upload("POST", "", 1)).json();
  const { runId } = await requestPlatform("POST", "/startRun", { envId });
  await upload("PATCH", `/${id}`, 2);
  const expectedOutput = {
    closedWorld: true,
    assertions: [{ diff_type: "added", entity: "files", expected_count: 0 }],
  };
  expect((await requestPlatform("POST", "/evaluateRun", { runId, expectedOutput })).passed).toBe(false);
});

test("an upload adds a revision, and deleting the head restores the one before", async () => {
  const { call } = await openDrive();
  const fileId = "file_flags";
  await call("files.update", { fileId, media: { mimeType: "text/plain", body: "off" } });
  expect((await call("revisions.list", { fileId, fields })).revisions.map(({ id }) => id)).toEqual([
    "1",
    "2",
    "3",
    "4",
  ]);
  expect(await call("revisions.get", { fileId, revisionId: "2", alt: "media" })).toEqual({ week_view: 25 });
  expect(
    (await call("revisions.update", { fileId, revisionId: "2", fields, requestBody: { keepForever: true } }))
      .keepForever,
  ).toBe(true);
  await call("revisions.delete", { fileId, revisionId: "4" });
  expect(await call("files.get", { fileId, alt: "media" })).toEqual({ week_view: 100 });
});

test("permissions are inherited, enforced and expire, and changes lists their effect", async () => {
  const { call, advanceClock } = await openDrive();
  const { startPageToken: pageToken } = await call("changes.getStartPageToken");
  const requestBody = {
    type: "user",
    role: "reader",
    emailAddress: "a@b.example",
    expirationTime: "2025-10-14T00:00:00Z",
  };
  const { id: permissionId } = await call("permissions.create", { fileId: "fld_inbox", requestBody });
  await call("permissions.update", { fileId: "fld_inbox", permissionId, requestBody: { role: "writer" } });
  const inherited = { fileId: "file_scan", permissionId };
  expect(await call("permissions.get", { ...inherited, fields })).toMatchObject({
    role: "writer",
    permissionDetails: [{ inherited: true }],
  });
  await expectStatus(call("permissions.delete", inherited), 403);
  await advanceClock(86_400);
  expect((await call("permissions.list", { fileId: "file_scan", fields })).permissions).toMatchObject([
    { role: "owner" },
  ]);
  await expectStatus(call("files.update", { fileId: "doc_expenses", requestBody: { name: "Mine" } }), 403);
  await expectStatus(call("files.get", { fileId: "doc_salaries" }), 404);

  const newOwner = { type: "user", role: "owner", emailAddress: "maya.raman@tidepool.example" };
  await call("permissions.create", { fileId: "file_scan", transferOwnership: true, requestBody: newOwner });
  await call("files.delete", { fileId: "fld_inbox" });
  const first = await call("changes.list", { pageToken, pageSize: 1, fields });
  const second = await call("changes.list", { pageToken: first.nextPageToken, fields });
  expect([...first.changes, ...second.changes]).toMatchObject([
    { fileId: "file_scan", file: { ownedByMe: false } },
    { fileId: "fld_inbox", removed: true },
  ]);
});

test("comments require fields, are resolved by a reply, and are edited only by their author", async () => {
  const { call } = await openDrive();
  const file = { fileId: "doc_press", fields };
  await expectStatus(call("comments.list", { fileId: "doc_press" }), 400);
  const { id: commentId, htmlContent } = await call("comments.create", { ...file, requestBody: { content: "<b>" } });
  expect(htmlContent).toBe("&lt;b&gt;");
  const { id: replyId } = await call("replies.create", { ...file, commentId, requestBody: { action: "resolve" } });
  await call("replies.update", { ...file, commentId, replyId, requestBody: { content: "Done" } });
  expect(await call("comments.get", { ...file, commentId })).toMatchObject({
    resolved: true,
    replies: [{ content: "Done" }],
  });
  await call("replies.delete", { ...file, commentId, replyId });
  expect((await call("replies.list", { ...file, commentId })).replies).toEqual([]);
  await call("comments.delete", { ...file, commentId });
  expect((await call("comments.list", file)).comments).toHaveLength(2);
  await expectStatus(
    call("comments.update", { ...file, commentId: "comment_quote", requestBody: { content: "x" } }),
    403,
  );
});

test("Drive and Sheets agree on a spreadsheet's existence, name, content and access", async () => {
  const templates = ["drive", "sheets"].map((name) => ({ templateService: name, templateName: `${name}_starter` }));
  const { call, listIds, services, evaluate } = await openDrive({
    templateService: undefined,
    templateName: undefined,
    templates,
  });
  const requestSheets = (path, json) =>
    fetch(
      `${serverUrl}${services[1].url}/v4/spreadsheets${path}`,
      json && { method: "POST", body: JSON.stringify(json) },
    );
  const readValues = async (id) => (await (await requestSheets(`/${id}/values/A:B`)).json()).values;
  expect(await listIds(`mimeType = '${SPREADSHEET}'`)).toContain("pipeline");
  expect(await listIds("fullText contains 'posters'")).toContain("sheet_launch_costs");
  expect((await readValues("sheet_launch_costs"))[1]).toEqual(["Video", "2750"]);

  const requests = [{ updateSpreadsheetProperties: { properties: { title: "Deals" }, fields: "title" } }];
  await requestSheets("/pipeline:batchUpdate", { requests });
  const assertions = [{ diff_type: "changed", entity: "files", expected_changes: { name: { to: "Deals" } } }];
  expect(await evaluate({ closedWorld: true, assertions })).toMatchObject({ passed: true, reward: 1 });

  const media = { mimeType: "text/csv", body: '\ufeffa,"b,c"\r\n2,=A2*2\r\n' };
  const { id } = await call("files.create", { requestBody: { name: "Import", mimeType: SPREADSHEET }, media });
  const { id: fileId } = await call("files.copy", { fileId: id });
  await call("files.update", { fileId, requestBody: { name: "Renamed" } });
  expect((await (await requestSheets(`/${fileId}`)).json()).properties.title).toBe("Renamed");
  expect(await call("files.export", { fileId, mimeType: "text/csv" })).toBe('a,"b,c"\r\n2,4');
  await call("files.delete", { fileId });
  expect((await requestSheets(`/${fileId}`)).status).toBe(404);

  const { permissionId } = (await call("about.get", { fields: "user" })).user;
  await call("permissions.delete", { fileId: "budget", permissionId });
  expect((await requestSheets("/budget")).status).toBe(403);
});
