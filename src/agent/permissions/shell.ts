// Applies the bans, the rules and the safe list to every command in a command line.
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, resolve } from "node:path";
import { matchesWildcardPattern } from "../text.ts";
import { expandHome, joinWithoutNormalizing } from "../workspace.ts";
import { describeDenial, matchesCommand, type Rule } from "./rules.ts";
import { findSafeCommand } from "./safe-commands.ts";
import { parseShellScript, type ShellScript, type ShellWord } from "./shell-syntax.ts";
import type { RuleEvaluation } from "./types.ts";

export interface ShellRules {
  allow: Rule[];
  deny: Rule[];
  banned: readonly string[];
  cwd: string;
  /** Whether any deny rule keeps files from being read. */
  hidesFiles: boolean;
  evaluateRead(path: string): RuleEvaluation;
  evaluateWrite(path: string): RuleEvaluation;
}

/** No file has a longer name, so a longer word is not worth looking up. */
const MAX_PATH_LENGTH = 4096;
/** Under /proc and /dev, one path means different files to this process and to the command. */
const PER_PROCESS = /(^|\.\.)\/[./]*(proc|dev)\//;

export function evaluateShellCommand(source: string, rules: ShellRules): RuleEvaluation {
  const script = parseShellScript(source);
  const denyReason = findDenyReason(script, rules);
  if (denyReason) return { denyReason };

  // After a directory change, the paths of later commands cannot be checked.
  const commands = script.commands.filter((words) => !isNoOpChangeDirectory(words, rules.cwd));
  const changesDirectory = commands.some(([name]) => /^(cd|pushd|popd)$/.test(name?.value ?? ""));
  const isFullyAnalyzed =
    script.plain &&
    script.writes.length === 0 &&
    script.reads.every((word) => !changesDirectory && !word.glob && isReadable(word.value, rules));
  const unsafe = commands.filter((words) => changesDirectory || !isSafe(words, rules));
  if (isFullyAnalyzed && unsafe.length === 0) return {};

  const isAllowed = (words: ShellWord[]): boolean =>
    !/\s/.test(words[0]?.value ?? "") &&
    rules.allow.some(({ scope }) => scope !== undefined && matchesCommand(scope, getWordValues(words)));
  const covered = rules.allow.some(({ scope }) => scope === undefined) || (isFullyAnalyzed && unsafe.every(isAllowed));
  return { changes: true, approvalReason: covered ? undefined : "This command needs approval" };
}

/** Models often start with a `cd` to the current directory. */
function isNoOpChangeDirectory(words: ShellWord[], cwd: string): boolean {
  const [name, target, ...rest] = words;
  return (
    name?.value === "cd" && rest.length === 0 && !target?.glob && [".", cwd, `${cwd}/`].includes(target?.value ?? "")
  );
}

function isReadable(path: string, rules: ShellRules): boolean {
  return !PER_PROCESS.test(path) && !rules.evaluateRead(joinWithoutNormalizing(rules.cwd, path)).approvalReason;
}

function getWordValues(words: ShellWord[]): string[] {
  return words.map((word) => word.value);
}

function findDenyReason(script: ShellScript, rules: ShellRules): string | undefined {
  // Bash runs the lines before a syntax error, and the tree may lack some of them.
  if (script.error) return `the command could not be parsed: ${script.error}`;
  const commands = [...script.commands, ...script.indirect];
  const paths = (words: ShellWord[]): string[] =>
    words
      .filter((word) => word.value.length < MAX_PATH_LENGTH)
      .flatMap((word) => expandWildcards(word, rules.cwd) ?? [word.value])
      .map((path) => joinWithoutNormalizing(rules.cwd, expandHome(path)));
  const named = rules.hidesFiles ? [...script.reads, ...commands.flatMap((words) => words.slice(1))] : [];
  return [
    ...commands.map((words) => findCommandDenyReason(words, rules)),
    ...paths(named).map((path) => rules.evaluateRead(path).denyReason),
    ...paths(script.writes).map((path) => rules.evaluateWrite(path).denyReason),
  ].find(Boolean);
}

function findCommandDenyReason([name, ...rest]: ShellWord[], rules: ShellRules): string | undefined {
  if (!name) return undefined;
  const program = basename(name.value);
  const args = getWordValues(rest);
  if ((name.computed || name.glob) && rules.banned.length + rules.deny.length > 0) {
    return `${name.value} names a program only when it runs, so it cannot be checked. Write the name out`;
  }
  if (rules.banned.some((pattern) => matchesWildcardPattern(pattern, program.toLowerCase())))
    return `${program} is banned`;
  if (program === "rm" && args.some((arg) => isRootOrHome(arg, rules.cwd))) {
    return "the root and home directories cannot be removed";
  }
  const spellings = [name.value, program].map((first) => [first, ...args]);
  return describeDenial(rules.deny.find(({ scope = "*" }) => spellings.some((words) => matchesCommand(scope, words))));
}

function isRootOrHome(path: string, cwd: string): boolean {
  const directory = resolve(cwd, expandHome(path.replace(/^\$\{?HOME\}?/, "~").replace(/\/\*$/, "/")));
  return directory === "/" || directory === homedir();
}

function isSafe(words: ShellWord[], rules: ShellRules): boolean {
  const command = findSafeCommand(getWordValues(words), rules.cwd);
  if (!command || (command.deep && rules.hidesFiles)) return false;
  // A wildcard can match a link that leads outside, or a file whose name is an option.
  return words.slice(command.nameLength).every((word) =>
    expandWildcards(word, rules.cwd)?.every((arg) => {
      const isOption = arg.startsWith("-") && arg !== "-";
      if (isOption ? !command.options.test(arg) : command.operands === "none") return false;
      if (command.operands === "text" && !word.glob) return true;
      if (arg.length >= MAX_PATH_LENGTH || PER_PROCESS.test(arg)) return false;
      const mayBeText =
        command.operands === "mixed" && !word.glob && !existsSync(joinWithoutNormalizing(rules.cwd, arg));
      return mayBeText || isReadable(arg, rules);
    }),
  );
}

/** A superset of a word's glob expansions. Undefined if a directory name has wildcards. */
function expandWildcards({ value, glob }: ShellWord, cwd: string): string[] | undefined {
  if (!glob) return [value];
  const directory = value.slice(0, value.lastIndexOf("/") + 1);
  if (/[*?[]/.test(directory)) return undefined;
  const name = value.slice(directory.length).replace(/[*?[](.*[*?\]])?/s, "*");
  const entries = [...listEntries(joinWithoutNormalizing(cwd, directory)), ".."];
  const matches = entries.filter(
    (entry) => (name.startsWith(".") || !entry.startsWith(".")) && matchesWildcardPattern(name, entry),
  );
  return [value, ...matches.map((entry) => directory + entry)];
}

function listEntries(directory: string): string[] {
  try {
    return readdirSync(directory);
  } catch {
    return [];
  }
}
