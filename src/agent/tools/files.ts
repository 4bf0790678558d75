import { z } from "zod";
import type { ToolOutput } from "./descriptor.ts";
import { loadBytes, loadEditableText, saveFile } from "./file-io.ts";
import { renderNotebook } from "./notebook.ts";
import { defineTool } from "./tool.ts";

const DEFAULT_LINES = 2000;
const MAX_LINE_LENGTH = 2000;
const MAX_PAGE_LENGTH = 100_000;
/** Five megabytes once encoded, the lowest of the providers' limits. */
const MAX_IMAGE_BYTES = 3_750_000;

const IMAGE_SIGNATURES: [string, RegExp][] = [
  ["image/png", /^\x89PNG/],
  ["image/jpeg", /^\xff\xd8\xff/],
  ["image/gif", /^GIF8[79]a/],
  ["image/webp", /^RIFF.{4}WEBP/s],
];

const file_path = z.string().min(1).describe("Absolute, or relative to the working directory");

export const readTool = defineTool({
  name: "Read",
  description: "Reads a text file with line numbers, an image, or a Jupyter notebook with its cell ids.",
  concurrent: true,
  input: z.strictObject({
    file_path,
    offset: z.int().nonnegative().optional().describe("The first line to show, from 1"),
    limit: z.int().positive().optional().describe(`How many lines to show. Default: ${DEFAULT_LINES}`),
  }),
  access: (input, { run }) => ({ kind: "read", path: run.workspace.resolve(input.file_path) }),
  run({ file_path, offset, limit = DEFAULT_LINES }, { agent }) {
    const path = agent.run.workspace.resolve(file_path);
    const bytes = loadBytes(agent.run.workspace, path);
    const image = toImageOutput(path, bytes);
    if (image) return image;
    if (bytes.subarray(0, 8192).includes(0)) throw new Error(`${path} is binary or UTF-16, and Read shows UTF-8 text`);
    const text = new TextDecoder().decode(bytes);
    return formatPage((path.endsWith(".ipynb") && renderNotebook(text)) || text, offset || 1, limit);
  },
});

function toImageOutput(path: string, bytes: Buffer): ToolOutput | undefined {
  const [media_type] = IMAGE_SIGNATURES.find(([, signature]) => signature.test(bytes.toString("latin1", 0, 12))) ?? [];
  if (!media_type) return undefined;
  if (bytes.length > MAX_IMAGE_BYTES) throw new Error(`${path} is an image of over ${MAX_IMAGE_BYTES} bytes`);
  const source = { type: "base64", media_type, data: bytes.toString("base64") } as const;
  return {
    content: [
      { type: "text", text: `The image ${path}` },
      { type: "image", source },
    ],
  };
}

function formatPage(text: string, first: number, limit: number): string {
  if (text === "") return "(empty file)";
  let shown = "";
  let number = 1;
  for (let start = 0; start < text.length; number++) {
    if (number >= first + limit || shown.length > MAX_PAGE_LENGTH)
      return `${shown}[More follows, from offset ${number}]`;
    const end = text.indexOf("\n", start) + 1 || text.length;
    if (number >= first) shown += `${String(number).padStart(6)}\t${truncateLine(text.slice(start, end))}\n`;
    start = end;
  }
  if (!shown) throw new Error(`The file has only ${number - 1} lines`);
  return shown.slice(0, -1);
}

function truncateLine(line: string): string {
  return line.length > MAX_LINE_LENGTH
    ? `${line.slice(0, MAX_LINE_LENGTH).toWellFormed()} [line truncated]`
    : line.replace(/\r?\n$/, "");
}

export const writeTool = defineTool({
  name: "Write",
  description: "Creates a file and its directories, or replaces a file's contents. To change part of a file, use Edit.",
  input: z.strictObject({ file_path, content: z.string() }),
  access: (input, { run }) => ({ kind: "write", path: run.workspace.resolve(input.file_path) }),
  run({ file_path, content }, { agent }) {
    const path = agent.run.workspace.resolve(file_path);
    return `${saveFile(agent.run.workspace, path, content) ? "Created" : "Replaced"} ${path}`;
  },
});

export const editTool = defineTool({
  name: "Edit",
  description:
    "Replaces text in a file. old_string must match exactly, without Read's line numbers, and only once unless replace_all is set.",
  input: z.strictObject({
    file_path,
    old_string: z.string().min(1, "old_string is empty: to create a file, use Write"),
    new_string: z.string(),
    replace_all: z.boolean().optional(),
  }),
  access: (input, { run }) => ({ kind: "write", path: run.workspace.resolve(input.file_path) }),
  run({ file_path, old_string, new_string, replace_all }, { agent }) {
    if (old_string === new_string) throw new Error("old_string and new_string are the same");
    const path = agent.run.workspace.resolve(file_path);
    const text = loadEditableText(agent.run.workspace, path);
    // Read shows no carriage returns, so the model's text is given the file's own line ends.
    const usesCrlf = text.includes("\r\n") && (!/(?<!\r)\n/.test(text) || !text.includes(old_string));
    const convertLineEndings = (given: string): string => (usesCrlf ? given.replace(/\r?\n/g, "\r\n") : given);
    const target = convertLineEndings(old_string);
    const matchIndex = text.indexOf(target);
    if (matchIndex < 0) throw new Error(`old_string is not in ${path}. It must match exactly, including white space`);
    const segments = text.split(target);
    if (!replace_all && text.includes(target, matchIndex + 1)) {
      const count = Math.max(2, segments.length - 1);
      throw new Error(`old_string is ambiguous: it is in ${path} ${count} times. Add context, or set replace_all`);
    }
    saveFile(agent.run.workspace, path, segments.join(convertLineEndings(new_string)));
    return `Made ${segments.length - 1} replacement${segments.length > 2 ? "s" : ""} in ${path}`;
  },
});
