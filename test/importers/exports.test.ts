import { join } from "node:path";
import { expect, test } from "vitest";
import { createTempDirectory, runCommand } from "../support/command.ts";
import { serverUrl } from "../support/server.ts";
import * as fixtures from "./export-fixtures.ts";
import { client, dumpRows, openImport, prefixKeys, runImport, zip } from "./export-support.ts";

test.each([
  ["a directory", prefixKeys("export/", fixtures.SLACK_EXPORT), "export"],
  ["a zip", { "export.zip": zip(fixtures.SLACK_EXPORT) }, "export.zip"],
  [
    "a zipped directory",
    { "export.zip": zip({ ...prefixKeys("Harbour/", fixtures.SLACK_EXPORT), "__MACOSX/a": "" }) },
    "export.zip",
  ],
])("imports a Slack export as %s", async (_name, files, path) => {
  const { request, stderr, name } = await openImport(files, [path]);
  expect((await request("/api/auth.test")).user_id).toBe("U1");
  const { messages } = await request("/api/conversations.history?channel=C1");
  expect(messages).toMatchObject([
    { text: "Fog", bot_id: expect.any(String) },
    { ts: "1767600000.000100", reply_count: 1, reactions: [{ name: "eyes" }], files: [{ name: "timetable.pdf" }] },
  ]);
  expect((await request("/api/conversations.history?channel=C2")).messages).toMatchObject([{ text: "田中です" }]);
  expect((await request("/api/conversations.history?channel=D1")).messages).toMatchObject([{ text: "Lunch?" }]);
  expect(stderr).toContain("Left out Slack notices of joins, edits, deletions and the like: 1");
  expect(stderr).toContain("Left out contents of Slack files");
  expect((await client.listTemplates()).templates.find((template) => template.name === name).visibility).toBe(
    "private",
  );
});

test("an export goes from a file to a graded task", async () => {
  const { name, cwd } = await openImport({ "export.zip": zip(fixtures.SLACK_EXPORT) }, [
    "export.zip",
    "--user",
    "will",
  ]);
  const reply = { channel: "C1", thread_ts: "1767600000.000100", text: "It arrives at noon" };
  const where = { parent_id: reply.thread_ts, user_id: "U2", message_text: { i_contains: "noon" } };
  const task = {
    name: "Answer in the thread",
    assertions: [{ diff_type: "added", entity: "messages", where, expected_count: 1 }],
    solution: [{ method: "POST", path: "/api/chat.postMessage", json: reply }],
  };
  const suite = join(
    createTempDirectory({ "suite.json": { name, templateName: name, closedWorld: true, tests: [task] } }),
    "suite.json",
  );
  expect((await runCommand(["import", "--url", serverUrl, suite])).code).toBe(0);
  const args = ["run", "--url", serverUrl, "--suite", name, "--reference", "--min-pass-rate", "1"];
  expect(await runCommand(args, { cwd })).toMatchObject({ code: 0, stdout: expect.stringContaining("100.0%") });
});

test.each(["UTC", "Pacific/Auckland"])("imports Outlook's and Google's calendars on a machine in %s", async (TZ) => {
  const files = {
    "google.zip": zip({ "sailings.ics": fixtures.GOOGLE_CALENDAR }),
    "outlook.ics": fixtures.OUTLOOK_CALENDAR.replace(/(\d)\r/g, "$1 \r"),
  };
  const { request, stderr } = await openImport(files, undefined, { env: { TZ } });
  const listEvents = async (id) => {
    const { items } = await request(`/calendars/${id}/events?singleEvents=true&orderBy=startTime`);
    return items.map(({ summary, start, end }) => `${summary} ${start.dateTime ?? `${start.date}/${end.date}`}`);
  };
  expect(await listEvents("primary")).toEqual([
    "Stand-up, with Ostrander 2026-03-16T09:00:00+01:00",
    "Stand-up, with Ostrander 2026-03-30T09:00:00+02:00",
    "Holiday 2026-04-03/2026-04-04",
    "Late stand-up 2026-04-07T10:00:00+02:00",
  ]);
  const { items } = await request("/users/me/calendarList");
  expect(items.map(({ summary }) => summary).sort()).toEqual(["Sailings", "ines.quarry@harbour.test"]);
  expect(await listEvents(items.find(({ primary }) => !primary).id)).toEqual([
    "Launch 2026-04-01T10:00:00-04:00",
    "Floating 2026-04-02T09:00:00-04:00",
  ]);
  expect(stderr).toContain('Left out events in the unknown time zone "Mars/Base": 1');
});

test("says that it keeps only the last of an event's recurrence rules", async () => {
  const calendar = fixtures.OUTLOOK_CALENDAR.replace("RRULE:", "RRULE:FREQ=YEARLY\r\nRRULE:");
  const { stderr } = await openImport({ "a.ics": calendar });
  expect(stderr).toContain("Left out recurrence rules before an event's last one: 1");
});

