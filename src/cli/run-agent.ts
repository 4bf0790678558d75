// Builds the agent that the flags of `run` describe.

import { InputError } from "../protocol/input-error.ts";
import type { ModelOptions } from "../runner/agents/model-query.ts";
import type { InternalAgent, RunOptions, UserModel } from "../runner/types.ts";
import type { ExecutorLanguage } from "../sdk/executors/index.ts";

export interface AgentFlags extends Omit<ModelOptions, "model" | "baseUrl" | "idleTimeoutMs"> {
  model?: string;
  modelUrl?: string;
  idleTimeout?: number;
  protocol: "tool-calling" | "react";
  tools: "executor" | "mcp";
  language: ExecutorLanguage;
  agentCommand?: string;
  agentCwd?: string;
  direct?: boolean;
  reference?: boolean;
  timeout: number;
  userModel?: string;
  userProvider?: ModelOptions["provider"];
  userModelUrl?: string;
}

const DEFAULT_IDLE_TIMEOUT_SECONDS = 120;

export async function createAgent(
  flags: AgentFlags,
): Promise<Pick<RunOptions<InternalAgent>, "agent" | "agentName" | "agentSettings">> {
  const { provider, model, temperature, effort, maxOutputTokens, protocol, tools, language, agentCommand } = flags;
  if (flags.reference) return { agent: "reference" };
  if (agentCommand?.trim()) {
    const { createCommandAgent } = await import("../runner/agents/command.ts");
    return { agent: createCommandAgent(agentCommand, flags.agentCwd, !flags.direct), agentName: agentCommand };
  }
  if (!model) throw new InputError("choose an agent: --model (with --provider), --agent-command or --reference");
  if (protocol === "react" && tools === "mcp") throw new InputError("--protocol react cannot be used with --tools mcp");
  const variant = protocol === "react" ? "react" : tools === "mcp" ? "mcp" : language;
  if (variant !== language && language !== "bash") {
    throw new InputError(
      `--language ${language} cannot be used with ${tools === "mcp" ? "--tools mcp" : "--protocol react"}`,
    );
  }

  const settings = { provider, model, temperature, effort, maxOutputTokens };
  const idleTimeoutMs = (flags.idleTimeout ?? Math.min(DEFAULT_IDLE_TIMEOUT_SECONDS, flags.timeout)) * 1000;
  const details = [variant, temperature !== undefined && `temperature ${temperature}`, effort && `effort ${effort}`];
  return {
    agent: await createModelAgent({ ...settings, baseUrl: flags.modelUrl, idleTimeoutMs }, variant),
    agentName: `${provider ? `${provider}/` : ""}${model} (${details.filter(Boolean).join(", ")})`,
    agentSettings: { ...settings, protocol, tools, language: tools === "mcp" ? undefined : language },
  };
}

export async function createUserModel(flags: AgentFlags): Promise<UserModel | undefined> {
  const { userModel: model, userProvider: provider = flags.provider } = flags;
  if (model === undefined) {
    if (flags.userProvider ?? flags.userModelUrl)
      throw new InputError("--user-provider and --user-model-url need --user-model");
    return undefined;
  }
  const baseUrl = flags.userModelUrl ?? (provider === flags.provider ? flags.modelUrl : undefined);
  return (await import("../runner/agents/user-model.ts")).createUserModel({ provider, model, baseUrl });
}

async function createModelAgent(
  options: ModelOptions,
  variant: "react" | "mcp" | ExecutorLanguage,
): Promise<InternalAgent> {
  if (variant === "react") return (await import("../runner/agents/react.ts")).createReactAgent(options);
  const { createExecutorAgent, createMcpAgent } = await import("../runner/agents/model.ts");
  return variant === "mcp" ? createMcpAgent(options) : createExecutorAgent(options, variant);
}
