import * as fc from "fast-check";
import { expect, test } from "vitest";
import { calendar as service } from "../../../../src/services/google/calendar/index.ts";
import { callPlatform, requestPlatform } from "../../../support/server.ts";
import { buildOneHourTimes, DIEGO, EVENTS, LAUNCH, openCalendar } from "./support.ts";

const METRICS = `${EVENTS}/metrics`;

function buildBatch(requests) {
  const parts = requests.map(
    (request, index) => `--b\r\nContent-Type: application/http\r\nContent-ID: ${index}\r\n\r\n${request}\r\n`,
  );
  return { headers: { "content-type": "multipart/mixed; boundary=b" }, body: `${parts.join("")}--b--` };
}

const parseStatuses = (text) => Array.from(text.matchAll(/^HTTP\/1\.1 (\d+)/gm), ([, status]) => Number(status));

test("a resource and a list return 304 until they change", async () => {
  const api = await openCalendar();
  for (const path of [METRICS, EVENTS]) {
    const headers = { "if-none-match": (await api.get(path)).etag };
    expect((await api.call("GET", path, { headers })).status).toBe(304);
    await api.patch(METRICS, { location: path });
    expect((await api.call("GET", path, { headers })).status).toBe(200);
  }
});

test("fields takes paths, groups and wildcards, and an invalid value rolls back the write", async () => {
  const api = await openCalendar();
  const { items } = await api.get(EVENTS, { q: "pricing", fields: "items(id,*/timeZone),items/attendees(self)" });
  expect(items[0]).toMatchObject({ id: "pricing", end: { timeZone: "America/New_York" } });
  expect(items[0].attendees).toEqual([{ self: true }, {}, {}]);
  for (const fields of ["id,", "start(date", "start/nope", "id)"]) {
    expect(await api.getOutcome("PATCH", METRICS, { query: { fields }, json: { summary: "x" } })).toBe(
      "400 invalidParameter",
    );
  }
  expect((await api.diff()).updates).toEqual([]);
});

test("X-HTTP-Method-Override turns a POST into a PATCH", async () => {
  const api = await openCalendar();
  const headers = { "x-http-method-override": "PATCH" };
  expect((await api.call("POST", METRICS, { headers, json: { location: "Hall" } })).body.location).toBe("Hall");
});

test("a batch accepts every URL form, and rolls back only the parts that fail", async () => {
  const api = await openCalendar();
  const { body } = await api.call(
    "POST",
    "/batch/calendar/v3",
    buildBatch([
      `PATCH https://www.googleapis.com/calendar/v3${METRICS} HTTP/1.1\r\n\r\n{"location": "Hall"}`,
      `PATCH ${new URL(api.url).pathname}${METRICS}?fields=nope\r\n\r\n{"location": "Undone"}`,
      `GET ${METRICS}?fields=location`,
      "POST /batch/calendar/v3",
      "nonsense",
    ]),
  );
  expect(parseStatuses(body)).toEqual([200, 400, 200, 400, 400]);
  expect(body).toContain("Content-ID: response-2\r\n\r\nHTTP/1.1 200 OK");
  expect(body).toContain('{"location":"Hall"}');
});

test("a batch accepts 1,000 parts, and returns 429 for those past its limits", async () => {
  const api = await openCalendar();
  const send = (count, request) => api.call("POST", "/batch", buildBatch(Array(count).fill(request)));
  expect(parseStatuses((await send(1000, "GET /calendars/primary")).body)).toEqual(Array(1000).fill(200));
  expect((await send(1001, "GET /calendars/primary")).status).toBe(400);
  const statuses = parseStatuses((await send(100, `GET ${EVENTS}?singleEvents=true&maxResults=2500`)).body);
  expect([statuses[0], statuses[99]]).toEqual([200, 429]);
});

test("the same seed gives the same bytes", async () => {
  const runScenario = async () => {
    const api = await openCalendar("calendar_starter", { seed: "7" });
    const event = { ...buildOneHourTimes("2025-10-20T10:00"), conferenceData: { createRequest: { requestId: "r" } } };
    const responses = [
      await api.post("/calendars", { summary: "New" }),
      await api.post(EVENTS, event, { conferenceDataVersion: 1 }),
      await api.post(`${EVENTS}/watch`, { id: "w", type: "web_hook", address: "https://a.example" }),
      await api.get(EVENTS),
    ];
    return JSON.stringify([responses, await api.diff()]);
  };
  expect(await runScenario()).toBe(await runScenario());
});

