import { randomUUID } from "node:crypto";
import { z } from "zod";
import type { CallContext, Tool } from "../agent.ts";
import { type Agent, fireHooks } from "../agent.ts";
import { appendNotes } from "../content.ts";
import { Conversation } from "../conversation.ts";
import { AgentError, type FailureKind } from "../errors.ts";
import { runAgentLoop } from "../loop.ts";
import type { McpServerConfig } from "../mcp/config.ts";
import { McpServers } from "../mcp/servers.ts";
import { SIZES } from "../model/providers.ts";
import { resolveModel } from "../model/resolve.ts";
import type { AgentDefinition } from "../options.ts";
import { describeWorkspace } from "../system-prompt.ts";
import { GENERAL_AGENT } from "./names.ts";
import { STRUCTURED_OUTPUT } from "./structured-output.ts";
import { defineTool } from "./tool.ts";

const DEFAULT_DEPTH = 3;
/** Failures that are returned to the parent as a tool error. Any other ends the whole prompt. */
const SUBAGENT_FAILURES: FailureKind[] = ["max_turns", "context", "max_output_tokens", "malformed_tool_call"];

const generalAgent: AgentDefinition = {
  description: "Takes on any self-contained task",
  prompt: "You carry out one task for another agent. End with a report that it can act on without seeing your work.",
};

interface Task {
  type: string;
  definition: AgentDefinition;
  prompt: string;
  size: string | undefined;
}

export function createAgentTool(agents: Record<string, AgentDefinition>): Tool {
  const all = { [GENERAL_AGENT]: generalAgent, ...agents };
  const definitions = new Map(Object.entries(all));
  const list = [...definitions].map(([name, { description }]) => `- ${name}: ${description}`).join("\n");
  return defineTool({
    name: "Agent",
    description: `Hands a task to a subagent and returns its report. It sees only your prompt. Calls in one reply run in parallel.\n${list}`,
    concurrent: true,
    input: z.strictObject({
      description: z.string().optional().describe("The task in a few words"),
      prompt: z.string().regex(/\S/),
      subagent_type: z.enum([...definitions.keys()]).optional(),
      model: z.enum(SIZES).optional().describe("For an agent that has no model of its own"),
    }),
    access: ({ subagent_type = GENERAL_AGENT }) => ({ kind: "delegate", agent: subagent_type }),
    run: ({ subagent_type: type = GENERAL_AGENT, prompt, model }, context) =>
      runSubagent({ type, definition: definitions.get(type) ?? generalAgent, prompt, size: model }, context),
  });
}

async function runSubagent(task: Task, context: CallContext): Promise<string> {
  const { run } = context.agent;
  const servers = new McpServers(run.processes, run.workspace.cwd);
  try {
    await servers.connect(getSubagentServers(task.definition), context.signal);
    for (const warning of servers.warnings) run.notify(warning);
    const id = randomUUID();
    const agent = await createSubagent(id, task, servers.tools, context);
    const { blocked, notes } = await fireHooks(agent, "SubagentStart", { agent_id: id, agent_type: task.type });
    if (blocked) throw new Error(blocked);
    return (await runAgentLoop(agent, appendNotes(task.prompt, notes))) || "(The subagent gave no report.)";
  } catch (error) {
    if (error instanceof AgentError && SUBAGENT_FAILURES.includes(error.kind)) {
      throw new Error(`The subagent did not finish: ${error.message}`);
    }
    throw error;
  } finally {
    await servers.close();
  }
}

/** A server that is given by name alone is the parent's, whose tools are inherited in any case. */
function getSubagentServers({ mcpServers = [] }: AgentDefinition): Record<string, McpServerConfig> {
  return Object.assign({}, ...[mcpServers].flat().filter((entry) => typeof entry !== "string"));
}

async function createSubagent(id: string, task: Task, own: Tool[], context: CallContext): Promise<Agent> {
  const { agent: parent, toolUseId } = context;
  const { definition } = task;
  const { run } = parent;
  const depth = (parent.subagent?.depth ?? 0) + 1;
  const policy = parent.policy.createChildPolicy(definition);
  const withheld = [STRUCTURED_OUTPUT, ...(depth >= (run.options.maxAgentDepth ?? DEFAULT_DEPTH) ? ["Agent"] : [])];
  const candidates = new Map([...parent.tools, ...own].map((tool) => [tool.name, tool]));
  return {
    run,
    policy,
    tools: [...candidates.values()].filter((tool) => !withheld.includes(tool.name) && policy.isToolOffered(tool)),
    system: `${definition.prompt}\n\n${describeWorkspace(run.workspace)}`,
    model: await resolveModel(definition.model ?? task.size, run.options, parent.model),
    conversation: new Conversation(),
    maxTurns: definition.maxTurns ?? parent.maxTurns,
    effort: definition.effort ?? parent.effort,
    subagent: { id, type: task.type, toolUseId, depth },
  };
}
