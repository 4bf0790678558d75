import { describe, expect, it, vi } from "vitest";
import { readErrata } from "../../src/importers/errata/files.ts";
import { repairSuite } from "../../src/importers/errata/repair.ts";
import { hasShared, readSharedLines } from "../support/shared.ts";

it.each(["slack", "linear", "box", "calendar"])("the %s errata name only tasks that have a digest", async (service) => {
  const { digests, repairs, solutions } = await readErrata(service);
  expect(Object.keys({ ...repairs.tasks, ...solutions }).filter((testId) => !digests[testId])).toEqual([]);
});

it.each([undefined, "slack_57", "constructor_1"])(
  "a user's own test with test_id %s is not repaired",
  async (test_id) => {
    const onNotice = vi.fn();
    const tests = [{ test_id, name: "Greet", prompt: "Say hello", assertions: [] }];
    expect(await repairSuite({ name: "Mine", tests }, onNotice)).toBeUndefined();
    expect(onNotice).not.toHaveBeenCalled();
  },
);

describe.skipIf(!hasShared)("a suite of dataset rows", () => {
  const createSuite = () => ({
    name: "Held out",
    tests: readSharedLines("agent-diff-bench/datasets/agent-diff-bench/test.jsonl").map((row) => ({
      name: row.test_name,
      test_id: row.test_id,
      prompt: row.question,
      expected_output: JSON.parse(row.answer),
    })),
  });

  it("is repaired once, and is not mutated", async () => {
    const published = createSuite();
    const repaired = await repairSuite(published, expect.unreachable);
    expect([repaired.name, repaired.tests.length]).toEqual(["Held out (repaired)", 45]);
    expect(published).toEqual(createSuite());
    expect(await repairSuite(repaired, expect.unreachable)).toBeUndefined();
  });

  it.each([
    ["prompt", (test) => Object.assign(test, { prompt: `${test.prompt}!` })],
    ["assertions", (test) => Object.assign(test.expected_output.assertions[0], { expected_count: 9 })],
    ["test_id", (test) => Object.assign(test, { test_id: "slack_9000" })],
  ])("omits only the task with edited %s, and names it", async (_, editTest) => {
    const published = createSuite();
    const { test_id } = editTest(published.tests[3]) && published.tests[3];
    const onNotice = vi.fn();
    const { tests } = await repairSuite(published, onNotice);
    expect(tests.map((test) => test.test_id)).toEqual(published.tests.toSpliced(3, 1).map((test) => test.test_id));
    expect(onNotice).toHaveBeenCalledExactlyOnceWith(expect.stringContaining(`Omitted ${test_id} from`));
  });
});
