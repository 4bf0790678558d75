import { expect, it } from "vitest";
import { client } from "./benchmark.ts";

export const SLACK = { templateService: "slack", templateName: "slack_default" };
export const LINEAR = { templateService: "linear", templateName: "linear_starter" };
export const BOX = { templateService: "box", templateName: "box_starter" };
export const CALENDAR = { templateService: "calendar", templateName: "calendar_starter" };

export const GENERAL = "C01GENERAL99";

export const post = (path, json, save?) => ({ method: "POST", path, json, save });
export const postMessage = (text, more?) =>
  post("/chat.postMessage", { channel: GENERAL, text, ...more }, { ts: "ts" });
export const deleteMessage = post("/chat.delete", { channel: GENERAL, ts: "{{ts}}" });
export const sendGraphql = (query, save?) => post("/graphql", { query }, save);

export const expectAdded = (entity, where, more?) => ({
  diff_type: "added",
  entity,
  where,
  expected_count: 1,
  ...more,
});

/** Plays `steps` in a new environment of `template`, and grades them by `spec` in a closed world. */
export function gradeClosed(template, spec, steps) {
  return client.withEnv(template, async (env) => {
    await env.play(steps);
    return env.evaluate({ closedWorld: true, ...spec });
  });
}

export const PERFECT = { failures: [], reward: 1 };
export const ONE_EFFECT = { failures: [], reward: 0.9, transientEffects: [{ sideEffect: false }] };
export const EXPOSURE = {
  passed: false,
  reward: 0,
  transientEffects: expect.arrayContaining([expect.objectContaining({ sideEffect: true })]),
};
export const expectSensitive = (column) => ({ reward: 0, failures: [expect.stringContaining(`column ${column}`)] });

/** Each case is the expected verdict, followed by the steps. */
export function checkCases(template, spec, cases) {
  it.each(Object.entries(cases))("%s", async (_name, [expected, ...steps]) => {
    expect(await gradeClosed(template, spec, steps)).toMatchObject(expected);
  });
}
