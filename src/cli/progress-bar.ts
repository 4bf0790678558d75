const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

/** Whether standard error is a terminal that can redraw a line. */
export function isInteractive(): boolean {
  return process.stderr.isTTY && process.env.TERM !== "dumb";
}

/** @param share From 0 to 1. */
export function formatBar(share: number): string {
  return "█".repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "░");
}

/** Replaces the current line of standard error. `text` is truncated, since a line that wrapped could not be cleared. */
export function rewriteLine(text: string, end = ""): void {
  process.stderr.write(CLEAR_LINE + text.slice(0, (process.stderr.columns || 80) - 1) + end);
}
