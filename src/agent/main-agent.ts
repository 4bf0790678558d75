// Builds the main agent from a query's options.
import type { Agent, QueryContext } from "./agent.ts";
import { Conversation } from "./conversation.ts";
import { Hooks } from "./hooks/hooks.ts";
import { McpServers } from "./mcp/servers.ts";
import { resolveModel } from "./model/resolve.ts";
import { Policy } from "./permissions/policy.ts";
import { ProcessGroups } from "./processes.ts";
import { applyStoredModel, createModelEntry } from "./sessions/model.ts";
import { openSession } from "./sessions/open.ts";
import { buildSystemPrompt } from "./system-prompt.ts";
import { loadBuiltInTools } from "./tools/built-in.ts";
import { validateOptions } from "./validation.ts";
import { Workspace } from "./workspace.ts";

export interface QueryHost extends Pick<QueryContext, "options" | "usageTracker" | "signal" | "emit" | "notify"> {
  sessionId: string;
  /** Registers a cleanup callback. Callbacks run in reverse order. */
  defer(cleanup: () => unknown): void;
}

export async function createMainAgent(host: QueryHost): Promise<Agent> {
  const { options } = host;
  validateOptions(options);
  host.signal.throwIfAborted();
  const workspace = new Workspace(options);
  const policy = new Policy(options, workspace);
  // Validates each subagent's rules before the query starts.
  for (const definition of Object.values(options.agents ?? {})) policy.createChildPolicy(definition);
  const session = await openSession(options, workspace.cwd, host.sessionId);
  host.sessionId = session.id;
  const notify = (message: string): void => host.notify(message);
  const hookInput = { session_id: session.id, transcript_path: session.transcript?.path ?? "", cwd: workspace.cwd };
  const hooks = new Hooks(options.hooks ?? {}, hookInput, notify);
  const modelOptions = applyStoredModel(options, session.model);
  const [model, builtIn, system] = await Promise.all([
    resolveModel(modelOptions.model, modelOptions),
    loadBuiltInTools(options),
    buildSystemPrompt(options, workspace, policy),
  ]);

  // Child processes start last, after all validation.
  const processes = new ProcessGroups();
  const servers = new McpServers(processes, workspace.cwd);
  host.defer(() => workspace.close());
  host.defer(() => processes.close());
  host.defer(() => servers.close());
  await servers.connect(options.mcpServers ?? {}, host.signal);

  const run: QueryContext = {
    options,
    workspace,
    hooks,
    processes,
    servers,
    reportedWarnings: new Set(),
    get usageTracker() {
      return host.usageTracker;
    },
    get signal() {
      return host.signal;
    },
    emit: (message) => host.emit(message),
    notify,
  };
  const tools = [...builtIn, ...servers.tools].filter((tool) => policy.isToolOffered(tool));
  const conversation = new Conversation(session.messages, session.transcript);
  conversation.recordModel(createModelEntry(model, options));
  return { run, model, system, tools, policy, conversation, maxTurns: options.maxTurns, effort: options.effort };
}
