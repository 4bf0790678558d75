import { z } from "zod";
import { suggestName } from "../protocol/suggest.ts";
import type { UserMessage } from "./content.ts";
import { AgentError } from "./errors.ts";
import { HOOK_EVENTS } from "./hooks/types.ts";
import { PROVIDER_NAMES } from "./model/providers.ts";
import { EFFORT_LEVELS, type Options } from "./options.ts";
import { PERMISSION_MODES } from "./permissions/types.ts";

/** A misspelled option could be a lost restriction, so unknown names are rejected. */
function createStrictSchema(shape: Record<string, z.ZodType>, required: Record<string, z.ZodType> = {}): z.ZodType {
  const all = { ...z.object(shape).partial().shape, ...required };
  return z.strictObject(all, {
    error: (issue) => {
      if (issue.code !== "unrecognized_keys") return undefined;
      const [name = ""] = issue.keys;
      return `"${name}" is not supported${suggestName(name, Object.keys(all))}`;
    },
  });
}

const callback = z.custom((value) => typeof value === "function", "expected a function");
const strings = z.array(z.string());
const stringMap = z.record(z.string(), z.string().optional());
const count = z.int().positive();
const dollars = z.number().nonnegative();
const httpUrl = z.url({ protocol: /^https?$/, error: "expected a URL that starts with http:// or https://" });
const effort = z.enum(EFFORT_LEVELS);
const mode = z.enum(PERMISSION_MODES);
const preset = z.object({ type: z.literal("preset"), append: z.string().optional() });
const model = z.union([z.string().min(1), z.object({ doStream: callback })], "expected a model id or an AI SDK model");

const servers = z.record(
  z.string(),
  z.union(
    [
      z.object({ type: z.literal("sdk") }),
      z.object({ type: z.enum(["http", "sse"]).optional(), url: httpUrl, headers: stringMap.optional() }),
      z.object({ command: z.string().min(1), args: strings.optional(), env: stringMap.optional() }),
    ],
    "expected { command }, { type, url } or the value of createSdkMcpServer()",
  ),
);

const hookMatcher = createStrictSchema(
  { matcher: z.string(), timeout: z.number().positive(), onFailure: z.string(), blocking: z.boolean() },
  { hooks: z.array(callback) },
);

const agent = createStrictSchema(
  {
    tools: strings,
    disallowedTools: strings,
    model,
    effort,
    maxTurns: count,
    permissionMode: mode,
    mcpServers: z.union([servers, z.array(z.union([z.string(), servers]))]),
  },
  { description: z.string(), prompt: z.string() },
);

const supported = {
  provider: z.enum(PROVIDER_NAMES),
  model,
  fallbackModel: model,
  baseUrl: httpUrl,
  apiKey: z.string(),
  headers: stringMap,
  maxRetries: z.int().nonnegative(),
  idleTimeoutMs: count.max(2 ** 31 - 1),
  maxOutputTokens: count,
  maxThinkingTokens: z.int().nonnegative(),
  effort,
  temperature: z.number().nonnegative(),
  thinking: z.discriminatedUnion("type", [
    z.object({ type: z.enum(["adaptive", "disabled"]) }),
    z.object({ type: z.literal("enabled"), budgetTokens: count }),
  ]),
  providerOptions: z.record(z.string(), z.object({})),
  contextWindow: z.int().min(1000),
  pricing: z.record(
    z.string(),
    createStrictSchema({ cacheRead: dollars, cacheWrite: dollars }, { input: dollars, output: dollars }),
  ),
  systemPrompt: z.union([z.string(), preset], "expected a string or a preset"),
  settingSources: z.array(z.enum(["user", "project", "local"])),
  maxTurns: count,
  maxBudgetUsd: z.number().positive(),
  outputFormat: z.object({ type: z.literal("json_schema"), schema: z.object({ type: z.literal("object") }) }),
  includePartialMessages: z.boolean(),
  abortController: z.object({ signal: z.instanceof(AbortSignal) }),
  signal: z.instanceof(AbortSignal),
  cwd: z.string().min(1),
  additionalDirectories: z.array(z.string().min(1)),
  env: z.object({}).catchall(z.string().optional()),
  tools: z.union([strings, z.enum(["none", "all"]), preset], 'expected a list of names, "none" or "all"'),
  allowedTools: strings,
  disallowedTools: strings,
  permissionMode: mode,
  allowDangerouslySkipPermissions: z.boolean(),
  canUseTool: callback,
  bannedCommands: strings,
  webSearch: callback,
  mcpServers: servers,
  strictMcpConfig: z.boolean(),
  hooks: createStrictSchema(Object.fromEntries(HOOK_EVENTS.map((event) => [event, z.array(hookMatcher)]))),
  agents: z.record(z.string(), agent),
  maxAgentDepth: count,
  persistSession: z.boolean(),
  sessionId: z.guid(),
  resume: z.string(),
  resumeSessionAt: z.string(),
  continue: z.boolean(),
  forkSession: z.boolean(),
} satisfies Record<keyof Options, z.ZodType>;

/** These configure the Claude Agent SDK's child process. There is none here, so they are harmless. */
const processOptions = ["executable", "executableArgs", "pathToClaudeCodeExecutable", "stderr"];

const optionsSchema = createStrictSchema({
  ...supported,
  ...Object.fromEntries(processOptions.map((name) => [name, z.unknown()])),
});

const promptText = z.string().regex(/\S/, "is empty");
const promptBlock = z.discriminatedUnion("type", [
  z.object({ type: z.literal("text"), text: promptText }),
  z.object({
    type: z.enum(["image", "document"]),
    source: z.discriminatedUnion("type", [
      z.object({ type: z.literal("base64"), media_type: z.string(), data: z.string() }),
      z.object({ type: z.literal("url"), url: httpUrl }),
    ]),
  }),
]);
const promptSchema = z.union([promptText, z.array(promptBlock).min(1)], "expected text, or text and media blocks");

function parseOrThrow<T>(name: string, schema: z.ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const problems = error.issues.map((issue) => `${[name, ...issue.path].join(".")}: ${issue.message}`);
  throw new AgentError("configuration", problems.join("\n"));
}

export function validateOptions(options: Options): void {
  parseOrThrow("options", optionsSchema, options);
  if (options.resumeSessionAt !== undefined && options.resume === undefined) {
    throw new AgentError("configuration", "options.resumeSessionAt requires options.resume");
  }
  if (options.sessionId !== undefined && (options.resume !== undefined || options.continue) && !options.forkSession) {
    throw new AgentError("configuration", "options.sessionId with resume or continue requires forkSession: true");
  }
}

export function validatePrompt(content: unknown): UserMessage["content"] {
  return parseOrThrow("prompt", promptSchema, content);
}
