import { expect, test } from "vitest";
import { PAGES } from "../../src/protocol/console-pages.ts";
import { serverUrl } from "../support/server.ts";

const get = (path) => fetch(serverUrl + path, { redirect: "manual" });

test.each(Object.values(PAGES))(
  "serves the page at %s, under a policy that allows only its own files",
  async (path) => {
    const { status, headers } = await get(path.replace(":id", "some-id"));
    expect([status, headers.get("content-type")]).toEqual([200, expect.stringContaining("text/html")]);
    expect(headers.get("content-security-policy")).toMatch(
      /default-src 'none'; script-src 'self';.*frame-ancestors 'none'/,
    );
  },
);

test("serves every file that the page names, to be cached for good", async () => {
  const paths = [...(await (await get("/")).text()).matchAll(/(?:src|href)="(.*?)"/g)].map(([, path]) => path);
  const types = [];
  for (const path of paths) {
    const { headers } = await get(path);
    expect(headers.get("cache-control")).toContain("immutable");
    types.push(headers.get("content-type").split(";")[0]);
  }
  expect(types).toEqual(["image/svg+xml", "text/css", "text/javascript"]);
});

test.each(["/api", "/api/runs", "/api/platform/nothing", "/assets/old.js", "/assets/constructor", "/runs/a/b"])(
  "%s is not found",
  async (path) => expect((await get(path)).status).toBe(404),
);

test("drops a trailing slash", async () => {
  expect((await get("/runs/?status=failed")).headers.get("location")).toBe("/runs?status=failed");
});
