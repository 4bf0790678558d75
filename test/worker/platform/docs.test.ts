import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { startNode } from "../../support/command.ts";
import { readCodeBlocks } from "../../support/docs.ts";
import { serverUrl } from "../../support/server.ts";

test.each(["environments.md", "../README.md"])("the examples of %s print what their comments say", async (page) => {
  const source = readCodeBlocks(page, "ts").join("\n");
  const env = { AGENT_DIFF_BASE_URL: serverUrl, NO_COLOR: "1" };
  const { stdout, stderr } = await startNode(["--input-type=module-typescript", "-e", source], { env }).finished;
  expect(stderr).toBe("");
  const promised = Array.from(source.matchAll(/console\.log\(.*\); \/\/ (.*)/g), ([, output]) => output);
  expect(new Set(stdout.trim().split("\n"))).toEqual(new Set(promised));
});

test("the shell example of platform.md grades a run", async () => {
  // Stands in for `jq -r .field`, which not every machine has.
  const jq = `jq() { "${process.execPath}" -p "JSON.parse(fs.readFileSync(0))$2"; }\n`;
  const script = jq + readCodeBlocks("platform.md", "sh")[0].replace("http://127.0.0.1:8000", serverUrl);
  const { stdout } = await promisify(execFile)("bash", ["-ec", script], { env: { PATH: process.env.PATH } });
  expect(stdout).toMatch(/"status":"passed".*"status":"deleted"/s);
});
