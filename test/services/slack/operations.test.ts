import { expect, test } from "vitest";
import { playSteps } from "../../../src/sdk/steps.ts";
import { requestPlatform } from "../../support/server.ts";
import { workload } from "../../support/workloads/slack.ts";
import { openSlack } from "./support.ts";

test("Slack's client drives every method with no warning", async () => {
  const { defaultUser, clock, tables } = workload.template(1);
  const name = `slack-workload-${crypto.randomUUID()}`;
  await requestPlatform("POST", "/templates", { service: "slack", name, tables });
  const { env, slack } = await openSlack(defaultUser, name, clock);
  const samples = workload.samples.filter(({ step }) => /^\/[\w.]+$/.test(step.path) && !step.multipart);
  for (const { name: sampleName, setup = [], step } of samples) {
    // `api.test` echoes the step's arguments, with the values that the setup saved filled in.
    const echo = { method: "POST", path: "/api.test", json: step.json ?? step.form };
    const responses = await playSteps({ services: [{ service: "slack", url: env.url }] }, [...setup, echo]);
    const callMethod = step.path
      .slice(1)
      .split(".")
      .reduce((owner, key) => owner[key], slack);
    const response = await callMethod(responses.at(-1).body.args);
    expect(response.response_metadata.messages, sampleName).toBeUndefined();
    await requestPlatform("POST", `/env/${env.id}/reset`, {});
  }
});
