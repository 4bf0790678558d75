// The ReAct protocol of the published benchmark runs: no tool calling, and one Bash command in each reply.
import type { ExecutionResult } from "../../sdk/executors/index.ts";
import { createConversation } from "../requester.ts";
import { buildSystemPrompt } from "../system-prompt.ts";
import type { InternalAgent } from "../types.ts";
import { createExecutorFactory } from "./executors.ts";
import { type ModelOptions, runModelQuery } from "./model-query.ts";

/** The protocol does not truncate output. This only bounds memory, and exceeds any model's context. */
const MAX_OUTPUT_BYTES = 16 * 1024 * 1024;

const PROTOCOL = `You work by running Bash commands, one in each reply. Call the APIs with curl. Write each reply like this:

<thinking>What you know so far, and what to do next.</thinking>
<action>one Bash command</action>

The next message has the command's output in <observation> tags. Wait for it; never write an observation yourself.
Nothing persists between commands: no variables and no files. Copy the ids that you need from earlier output.
Explore the API to learn how it works and what data it has. If a request fails, read the error and adjust.

When the task is finished, reply like this:

<thinking>Why the task is finished.</thinking>
<done>Your summary for the user.</done>`;

const REMINDER =
  "Your reply had neither an <action> nor a <done>. After <thinking>, give one Bash command in <action></action>, or finish with <done></done>.";

/** Matches `<thinking>` too, so that tags quoted inside it are skipped. */
const TAGS = /<thinking>.*?<\/thinking>|<action>(?<action>.*?)<\/action>|<done\s*\/?>(?<summary>.*?)(?:<\/done>|$)/gis;

export function createReactAgent(model: ModelOptions): InternalAgent {
  const createExecutor = createExecutorFactory("bash", MAX_OUTPUT_BYTES);
  return async (task) => {
    const getUserReply = createConversation(task);
    const systemPrompt = await buildSystemPrompt(task, "vendor", PROTOCOL);
    let turnCount = 0;
    for await (const { text, isStopped, sendPrompt } of runModelQuery(task, { ...model, systemPrompt })) {
      if (isStopped) break;
      const { action, summary } = parseReply(text);
      const userReply = action === undefined ? await getUserReply(summary ?? text) : undefined;
      if (action === undefined && summary !== undefined && userReply === undefined) return summary;
      let feedback = userReply ?? REMINDER;
      if (action !== undefined) {
        task.deadline.update({ isDeferred: false });
        task.log("code", action);
        // A new executor has a new working directory, so no file persists.
        await using executor = await createExecutor(task);
        feedback = formatObservation(await executor.execute(action, { signal: task.signal }));
      }
      if (userReply === undefined) task.log("output", feedback);
      if (++turnCount === task.maxTurns)
        return task.recordStop("turn_limit", `Reached the limit of ${turnCount} turns`);
      sendPrompt(feedback);
    }
    return undefined;
  };
}

/** Returns the first non-empty action, without a Markdown code fence, and the first summary. */
function parseReply(text: string): { action?: string; summary?: string } {
  const matches = [...text.matchAll(TAGS)].map(({ groups = {} }) => groups);
  const action = matches.map((match) => match.action?.trim()).find(Boolean);
  return {
    action: action?.replace(/^```\w*\n(.*)```$/s, "$1"),
    summary: matches.find((match) => match.summary !== undefined)?.summary?.trim(),
  };
}

function formatObservation({ stdout, stderr, exitCode }: ExecutionResult): string {
  const parts = [stdout.trimEnd(), stderr.trimEnd(), exitCode ? `Exit code: ${exitCode}` : ""];
  return `<observation>\n${parts.filter(Boolean).join("\n") || "(no output)"}\n</observation>`;
}
