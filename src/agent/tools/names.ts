import { createHash } from "node:crypto";
import { suggestName } from "../../protocol/suggest.ts";
import { AgentError } from "../errors.ts";
import { matchesWildcardPattern } from "../text.ts";

const BUILT_IN_NAMES = [
  ..."Bash Read Write Edit Glob Grep WebFetch WebSearch AskUserQuestion TodoWrite NotebookEdit".split(" "),
  "Agent",
];

/** Claude Code's other tools. Programs written for it list them, and here they match nothing. */
const UNSUPPORTED_NAMES = new Set(
  `BashOutput KillBash KillShell TaskOutput TaskStop MultiEdit LS NotebookRead TodoRead Skill SlashCommand ToolSearch
  EnterPlanMode ExitPlanMode ListMcpResources ReadMcpResource StructuredOutput`.split(/\s+/),
);

/** The subagent that is available whenever `agents` is set. */
export const GENERAL_AGENT = "general-purpose";

/** The longest tool name that every provider takes. */
const MAX_NAME_LENGTH = 64;

export function getCanonicalName(name: string): string {
  return name === "Task" ? "Agent" : name;
}

/** The names by which a hook's matcher may mean a tool. `mcp__server` means all of a server's, as in a rule. */
export function listToolAliases(name: string): string[] {
  return [name, name === "Agent" ? "Task" : (/^mcp__.+?(?=__)/.exec(name)?.[0] ?? name)];
}

/** Rejects a misspelt name, which in a deny list would have no effect. */
export function validateToolName(name: string): void {
  if (BUILT_IN_NAMES.includes(getCanonicalName(name)) || UNSUPPORTED_NAMES.has(name) || /^mcp__|\*/.test(name)) return;
  throw new AgentError("configuration", `There is no tool "${name}"${suggestName(name, BUILT_IN_NAMES)}`);
}

/** Makes a name one that providers accept. A long one ends in a hash, so that it stays distinct. */
export function toWireName(name: string): string {
  const plain = name.replace(/[^\w-]/g, "_");
  if (plain.length <= MAX_NAME_LENGTH) return plain;
  return `${plain.slice(0, MAX_NAME_LENGTH - 9)}_${createHash("sha256").update(plain).digest("hex").slice(0, 8)}`;
}

/** Whether a name from a list covers a tool: exactly, by wildcard, or as `mcp__server`. */
export function matchesTool(pattern: string, tool: { name: string; server?: string }): boolean {
  if (pattern.includes("*")) return matchesWildcardPattern(pattern.replace(/[^\w*-]/g, "_"), tool.name);
  const name = toWireName(getCanonicalName(pattern));
  return name === tool.name || (tool.server !== undefined && name === toWireName(`mcp__${tool.server}`));
}
