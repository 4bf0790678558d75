import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { describe, expect, test } from "vitest";
import { AgentDiff } from "../../src/sdk/index.ts";
import { startServer } from "../../src/server/index.ts";
import { createTempDirectory, runCommand, startNode } from "../support/command.ts";
import { serverUrl } from "../support/server.ts";
import { hasShared, readSharedLines, sharedPath } from "../support/shared.ts";

/** The commit of the paper, and the later one that the shared server has. */
const PAPER_CLONE = sharedPath("agent-diff-bench");
const CURRENT_CLONE = sharedPath("agent-diff-bench-3bb9c40");

const PUBLIC_SUITE_IDS = [
  "c7ba4ff3-913b-5c4e-9938-f39d28bd0299",
  "218e9b7c-d720-58fa-82b6-0d0722ac25d2",
  "6a60ee61-d7b9-54b2-b3f1-283d13a24d13",
  "129a21cb-381a-542f-9885-fa7065921f4c",
];

const readRows = (split) => readSharedLines(PAPER_CLONE, `datasets/agent-diff-bench/${split}.jsonl`);
const readSuiteFile = (name) => JSON.parse(readFileSync(join(CURRENT_CLONE, "backend/seeds/testsuites", name), "utf8"));
const importDryRun = (cwd, ...paths) => runCommand(["import", ...paths, "--url", serverUrl, "--dry-run"], { cwd });

async function loadPublishedTests(baseUrl) {
  const client = new AgentDiff({ baseUrl });
  const suites = await Promise.all(PUBLIC_SUITE_IDS.map((id) => client.getTestSuite(id, { expand: true })));
  return new Map(suites.flatMap(({ tests }) => tests).map((stored) => [stored.test_id, stored]));
}

describe.skipIf(!hasShared)("the current commit", () => {
  const client = new AgentDiff({ baseUrl: serverUrl });

  test("lists the dataset's Slack suite first", async () => {
    const { testSuites } = await client.listTestSuites({ name: "Slack Bench" });
    expect(testSuites.map(({ name, testCount }) => [name, testCount])).toEqual([
      ["Slack Bench v2 (Combined)", 65],
      ["Slack Bench v2 (Combined) (repaired)", 65],
      ["Slack Bench", 37],
    ]);
  });

  test("tags the paper's tasks, and gives the added ones a test_id and labels", async () => {
    const tests = await loadPublishedTests(serverUrl);
    const { paper, added } = Object.groupBy(tests.values(), ({ tags }) => tags.subset);
    const paperTestIds = ["train", "test"].flatMap(readRows).map(({ test_id }) => test_id);
    expect(new Set(paper.map(({ test_id }) => test_id))).toEqual(new Set(paperTestIds));
    expect(added).toHaveLength(36);
    const { prompt, assertions, metadata } = readSuiteFile("box_bench.json").tests.at(-1);
    expect(tests.get("box_new_65")).toMatchObject({
      prompt,
      metadata,
      expected_output: { assertions },
      tags: { task_horizon: metadata.task_horizon },
    });
  });

  test("gives templates their default user and clock", async () => {
    await client.withEnv({ templateService: "calendar", templateName: "calendar_default" }, (env) => {
      expect(env.services[0].userId).toBe("user_agent");
      expect(env.clock).toMatch(/^2018-06-17T07:00/);
    });
  });

  test("matches the recorded episodes of the added tasks", async () => {
    const { services } = await client.listServices();
    const files = readdirSync(sharedPath("episodes/added-tasks"))
      .filter((file) => services.some(({ name }) => file === `${name}.jsonl`))
      .map((file) => sharedPath("episodes/added-tasks", file));
    const { code, stdout } = await startNode([sharedPath("tools/replay.mjs"), "--url", serverUrl, ...files]).finished;
    expect(code, stdout).toBe(0);
  });

  test("is unchanged by a second import, or by a suite file without the dataset", async () => {
    const { stdout, stderr } = await importDryRun(CURRENT_CLONE, ".");
    expect(stdout.replace(/^(unchanged|would be kept) .*\n/gm, "")).toBe("");
    expect(stderr).toMatch(/Skipped \S+box_bench_annotated.json/);
    expect(stderr).not.toContain("Omitted");
    const single = await importDryRun(CURRENT_CLONE, "backend/seeds/testsuites/box_bench.json");
    expect(single.stdout.match(/^\w+/gm)).toEqual(["unchanged", "unchanged"]);
  });

  test("survives upstream edits: an unknown service, and tasks inserted, edited and removed", async () => {
    const suite = readSuiteFile("slack_bench_v2.json");
    const [first, second, _removed, ...rest] = suite.tests;
    const tests = [{ ...first, id: "test_66" }, first, { ...second, prompt: "Edited" }, ...rest];
    const clone = createTempDirectory({
      "backend/seeds/testsuites/slack_bench_v2.json": { ...suite, tests },
      "backend/seeds/tracker/default.json": { users: [{ id: "1" }], issues: [{ id: "2" }] },
      "backend/seeds/stack/stack_default.json": { questions: [{ id: "1" }] },
      "backend/seeds/testsuites/tracker.json": { name: "Tracker", tests: [{ ...first, seed_template: "default" }] },
      "datasets/train.jsonl": [
        readRows("train").find(({ test_id }) => test_id === "slack_58"),
        { question: "?", service: "tracker" },
      ],
      "sdk/tsconfig.json": "{ /* not JSON */ }",
    });
    const { stdout, stderr } = await importDryRun(clone, ".");
    expect(stdout).toMatch(/^would be updated .* 65 tests\nwould be updated .*\(repaired\) +63 tests\n$/);
    expect(stderr.match(/(?<=^Omitted )\w+/gm)).toEqual(["slack_new_66", "slack_58"]);
    expect(stderr.match(/this server has no tracker service/g)).toHaveLength(3);
    expect(stderr).toContain("this server has no stack service");
  });

  test("is not replaced by an edited copy of its rows", async () => {
    const rows = ["train", "test"]
      .flatMap(readRows)
      .filter(({ service }) => service === "box")
      .map((row) => ({ ...row, question: `Please: ${row.question}` }));
    const { stdout } = await importDryRun(createTempDirectory({ "polite.json": rows }), ".");
    expect(stdout).toMatch(/^would be created +suite +polite \(box\) +48 tests\n$/);
  });
});

