// Reads from a Bash syntax tree what a command line would run and which files it would open.
import { basename } from "node:path";
import { type Command, forEachChild, parse, type Redirect, type SyntaxNode, type Word } from "unbash";

export interface ShellWord {
  /** With its quotes removed. */
  value: string;
  /** Whether it has unquoted wildcards. */
  glob: boolean;
  /** Whether the value, or its part after the last slash, is computed at run time. */
  computed: boolean;
}

export interface ShellScript {
  /** Each simple command in the tree, at any depth. */
  commands: ShellWord[][];
  /** Commands that those would start in turn, as `xargs`, `find -exec` and `bash -c` do. */
  indirect: ShellWord[][];
  reads: ShellWord[];
  writes: ShellWord[];
  /** Whether `commands`, `reads` and `writes` are complete: no variables, substitutions or control flow. */
  plain: boolean;
  error?: string;
}

const LITERAL_PARTS = new Set<string>(["Literal", "SingleQuoted", "DoubleQuoted", "Glob"]);
const PLAIN_NODES = new Set<string>([
  ...LITERAL_PARTS,
  ...["Script", "Statement", "AndOr", "Pipeline", "Command", "Word", "Redirect", "FileDescriptor"],
]);

const WRAPPERS = new Set(
  "env command builtin exec nohup nice ionice time timeout stdbuf setsid xargs watch sudo doas busybox".split(" "),
);
const SHELLS = new Set(["bash", "sh", "dash", "zsh", "ksh"]);
const MAX_NESTING_DEPTH = 8;
const MAX_COMMAND_STARTS = 20;

export function parseShellScript(source: string): ShellScript {
  const script: ShellScript = { commands: [], indirect: [], reads: [], writes: [], plain: true };
  addSource(source, script, 0);
  // Control characters are where a parser and the shell are most likely to disagree.
  if (/[^\P{Cc}\n\t]|\\\n/u.test(source)) script.plain = false;
  return script;
}

function addNode(node: SyntaxNode, script: ShellScript, depth: number): void {
  if (!PLAIN_NODES.has(node.type)) script.plain = false;
  if (node.type === "Script") script.error ??= node.errors?.[0]?.message;
  if (node.type === "Statement" && node.background) script.plain = false;
  if (node.type === "Word" && /(^|[=:])~/.test(node.text)) script.plain = false;
  if (node.type === "Redirect") addRedirect(node, script);
  if (node.type === "Command") addCommand(node, script, depth);
}

function toWord(word: Word): ShellWord {
  const parts = (word.parts ?? []).flatMap((part) => (part.type === "DoubleQuoted" ? [...part.parts] : [part]));
  const isLiteral = (type: string): boolean => LITERAL_PARTS.has(type) || type === "AnsiCQuoted";
  const lastSlash = parts.findLastIndex((part) => isLiteral(part.type) && part.text.includes("/"));
  return {
    value: word.value,
    glob: parts.some((part) => part.type === "Glob"),
    computed: parts.slice(lastSlash + 1).some((part) => !isLiteral(part.type)),
  };
}

function addRedirect({ operator, target }: Redirect, script: ShellScript): void {
  if (!target) return;
  const duplicates = operator.endsWith("&") && /^(\d+|-)$/.test(target.value);
  if (duplicates || target.value === "/dev/null") return;
  (operator === "<" ? script.reads : script.writes).push(toWord(target));
}

function addCommand(command: Command, script: ShellScript, depth: number): void {
  if (!command.name) return;
  const args = command.args.map((arg) =>
    arg.type === "Word" ? toWord(arg) : { value: arg.text, glob: false, computed: false },
  );
  const words = [toWord(command.name), ...args];
  (depth === 0 ? script.commands : script.indirect).push(words);
  addIndirectCommands(words, script, depth + 1);
  if (!SHELLS.has(basename(command.name.value))) return;
  for (const redirect of command.redirects) {
    if (redirect.type === "HereDoc") addSource(redirect.body.text, script, depth + 1);
    if (redirect.type === "HereString") addSource(redirect.target?.value ?? "", script, depth + 1);
  }
}

/** In the source's order, and without recursion: a tree can be deeper than the call stack. */
function addSource(source: string, script: ShellScript, depth: number): void {
  const pending: SyntaxNode[] = [parse(source)];
  for (let node = pending.pop(); node; node = pending.pop()) {
    addNode(node, script, depth);
    const children: SyntaxNode[] = [];
    forEachChild(node, (child) => void children.push(child));
    for (const child of children.reverse()) pending.push(child);
  }
}

function addIndirectCommands([name, ...args]: ShellWord[], script: ShellScript, depth: number): void {
  if (depth > MAX_NESTING_DEPTH) {
    script.error ??= "commands are nested too deeply";
    return;
  }
  const program = basename(name?.value ?? "");
  const values = args.map((arg) => arg.value);
  if (program === "eval") addSource(values.join(" "), script, depth);
  if (program === "trap") addSource(values.find((value) => !value.startsWith("-")) ?? "", script, depth);
  if (SHELLS.has(program)) addSource(findOperand(/^-[a-z]*c[a-z]*$/, values), script, depth);
  if (program === "env") addSource(findOperand(/^(-[a-z]*S|--split-string)$/, values), script, depth);
  const starts = findCommandStarts(program, values);
  if (starts.length > MAX_COMMAND_STARTS) script.error ??= `${program} has too many options`;
  for (const start of starts.slice(0, MAX_COMMAND_STARTS)) {
    const words = args.slice(start);
    script.indirect.push(words);
    if (!script.error) addIndirectCommands(words, script, depth + 1);
  }
}

/** The first word after `flag` that is neither an option nor the name of a shell setting. */
function findOperand(flag: RegExp, args: string[]): string {
  const at = args.findIndex((arg) => flag.test(arg));
  const isOperand = (arg: string, index: number): boolean =>
    index > at && !/^[-+]/.test(arg) && !/^[-+][a-z]*[oO]$/.test(args[index - 1] ?? "");
  return (at >= 0 && args.find(isOperand)) || "";
}

/** Where, among a program's arguments, another command may begin. */
function findCommandStarts(program: string, args: string[]): number[] {
  if (program === "find") return args.flatMap((arg, index) => (/^-(exec|ok)(dir)?$/.test(arg) ? [index + 1] : []));
  if (!WRAPPERS.has(program) || (program === "command" && /^-[vV]$/.test(args[0] ?? ""))) return [];
  const starts: number[] = [];
  for (const [index, arg] of args.entries()) {
    if (/^(-|\w+=|[\d.]+[smhd]?$)/.test(arg)) continue;
    starts.push(index);
    // A word after an option may be that option's value, in which case the command is still to come.
    if (!/^(-[a-zA-Z]|--[\w-]+)$/.test(args[index - 1] ?? "")) break;
  }
  return starts;
}
