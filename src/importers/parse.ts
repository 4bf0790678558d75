import { readFile, stat } from "node:fs/promises";
import { extname } from "node:path";
import { InputError } from "../protocol/input-error.ts";
import { formatBytes, LIMITS } from "../protocol/limits.ts";

/** Indentation can make a file several times the size of the request that it becomes. */
const MAX_FILE_BYTES = 4 * LIMITS.maxDataBytes;

const PARSERS: Record<string, (text: string) => unknown> = {
  json: parseJson,
  jsonl: parseJsonLines,
  ndjson: parseJsonLines,
  yaml: parseYaml,
  yml: parseYaml,
};

export const EXTENSIONS = Object.keys(PARSERS);

/** Reads a JSON, JSON Lines or YAML file. An error names the file and the line. */
export async function parseFile(path: string): Promise<unknown> {
  try {
    const parse = PARSERS[extname(path).slice(1).toLowerCase()];
    if (!parse)
      throw new Error(`expected a name that ends in ${EXTENSIONS.map((extension) => `.${extension}`).join(", ")}`);
    if ((await stat(path)).size > MAX_FILE_BYTES)
      throw new Error(`over the limit of ${formatBytes(MAX_FILE_BYTES)} a file`);
    const text = decodeUtf8(await readFile(path)).replace(/\r\n?/g, "\n");
    if (text.trim() === "") throw new Error("the file is empty");
    return await parse(text);
  } catch (error) {
    throw new InputError(`${path}: ${(error as Error).message}`, { cause: error });
  }
}

export function decodeUtf8(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("this is not UTF-8 text; save it as UTF-8");
  }
}

export function parseJson(text: string, firstLine = 1): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as Error;
    const position = /at position (\d+)/.exec(message)?.[1];
    const isLineKnown = position !== undefined || !text.includes("\n");
    const line = firstLine + text.slice(0, Number(position ?? 0)).split("\n").length - 1;
    throw new Error(`${isLineKnown ? `line ${line}: ` : ""}invalid JSON: ${message.replace(/\s+/g, " ")}`);
  }
}

function parseJsonLines(text: string): unknown {
  // No row is an array, so this is a JSON document with a JSON Lines extension.
  if (text.trimStart().startsWith("[")) return parseJson(text);
  return text.split("\n").flatMap((line, index) => (line.trim() ? [parseJson(line, index + 1)] : []));
}

async function parseYaml(text: string): Promise<unknown> {
  return (await import("../protocol/yaml.ts")).parseYaml(text);
}
