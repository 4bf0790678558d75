// Small exports of one model-written company, in the formats that the vendors write.
import { writeXlsx } from "hucre/xlsx";

const buildUser = (id, name, real_name, more) => ({
  id,
  team_id: "T1",
  name,
  real_name,
  tz: "Europe/Berlin",
  ...more,
  profile: { real_name, display_name: name, email: `${real_name.toLowerCase().replace(" ", ".")}@harbour.test` },
});

export const SLACK_EXPORT = {
  "users.json": [
    buildUser("U1", "ines", "Ines Quarry", { is_primary_owner: true, is_owner: true }),
    buildUser("U2", "will", "Will Ostrander"),
    buildUser("U3", "zoe", "Zoë Marchetti", { deleted: true }),
  ],
  "channels.json": [
    {
      id: "C1",
      name: "general",
      created: 1700000000,
      members: ["U1", "U2"],
      pins: [{ id: "1767600000.000100", user: "U2" }],
    },
    { id: "C2", name: "ferries", members: ["U1", "U2"], topic: { value: "Ask Ostrander" } },
  ],
  "dms.json": [{ id: "D1", members: ["U1", "U2"] }],
  "canvases.json": [],
  "general/2026-01-05.json": [
    { type: "message", subtype: "channel_join", user: "U2", ts: "1767599000.000100", text: "<@U2> has joined" },
    {
      user: "U2",
      ts: "1767600000.000100",
      thread_ts: "1767600000.000100",
      text: "The ferry is late. ines will tell zoe at <mailto:zoë.marchetti@harbour.test|zoë.marchetti@harbour.test>",
      blocks: [{ type: "rich_text", elements: [] }],
      reactions: [{ name: "eyes", users: ["U1"], count: 1 }],
      files: [
        { id: "F1", name: "timetable.pdf", filetype: "pdf", size: 12 },
        { id: "F2", mode: "tombstone" },
      ],
    },
    { subtype: "bot_message", bot_id: "B1", username: "Weather", ts: "1767600100.000100", text: "Fog" },
  ],
  "general/2026-01-06.json": [
    {
      user: "U1",
      ts: "1767690000.000100",
      thread_ts: "1767600000.000100",
      text: "Thanks, Will! Call +44 20 7946 0000",
    },
  ],
  "ferries/2026-01-05.json": [
    { user: "W9", user_profile: { name: "guest", real_name: "田中 太郎" }, ts: "1767600000.000100", text: "田中です" },
  ],
  "D1/2026-01-05.json": [{ user: "U2", ts: "1767600200.000100", text: "Lunch?" }],
};

export const OUTLOOK_CALENDAR = `BEGIN:VCALENDAR
PRODID:-//Microsoft Corporation//Outlook 16.0 MIMEDIR//EN
X-WR-CALNAME:Calendar
X-OWNER;CN="Ines Quarry":mailto:ines.quarry@harbour.test
BEGIN:VEVENT
UID:standup
SUMMARY;LANGUAGE=en-gb:Stand-up\\, with
  Ostrander
DTSTART;TZID="W. Europe Standard Time":20260316T090000
DTEND;TZID="W. Europe Standard Time":20260316T093000
RRULE:FREQ=WEEKLY;COUNT=4;BYDAY=MO
EXDATE;TZID="W. Europe Standard Time":20260323T090000
ORGANIZER;CN="Quarry, Ines":mailto:Ines.Quarry@harbour.test
ATTENDEE;CN=Will Ostrander;PARTSTAT=ACCEPTED:mailto:will.ostrander@harbour.test
BEGIN:VALARM
TRIGGER:-PT15M
ACTION:DISPLAY
END:VALARM
END:VEVENT
BEGIN:VEVENT
UID:standup
RECURRENCE-ID;TZID="W. Europe Standard Time":20260406T090000
SUMMARY:Late stand-up
DTSTART;TZID="W. Europe Standard Time":20260407T100000
DURATION:PT1H
END:VEVENT
BEGIN:VEVENT
UID:holiday
SUMMARY:Holiday
DTSTART;VALUE=DATE:20260403
END:VEVENT
BEGIN:VEVENT
UID:elsewhere
SUMMARY:Elsewhere
DTSTART;TZID=Mars/Base:20260403T090000
END:VEVENT
END:VCALENDAR
`.replaceAll("\n", "\r\n");