test("imports Linear's CSV", async () => {
  const { request, stderr } = await openImport({ "issues.csv": fixtures.LINEAR_CSV });
  const query = `{ viewer { name } issue(id: "OPS-7") { description priority dueDate createdAt state { name type } cycle { number }
    assignee { email } project { name } labels { nodes { name } } children { nodes { identifier } } } }`;
  expect((await request("/graphql", { method: "POST", json: { query } })).data).toEqual({
    viewer: { name: "Ines Quarry" },
    issue: {
      description: "- Ask Ostrander\n- Order bolts",
      priority: 2,
      dueDate: "2026-06-26",
      createdAt: "2026-01-05T11:21:41.000Z",
      state: { name: "Waiting", type: "started" },
      cycle: { number: 4 },
      assignee: { email: "will.ostrander@harbour.test" },
      project: { name: "Pier" },
      labels: { nodes: expect.arrayContaining([{ name: "Bug" }, { name: "Pier" }]) },
      children: { nodes: [{ identifier: "OPS-9" }] },
    },
  });
  expect(stderr).toContain("Left out links to Linear issues that are not in the export: 1");
});

test("imports an mbox file with its threads, labels and attachments", async () => {
  const { request } = await openImport({ "mail.mbox": `\uFEFF${fixtures.MBOX.replaceAll("\n", "\r\n")}` });
  const base = "/gmail/v1/users/me";
  expect((await request(`${base}/profile`)).emailAddress).toBe("ines.quarry@harbour.test");
  const { threads } = await request(`${base}/threads?q=label:suppliers`);
  const { messages } = await request(`${base}/threads/${threads[0].id}`);
  expect(messages.map(({ labelIds }) => labelIds.toSorted())).toEqual([
    ["CATEGORY_UPDATES", "INBOX", "Label_1", "UNREAD"],
    ["SENT"],
  ]);
  const [body, attachment] = messages[0].payload.parts;
  expect(Buffer.from(body.body.data, "base64url").toString()).toMatch(/^Dear Ines,\s+From Monday we ship. Renée/);
  const { data } = await request(`${base}/messages/${messages[0].id}/attachments/${attachment.body.attachmentId}`);
  expect(Buffer.from(data, "base64url").toString()).toContain("40 EUR");
});

test("imports CSV as typed, and xlsx with formats and formulas", async () => {
  const files = {
    "stock.csv": fixtures.CSV,
    "european.csv": `Stock list\n\n${fixtures.CSV.replaceAll(",", ";").replace("12.50", "12,50")}`,
    "days.xlsx": await fixtures.createWorkbook(),
  };
  const { env, request } = await openImport(files);
  const { rows } = await client.getTable(env.environmentId, "spreadsheets");
  const readValues = async (title, option = "FORMATTED_VALUE") =>
    (
      await request(
        `/v4/spreadsheets/${rows.find((row) => row.title === title).id}/values/A:Z?valueRenderOption=${option}`,
      )
    ).values;
  const expected = fixtures.CSV.trim()
    .split("\n")
    .map((line) => line.split(","));
  expect(await readValues("stock")).toEqual(expected);
  expect(await readValues("european")).toEqual([["Stock list"], [], ...expected]);
  expect((await readValues("stock", "UNFORMATTED_VALUE"))[1].slice(1, 3)).toEqual(["007", 12.5]);
  expect((await readValues("days")).slice(1)).toEqual([
    ["2026-01-02", "2", "4", "17"],
    ["", "5", "10"],
  ]);
  expect((await readValues("days", "FORMULA")).slice(1).map((row) => row.slice(2))).toEqual([["=B2*2", 17], ["=B3*2"]]);
});

test("imports a directory as Box or Drive content, and leaves a directory of seeds a directory of seeds", async () => {
  const files = { "docs/plans/2026/ramp.md": "# Ramp", "docs/data.json": { users: [{ id: 1 }] }, "docs/.DS_Store": "" };
  const box = await openImport(files, ["docs", "--service", "box"]);
  expect((await box.request("/2.0/folders/0/items")).entries.map(({ name }) => name)).toEqual(["plans", "data.json"]);
  const [file] = (await box.request("/2.0/search?query=ramp")).entries;
  expect(file.path_collection.entries.map(({ name }) => name)).toEqual(["All Files", "plans", "2026"]);
  expect(await box.request(`/2.0/files/${file.id}/content`)).toBe("# Ramp");

  const drive = await openImport(files, ["docs", "--service", "drive"]);
  const [{ id }] = (await drive.request("/drive/v3/files", { query: { q: "name = 'ramp.md'" } })).files;
  expect(await drive.request(`/drive/v3/files/${id}?alt=media`)).toBe("# Ramp");

  const seeded = await openImport({ "seeds/a.json": { box_users: [{ id: "7", name: "Ada" }] } }, [
    "seeds",
    "--service",
    "box",
  ]);
  expect((await seeded.request("/2.0/users/me")).id).toBe("7");
});