test.skipIf(!hasShared)("the paper's commit imports as published, from a clone or from the dataset", async () => {
  await using server = await startServer();
  const importPaths = (...paths) => runCommand(["import", ...paths, "--url", server.url], { cwd: PAPER_CLONE });
  const getComparableFields = ({ id, test_id, prompt, tags, templates, expected_output }) => ({
    id,
    test_id,
    prompt,
    tags,
    templates,
    expected_output,
  });

  const seeds = globSync("backend/seeds/{slack,linear,box,calendar}/*.json", { cwd: PAPER_CLONE });
  const fromDataset = await importPaths(...seeds, "datasets");
  expect(fromDataset.stdout.match(/^created +suite/gm), fromDataset.stderr).toHaveLength(8);
  const datasetTests = [...(await loadPublishedTests(server.url)).values()];

  const { stdout, stderr } = await importPaths(".");
  expect(stdout.match(/(?<=\(repaired\) +)\d+/g).sort(), stderr).toEqual(["48", "57", "59", "60"]);
  expect(stderr.match(/^No content for /gm)).toHaveLength(5);
  const tests = await loadPublishedTests(server.url);
  expect([...tests.values()].map(getComparableFields)).toEqual(datasetTests.map(getComparableFields));
  expect(tests.size).toBe(224);
  expect(tests.get("box_116").id).toBe("e017c399-c0c1-5ebf-bb88-2308ac458819");
  for (const split of ["train", "test"]) {
    for (const { test_id, question, answer, task_horizon, entity_scope } of readRows(split)) {
      const { prompt, expected_output, tags } = tests.get(test_id);
      expect([prompt, expected_output]).toEqual([question, JSON.parse(answer)]);
      expect(tags).toMatchObject({ subset: "paper", split, task_horizon, entity_scope });
    }
  }
});
