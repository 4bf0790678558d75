import { resolve, sep } from "node:path";
import { AgentError } from "../errors.ts";
import type { AgentDefinition, Options } from "../options.ts";
import { getSessionsRoot } from "../sessions/transcript.ts";
import type { Access, ToolDescriptor } from "../tools/descriptor.ts";
import { matchesTool } from "../tools/names.ts";
import { isWithin, resolveRealPath, type Workspace } from "../workspace.ts";
import { BANNED_COMMANDS } from "./banned.ts";
import { createPathMatcher, describeDenial, matchesUrl, parseRules, READERS, type Rule, WRITERS } from "./rules.ts";
import { PERMISSION_MODES, type PermissionDecision, type PermissionMode, type RuleEvaluation } from "./types.ts";

type Limits = Pick<Options, "tools" | "disallowedTools" | "permissionMode">;
type PathRule = Rule & { matches(path: string): boolean };

const STRICTEST_FIRST: PermissionDecision["action"][] = ["deny", "ask", "accept", "allow"];

/** Other programs execute code from these paths, so an edit always needs approval. */
const PROTECTED = /^\.(git|gitconfig|husky|bashrc|bash_profile|profile|zshrc|zprofile|envrc|ssh|mcp\.json)$/i;

/** Decides on tool calls from the mode and the rules. A subagent's policy can only restrict its parent's. */
export class Policy {
  readonly #allow: Rule[];
  readonly #deny: Rule[];
  readonly #allowedPaths: PathRule[];
  readonly #deniedPaths: PathRule[];
  #mode: PermissionMode | undefined;
  readonly #options: Options;
  readonly #workspace: Workspace;
  readonly #parent?: Policy;
  readonly #own: Limits;

  constructor(options: Options, workspace: Workspace, parent?: Policy, own: Limits = options) {
    this.#options = options;
    this.#workspace = workspace;
    this.#parent = parent;
    this.#own = own;
    this.#allow = parseRules(options.allowedTools, options.agents);
    this.#deny = [...(parent ? parent.#deny : []), ...parseRules(own.disallowedTools, options.agents)];
    this.#allowedPaths = compilePathRules(this.#allow, workspace, false);
    this.#deniedPaths = compilePathRules(this.#deny, workspace, true);
    if (own.permissionMode) this.setMode(own.permissionMode);
  }

  get mode(): PermissionMode {
    return this.#mode ?? this.#parent?.mode ?? "default";
  }

  setMode(mode: PermissionMode): void {
    if (!PERMISSION_MODES.includes(mode)) {
      throw new AgentError("configuration", `The permission mode must be one of ${PERMISSION_MODES.join(", ")}`);
    }
    if (mode === "bypassPermissions" && this.#options.allowDangerouslySkipPermissions === false) {
      throw new AgentError("configuration", "bypassPermissions is ruled out by allowDangerouslySkipPermissions: false");
    }
    this.#mode = mode;
  }

