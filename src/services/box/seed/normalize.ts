import type { Row } from "../../../protocol/diff.ts";
import type { Seed } from "../../../service-kit/service.ts";
import { ROOT_ID } from "../tables/items.ts";
import { ROOT } from "./initial-rows.ts";

/** Adds the rows that a seed may omit: the root folder, each file's first version, and the content rows. */
export function normalizeSeed(seed: Seed): void {
  if (Object.keys(seed).length === 0) return;
  const getRows = (table: string): Row[] => seed[table] ?? [];
  const addRow = (table: string, row: Row): void => {
    seed[table] ??= [];
    seed[table].push(row);
  };

  if (!getRows("box_folders").some((folder) => String(folder.id) === ROOT_ID)) addRow("box_folders", { ...ROOT });

  const versionIds = new Set(getRows("box_file_versions").map((version) => String(version.id)));
  const versioned = new Set(getRows("box_file_versions").map((version) => String(version.file_id)));
  for (const file of getRows("box_files")) {
    if (versioned.has(String(file.id))) continue;
    let id = `${file.id}1`;
    while (versionIds.has(id)) id += "1";
    versionIds.add(id);
    addRow("box_file_versions", {
      id,
      file_id: file.id,
      version_number: file.version_number ?? 1,
      content: file.content,
    });
    delete file.content;
  }

  for (const version of getRows("box_file_versions")) {
    const { id, content, version_number: number } = version;
    // A file's `version_number` is a string, and seeds also use strings for a version's, which is an integer.
    if (typeof number === "string" && /^\d+$/.test(number)) version.version_number = Number(number);
    if (content !== undefined) addRow("box_file_contents", { id, version_id: id, content });
    delete version.content;
  }

  for (const comment of getRows("box_comments")) {
    comment.item_id ??= comment.file_id;
    if (comment.item_type !== "comment") comment.file_id ??= comment.item_id;
  }
}
