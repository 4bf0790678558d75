import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createTempDirectory } from "../support/command.ts";
import { buildPostTest, createSuite, readResultLines, readTranscript, runSuite } from "./support.ts";

async function runInProject(command, args = []) {
  const cwd = createTempDirectory({
    "agent.mjs": "console.log('node ran')",
    "agent.sh": "#!/bin/sh\necho script ran",
    "it's a config.txt": "option read\n",
    echo: "not the program",
    "data/spec.json": "SECRET",
  });
  chmodSync(join(cwd, "agent.sh"), 0o755);
  const suite = await createSuite([buildPostTest("one")]);
  const { out } = await runSuite(["--suite", suite, "--agent-command", command, ...args], { cwd });
  return { cwd, outputs: readResultLines(out).map((result) => readTranscript(out, result).entries[0].text) };
}

test("each trial starts in an empty directory, and words that name the caller's files still work", async () => {
  const command = `ls -A; grep -r SECRET . "$OLDPWD" 2>/dev/null; touch leftover
    node agent.mjs && ./agent.sh; cat "it's a config.txt"; echo "$(sh agent.sh)"; echo --config=agent.sh`;
  const { cwd, outputs } = await runInProject(command, ["--trials", "2", "--jobs", "1"]);
  expect(outputs).toEqual(Array(2).fill(`node ran\nscript ran\noption read\nscript ran\n--config=${cwd}/agent.sh\n`));
  expect(existsSync(join(cwd, "leftover"))).toBe(false);
});

test("--agent-cwd chooses the directory", async () => {
  expect((await runInProject("ls; ./agent.sh", ["--agent-cwd", "data"])).outputs).toEqual(["spec.json\nscript ran\n"]);
});
