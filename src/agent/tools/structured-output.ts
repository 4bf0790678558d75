import type { JSONSchema7 } from "@ai-sdk/provider";
import { z } from "zod";
import type { Tool } from "../agent.ts";
import { AgentError, getErrorMessage } from "../errors.ts";
import { defineTool } from "./tool.ts";

export const STRUCTURED_OUTPUT = "StructuredOutput";

/** A tool works with every provider, where a response format often cannot be combined with other tools. */
export function createStructuredOutputTool(schema: Record<string, unknown>): Tool {
  return defineTool({
    name: STRUCTURED_OUTPUT,
    description: "Gives your final answer. Call it once, when the work is done.",
    input: compileSchema(schema),
    inputSchema: schema as JSONSchema7,
    access: () => ({ kind: "none" }),
    run(input, { agent }) {
      agent.structuredOutput = input;
      return "Answer recorded.";
    },
  });
}

function compileSchema(schema: Record<string, unknown>): z.ZodType {
  try {
    return z.fromJSONSchema(schema);
  } catch (error) {
    throw new AgentError("configuration", `options.outputFormat.schema: ${getErrorMessage(error)}`);
  }
}
