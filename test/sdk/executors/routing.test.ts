import { describe, expect, test } from "vitest";
import { createRouter } from "../../../src/sdk/executors/routing.ts";

// The rule alone: nothing here opens a connection.
const server = "http://localhost:4000";
const replicas = `${server}/api/env/e1/services`;
const routeUrl = (url, allowHosts = [], baseUrl = server) =>
  createRouter("e1", baseUrl, allowHosts, async () => undefined)(new URL(url));

describe("the routing rule", () => {
  test.each([
    ["https://slack.com/api/users.list?limit=2", "/slack/api/users.list?limit=2"],
    ["https://API.Slack.com:443/api/auth.test", "/slack/api/auth.test"],
    ["https://api.linear.app/graphql", "/linear/graphql"],
    ["https://uploads.linear.app/assets/1", "/linear/assets/1"],
    ["https://api.box.com/2.0/folders/0", "/box/2.0/folders/0"],
    ["https://upload.box.com/api/2.0/files/content", "/box/api/2.0/files/content"],
    ["https://www.googleapis.com/calendar/v3/calendars/a%40b", "/calendar/calendar/v3/calendars/a%40b"],
    ["https://www.googleapis.com/batch/calendar/v3", "/calendar/batch/calendar/v3"],
    ["https://gmail.googleapis.com/gmail/v1/users/me/labels", "/gmail/gmail/v1/users/me/labels"],
    ["https://www.googleapis.com/upload/gmail/v1/users/me/drafts", "/gmail/upload/gmail/v1/users/me/drafts"],
    ["https://www.googleapis.com/drive/v3/files", "/drive/drive/v3/files"],
    ["https://www.googleapis.com/upload/drive/v3/files", "/drive/upload/drive/v3/files"],
    ["https://sheets.googleapis.com/v4/spreadsheets", "/sheets/v4/spreadsheets"],
    ["https://api.github.com/user", "/github/user"],
    ["https://slack.com/../../../platform/tests", "/slack/platform/tests"],
    ["https://slack.com/%2e%2e/%2e%2e/x", "/slack/x"],
    [`${replicas}/box/2.0/files/1/download`, "/box/2.0/files/1/download"],
    ["http://127.0.0.1:4000/api/env/e1/services/linear", "/linear"],
  ])("sends %s to the replica", async (url, path) => {
    expect((await routeUrl(url)).target.href).toBe(replicas + path);
  });

  test.each([
    "https://slack.com.example/api/users.list",
    "https://slack.com@other.example/",
    "https://other.example/?next=https://slack.com",
    "https://slack.com:8443/",
    "http://slack.com/api/users.list",
    "https://www.googleapis.com/youtube/v3/videos",
    "https://www.googleapis.com/calendar/v30",
    `${server}/api/platform/testSuites`,
    `${server}/api/env/e2/services/slack/api/users.list`,
    `${replicas}/slack/../../../../platform/testSuites`,
  ])("rejects %s", async (url) => {
    expect((await routeUrl(url)).rejection).toMatch(/was refused: this code can reach only https:\/\/slack\.com, /);
  });

  test("allows named hosts, ports and subdomains", async () => {
    const allow = ["docs.example", "*.wiki.example", "db.example:8443"];
    const allows = async (url) => "target" in (await routeUrl(url, allow));
    expect(
      await Promise.all(["http://docs.example:81/", "https://en.wiki.example", "https://db.example:8443"].map(allows)),
    ).not.toContain(false);
    expect(
      await Promise.all(["https://a.docs.example", "https://mywiki.example", "https://db.example"].map(allows)),
    ).not.toContain(true);
  });

  test("an allowed host opens neither the platform nor a real vendor", async () => {
    const allow = ["localhost", "127.0.0.1", "[::1]", "slack.com"];
    for (const host of allow.slice(0, 3))
      expect(await routeUrl(`http://${host}:4000/api/platform/tests/1`, allow)).toHaveProperty("rejection");
    expect((await routeUrl("https://slack.com/api/x", allow)).target.href).toBe(`${replicas}/slack/api/x`);
  });

  test("keeps a server's path prefix", async () => {
    const { target } = await routeUrl("https://api.linear.app/graphql", [], "https://tools.example/diff");
    expect(target.href).toBe("https://tools.example/diff/api/env/e1/services/linear/graphql");
  });

  test("names a malformed host", async () => {
    expect(() => createRouter("e1", server, ["https://docs.example/"])).toThrow(/got "https:\/\/docs.example\/"/);
  });
});
