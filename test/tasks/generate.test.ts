import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createTempDirectory, projectRoot, runCommand } from "../support/command.ts";
import { readCodeBlocks } from "../support/docs.ts";
import { serverUrl } from "../support/server.ts";

/** Creates a project that has this package installed. */
function createProject(files) {
  const cwd = createTempDirectory({ "package.json": { type: "module" }, ...files });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(projectRoot, join(cwd, "node_modules/agent-diff"));
  return cwd;
}

const generate = (cwd, line) => runCommand(["generate", ...line.split(" ")], { cwd });
const readText = (cwd, path) => readFileSync(join(cwd, path), "utf8");

function readSuite(cwd, path) {
  const lines = readText(cwd, path).trim().split("\n").map(JSON.parse);
  return { templates: lines.filter((line) => line.tables), tests: lines.filter((line) => line.prompt) };
}

test("every built-in family gives verified tasks from a seed that was not used in development", {
  timeout: 900_000,
}, async () => {
  const cwd = createTempDirectory();
  const { code, stdout, stderr } = await generate(cwd, "--count 400 --seed 86028157 --name ci --test-share 0.25");
  expect(code, stdout + stderr).toBe(0);
  const dropCounts = Array.from(stdout.matchAll(/^\S+ +\d+ +(\d+)$/gm), ([, count]) => Number(count));
  expect(
    dropCounts.reduce((sum, count) => sum + count),
    stdout,
  ).toBeLessThanOrEqual(4);

  const [train, testSplit] = ["train", "test"].map((split) => readSuite(cwd, `generated/ci-${split}.suite.jsonl`));
  expect([train.tests.length, testSplit.tests.length]).toEqual([300, 100]);
  const families = Map.groupBy(train.tests, ({ tags }) => tags.family);
  expect(families.size).toBeGreaterThanOrEqual(44);
  for (const [family, tests] of families)
    expect(new Set(tests.map(({ tags }) => tags.difficulty)).size, family).toBe(3);
  const tests = [...train.tests, ...testSplit.tests];
  expect(new Set(tests.map(({ prompt }) => prompt)).size).toBeGreaterThan(380);
  const listDigests = ({ templates }) => new Set(templates.map(({ tables }) => JSON.stringify(tables)));
  expect(listDigests(train).intersection(listDigests(testSplit)).size).toBe(0);
  expect(new Set(train.templates.map(({ service }) => service)).size).toBe(8);
});

test("the family in the docs gives the same bytes for the same seed, and its tasks pass once imported", async () => {
  const cwd = createProject({ "families.ts": readCodeBlocks("generating-tasks.md", "ts")[0] });
  const options = "families.ts --name pins --count 6 --test-share 0.5 --tasks-per-workspace 2";
  const selection = "--family slack-pin-* box-sort-invoices --hold-out box-*";
  const results = await Promise.all(
    ["--out a --jobs 1", "--out b --jobs 2", "--out c --jobs 1 --seed 2"].map((rest) =>
      generate(cwd, `${options} ${selection} ${rest}`),
    ),
  );
  for (const { code, stdout, stderr } of results) expect(code, stdout + stderr).toBe(0);
  for (const file of ["pins-train.suite.jsonl", "pins-test.suite.jsonl"]) {
    expect(readText(cwd, `b/${file}`)).toBe(readText(cwd, `a/${file}`));
    expect(readSuite(cwd, `c/${file}`).tests).not.toEqual(readSuite(cwd, `a/${file}`).tests);
  }
  const listFamilies = (split) =>
    readSuite(cwd, `a/pins-${split}.suite.jsonl`).tests.map(({ tags }) => [tags.family, tags.held_out]);
  const [shared, heldOut] = [
    ["slack-pin-decision", false],
    ["box-sort-invoices", true],
  ];
  expect(listFamilies("train")).toEqual([shared, shared, shared]);
  expect(listFamilies("test")).toEqual([heldOut, shared, heldOut]);
  const [{ solution }] = readSuite(cwd, "a/pins-train.suite.jsonl").tests;
  expect(solution.at(-1).json).toEqual({ channel: "{{id1}}", timestamp: "{{id2}}" });

  const imported = await runCommand(["import", "a", "--url", serverUrl], { cwd });
  expect(imported.code, imported.stderr).toBe(0);
  const run = await runCommand(["run", "--suite", "pins-test", "--reference", "--out", "results", "--url", serverUrl], {
    cwd,
  });
  expect(run.stderr.match(/\] passed /g), run.stderr).toHaveLength(3);
});

test("a flawed task is dropped, with its reason", async () => {
  const module = `
    import { archiveChannel, expectChanged } from "agent-diff/generate";
    const define = (name, modify) => ({
      name, description: name, category: "change", services: ["slack"],
      create({ company }) {
        const [{ channel }, { channel: other }] = company.projects;
        const spec = { assertions: [expectChanged("channels", { channel_id: channel.id }, { is_archived: true })] };
        const task = { prompt: "Archive #" + channel.name, spec, solution: [archiveChannel(channel)] };
        return { ...task, ...modify(task, [archiveChannel(other)]) };
      },
    });
    export default [
      define("sound", () => ({})),
      define("throws", () => { throw new Error("no such team"); }),
      define("idle", () => ({ spec: { assertions: [{ diff_type: "unchanged", entity: "messages" }] } })),
      define("unsolved", (task, solution) => ({ solution })),
      define("narrow", (task, steps) => ({ alternatives: [{ reason: "other", steps }] })),
      define("loose", ({ spec }) => ({ spec: { ...spec, allow: [{ entity: "messages" }] } })),
    ];`;
  const cwd = createProject({ "families.js": module });
  const { code, stdout, stderr } = await generate(cwd, "families.js --count 6 --test-share 0");
  expect(code).toBe(1);
  expect(stderr).toContain("only 1 of 6 tasks were written");
  expect(stdout).toMatch(/^sound +1 +0$/m);
  const reasons = {
    throws: "no such team",
    idle: "an agent that does nothing passes",
    unsolved: "the solution does not pass",
    narrow: 'the alternative "other" does not pass',
    loose: "\\[flood\\]",
  };
  for (const [family, reason] of Object.entries(reasons)) {
    expect(stdout).toMatch(new RegExp(`^${family} +0 +5$`, "m"));
    expect(stdout).toMatch(new RegExp(`^dropped ${family}-train-1.*${reason}`, "m"));
  }
  expect(readdirSync(join(cwd, "generated"))).toEqual(["generated-1-train.suite.jsonl"]);
  expect(readSuite(cwd, "generated/generated-1-train.suite.jsonl").tests.map(({ id }) => id)).toEqual([
    "sound-train-1",
  ]);
});

test.each([
  ["--family slack-curent-figure", 'did you mean "slack-current-figure"'],
  ["--hold-out *", "--hold-out leaves no family"],
  ["--hold-out slack-* --count 10", "raise --count or --test-share"],
  ["--name ../escape", "letters, digits"],
  ["invalid.js", 'invalid.js: family "No Name": name: expected lowercase words'],
])("generate %s is rejected, and writes nothing", async (line, message) => {
  const cwd = createProject({ "invalid.js": 'export default { name: "No Name", create() {} };' });
  const { code, stderr } = await generate(cwd, line);
  expect([code, existsSync(join(cwd, "generated"))]).toEqual([1, false]);
  expect(stderr).toContain(message);
});
