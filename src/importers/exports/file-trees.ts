// Converts a tree of files into Box or Drive content.
import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import pLimit from "p-limit";
import { formatBytes, LIMITS } from "../../protocol/limits.ts";
import type { Fields } from "../sources.ts";
import { type ConvertedService, deriveId, type ExportContext } from "./context.ts";
import { type InputFile, withPath } from "./input-files.ts";

interface Item {
  /** From 1. */
  number: number;
  parentNumber: number | undefined;
  name: string;
  /** Undefined for a folder. */
  file?: { content: Fields; size: number | undefined; time: string | undefined };
}

const UPLOAD_CONCURRENCY = 4;

export async function convertToBox(files: InputFile[], context: ExportContext): Promise<ConvertedService> {
  const { email, name } = context.getOwner();
  const getId = (number?: number): string => (number === undefined ? "0" : String(100_000_000 + number));
  const tables = {
    box_users: [{ id: "1001", login: email, name: name ?? "Owner", role: "admin" }],
    box_folders: [],
    box_files: [],
  };
  for (const { number, parentNumber, name, file } of await listItems(files, context)) {
    const row = { id: getId(number), parent_id: getId(parentNumber), name };
    if (file)
      context.addRow(tables.box_files, { ...row, content: file.content, size: file.size, modified_at: file.time });
    else context.addRow(tables.box_folders, row);
  }
  return { tables, accounts: [{ id: "1001", email }] };
}

export async function convertToDrive(files: InputFile[], context: ExportContext): Promise<ConvertedService> {
  const { email, name } = context.getOwner();
  const getId = (number: number): string => `1${deriveId(32, "drive", number)}`;
  const tables = { users: [{ id: "user_1", email, display_name: name }], files: [] };
  for (const { number, parentNumber, name, file } of await listItems(files, context)) {
    const row = { id: getId(number), parent_id: parentNumber && getId(parentNumber), name, owner_email: email };
    context.addRow(tables.files, { ...row, content: file?.content, size: file?.size, modified_time: file?.time });
  }
  return { tables, accounts: tables.users };
}

/** Uploads the files, and lists them with their folders. Each folder precedes its children. */
async function listItems(files: InputFile[], context: ExportContext): Promise<Item[]> {
  const contents = await pLimit(UPLOAD_CONCURRENCY).map(files, (file) =>
    withPath(file.path, () => stageContent(file, context)),
  );
  const items = new Map<string, Item>();
  const addItem = (path: string, file?: Item["file"]): Item =>
    items.getOrInsertComputed(path, () => {
      const parentNumber = path.includes("/") ? addItem(posix.dirname(path)).number : undefined;
      return { number: items.size + 1, parentNumber, name: posix.basename(path), file };
    });
  for (const [index, { name, size, modifiedAt }] of files.entries()) {
    const content = contents[index] as Fields;
    if (items.has(name)) context.recordOmission("files whose path an earlier directory has too");
    addItem(name, { content, size: content.missing ? size : undefined, time: modifiedAt?.toISOString() });
  }
  return [...items.values()];
}

async function stageContent(file: InputFile, context: ExportContext): Promise<Fields> {
  const { anonymizer, stageFile } = context.options;
  const omit = (reason: string): Fields => {
    context.recordOmission(`contents of files ${reason}`);
    return { missing: reason };
  };
  if (file.size > LIMITS.fileBytes) return omit(`over ${formatBytes(LIMITS.fileBytes)}`);
  let bytes = await file.read();
  if (anonymizer) {
    // A PDF or a mail message can be valid UTF-8 and still encode its text.
    if (!isUtf8(bytes) || bytes.includes(0) || /\.(pdf|eml|mbox|rtf)$/i.test(file.name)) {
      return omit("that are not plain text, and so cannot be anonymized");
    }
    bytes = Buffer.from(anonymizer.anonymizeText(Buffer.from(bytes).toString()));
  }
  return { sha256: (await stageFile(bytes)).sha256 };
}
