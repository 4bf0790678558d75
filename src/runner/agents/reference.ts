import { USER_SERVICE } from "../../protocol/services.ts";
import { ASK_USER_TOOL, COMPACT_TOOLS, formatResponse, SEND_REQUEST } from "../../protocol/tools.ts";
import { StepError } from "../../sdk/errors.ts";
import type { HttpResponse } from "../../sdk/http.ts";
import { playSteps } from "../../sdk/steps.ts";
import type { Step, Test } from "../../sdk/types.ts";
import type { ChatMessage } from "../formats.ts";
import { buildSystemPrompt } from "../system-prompt.ts";
import { toChatTool, toChatToolCall } from "../transcript-recorder.ts";
import type { InternalAgent } from "../types.ts";

/**
 * Plays a test's solution, and returns its answer. If a step fails, the steps before it are graded.
 * The steps are recorded as the conversation of a model with the compact tool set.
 */
export function createReferenceAgent({ solution, answer }: Test): InternalAgent {
  return async (task) => {
    const { environment, signal, recordStop, recordMessages } = task;
    const tools = [...COMPACT_TOOLS, ...(environment.askUserUrl ? [ASK_USER_TOOL] : [])];
    const instructions = await buildSystemPrompt(task, "compact");
    recordMessages(
      [
        { role: "system", content: instructions },
        { role: "user", content: task.prompt },
      ],
      tools.map(toChatTool),
    );
    let callCount = 0;
    const onResponse = (step: Step, response: HttpResponse): void =>
      recordMessages(toChatMessages(`call_${++callCount}`, { service: environment.service, ...step }, response));
    try {
      await playSteps(environment, solution ?? [], { signal, onResponse });
      recordMessages([{ role: "assistant", content: answer ?? "Done." }]);
      return answer;
    } catch (error) {
      if (!(error instanceof StepError)) throw error;
      recordStop("agent_error", `The solution's ${error.message}`);
      return undefined;
    }
  };
}

function toChatMessages(
  id: string,
  { ok: _, save: __, ...request }: Step,
  { status, headers, text }: HttpResponse,
): ChatMessage[] {
  const isQuestion = request.service === USER_SERVICE;
  const call = isQuestion
    ? toChatToolCall(id, ASK_USER_TOOL.name, request.json)
    : toChatToolCall(id, SEND_REQUEST.name, request);
  return [
    { role: "assistant", content: null, tool_calls: [call] },
    { role: "tool", tool_call_id: id, content: isQuestion ? text : formatResponse(status, headers, text) },
  ];
}
