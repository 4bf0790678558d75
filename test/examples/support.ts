import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { LLMock } from "@copilotkit/aimock";
import { onTestFinished } from "vitest";
import { serverUrl } from "../support/server.ts";
import { offlineVariables } from "./offline/index.ts";

/** An OpenAI-style server on loopback whose model calls `tool` with `code`, and then repeats what the tool returned. */
export async function scriptedModel(tool, code) {
  const model = new LLMock({ port: 0 });
  const usage = { input_tokens: 100, output_tokens: 10, total_tokens: 110 };
  model.on({ hasToolResult: false }, { usage, toolCalls: [{ name: tool, arguments: JSON.stringify({ code }) }] });
  model.on({ hasToolResult: true }, ({ messages }) => ({
    usage,
    content: `The tool said: ${messages.at(-1).content}`,
  }));
  await model.start();
  onTestFinished(() => model.stop());
  return model;
}

/** Runs TypeScript as a user's ES module, which imports the built package by its name. Returns what it printed. */
export async function runProgram(source, model) {
  const modelVariables = model && { OPENAI_BASE_URL: `${model.url}/v1`, OPENAI_API_KEY: "none" };
  const env = {
    ...offlineVariables,
    ...modelVariables,
    AGENT_DIFF_BASE_URL: serverUrl,
    OPENAI_AGENTS_DISABLE_TRACING: "1",
  };
  return (await promisify(execFile)(process.execPath, ["--input-type=module-typescript", "-e", source], { env }))
    .stdout;
}

export const postMessage = (channel, text) => `
  const response = await fetch("https://slack.com/api/chat.postMessage", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(${JSON.stringify({ channel, text })}),
  });
  console.log("posted:", (await response.json()).ok);`;
