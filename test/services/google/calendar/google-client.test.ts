import { calendar as googleCalendar } from "@googleapis/calendar";
import { expect, test } from "vitest";
import { calendar as service } from "../../../../src/services/google/calendar/index.ts";
import { createResponseValidator } from "../../../support/discovery.ts";
import { requestPlatform } from "../../../support/server.ts";
import { buildOneHourTimes, DIEGO, NOOR, openCalendar } from "./support.ts";

const OPERATIONS = service.api
  .listOperations()
  .map(({ name }) => name)
  .sort();

const validateResponse = createResponseValidator("calendar");

/** Returns a function that calls a method of Google's client. Only a per-call `rootUrl` keeps its path. */
function createClient({ url }) {
  const fetchImplementation = (target, init) => {
    if (!String(target).startsWith(`${url}/`)) throw new Error(`${target} is not the replica`);
    return fetch(target, init);
  };
  const client = googleCalendar({ version: "v3", fetchImplementation, retry: false });
  return async (name, params = {}) => {
    const [family, method] = name.split(".");
    const { data } = await client[family][method](params, { rootUrl: `${url}/` });
    validateResponse(name, data);
    return data;
  };
}

test("Google's client drives all 37 endpoints", async () => {
  const environment = await openCalendar();
  const google = createClient(environment);
  const expectCall = async (name, params, expected) => expect(await google(name, params)).toMatchObject(expected);

  const { id: calendarId } = await google("calendars.insert", {
    requestBody: { summary: "Club", timeZone: "Asia/Tokyo" },
  });
  const on = (requestBody, more) => ({ calendarId, requestBody, ...more });
  await expectCall("calendars.patch", on({ location: "Kyoto" }), { summary: "Club", location: "Kyoto" });
  expect(await google("calendars.update", on({ summary: "Society" }))).not.toHaveProperty("location");
  await expectCall("calendars.get", { calendarId }, { summary: "Society", timeZone: "Asia/Tokyo" });

  await google("calendarList.delete", { calendarId });
  await expectCall("calendarList.insert", { requestBody: { id: calendarId } }, { accessRole: "owner" });
  await expectCall("calendarList.update", on({ summaryOverride: "Mine" }), { summaryOverride: "Mine" });
  await expectCall("calendarList.patch", on({ colorId: "7" }), { backgroundColor: "#42d692" });
  await expectCall("calendarList.get", { calendarId }, { summaryOverride: "Mine", colorId: "7" });
  await expectCall("calendarList.list", { maxResults: 1 }, { items: [{ id: NOOR, primary: true }] });

  const scope = { type: "user", value: DIEGO };
  const { id: ruleId } = await google("acl.insert", on({ role: "reader", scope }));
  await expectCall("acl.update", on({ role: "writer", scope }, { ruleId }), { role: "writer" });
  await expectCall("acl.patch", on({ role: "owner" }, { ruleId }), { role: "owner" });
  await expectCall("acl.get", { calendarId, ruleId }, { id: `user:${DIEGO}`, role: "owner" });
  await google("acl.delete", { calendarId, ruleId });
  await expectCall("acl.list", { calendarId }, { items: [{ id: `user:${NOOR}` }] });

  const weekly = { ...buildOneHourTimes("2025-10-20T10:00", "Asia/Tokyo"), recurrence: ["RRULE:FREQ=WEEKLY;COUNT=2"] };
  const { id: eventId } = await google("events.insert", on(weekly));
  await expectCall("events.update", on({ ...weekly, summary: "Go" }, { eventId }), { summary: "Go" });
  await expectCall("events.patch", on({ location: "Hall" }, { eventId }), { summary: "Go", location: "Hall" });
  const instances = [{ id: `${eventId}_20251020T010000Z` }, { id: `${eventId}_20251027T010000Z` }];
  await expectCall("events.instances", { calendarId, eventId }, { items: instances });
  await expectCall(
    "events.list",
    { calendarId, singleEvents: true, eventTypes: ["default", "focusTime"] },
    { items: instances },
  );
  const day = { timeMin: "2025-10-20T00:00:00Z", timeMax: "2025-10-21T00:00:00Z", items: [{ id: calendarId }] };
  const busy = [{ start: "2025-10-20T01:00:00Z", end: "2025-10-20T02:00:00Z" }];
  await expectCall("freebusy.query", { requestBody: day }, { calendars: { [calendarId]: { busy } } });
  await expectCall("events.move", { calendarId, eventId, destination: NOOR }, { organizer: { email: NOOR } });
  await google("events.delete", { calendarId: "primary", eventId });
  await expectCall("events.get", { calendarId: "primary", eventId }, { status: "cancelled" });
  await expectCall("events.import", on({ ...buildOneHourTimes("2025-10-20T10:00"), iCalUID: "a@b" }), {
    iCalUID: "a@b",
  });
  const lunch = { start: { dateTime: "2025-10-14T13:00:00+09:00" } };
  await expectCall("events.quickAdd", { calendarId, text: "Lunch tomorrow 1pm" }, lunch);
  await google("calendars.clear", { calendarId });
  await expectCall("events.list", { calendarId }, { items: [] });

  await expectCall("settings.get", { setting: "timezone" }, { value: "America/New_York" });
  expect((await google("settings.list")).items).toHaveLength(13);
  await expectCall("colors.get", {}, { event: { 11: { background: "#dc2127" } } });
  for (const id of ["events", "acl", "calendarList", "settings"]) {
    const requestBody = { id, type: "web_hook", address: "https://hooks.example/calendar" };
    const { resourceId } = await google(
      `${id}.watch`,
      ["events", "acl"].includes(id) ? on(requestBody) : { requestBody },
    );
    await google("channels.stop", { requestBody: { id, resourceId } });
  }
  await google("calendars.delete", { calendarId });
  await expect(google("calendars.get", { calendarId })).rejects.toMatchObject({ status: 404, message: "Not Found" });

  const { requests } = await requestPlatform("GET", `/env/${environment.id}/requests?limit=100`);
  expect([...new Set(requests.map(({ operation }) => operation))].sort()).toEqual(OPERATIONS);
  expect(OPERATIONS).toHaveLength(37);
});
