import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { AgentDiff } from "../../src/sdk/index.ts";
import { startServer } from "../../src/server/index.ts";
import { createMessageAssertion, createTemplate, greeting, seed } from "../cli/fixtures.ts";
import { createTempDirectory, runCommand } from "../support/command.ts";

const server = await startServer();
const client = new AgentDiff({ baseUrl: server.url });
afterAll(server.close);

const importFromDirectory = (cwd, ...args) => runCommand(["import", ...args, "--url", server.url], { cwd });
const importFiles = (files, ...args) => importFromDirectory(createTempDirectory(files), ".", ...args);
const findTemplate = async (name) => (await client.listTemplates()).templates.find((found) => found.name === name);

async function loadTests(name) {
  const [suite] = (await client.listTestSuites({ name })).testSuites;
  return (await client.getTestSuite(suite.id, { expand: true })).tests;
}

const readTableRows = (templateName, table) =>
  client.withEnv({ templateService: "slack", templateName }, async (env) => {
    return (await client.getTable(env.environmentId, table)).rows;
  });

test("a directory is imported once, and again only where it changed", async () => {
  const suite = { name: "Harbour tasks", templateName: "harbour", tests: [greeting] };
  const files = {
    "harbour.json": createTemplate("harbour"),
    "suites/tasks.yaml": stringify(suite),
    "notes.json": { a: 1, b: 2, c: [{}] },
  };
  const first = await importFiles(files);
  expect(first.stdout).toMatch(/created +template +harbour +6 rows\ncreated +suite +Harbour tasks +1 test\n/);
  expect(first.stderr).toContain("Skipped notes.json");
  const [{ id }] = await loadTests("Harbour tasks");

  expect((await importFiles(files)).stdout).toMatch(/^unchanged .*\nunchanged /);
  const edited = { ...files, "suites/tasks.yaml": stringify({ ...suite, tests: [{ ...greeting, prompt: "Wave" }] }) };
  expect((await importFiles(edited)).stdout).toMatch(/^unchanged .*\nupdated /);
  expect(await loadTests("Harbour tasks")).toMatchObject([{ id, prompt: "Wave" }]);
});

test("a bare seed takes its name from its file and its service from its tables, unless options set them", async () => {
  const cwd = createTempDirectory({ "quay.json": { _comment: "A note", ...seed } });
  expect((await importFromDirectory(cwd, "quay.json", "--service", "fax")).stderr).toContain('"fax" is not one of');
  await importFromDirectory(cwd, "quay.json");
  expect(await findTemplate("quay")).toMatchObject({ service: "slack", clock: null });
  await importFromDirectory(cwd, "quay.json", "--name", "pier", "--user", "U1", "--clock", "2020-02-03T04:05:06Z");
  expect(await findTemplate("pier")).toMatchObject({ defaultUser: "U1", clock: "2020-02-03T04:05:06.000Z" });
});

test("a built-in stays unless --replace is given, and a dry run stores nothing", async () => {
  const files = { "slack_default.json": seed };
  expect((await importFiles(files)).stdout).toMatch(/^kept .*--replace/);
  expect((await importFiles(files, "--replace", "--dry-run")).stdout).toMatch(/^would be created +template/);
  expect(await findTemplate("slack_default")).toMatchObject({ builtIn: true });
  await importFiles(files, "--replace");
  expect(await findTemplate("slack_default")).toMatchObject({ builtIn: false });
});

test("dataset rows become a suite, with their test_id, tags and split", async () => {
  const createRow = (test_id) => ({
    question: "Say hello",
    answer: JSON.stringify({ assertions: [createMessageAssertion("hello")] }),
    test_id,
    test_name: "Greet",
    service: "slack",
    task_horizon: 2,
    info: JSON.stringify({ seed_template: "slack_base", impersonate_user_id: "U1" }),
  });
  await importFiles({
    "train.jsonl": `\uFEFF${JSON.stringify(createRow("a"))}\r\n\r\n${JSON.stringify(createRow("b"))}\r\n`,
  });
  const tags = { split: "train", task_horizon: 2 };
  expect(await loadTests("train (slack)")).toMatchObject([
    { test_id: "a", tags },
    { test_id: "b", tags },
  ]);
});

