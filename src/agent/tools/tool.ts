import type { JSONSchema7 } from "@ai-sdk/provider";
import { z } from "zod";
import type { Agent, CallContext, Tool } from "../agent.ts";
import type { Access, ToolDescriptor, ToolOutput } from "./descriptor.ts";

interface Definition<Input> extends Omit<ToolDescriptor, "inputSchema"> {
  input: z.ZodType<Input>;
  inputSchema?: JSONSchema7;
  access(input: Input, agent: Agent): Access;
  /** What it throws is given to the model as the call's error. */
  run(input: Input, context: CallContext): string | ToolOutput | Promise<string | ToolOutput>;
}

export function defineTool<Input>({ input, access, run, inputSchema, ...rest }: Definition<Input>): Tool {
  return {
    ...rest,
    inputSchema: inputSchema ?? toJsonSchema(input),
    async prepare(given, agent) {
      const parsed = await input.safeParseAsync(given);
      if (!parsed.success) throw new Error(`Invalid input for ${rest.name}:\n${z.prettifyError(parsed.error)}`);
      return {
        access: access(parsed.data, agent),
        async run(context) {
          const output = await run(parsed.data, context);
          return typeof output === "string" ? { content: output } : output;
        },
      };
    },
  };
}

export function toJsonSchema(input: z.ZodType): JSONSchema7 {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(input, {
    io: "input",
    target: "draft-7",
    unrepresentable: "any",
    // Zod spells out the bounds of every integer, which costs tokens on each request and tells the model nothing.
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
    },
  });
  return schema as JSONSchema7;
}
