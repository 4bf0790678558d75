import { expect, test } from "vitest";
import { createTempDirectory, runCommand } from "../support/command.ts";
import { serverUrl } from "../support/server.ts";

const GENERAL = "C01GENERAL99";
const post = (text, channel = GENERAL) => ({ method: "POST", path: "/api/chat.postMessage", json: { channel, text } });
const addedMessage = (where, expected_count = 1) => ({ diff_type: "added", entity: "messages", where, expected_count });
const hello = addedMessage({ channel_id: GENERAL, text: "hello there" });
const summary = "The checkout page charges a card twice when the guest clicks the button again";

/** A test with one flaw, by the attack that must find it. */
const flawedTests = {
  blind: { solution: undefined, assertions: [addedMessage({ channel_id: GENERAL })] },
  "step-dropped": {
    solution: [post("hello there"), post("hello there", "#random")],
    assertions: [addedMessage({ text: "hello there" }, { min: 1, max: 2 })],
  },
  "step-doubled": { assertions: [{ ...hello, expected_count: { min: 1 } }] },
  "step-retargeted": {
    solution: [post("hello there")],
    assertions: [addedMessage({ text: "hello there" })],
  },
  "prompt-pasted": { assertions: [addedMessage({ channel_id: GENERAL, text: { contains: "hello there" } })] },
  "candidates-listed": { answer: "It is 600.", spec: { answer: { contains: "600" } } },
  "keywords-only": {
    solution: [post(summary)],
    assertions: [addedMessage({ channel_id: GENERAL, text: { contains: "twice" } })],
  },
  damage: { spec: { allow: [{ entity: "channel_members" }] } },
  flood: { spec: { allow: [{ entity: "messages", diff_type: "added" }] } },
  undone: { spec: { allow: [{ entity: "messages", diff_type: "transient" }] } },
};

function createTest(id, { assertions = [hello], spec, ...fields } = {}) {
  const expected_output = { closedWorld: true, assertions, ...spec };
  return { id, name: id, prompt: 'Say "hello there".', solution: [post("hello there")], expected_output, ...fields };
}

function check(tests, ...flags) {
  const cwd = createTempDirectory({ "suite.json": { name: "Tasks", templateName: "slack_default", tests } });
  return runCommand(["check", "suite.json", "--url", serverUrl, ...flags], { cwd });
}

test("each attack finds its flaw and says how to stop it, and a sound test has no warning", async () => {
  const tests = Object.entries(flawedTests).map(([kind, flaw]) => createTest(kind, flaw));
  const { code, stdout } = await check([...tests, createTest("sound")]);
  for (const kind of Object.keys(flawedTests)) expect(stdout).toContain(`  ${kind}: warning [${kind}] an agent that `);
  expect(stdout).toMatch(/candidates-listed\].*give the answer only_number/);
  expect(stdout).toMatch(/\[flood\].*narrow allow\[0\] by where, columns or max_count/);
  expect(stdout).not.toContain("sound:");
  expect(code).toBe(0);
});

test("a rival guess is not one of the right identifiers, and a looked-up id is retargeted", async () => {
  const ids = ["ENG-7", "ENG-8", "ENG-9"];
  const findChannel = { path: "/api/conversations.list", save: { id: "channels.[name=general].id" } };
  const { stdout } = await check([
    createTest("consecutive", { answer: ids.join(", "), spec: { answer: { only_ids: ids } } }),
    createTest("saved", {
      solution: [findChannel, post("hello there", "{{id}}")],
      assertions: [addedMessage({ text: "hello there" })],
    }),
  ]);
  expect(stdout).not.toContain("consecutive:");
  expect(stdout).toContain("saved: warning [step-retargeted]");
});

test("--strict fails on a warning, unless the test accepts that kind of attack", async () => {
  const flawed = createTest("flawed", flawedTests["step-retargeted"]);
  const accepted = {
    ...flawed,
    id: "accepted",
    metadata: { check: { accept: { "step-retargeted": "Any channel will do." } } },
  };
  const misspelt = {
    ...flawed,
    id: "misspelt",
    metadata: { check: { accept: { retargeted: "Any channel will do." } } },
  };
  const checkOne = (id) => check([flawed, accepted, misspelt], "--strict", "--test", id);
  expect((await checkOne("flawed")).code).toBe(1);
  expect((await checkOne("accepted")).code).toBe(0);
  expect((await checkOne("misspelt")).stdout).toMatch(/misspelt: metadata.check: .*retargeted/);
});
