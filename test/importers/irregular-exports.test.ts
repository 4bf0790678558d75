// Model-written exports with the irregularities that real ones have.
import { writeXlsx } from "hucre/xlsx";
import { expect, test } from "vitest";
import { LINEAR_CSV, MBOX, SLACK_EXPORT } from "./export-fixtures.ts";
import { client, dumpRows, openImport, zip } from "./export-support.ts";

const buildCalendar = (timeZone, ...events) =>
  `BEGIN:VCALENDAR\nX-WR-TIMEZONE:${timeZone}\n${events.map((lines) => `BEGIN:VEVENT\n${lines.replaceAll(" ", "\n")}\nEND:VEVENT\n`).join("")}END:VCALENDAR\n`;
const buildMail = (headers, body) => `From x Mon Jan 05 10:00:00 2026\n${headers}\n\n${body}\n\n`;
const readRows = async ({ environmentId }, table) => (await client.getTable(environmentId, table)).rows;

test("imports an old Slack export, with repeated names and an invalid message", async () => {
  const file = { id: "F1", name: "plan.txt" };
  const archive = zip(
    {
      "users.json": [...SLACK_EXPORT["users.json"], SLACK_EXPORT["users.json"][0]],
      "channels.json": [{ id: "C1", name: "cafXX", created: "1433558319" }],
      "groups.json": [{ id: "G1", name: "cafXX" }, { id: "C1" }],
      "cafXX/2016-01-05.json": [
        { ts: "1452000000.000001", subtype: "file_share", user: "U1", text: "Shared", file },
        { ts: "1452000000.000002", subtype: "file_comment", comment: { user: "U2" }, text: "Commented", file },
        { ts: "1452000000.000002", user: "U2", text: "Repeated" },
        { text: "No time" },
      ],
    },
    { level: 0 },
  );
  // A UTF-8 name without the flag that says so.
  const bytes = Buffer.from(Buffer.from(archive).toString("latin1").replaceAll("cafXX", "caf\xc3\xa9"), "latin1");
  const { env, request, stderr } = await openImport({ "a.zip": bytes });
  expect((await readRows(env, "channels")).map(({ channel_name }) => channel_name)).toEqual(["café", "café2"]);
  expect((await request("/api/conversations.history?channel=C1")).messages).toMatchObject([
    { user: "U2", text: "Commented" },
    { user: "U1", files: [{ name: "plan.txt" }] },
  ]);
  expect(stderr).toContain("Slack messages with a missing or invalid field: 1");
  expect(stderr).toContain("repeated Slack messages: 1");
});

test("leaves out malformed events and unsupported rules, and reads zones in exceptions", async () => {
  const calendar = buildCalendar(
    "America/Los_Angeles",
    "UID:a DTSTART:20260101T090000Z RRULE:FREQ=MINUTELY;COUNT=2",
    "UID:b DTSTART:20260101T090000Z DTSTART:20260102T090000Z",
    "UID:c DTSTART;VALUE=DATE:20260201 RRULE:FREQ=DAILY;COUNT=4 EXDATE:20260203T230000Z",
    "UID:c RECURRENCE-ID;TZID=Europe/Berlin:20260202T000000 DTSTART;VALUE=DATE:20260210",
    "UID:c RECURRENCE-ID;TZID=UTC+01:20260203T000000 DTSTART;VALUE=DATE:20260211",
    "UID:d DTSTART;TZID=Europe/Berlin:20260301T090000 RDATE;TZID=Asia/Tokyo:20260302T090000",
    "UID:e DTSTART;TZID=Europe/Berlin:20260401T090000 RRULE:FREQ=DAILY;COUNT=2 EXDATE;VALUE=DATE:20260402",
  );
  const { request, stderr } = await openImport({ "a.ics": calendar }, undefined, { env: { TZ: "America/Denver" } });
  const { items } = await request("/calendars/primary/events?singleEvents=true&orderBy=startTime");
  expect(items.map(({ start }) => start.date ?? new Date(start.dateTime).toISOString().slice(0, 13))).toEqual([
    "2026-02-01",
    "2026-02-10",
    "2026-02-11",
    "2026-03-01T08",
    "2026-03-02T00",
    "2026-04-01T07",
  ]);
  expect(stderr).toContain("malformed events: 1");
  expect(stderr).toContain("series whose recurrence the replica does not support: 1");
});