export const GOOGLE_CALENDAR = `BEGIN:VCALENDAR
X-WR-CALNAME:Sailings
X-WR-TIMEZONE:America/New_York
BEGIN:VEVENT
UID:one@google.com
SUMMARY:Launch
DTSTART:20260401T140000Z
DTEND:20260401T150000Z
END:VEVENT
BEGIN:VEVENT
UID:floating@google.com
SUMMARY:Floating
DTSTART:20260402T090000
DTEND:20260402T100000
END:VEVENT
END:VCALENDAR
`;

export const LINEAR_CSV = `ID,Team,Title,Description,Status,Estimate,Priority,Project ID,Project,Creator,Assignee,Labels,Cycle Number,Cycle Name,Cycle Start,Cycle End,Created,Updated,Started,Completed,Due Date,Parent issue,Blocked by
OPS-7,Operations,Repair the ramp,"'- Ask Ostrander
- Order bolts",Waiting,3,High,p1,Pier,Ines Quarry,will.ostrander@harbour.test,"Bug, Pier",4,,2026-01-05T00:00:00.000Z,2026-01-19T00:00:00.000Z,Mon Jan 05 2026 11:21:41 GMT+0000 (GMT+00:00),2026-01-06T10:00:00.000Z,2026-01-06T10:00:00.000Z,,Thu Jun 25 2026 23:00:00 GMT+0000 (GMT+00:00),,OPS-99
OPS-9,Operations,Order bolts,,Done,,No priority,,,Ines Quarry,,,,,,,2026-01-05T12:00:00.000Z,2026-01-07T10:00:00.000Z,,2026-01-07T10:00:00.000Z,,OPS-7,
`;

export const MBOX = `From 1@xxx Mon Jan 05 10:00:00 +0000 2026
X-GM-THRID: 1800000000000000001
X-Gmail-Labels: Inbox,Unread,Category Updates,Suppliers
Delivered-To: ines.quarry@harbour.test
From: =?UTF-8?Q?Ren=C3=A9e_Halloran?= <rh@bolts.test>
To: Ines Quarry <ines.quarry@harbour.test>
Subject: Your bolts
Date: Mon, 5 Jan 2026 11:00:00 +0100
Message-ID: <a@bolts.test>
Content-Type: multipart/mixed; boundary=b

--b
Content-Type: text/plain; charset=utf-8

Dear Ines,
>From Monday we ship. Renée
--b
Content-Type: text/plain
Content-Disposition: attachment; filename=quote.txt

Halloran: 40 EUR
--b--

From 2@xxx Mon Jan 05 12:00:00 +0000 2026
X-GM-THRID: 1800000000000000001
X-Gmail-Labels: Sent,Opened
From: Ines Quarry <ines.quarry@harbour.test>
To: rh@bolts.test
Subject: Re: Your bolts
Date: Mon, 5 Jan 2026 12:00:00 +0000
In-Reply-To: <a@bolts.test>

Thank you.
`;

export const CSV = `Item,Code,Price,Owner,Note
Bolt,007,12.50,Priscilla Vandermeer,=1+1
Ramp,12%,$900,Will Ostrander,01/02/2026
`;

export function createWorkbook() {
  const rows = [
    ["Day", "Count", "Double", "Other"],
    [
      { value: new Date("2026-01-02"), style: { numFmt: "yyyy-mm-dd" } },
      2,
      { formula: "B2*2", formulaResult: 4, formulaType: "shared", formulaSharedIndex: 0, formulaRef: "C2:C3" },
      { formula: "_xlfn.CUBEVALUE(1)", formulaResult: 17 },
    ],
    [null, 5, { formula: "", formulaResult: 10, formulaType: "shared", formulaSharedIndex: 0 }],
  ];
  return writeXlsx({ sheets: [{ name: "Sailings", rows }] });
}