test("no input gives a server error", async () => {
  const api = await openCalendar();
  const texts = fc.oneof(
    fc.constantFrom("", "0", "true", "__proto__", "UTC", DIEGO, LAUNCH, "RRULE:FREQ=DAILY", "\ud800", "a=b", "%"),
    fc.constantFrom(
      "2025-10-20",
      "0000-01-01",
      "9999-12-31T23:59:59-23:59",
      "2025-10-20T10:00:00Z",
      "in 99999999999 years",
    ),
  );
  const unexpectedValues = fc.oneof(texts, fc.jsonValue({ maxDepth: 1 }));
  const paths = {
    calendarId: ["primary", LAUNCH],
    eventId: ["pricing", "roadmapsync", "designreview", "expenses_20251031"],
    ruleId: [`user:${DIEGO}`],
  };
  const buildArbitrary = (schema, name) => {
    if (paths[name]) return fc.constantFrom(...paths[name]);
    const { type, properties, items, enum: labels } = schema.anyOf?.[0] ?? schema;
    if (properties) {
      const fields = Object.entries(properties).map(([key, field]) => [key, buildArbitrary(field, key)]);
      const some = fc.subarray(fields, { maxLength: Math.min(3, fields.length) });
      const always = fields.filter(([key]) => schema.required?.includes(key));
      return some.chain((chosen) => fc.record(Object.fromEntries([...chosen, ...always])));
    }
    const typed = {
      array: items && fc.array(buildArbitrary(items), { maxLength: 2 }),
      boolean: fc.boolean(),
      integer: fc.nat(3),
    };
    return fc.oneof(
      { arbitrary: labels ? fc.constantFrom(...labels) : (typed[type] ?? texts), weight: 6 },
      unexpectedValues,
    );
  };
  for (const operation of service.api.listOperations()) {
    const property = fc.property(buildArbitrary(operation.inputSchema()), async (input) => {
      const { method, path, json } = operation.toRequest({ ...input, setting: undefined });
      const response = await fetch(api.url + path, { method, body: JSON.stringify(json) });
      expect(response.status, await response.text()).toBeLessThan(500);
    });
    await fc.assert(property, { seed: 20251013, numRuns: operation.name.startsWith("events.") ? 60 : 8 });
    expect((await api.call("GET", EVENTS, { query: { singleEvents: true, maxResults: 50 } })).status).toBe(200);
    await requestPlatform("POST", `/env/${api.id}/reset`, {});
  }
});

const user = { id: "u", email: "u@a.example" };
const seeded = { id: "e", calendar_id: "c", ...buildOneHourTimes("2025-10-20T10:00") };

test.each([
  [{ start: ["2025-10-20"] }, 'calendar_events row "e": start:'],
  [
    { start: { dateTime: "2025-10-20T10:00:00" } },
    'calendar_events row "e": Missing time zone definition for start time.',
  ],
  [{ recurrence: ["RRULE:FREQ=SOMETIMES"] }, 'calendar_events row "e": Invalid recurrence rule: FREQ=SOMETIMES'],
  [{ recurring_event_id: "other" }, 'calendar_events row "e": Missing original start time.'],
])("a seeded event with %j is rejected with its cause", async (fields, detail) => {
  const calendars = [{ id: "c", summary: "C", owner_id: "u" }];
  const tables = { calendar_users: [user], calendars, calendar_events: [{ ...seeded, ...fields }] };
  const response = await callPlatform("POST", "/templates", { service: "calendar", name: "calendar_bad", tables });
  expect(response).toMatchObject({ status: 400, body: { detail: expect.stringContaining(detail) } });
});

test("a seeded user with no calendar has an empty primary one", async () => {
  await requestPlatform("POST", "/templates", {
    service: "calendar",
    name: "calendar_bare",
    tables: { calendar_users: [user] },
  });
  const api = await openCalendar("calendar_bare");
  expect(await api.get(EVENTS)).toMatchObject({ summary: user.email, items: [] });
  await api.post(EVENTS, buildOneHourTimes("2025-10-20T10:00"));
  expect((await api.get(EVENTS)).items).toHaveLength(1);
});
