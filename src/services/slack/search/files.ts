import {
  type DocumentFilter,
  type OperatorTerm,
  type SearchHit,
  TextIndex,
} from "../../../service-kit/search/index.ts";
import { toTimestamp } from "../../../service-kit/time.ts";
import { CANVAS_TYPES, IS_CANVAS_VISIBLE } from "../canvases/access.ts";
import type { SlackContext } from "../context.ts";
import { canvases, fileDetails, files } from "../tables/index.ts";
import { getViewerParameters } from "../workspace/channels.ts";
import { type File, getFileText, getFileTypeCondition, IS_FILE_VISIBLE, VISIBLE_SHARES } from "../workspace/files.ts";
import { selectIds } from "../workspace/rows.ts";
import { parseDateModifier } from "./dates.ts";
import { compileMessageModifier, MESSAGE_COLUMNS, type MessageDocument } from "./messages.ts";
import { findUserIdsByName } from "./names.ts";
import type { ModifierName, SlackQuery } from "./query.ts";

interface FileDocument {
  id: string;
  /** `created_at`, which sorts as text. */
  time: string;
  user_id: string;
}

const FILES = "slack_files f LEFT JOIN slack_file_details d ON d.file_id = f.file_id";

const fileIndex = new TextIndex({
  select: `SELECT f.file_id AS key, f.user_id, f.created_at, f.file_name, d.title, d.content, NULL AS markdown
    FROM ${FILES} UNION ALL SELECT canvas_id, user_id, created_at, NULL, title, NULL, content FROM slack_canvases`,
  keyColumns: [files.file_id, fileDetails.file_id, canvases.canvas_id],
  weights: { text: 1 },
  countsRepeats: true,
  getTexts: (row: File & { key: string; markdown: string | null }, context) => ({
    text: [row.file_name, row.title, row.markdown ?? getFileText(context, row)],
  }),
  getDocument: ({ key, created_at, user_id }): FileDocument => ({ id: key, time: created_at ?? "", user_id }),
});

export function findFiles(context: SlackContext, query: SlackQuery): SearchHit<FileDocument>[] {
  const hits = fileIndex.search(context, query, (modifier) => compileFileModifier(context, modifier));
  const visibleIds = selectIds(
    context.store,
    `SELECT file_id FROM slack_files f WHERE file_id IN (SELECT value FROM json_each(?4)) AND ${IS_FILE_VISIBLE}
     UNION ALL SELECT canvas_id FROM slack_canvases v
       WHERE canvas_id IN (SELECT value FROM json_each(?4)) AND ${IS_CANVAS_VISIBLE}`,
    ...getViewerParameters(context),
    JSON.stringify(hits.map(({ document }) => document.id)),
  );
  return hits.filter(({ document }) => visibleIds.has(document.id));
}

/** A modifier about conversations or messages applies to the visible messages that share the file, and to a canvas's tab. */
function compileFileModifier(
  context: SlackContext,
  modifier: OperatorTerm<ModifierName>,
): DocumentFilter<FileDocument> {
  switch (modifier.name) {
    case "from": {
      const userIds = findUserIdsByName(context, modifier.value);
      return (file) => userIds.includes(file.user_id);
    }
    case "type": {
      const type = modifier.value.toLowerCase();
      const sql = `SELECT f.file_id FROM ${FILES} WHERE f.file_type = ? OR ${getFileTypeCondition(type) ?? "0"}
        UNION ALL SELECT canvas_id FROM slack_canvases WHERE ${Number(CANVAS_TYPES.includes(type))}`;
      const fileIds = selectIds(context.store, sql, type);
      return (file) => fileIds.has(file.id);
    }
    case "before":
    case "after":
    case "on":
    case "during": {
      const [start, end] = parseDateModifier(context, modifier).map((time) => toTimestamp(time)) as [string, string];
      return ({ time }) => time >= start && time < end;
    }
    default: {
      const shares = context.store.query<MessageDocument & { file_id: string }>(
        `SELECT f.file_id, m.message_id AS id, ${MESSAGE_COLUMNS} FROM slack_files f CROSS JOIN ${VISIBLE_SHARES}
         UNION ALL SELECT canvas_id, '', channel_id, user_id, NULL, 0 FROM slack_canvases WHERE channel_id IS NOT NULL`,
        ...getViewerParameters(context),
      );
      const fileIds = new Set(shares.filter(compileMessageModifier(context, modifier)).map((share) => share.file_id));
      return (file) => fileIds.has(file.id);
    }
  }
}
