import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { compareRuns, runBenchmark } from "../../dist/index.js";
import { createTempDirectory } from "../support/command.ts";
// The output of release 0.1.0. Never edit it.
import stored from "./format-1.json" with { type: "json" };
import { client } from "./support.ts";

test("an output directory of format 1 is resumed, reported and compared", async () => {
  const { id } = await client.createTestSuite(stored.suite);
  onTestFinished(() => client.deleteTestSuite(id));
  const out = createTempDirectory({ ...stored.files, "run.lock": "12345" });
  const trials = [];
  const agent = ({ test, trial }) => void trials.push(`${test}:${trial}`);
  const options = { client, suites: [id], agent, agentName: "format 1", out, trials: 2 };

  await expect(runBenchmark({ ...options, seed: 1 })).rejects.toThrow("seed unset");
  const { results } = await runBenchmark(options);
  expect(trials.sort()).toEqual(["one:2", "two:2"]);
  expect(results.map(({ passed }) => passed)).toEqual([true, false, false, false]);
  expect(readFileSync(join(out, "report.html"), "utf8")).toContain("chat.postMessage");
  expect((await compareRuns(createTempDirectory(stored.files), out)).regressed).toMatchObject([{ test: "one" }]);
});