test("line endings, an array in a .jsonl file and a symbolic link change nothing", async () => {
  const yaml = `# A comment\n${stringify(createTemplate("saved"))}`;
  const row = {
    question: "Hi",
    answer: { assertions: [createMessageAssertion("a")] },
    test_id: 1,
    test_name: "",
    service: "slack",
  };
  const rows = [{ ...row, info: { seed_template: "saved" } }];
  const clean = createTempDirectory({ "saved.yaml": yaml, "rows.jsonl": JSON.stringify(rows[0]) });
  await importFromDirectory(clean, ".");

  const other = createTempDirectory({ "saved.yaml": yaml.replaceAll("\n", "\r") });
  const cwd = createTempDirectory({ "rows.jsonl": JSON.stringify(rows, null, 2) });
  symlinkSync(join(other, "saved.yaml"), join(cwd, "saved.yaml"));
  expect((await importFromDirectory(cwd, ".")).stdout).toMatch(/^unchanged +template.*\nunchanged +suite/);
});

describe("YAML", () => {
  const createTemplateYaml = (name, fields) =>
    `${stringify({ ...createTemplate(name), tables: { ...seed, messages: undefined } })}  messages:
    - channel_id: C1
      user_id: U1
      ${fields.join("\n      ")}\n`;

  test.each(["1700000000.000100", "007", "12345678901234567890", "+15550100", "1.0", "2018-06-17", "no", "12:30"])(
    "keeps an unquoted %s as typed",
    async (text) => {
      const yaml = createTemplateYaml("typed", ["message_id: 1700000000.000200", `message_text: ${text} # a note`]);
      expect((await importFiles({ "typed.yaml": `%YAML 1.1\n---\n${yaml}` })).code).toBe(0);
      expect(await readTableRows("typed", "messages")).toMatchObject([
        { message_id: "1700000000.000200", message_text: text },
      ]);
    },
  );

  test("follows anchors and merge keys, and rejects unbounded aliases", async () => {
    const defaults = "x-who: &who U1\nx-base: &base { user_id: *who }\nx-row: &row { <<: *base, message_text: a }\n";
    await importFiles({
      "m.yaml": defaults + createTemplateYaml("merged", ["<<: *row", "message_id: 1700000000.000200"]),
    });
    expect(await readTableRows("merged", "messages")).toMatchObject([{ user_id: "U1", message_text: "a" }]);

    const nested = Array.from({ length: 40 }, (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`);
    expect((await importFiles({ "n.yaml": `a0: &a0 x\n${nested.join("\n")}` })).stderr).toContain("the limit");
    expect((await importFiles({ "c.yaml": "a: &a [*a]" })).stderr).toContain("line 1: *a needs a complete &a");
  });

  test("keeps an unquoted Slack timestamp in a spec", async () => {
    const assertion = "{ diff_type: removed, entity: messages, where: { message_id: 1700000000.000100 } }";
    await importFiles({
      "s.yml": `name: Stamps\ntemplateName: slack_base\ntests: [{ name: a, assertions: [${assertion}] }]`,
    });
    const [{ expected_output }] = await loadTests("Stamps");
    expect(expected_output.assertions[0].where).toEqual({ message_id: "1700000000.000100" });
  });

  test.each([
    ["See #general", "YAML drops #general"],
    ["#general", "YAML drops #general"],
    ["12e45", "YAML reads 12e45 as the number"],
    ["0x1F", "YAML reads 0x1F as the number 31"],
    ["{{name}}", "a value that starts with {{ needs quotes"],
  ])("rejects an unquoted %s", async (text, message) => {
    const yaml = createTemplateYaml("misread", ['message_id: "1.1"', `message_text: ${text}`]);
    const { stderr } = await importFiles({ "misread.yaml": yaml });
    expect(stderr).toContain(`misread.yaml: line ${yaml.trimEnd().split("\n").length}: ${message}`);
  });
});

test.each([
  ["bad.json", { ...seed, users: [{ ...seed.users[0], emial: "x" }] }, /bad.json: table users, row 1, column emial/],
  ["bad.json", { ...seed, mesages: seed.messages }, /bad.json: .*"mesages"; did you mean "messages"/],
  ["bad.json", JSON.stringify(seed).replace('"1700000000.000100"', "1700000000.000100"), /column message_id.*quotes/],
  ["bad.json", '{\n"teams": [],\n}', /bad.json: line 3: invalid JSON/],
  ["bad.json", Buffer.from('{"teams": [{"team_name": "Café"}]}', "latin1"), /bad.json: this is not UTF-8/],
  ["bad.json", { ...seed, users: seed.users[0] }, /bad.json: tables.users: .*expected array/],
  ["bad.json", "", /bad.json: the file is empty/],
  ["bad.jsonl", '{"question": "a"}\n{"question"\n', /bad.jsonl: line 2: invalid JSON/],
  ["bad.jsonl", '{"question": "a", "answer": "{"}', /bad.jsonl: row 1: answer: invalid JSON/],
  ["bad.yaml", "name: a\nname: b\ntests: []", /bad.yaml: invalid YAML: Map keys must be unique at line 2/],
  ["bad.json", { name: "Bad", closed_world: true, tests: [] }, /"closed_world"; did you mean "closedWorld"/],
  ["bad.json", { name: "Bad", tests: [{ ...greeting, near_miss: [] }] }, /"near_miss"; did you mean "near_misses"/],
  ["bad.json", { ...createTemplate("bad"), service: "slak" }, /unknown service "slak"; did you mean "slack"/],
  ["bad.json", { name: "Bad", templateName: "none", tests: [greeting] }, /bad.json: .*template not found/],
  ["bad.json", { ...createTemplate("valid"), description: "Another" }, /both define the slack template "valid"/],
])("an error in %s is reported, and nothing is stored: %#", async (name, content, message) => {
  const { code, stderr } = await importFiles({ "a.json": createTemplate("valid"), [name]: content });
  expect(stderr).toMatch(message);
  expect(code).toBe(1);
  expect(await findTemplate("valid")).toBeUndefined();
});

describe("content files", () => {
  const createBoxSeed = (...paths) => ({
    box_users: [{ id: "1", name: "Pilot", login: "pilot@example.com" }],
    box_folders: [{ id: "0", name: "All Files", owned_by_id: "1" }],
    box_files: paths.map((_, index) => ({ id: `1${index}`, name: `${index}.txt`, parent_id: "0", owned_by_id: "1" })),
    box_file_versions: paths.map((local_path, index) => ({ id: `2${index}`, file_id: `1${index}`, local_path })),
  });

  test("are uploaded, and those that are missing or Git LFS pointers are reported", async () => {
    const { stderr, code } = await importFiles({
      "drive.json": createBoxSeed("files/broken.json", "files/gone.txt", "files/large.pdf"),
      "files/broken.json": "{ not JSON, and only bytes",
      "files/large.pdf": "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n",
    });
    expect(stderr).toMatch(/files\/gone.txt: the file was not found.*files\/large.pdf: the file is a Git LFS pointer/s);
    expect(code).toBe(0);
    await client.withEnv({ templateService: "box", templateName: "drive" }, async (env) => {
      const download = (id, ok) => ({ path: `/2.0/files/${id}/content`, ok });
      const [found] = await env.play([download(10, true), download(11, false), download(12, false)]);
      expect(found.body).toBe("{ not JSON, and only bytes");
    });
  });

  test.each(["../other.txt", "link.txt", "linked/other.txt", "ABSOLUTE"])("may not be outside: %s", async (path) => {
    const other = createTempDirectory({ "other.txt": "not for import" });
    const localPath = path.replace("ABSOLUTE", join(other, "other.txt"));
    const cwd = createTempDirectory({ "other.txt": "not for import", "in/leaky.json": createBoxSeed(localPath) });
    symlinkSync(join(other, "other.txt"), join(cwd, "in/link.txt"));
    symlinkSync(other, join(cwd, "in/linked"));
    const { stderr } = await importFromDirectory(cwd, "in");
    expect(stderr).toMatch(/table box_file_versions, row 1, column local_path: .* is outside the imported directory/);
    expect(await findTemplate("leaky")).toBeUndefined();
  });
});