test("--anonymize leaves no name or address in any service, and agrees across services and imports", async () => {
  const files = {
    "slack.zip": zip(fixtures.SLACK_EXPORT),
    "calendar.ics": fixtures.OUTLOOK_CALENDAR,
    "issues.csv": fixtures.LINEAR_CSV,
    "mail.mbox": fixtures.MBOX,
    "stock.csv": fixtures.CSV,
    "docs/Ostrander notes.txt": "Ask QUARRY",
    "docs/scan.pdf": "%PDF Quarry",
  };
  const paths = [...Object.keys(files).slice(0, 5), "docs"];
  const { env, request, stderr, cwd } = await openImport(files, [...paths, "--service", "box", "--anonymize"]);
  expect(env.services.map(({ service }) => service).sort()).toEqual([
    "box",
    "calendar",
    "gmail",
    "linear",
    "sheets",
    "slack",
  ]);
  const NAMES =
    /.{0,30}(\b(ines|zo[eë]|will)(?![a-z])|quarry|ostrander|marchetti|halloran|renée|vandermeer|priscilla|\w\.test|田中).{0,30}/gi;
  const dump = await dumpRows(env);
  expect(dump.match(NAMES)).toEqual([expect.stringContaining(" will tell ")]);
  expect(stderr).toContain("ordinary words: will (1)");
  expect(stderr).toContain("telephone numbers (1 seen)");
  expect(stderr).toContain("cannot be anonymized: 1");

  const { profile } = (await request("/api/users.info?user=U1", { service: "slack" })).user;
  const [firstName, lastName] = profile.real_name.split(" ");
  expect(profile.email).toMatch(`${firstName}.${lastName}@`.toLowerCase());
  expect((await request("/gmail/v1/users/me/profile", { service: "gmail" })).emailAddress).toBe(profile.email);
  expect((await request("/calendars/primary", { service: "calendar" })).id).toBe(profile.email);
  const viewer = await request("/graphql", {
    service: "linear",
    method: "POST",
    json: { query: "{ viewer { email } }" },
  });
  expect(viewer.data.viewer.email).toBe(profile.email);
  expect(dump).toContain(`${firstName.toLowerCase()} will tell`);
  const { entries } = await request("/2.0/folders/0/items", { service: "box" });
  const notes = entries.find(({ name }) => name.endsWith("notes.txt"));
  expect(await request(`/2.0/files/${notes.id}/content`, { service: "box" })).toBe(`Ask ${lastName.toUpperCase()}`);

  const getOwner = async (options) =>
    (await (await openImport(files, ["mail.mbox", "--anonymize"], options)).request("/gmail/v1/users/me/profile"))
      .emailAddress;
  expect(await getOwner({ cwd })).toBe(profile.email);
  expect(await getOwner({})).not.toBe(profile.email);
});

test("--since leaves out older messages", async () => {
  const { request, stderr } = await openImport({ "a.zip": zip(fixtures.SLACK_EXPORT) }, [
    "a.zip",
    "--since",
    "2026-01-06",
  ]);
  expect((await request("/api/conversations.history?channel=C1")).messages).toMatchObject([{ user: "U1" }]);
  expect(stderr).toContain("Left out Slack messages before --since: 4");
});

test.for([
  [{ "a.ics": fixtures.GOOGLE_CALENDAR.slice(0, 200) }, [], "a.ics: the file is incomplete"],
  [{ "a.mbox": "Subject: Hello\n\nHi" }, [], "a.mbox: expected an mbox file"],
  [{ "a.mbox": fixtures.MBOX.replaceAll("\n", "\r") }, [], "a.mbox: expected lines that end in LF or CRLF"],
  [{ "a.csv": fixtures.LINEAR_CSV.replace("Title", "Name") }, [], `a.csv: Linear's column "title" is missing`],
  [{ "a.xlsx": "text" }, [], "a.xlsx: "],
  [{ "a.zip": zip({ "a.txt": "" }) }, [], "a.zip: expected a Slack export"],
  [{ "a.csv": Buffer.from("Caf\xe9,1", "latin1") }, [], "a.csv: this is not UTF-8 text"],
  [
    { "a.csv": fixtures.LINEAR_CSV.replace("2026-01-05T12:00:00.000Z", "01/05/2026") },
    [],
    'a.csv: row 3: "created" is "01/05/2026"',
  ],
  [
    { "a.zip": zip({ ...fixtures.SLACK_EXPORT, "D1/2026-01-05.json": "[{" }) },
    [],
    "a.zip/D1/2026-01-05.json: line 1: invalid JSON",
  ],
  [{ "a.zip": zip(fixtures.SLACK_EXPORT) }, ["--user", "nobody"], '--user "nobody" is not'],
  [{ "a.json": { users: [{ id: 1 }] } }, ["--anonymize"], "--anonymize applies only to exports"],
])("rejects a bad export and stores nothing: $2", async ([files, args, message]) => {
  const { code, stderr, name } = await runImport(files, [...Object.keys(files), ...args]);
  expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
  expect((await client.listTemplates()).templates.map((template) => template.name)).not.toContain(name);
});
