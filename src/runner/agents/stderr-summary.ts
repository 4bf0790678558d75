import { stripVTControlCharacters } from "node:util";
import { truncateText } from "../../protocol/text.ts";

const MAX_SEARCHED_LINES = 500;
const MAX_SUMMARY_LENGTH = 300;

/** What runtimes and package managers print after the error: stack frames, a version or a hint. */
const TRAILER = /^(\s+\S|[}\]]$|(Node\.js|Bun) v\d|note: run with|exit status \d|npm (error|ERR!))/;

/** Node.js and Bun print the source line, this line, and then the error. */
const CARET_LINE = /^\s*\^+$/;
const GO_PANIC = /^(panic|fatal error): /;

/** Returns the line of a failed command's stderr that names its error. */
export function summarizeStderr(stderr: string): string {
  const lines = stderr
    .split("\n")
    .slice(-MAX_SEARCHED_LINES)
    .map((line) => stripVTControlCharacters(line).trimEnd())
    .filter(Boolean);
  const lastIndex = lines.findLastIndex((line) => !TRAILER.test(line));
  const hasRuntimeVersion = lines.slice(lastIndex + 1).some((line) => /^(Node\.js|Bun) v/.test(line));
  const caretIndex = hasRuntimeVersion ? lines.findLastIndex((line) => CARET_LINE.test(line)) : -1;
  const errorLine = caretIndex >= 0 ? lines[caretIndex + 1] : lines.findLast((line) => GO_PANIC.test(line));
  return truncateText((errorLine ?? lines.at(lastIndex) ?? "").trim(), MAX_SUMMARY_LENGTH);
}
