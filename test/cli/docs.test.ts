import { expect, test } from "vitest";
import { createTempDirectory, runCommand } from "../support/command.ts";
import { readCodeBlocks } from "../support/docs.ts";

test("the template and the suite in the docs have no faults", async () => {
  const [template, suite] = readCodeBlocks("templates-and-suites.md", "yaml");
  const cwd = createTempDirectory({ "template.yaml": template, "suite.yaml": suite });
  const { stdout, stderr } = await runCommand(["check", "."], { cwd });
  expect(stdout, stderr).toContain("has no faults (1 test, 1 solution, 1 near miss)");
});
