// Recognizes which of the paths of an import are exports from other programs.
import { stat } from "node:fs/promises";
import { extname } from "node:path";
import { InputError } from "../../protocol/input-error.ts";
import { EXTENSIONS, parseFile } from "../parse.ts";
import { isFields } from "../sources.ts";
import { readCsv } from "./csv.ts";
import { type InputFile, listArchive, listDirectory, openFile } from "./input-files.ts";
import { findLinearHeader } from "./linear.ts";
import { findSlackRoot } from "./slack.ts";

export interface DetectedExports {
  filesByService: Map<string, InputFile[]>;
  /** The count of files, in directories and archives of exports, that have no known format. */
  skippedCount: number;
  /** Templates, suites and datasets. */
  otherPaths: string[];
}

const SERVICES_BY_FILE_NAME: [RegExp, string][] = [
  [/\.(ics|ical)$/i, "calendar"],
  // Apple Mail exports a directory with a file named `mbox`.
  [/(^|[/.])mbox$|\.mbx$/i, "gmail"],
  [/\.(csv|tsv|xlsx)$/i, "sheets"],
];

const getExtension = (name: string): string => extname(name).slice(1).toLowerCase();
const findServiceByName = ({ name }: InputFile): string | undefined =>
  SERVICES_BY_FILE_NAME.find(([pattern]) => pattern.test(name))?.[1];

/** @param service The value of `--service`. With `box` or `drive`, a directory or an archive is content. */
export async function detectExports(paths: string[], service: string | undefined): Promise<DetectedExports> {
  const result: DetectedExports = { filesByService: new Map(), skippedCount: 0, otherPaths: [] };
  const addFiles = (name: string, files: InputFile[]): void => {
    for (const file of files) result.filesByService.getOrInsert(name, []).push(file);
  };
  const addExportFile = async (file: InputFile): Promise<boolean> => {
    const name = await detectFileService(file, service);
    if (name) addFiles(name, [file]);
    return name !== undefined;
  };

  for (const path of paths) {
    const stats = await stat(path).catch(() => undefined);
    const isArchive = stats?.isFile() && getExtension(path) === "zip";
    if (!isArchive && !stats?.isDirectory()) {
      if (!stats || !(await addExportFile(await openFile(path)))) result.otherPaths.push(path);
      continue;
    }
    const isContent = service === "box" || service === "drive";
    const files = await (isArchive ? listArchive(path) : listDirectory(path));
    const dataFiles = isArchive ? [] : files.filter(({ name }) => EXTENSIONS.includes(getExtension(name)));
    if (findSlackRoot(files) !== undefined) {
      if (result.filesByService.has("slack")) throw new InputError(`${path}: an import takes only one Slack export`);
      addFiles("slack", files);
    } else if (isContent && !(await hasTemplate(dataFiles, service))) {
      if (files.length === 0) throw new InputError(`${path} contains no files`);
      addFiles(service, files);
    } else if (dataFiles.length === 0 && files.some(findServiceByName)) {
      for (const file of files) if (!(await addExportFile(file))) result.skippedCount++;
    } else if (isArchive) {
      throw new InputError(
        `${path}: expected a Slack export, or .ics, .mbox, .csv or .xlsx files; for other files, give --service box or drive`,
      );
    } else result.otherPaths.push(path);
  }
  return result;
}

async function detectFileService(file: InputFile, requested: string | undefined): Promise<string | undefined> {
  const service = findServiceByName(file);
  if (service !== "sheets" || getExtension(file.name) === "xlsx" || requested === "sheets") return service;
  if (findLinearHeader((await readCsv(file)).rows) >= 0) return "linear";
  if (requested !== "linear") return service;
  throw new InputError(
    `${file.path}: expected Linear's columns, such as ID, Team, Title, Status, Priority and Parent issue`,
  );
}

/** `--service` also names the service of the bare seeds in a directory. */
async function hasTemplate(files: InputFile[], service: string): Promise<boolean> {
  for (const { path } of files) {
    const document = await parseFile(path).catch(() => undefined);
    if (!isFields(document)) continue;
    if (document.service === service || Object.keys(document).some((key) => key.startsWith(`${service}_`))) return true;
    if (service === "drive" && Array.isArray(document.users) && Array.isArray(document.files)) return true;
  }
  return false;
}
