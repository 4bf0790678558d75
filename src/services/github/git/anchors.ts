// Finds the line of a diff that a review comment refers to.
import { z } from "zod";
import { createValidationError } from "../errors.ts";
import type { ReviewComment } from "../tables/index.ts";
import type { FileDiff } from "./diff.ts";

const side = z
  .string()
  .toUpperCase()
  .pipe(z.enum(["LEFT", "RIGHT"]))
  .optional();
const lineNumber = z.int().min(1).optional();

export const commentPosition = z.object({
  path: z.string(),
  position: lineNumber,
  line: lineNumber,
  side,
  start_line: lineNumber,
  start_side: side,
  subject_type: z
    .string()
    .toLowerCase()
    .pipe(z.enum(["line", "file"]))
    .optional(),
});

type Anchor = Pick<ReviewComment, "path"> &
  Partial<Pick<ReviewComment, "line" | "side" | "start_line" | "start_side" | "position" | "diff_hunk">>;

/** For each line of a patch: the index of its hunk's header, and its line number on each side that has it. */
function numberLines(lines: string[]): { hunkIndex: number; LEFT?: number; RIGHT?: number }[] {
  let [hunkIndex, left, right] = [0, 0, 0];
  return lines.map((line, index) => {
    const header = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    if (header) [hunkIndex, left, right] = [index, Number(header[1]), Number(header[2])];
    return {
      hunkIndex,
      LEFT: /^[- ]/.test(line) ? left++ : undefined,
      RIGHT: /^[+ ]/.test(line) ? right++ : undefined,
    };
  });
}

export function anchorComment(files: FileDiff[], input: z.output<typeof commentPosition>): Anchor {
  const { path, line, start_line } = input;
  const createAnchorError = (field: string): Error =>
    createValidationError(
      "PullRequestReviewComment",
      `pull_request_review_thread.${field}`,
      "custom",
      `${field} must be part of the diff`,
    );
  const file = files.find((diff) => diff.path === path);
  if (!file) throw createAnchorError("path");
  if (input.subject_type === "file") return { path };
  const lines = file.patch?.split("\n") ?? [];
  const numbers = numberLines(lines);
  const position = line ? numbers.findIndex((item) => item[input.side ?? "RIGHT"] === line) : (input.position ?? -1);
  const end = numbers[position];
  if (!end?.LEFT && !end?.RIGHT) throw createAnchorError(input.position ? "position" : "line");
  const endSide = line ? (input.side ?? "RIGHT") : end.RIGHT ? "RIGHT" : "LEFT";
  const start_side = start_line ? (input.start_side ?? endSide) : undefined;
  if (start_side && !numbers.slice(end.hunkIndex, position).some((item) => item[start_side] === start_line))
    throw createAnchorError("start_line");
  return {
    path,
    position,
    line: end[endSide],
    side: endSide,
    start_line,
    start_side,
    diff_hunk: lines.slice(end.hunkIndex, position + 1).join("\n"),
  };
}
