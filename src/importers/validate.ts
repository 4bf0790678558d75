import { distance } from "fastest-levenshtein";
import type { z } from "zod";
import { describeIssues } from "../protocol/http-error.ts";
import { InputError } from "../protocol/input-error.ts";
import { type SuiteFile, suiteFile, testItem } from "../protocol/suites.ts";
import { type TemplateFile, templateFile } from "../protocol/templates.ts";
import { ANNOTATION_KEY, type Fields, isFields, type NoticeHandler, type Source } from "./sources.ts";

export function parseTemplate({ document, path }: Source, onNotice: NoticeHandler): TemplateFile {
  checkKeys(templateFile, [document], path, onNotice);
  return parseWithSchema(templateFile, document, path);
}

export function parseSuite({ document, path }: Source, onNotice: NoticeHandler): SuiteFile {
  checkKeys(suiteFile, [document], path, onNotice);
  checkKeys(testItem, [(document as Fields).tests].flat(), `${path}: tests`, onNotice);
  return parseWithSchema(suiteFile, document, path);
}

export function parseTest({ document, path }: Source, onNotice: NoticeHandler): SuiteFile["tests"][number] {
  checkKeys(testItem, [document], path, onNotice);
  return parseWithSchema(testItem, document, path);
}

/** @throws InputError, with `errorPath` as the prefix of its message, if `value` does not match `schema`. */
export function parseWithSchema<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  errorPath: string,
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  throw new InputError(`${errorPath}: ${describeIssues(result.error)}`);
}

/** Stricter than `findSimilarName`, because a match stops the import and does not only add a hint. */
export function isMisspelling(name: string, validName: string): boolean {
  const normalize = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, "");
  return distance(normalize(name), normalize(validName)) <= (validName.length > 6 ? 2 : 1);
}

/** The schemas strip unknown keys, as the API requires. In a file, a stripped `closed_world` would change the grading. */
function checkKeys(schema: z.ZodObject, records: unknown[], errorPath: string, onNotice: NoticeHandler): void {
  const validKeys = Object.keys(schema.shape);
  for (const key of new Set(records.filter(isFields).flatMap(Object.keys))) {
    if (validKeys.includes(key) || ANNOTATION_KEY.test(key)) continue;
    const similarKey = validKeys.find((validKey) => isMisspelling(key, validKey));
    if (similarKey) throw new InputError(`${errorPath}: unknown key "${key}"; did you mean "${similarKey}"?`);
    onNotice(`${errorPath}: ignored the unknown key "${key}"`);
  }
}
