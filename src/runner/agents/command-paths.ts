import { statSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { forEachChild, parse, type SyntaxNode, type Word } from "unbash";

/**
 * Makes each word of a shell command absolute if it names a file in the current directory, as does the value of a
 * `--option=file` word. Directories are left alone: `.` would expose the data and results that the agent must not find.
 *
 * @param agentCwd The command's working directory, if it is not empty. A file that exists there takes precedence.
 */
export function makeFilePathsAbsolute(command: string, agentCwd?: string): string {
  const words: Word[] = [];
  function collectWords(node: SyntaxNode, parent?: SyntaxNode): void {
    // A program name without a slash is looked up in PATH.
    const isProgramName = parent?.type === "Command" && parent.name === node;
    if (node.type === "Word" && !(isProgramName && !node.value.includes("/"))) words.push(node);
    forEachChild(node, (child) => collectWords(child, node));
  }
  collectWords(parse(command));

  let rewritten = command;
  for (const { value, text, pos, end } of words.sort((a, b) => b.pos - a.pos)) {
    const [, option = "", path = ""] = /^(--?[\w-]+=)?(.*)$/s.exec(value) ?? [];
    if (isAbsolute(path) || !isFile(path) || (agentCwd && isFile(resolve(agentCwd, path)))) continue;
    // Inside backticks, offsets can refer to the unescaped text.
    if (command.slice(pos, end) !== text) continue;
    rewritten = `${rewritten.slice(0, pos)}${option}'${resolve(path).replaceAll("'", "'\\''")}'${rewritten.slice(end)}`;
  }
  return rewritten;
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false; // Most words are not paths, and a long one fails with ENAMETOOLONG.
  }
}