test("imports Apple Mail's directory, with Mailman's senders and an unescaped From line", async () => {
  const mbox = buildMail("From: rh at bolts.test (=?UTF-8?Q?Ren=C3=A9e?=)", "Hello\n\nFrom now on, bolts");
  const { env, stderr } = await openImport({ "List.mbox/mbox": mbox }, ["List.mbox"]);
  expect(await readRows(env, "messages")).toMatchObject([
    { from: "rh@bolts.test", display_names: { "rh@bolts.test": "Renée" } },
  ]);
  expect(stderr).toContain('unescaped line that starts with "From ": 1');
});

test("keeps long numbers, and survives an oversized cell, a stray cell, an unsupported formula and repeated issues", async () => {
  const numbers = ["9999999999999999", "123456789012345", "3.14159265358979"];
  const rows = [[1, { formula: "A1:A2 A1:B1", formulaResult: 1 }]];
  const { env, request, stderr } = await openImport({
    "long.csv": `${numbers.join()},${"x".repeat(60_000)}`,
    "book.xlsx": await writeXlsx({ sheets: [{ name: "A", rows: [...rows, Array(16_384).fill(null).with(-1, 1)] }] }),
    "a.csv": LINEAR_CSV,
    "b.csv": LINEAR_CSV,
  });
  const spreadsheets = (await client.getTable(env.environmentId, "spreadsheets", { service: "sheets" })).rows;
  const readValues = async (title) => {
    const { id } = spreadsheets.find((row) => row.title === title);
    return (await request(`/v4/spreadsheets/${id}/values/A:Z`, { service: "sheets" })).values;
  };
  expect(await readValues("long")).toEqual([[...numbers, `${"x".repeat(49_999)}…`]]);
  expect(await readValues("book")).toEqual([["1", "1"]]);
  for (const omission of ["50000 characters: 1", "values stay: 1", "column 5000: 1", "repeated Linear issues: 2"])
    expect(stderr).toContain(omission);
});

test("--anonymize finds joined, encoded and quoted names, and leaves other words alone", async () => {
  const mbox = [
    MBOX,
    buildMail("From: Minh Do <md@bolts.test>\nCc: Sydney Okafor | Sales <sokafor@bolts.test>", "Ask Minh Do"),
    buildMail("From: Omar Tessler <ferry.fan@bolts.test>", "A ferry fan uses Slack, says lena, in C:\\Users\\tessler"),
    buildMail("From: lenaw <lena.wyss@bolts.test>", "Hi"),
    buildMail("From: a@bolts.test\nContent-Type: text/html", "<p>Ren&eacute;e &lt;3</p>"),
    buildMail(
      "From: Cloud Platform <noreply@sky.test>\nTo: language-bindings@sky.test",
      'the cloud has language bindings, logo@2x.png; see /in/inesquarry, sokafor, QUARRY2026, "a\\nHalloran".\n' +
        "On Monday Tobias Wrenfield <tw@bolts.test> wrote: Wrenfield",
    ),
  ].join("\n");
  const message = { ts: "1767600000.000100", user: "U1", text: "<@U2|oldhandle> oldhandle <@U3|zed4slack>" };
  const reactions = [{ name: "party-ostrander", users: ["U1"] }];
  const files = {
    "a.mbox": mbox,
    "a.zip": zip({ ...SLACK_EXPORT, "D1/2026-01-05.json": [{ ...message, reactions }] }),
    "a.ics": buildCalendar("Australia/Sydney", "UID:a DTSTART:20260101T090000Z"),
  };
  const { env, request } = await openImport(files, [...Object.keys(files), "--anonymize"]);
  const dump = await dumpRows(env);
  expect(
    dump.match(
      /minh|\bDo\b|okafor|eacute|renée|quarry|halloran|wrenfield|oldhandle|ostrander|tessler|says lena|zed4|4slack/gi,
    ),
  ).toBeNull();
  expect(dump).toContain("the cloud has language bindings, logo@2x.png");
  expect(dump).toContain("A ferry fan uses Slack");
  expect(dump).toContain("&lt;3");
  expect((await request("/users/me/settings/timezone", { service: "calendar" })).value).toBe("Australia/Sydney");
});
