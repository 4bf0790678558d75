import { expect, test } from "vitest";
import { AgentDiff } from "../../src/sdk/client.ts";
import { startNotesServer } from "../service-kit/notes/server.ts";
import { workload } from "../service-kit/notes/workload.ts";
import { expectText, getButton, getLink, getRegion, openPage } from "./support.ts";

test("a service from outside the source tree appears with its label, its sample request, its changes and its view", async () => {
  await using server = await startNotesServer();
  await new AgentDiff({ baseUrl: server.url }).createTemplate({
    service: "notes",
    name: "diary",
    ...workload.template(1),
  });
  const page = await openPage("/templates", { url: server.url });
  await expectText(page.locator("tbody tr")).toContain("Notes");
  await getLink(page, "diary").click();
  await getButton(page, "Try it").click();
  await expectText(getRegion(page, "Connection")).toContain("Notes URL");

  const [, url, body] = /curl (\S+) .* -d '(.*)'/.exec(await getRegion(page, "Connection").innerText());
  expect((await fetch(url, { method: "POST", body })).status).toBe(201);
  await expectText(getRegion(page, "Changes")).toContain("Hello");
  await getLink(page, "Views").click();
  await expectText(getRegion(page, "Notes view").locator(".item.added")).toContain("Hello");
  await page.close();
});
