// Reads a `*.suite.jsonl` file: a suite without `tests` on the first line, then one template or one test on each line.
import { createReadStream } from "node:fs";
import { InputError } from "../protocol/input-error.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { SuiteFile } from "../protocol/suites.ts";
import type { TemplateEntry } from "./bundle.ts";
import { decodeUtf8, parseJson } from "./parse.ts";
import { type Fields, isFields, type NoticeHandler, type Source } from "./sources.ts";
import { parseSuite, parseTemplate, parseTest } from "./validate.ts";

/** Consecutive lines of the file. `suite.tests` has only the tests on those lines. */
export interface SuitePart {
  templates: TemplateEntry[];
  suite: SuiteFile;
  /** The line of each of `suite.tests`. */
  lineNumbers: number[];
}

const PART_BYTES = 2 * 1024 * 1024;

/** Yields at least one part. Only the current part is in memory. */
export async function* readSuiteStream(source: Source, onNotice: NoticeHandler): AsyncGenerator<SuitePart> {
  const notices = new Set<string>();
  const reportOnce: NoticeHandler = (message) => {
    const text = message.replace(/: line \d+:/, ":");
    if (!notices.has(text)) onNotice(message);
    notices.add(text);
  };
  let part: SuitePart | undefined;
  let partBytes = 0;
  for await (const { document, lineNumber, byteCount } of readObjects(source.path)) {
    const line = { ...source, document, path: `${source.path}: line ${lineNumber}` };
    if (!part) {
      if ("tests" in document || "tables" in document || "prompt" in document)
        throw new InputError(`${line.path}: expected a suite without "tests"; each later line is a test or a template`);
      part = createPart(parseSuite({ ...line, document: { ...document, tests: [] } }, onNotice));
      continue;
    }
    const { templates, lineNumbers } = part;
    if (
      partBytes >= PART_BYTES ||
      templates.length === LIMITS.filesPerImportRequest ||
      lineNumbers.length === LIMITS.pageSize
    ) {
      yield part;
      [part, partBytes] = [createPart(part.suite), 0];
    }
    partBytes += byteCount;
    if ("tables" in document) {
      // The template's `local_path`s are relative to the file, so `path` stays a path.
      part.templates.push({
        source: { ...line, path: `${source.path}:${lineNumber}` },
        template: parseTemplate(line, reportOnce),
      });
    } else {
      part.suite.tests.push(parseTest(line, reportOnce));
      part.lineNumbers.push(lineNumber);
    }
  }
  if (!part) throw new InputError(`${source.path}: the file is empty`);
  yield part;
}

function createPart(suite: SuiteFile): SuitePart {
  return { templates: [], suite: { ...suite, tests: [] }, lineNumbers: [] };
}

/** `node:readline` would read 1,024 lines ahead, and a template's line may have megabytes. */
async function* readLines(path: string): AsyncGenerator<Buffer> {
  let pending: Buffer[] = [];
  for await (let chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n")) {
      yield Buffer.concat([...pending, chunk.subarray(0, end)]);
      [pending, chunk] = [[], chunk.subarray(end + 1)];
    }
    pending.push(chunk);
  }
  yield Buffer.concat(pending);
}

async function* readObjects(path: string): AsyncGenerator<{ document: Fields; lineNumber: number; byteCount: number }> {
  let lineNumber = 0;
  try {
    for await (const line of readLines(path)) {
      lineNumber += 1;
      const text = decodeUtf8(line);
      if (!text.trim()) continue;
      const document = parseJson(text, lineNumber);
      if (!isFields(document)) throw new Error(`line ${lineNumber}: expected a JSON object`);
      yield { document, lineNumber, byteCount: line.length };
    }
  } catch (error) {
    throw new InputError(`${path}: ${(error as Error).message}`, { cause: error });
  }
}