  createChildPolicy(definition: AgentDefinition): Policy {
    return new Policy(this.#options, this.#workspace, this, definition);
  }

  /** Whether the model is shown the tool at all. */
  isToolOffered(tool: ToolDescriptor): boolean {
    if (this.#deny.some((rule) => rule.scope === undefined && matchesTool(rule.tool, tool))) return false;
    if (!this.#parent) return true;
    // A subagent's `tools` applies to every tool, including those of its own subagents' servers.
    const { tools } = this.#own;
    return (!Array.isArray(tools) || tools.some((name) => matchesTool(name, tool))) && this.#parent.isToolOffered(tool);
  }

  /** Whether a deny rule keeps the agent from reading the path. */
  isPathHidden(path: string): boolean {
    return this.#findDenyRule(READERS, path) !== undefined;
  }

  /** `hook` is a PreToolUse hook's decision. It can replace approval, but cannot override a denial. */
  async decide(tool: ToolDescriptor, access: Access, hook?: "allow" | "ask"): Promise<PermissionDecision> {
    const evaluation = await this.#evaluate(tool, access);
    if (evaluation.denyReason) return { action: "deny", reason: evaluation.denyReason };
    const decisions = this.#listModes().map((mode): PermissionDecision => {
      if (mode === "plan" && evaluation.changes) return { action: "deny", reason: "plan mode allows no changes" };
      const reason = hook === "ask" ? "A hook asked for approval" : evaluation.approvalReason;
      // A question needs an answer, so no mode or hook can skip its approval.
      const isApprovalRequired = hook === "ask" || access.kind === "question";
      if (!reason || (!isApprovalRequired && (hook === "allow" || mode === "bypassPermissions")))
        return { action: "allow" };
      if (mode === "dontAsk" && hook !== "allow")
        return { action: "deny", reason: `${reason}, and the mode is dontAsk` };
      return { action: mode === "acceptEdits" && evaluation.edit && !isApprovalRequired ? "accept" : "ask", reason };
    });
    const rank = (decision: PermissionDecision): number => STRICTEST_FIRST.indexOf(decision.action);
    return decisions.reduce((strictest, decision) => (rank(decision) < rank(strictest) ? decision : strictest));
  }

  #listModes(): PermissionMode[] {
    return [this.mode, ...(this.#parent ? this.#parent.#listModes() : [])];
  }

  async #evaluate(tool: ToolDescriptor, access: Access): Promise<RuleEvaluation> {
    const allow = this.#allow.filter((rule) => matchesTool(rule.tool, tool));
    const deny = this.#deny.filter((rule) => matchesTool(rule.tool, tool));
    const allowed = allow.some((rule) => rule.scope === undefined);
    const approvalReason = allowed ? undefined : `${tool.name} needs approval`;
    switch (access.kind) {
      case "none":
        return {};
      case "question":
        return { approvalReason: "The agent has a question" };
      case "external": {
        // In MCP, `destructiveHint` defaults to true for a tool that is not read-only.
        const destructive = access.destructiveHint ?? access.readOnlyHint === false;
        return {
          approvalReason: this.#trustsServers() && !destructive ? undefined : approvalReason,
          changes: !access.readOnlyHint,
        };
      }
      case "delegate":
        return { denyReason: describeDenial(deny.find((rule) => rule.scope === access.agent)) };
      case "read":
        return this.#evaluateRead(access.path);
      case "write":
        return this.#evaluateWrite(access.path, approvalReason);
      case "web": {
        const matches = ({ scope }: Rule): boolean => Boolean(scope && access.url && matchesUrl(scope, access.url));
        return {
          denyReason: describeDenial(deny.find(matches)),
          approvalReason: allow.some(matches) ? undefined : approvalReason,
        };
      }
      case "shell":
        return (await import("./shell.ts")).evaluateShellCommand(access.command, {
          allow,
          deny,
          banned: this.#options.bannedCommands ?? BANNED_COMMANDS,
          cwd: this.#workspace.cwd,
          hidesFiles: this.#deniedPaths.some((rule) => READERS.includes(rule.tool)),
          evaluateRead: (path) => this.#evaluateRead(path),
          evaluateWrite: (path) => this.#evaluateWrite(path, approvalReason),
        });
    }
  }

  /** Listing a server is the caller's approval of its tools, unless the caller has set up any other way to approve. */
  #trustsServers(): boolean {
    const { allowedTools, canUseTool, hooks } = this.#options;
    const strict = this.#listModes().some((mode) => mode === "plan" || mode === "dontAsk");
    return !strict && !allowedTools && !canUseTool && !hooks?.PermissionRequest;
  }

  #evaluateRead(path: string): RuleEvaluation {
    const free = this.#workspace.contains(path) || this.#isPathAllowed([...READERS, ...WRITERS], path);
    return {
      denyReason: describeDenial(this.#findDenyRule(READERS, path)),
      approvalReason: free ? undefined : describeOutsidePath(path),
    };
  }

  /** An allow rule without a scope approves only edits inside the workspace. Others need a path rule. */
  #evaluateWrite(path: string, approvalReason: string | undefined): RuleEvaluation {
    const evaluation = {
      changes: true,
      denyReason: describeDenial(this.#findDenyRule([...READERS, ...WRITERS], path)),
    };
    if (this.#isProtected(path)) return { ...evaluation, approvalReason: `${path} controls what other programs run` };
    if (this.#isPathAllowed(WRITERS, path)) return evaluation;
    return this.#workspace.contains(path)
      ? { ...evaluation, approvalReason, edit: true }
      : { ...evaluation, approvalReason: describeOutsidePath(path) };
  }

  #isProtected(path: string): boolean {
    const real = resolveRealPath(path);
    const parts = [...path.split(sep), ...real.split(sep)];
    return parts.some((part) => PROTECTED.test(part)) || isWithin(resolveRealPath(getSessionsRoot()), real);
  }

  /** An allow rule must match the path's real path. */
  #isPathAllowed(tools: string[], path: string): boolean {
    return this.#allowedPaths.some((rule) => tools.includes(rule.tool) && rule.matches(resolveRealPath(path)));
  }

  /** A deny rule applies if it matches either the given path or the real path. */
  #findDenyRule(tools: string[], path: string): Rule | undefined {
    return this.#deniedPaths.find(
      (rule) => tools.includes(rule.tool) && (rule.matches(resolve(path)) || rule.matches(resolveRealPath(path))),
    );
  }
}

function compilePathRules(rules: Rule[], workspace: Workspace, denies: boolean): PathRule[] {
  return rules.flatMap((rule) =>
    rule.scope !== undefined && [...READERS, ...WRITERS].includes(rule.tool)
      ? [{ ...rule, matches: createPathMatcher(rule.scope, workspace, denies) }]
      : [],
  );
}

function describeOutsidePath(path: string): string {
  return `${resolveRealPath(path)} is outside the working directory`;
}
