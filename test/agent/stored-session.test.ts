import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { getSessionInfo, getSessionMessages } from "../../src/agent/index.ts";
import { runQuery, scriptResponses, testState } from "./harness.ts";

it("resumes a transcript of format 1 with its own model and signed thinking", async () => {
  const resume = "00000000-0000-4000-8000-000000000001";
  // The transcript is in the format of release 0.1.0. Never edit it.
  cpSync(
    join(import.meta.dirname, "format-1.jsonl"),
    join(testState.home, `.agent-diff/sessions/project/${resume}.jsonl`),
  );
  expect(await getSessionInfo(resume)).toMatchObject({ title: "Format 1", firstPrompt: "First prompt" });

  scriptResponses("Second answer");
  expect((await runQuery({ resume })).result.result).toBe("Second answer");
  expect(testState.requests[0].body.model).toBe("claude-sonnet-4-6");
  expect(testState.requests[0].text).toMatch(/First prompt.*"signature":"sig".*First answer/);
  expect(await getSessionMessages(resume)).toHaveLength(6);
});
