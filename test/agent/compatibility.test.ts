// Names of the Claude Agent SDK that ported programs use.
import { randomUUID } from "node:crypto";
import { expect, it } from "vitest";
import { AbortError, deleteSession, getSessionInfo, getSessionMessages, listSessions } from "../../src/agent/index.ts";
import { collectMessages, createUserMessage, runQuery, scriptResponses, startQuery, waitForever } from "./harness.ts";

const listResults = (messages) => messages.filter(({ type }) => type === "result").map(({ result }) => result);

it("sessionId names a new session, which getSessionInfo reads and deleteSession removes", async () => {
  scriptResponses();
  const sessionId = randomUUID();
  const { messages } = await runQuery({ sessionId, strictMcpConfig: true }, "First prompt");
  expect(new Set(messages.map((message) => message.session_id))).toEqual(new Set([sessionId]));
  expect([await getSessionInfo(sessionId)]).toEqual(await listSessions());
  expect((await runQuery({ sessionId })).result.errors[0]).toContain("already exists");

  await deleteSession(sessionId);
  expect(await getSessionInfo(sessionId)).toBeUndefined();
  await expect(deleteSession(sessionId)).rejects.toThrow("There is no session");
});

it.each([
  [{ sessionId: "../x" }, "options.sessionId"],
  [{ sessionId: randomUUID(), continue: true }, "requires forkSession"],
  [{ resumeSessionAt: randomUUID() }, "requires options.resume"],
])("rejects %j", async (options, message) => {
  expect((await runQuery(options)).result.errors[0]).toContain(message);
});

it.each([false, true])("resumeSessionAt omits later messages, with forkSession %s", async (forkSession) => {
  scriptResponses("a", "b", "c");
  const { messages, result } = await runQuery({}, "1");
  const resume = result.sessionId;
  await runQuery({ resume }, "2");
  const resumeSessionAt = messages.find(({ type }) => type === "assistant").uuid;
  const resumed = await runQuery({ resume, resumeSessionAt, forkSession }, "3");
  const stored = await getSessionMessages(resumed.result.sessionId);
  expect(stored.map(({ message }) => message.content[0].text ?? message.content)).toEqual(["1", "a", "3", "c"]);
  expect((await runQuery({ resume, resumeSessionAt: "other" })).result.errors[0]).toContain(
    'no message with uuid "other"',
  );
});

it("streamInput adds prompts after a string prompt, and is rejected once the query has ended", async () => {
  scriptResponses("a", "b", "c");
  const running = startQuery({}, "1");
  const streamed = running.streamInput(ReadableStream.from(["2", "3"].map(createUserMessage)));
  expect(listResults((await collectMessages(running)).messages)).toEqual(["a", "b", "c"]);
  await streamed;
  await expect(running.streamInput(ReadableStream.from([]))).rejects.toBeInstanceOf(AbortError);
});

it("streamInput delivers a prompt while the first stream is still open", async () => {
  scriptResponses("a");
  const running = startQuery({}, { [Symbol.asyncIterator]: () => ({ next: waitForever }) });
  const streamed = running.streamInput(ReadableStream.from([createUserMessage("1")])).then(running.close);
  expect(listResults((await collectMessages(running)).messages)[0]).toBe("a");
  await streamed;
});
