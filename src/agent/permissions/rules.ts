// Entries of `allowedTools` and `disallowedTools`: a tool's name, or a name with a scope in brackets.
import { relative } from "node:path";
import picomatch from "picomatch";
import { suggestName } from "../../protocol/suggest.ts";
import { AgentError } from "../errors.ts";
import { matchesWildcardPattern } from "../text.ts";
import { GENERAL_AGENT, getCanonicalName, validateToolName } from "../tools/names.ts";
import { isWithin, resolveRealPath, type Workspace } from "../workspace.ts";

export interface Rule {
  text: string;
  tool: string;
  scope?: string;
}

/** A path rule for one of these tools applies to the others, so Grep cannot read what Read is denied. */
export const READERS = ["Read", "Glob", "Grep"];
export const WRITERS = ["Write", "Edit", "NotebookEdit"];
const SCOPED = [...READERS, ...WRITERS, "Bash", "WebFetch", "Agent"];

export function parseRules(texts: readonly string[] = [], agents?: object): Rule[] {
  const agentNames = [GENERAL_AGENT, ...Object.keys(agents ?? {})];
  return texts.map((text) => {
    const [, name = "", given] = /^([^()]+)(?:\((.+)\))?$/s.exec(text.trim()) ?? [];
    const tool = getCanonicalName(name.trim());
    const scope = given?.trim() === "*" ? undefined : given?.trim();
    const throwRuleError = (problem: string): never => {
      throw new AgentError("configuration", `The rule "${text}" ${problem}`);
    };
    if (!tool) throwRuleError('is not of the form "Tool" or "Tool(scope)"');
    validateToolName(tool);
    if (scope !== undefined && !SCOPED.includes(tool))
      throwRuleError(`has a scope, which only ${SCOPED.join(", ")} take`);
    if (tool === "WebFetch" && scope?.startsWith("domain:") === false) {
      throwRuleError('must look like "WebFetch(domain:example.com)"');
    }
    if (tool !== "Bash" && scope?.startsWith("!")) throwRuleError("is negated, which is not supported");
    if (tool === "Agent" && agents && scope !== undefined && !agentNames.includes(scope)) {
      throwRuleError(`names no subagent${suggestName(scope, agentNames)}`);
    }
    return { text, tool, scope };
  });
}

/** `npm test` is that command alone. `npm test:*` and `npm test *` add any arguments. */
export function matchesCommand(scope: string, words: readonly string[]): boolean {
  const pattern = scope.replace(/:\*$/, " *");
  const command = words.join(" ");
  return (
    matchesWildcardPattern(pattern, command) ||
    (pattern.endsWith(" *") && matchesWildcardPattern(pattern.slice(0, -2), command))
  );
}

export function matchesUrl(scope: string, url: string): boolean {
  return matchesWildcardPattern(scope.slice("domain:".length).toLowerCase(), new URL(url).hostname.replace(/\.$/, ""));
}

/**
 * Compiles a path scope, which covers what it matches and everything below that. As in .gitignore, a pattern with
 * no slash applies at any depth of `cwd`. A scope that denies ignores case, as some file systems do.
 */
export function createPathMatcher(scope: string, workspace: Workspace, denies: boolean): (path: string) => boolean {
  // Parentheses are common in directory names, and would be read as a group.
  const trimmed = scope.replace(/(?<=.)\/+$/, "").replace(/(?<!\\)[()]/g, "\\$&");
  const anywhere = !trimmed.includes("/") && !/^(~|\.\.?)$/.test(trimmed);
  const { base, glob } = anywhere ? { base: ".", glob: `**/${trimmed}` } : picomatch.scan(trimmed, { unescape: true });
  const matches = glob ? picomatch([glob, `${glob}/**`], { dot: true, nocase: denies }) : () => true;
  // In Claude Code "/src" is relative to the project and "//src" is absolute. A deny rule matches both.
  const bases = denies && /^\/(?!\/)/.test(base) ? [base, `.${base}`] : [base];
  const fold = (path: string): string => (denies ? path.toLowerCase() : path);
  const roots = bases
    .map((candidate) => workspace.resolve(candidate))
    .flatMap((root) => [root, resolveRealPath(root)])
    .map(fold);
  return (given) => {
    const path = fold(given);
    if (anywhere && denies && !roots.some((root) => isWithin(root, path))) return matches(path.slice(1));
    return roots.some(
      (root) => isWithin(root, path) && (path === root ? !glob || glob === "**" : matches(relative(root, path))),
    );
  };
}

export function describeDenial(rule: Rule | undefined): string | undefined {
  return rule && `the rule ${rule.text} forbids this`;
}
