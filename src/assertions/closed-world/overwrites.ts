// Finds the values that the agent wrote to a row and then replaced.
import { distance } from "fastest-levenshtein";
import { toCanonicalJson } from "../../protocol/rows.ts";
import type { Write } from "../history.ts";
import type { Table } from "../tables.ts";
import { getDisplayedSource } from "../text/visible-text.ts";

/** An edit corrects a text if it keeps at least this share of the text's trigrams. Otherwise it replaces the text. */
const MIN_KEPT_SHARE = 0.5;

/** A short text has too few trigrams for that. There, an edit of up to `MAX_TYPO_DISTANCE` characters is a correction. */
const MAX_SHORT_TEXT_LENGTH = 32;
const MAX_TYPO_DISTANCE = 2;

/**
 * Returns, for each write, the columns whose value a later update discarded. Extending a value discards nothing. If
 * the column does not return to its first value, its last discarded value is a correction, and is left out, unless it
 * is a text that was replaced as a whole.
 */
export function findOverwrittenColumns(table: Table, writes: Write[]): Map<Write, string[]> {
  const updates = writes.filter(({ before, after }) => before && after);
  const columnWrites = updates.flatMap((write) => Object.keys(write.values).map((column) => ({ column, write })));
  const overwritten = new Map<Write, string[]>();
  for (const [column, entries] of Map.groupBy(columnWrites, (entry) => entry.column)) {
    if (!table.isDeliberate(column) || table.findColumn(column)?.private) continue;
    const values = entries.map(({ write }) => write.values[column] ?? null);
    const isRestored = toCanonicalJson(entries[0]?.write.before?.[column]) === toCanonicalJson(values.at(-1));
    const discarded = entries
      .slice(0, -1)
      .filter((_, index) =>
        isRestored
          ? toCanonicalJson(values[index]) !== toCanonicalJson(values.at(-1))
          : !isExtendedBy(values[index], values[index + 1]),
      );
    for (const { write } of isRestored ? discarded : discarded.slice(0, -1)) {
      overwritten.getOrInsert(write, []).push(column);
    }
  }
  for (const [write, columns] of listReplacedTexts(table, writes)) overwritten.getOrInsert(write, []).push(...columns);
  return overwritten;
}

function isExtendedBy(value: unknown, next: unknown): boolean {
  if (typeof value === "string" && typeof next === "string") return next.startsWith(value) || next.endsWith(value);
  if (!Array.isArray(value) || !Array.isArray(next)) return false;
  return new Set(value.map(toCanonicalJson)).isSubsetOf(new Set(next.map(toCanonicalJson)));
}

/** Returns each write whose text the next one replaced, with the columns that hold that text. */
function listReplacedTexts(table: Table, writes: Write[]): [Write, string[]][] {
  const textColumns = table.shape?.columns.filter(({ name, markup }) => markup || name === table.shape?.label) ?? [];
  return textColumns.flatMap((column) => {
    const { name, markup, richText } = column;
    const names = [name, richText?.replacedBy, richText?.followedBy].filter((item) => item !== undefined);
    const edits = writes.filter(({ after, values }) => after && names.some((item) => item in values));
    return edits.slice(0, -1).flatMap((write, index): [Write, string[]][] => {
      // A new row may have copied its name, or all of the row that it overrides.
      if (!write.before && (!markup || write.values[table.shape?.softDelete?.unless ?? ""])) return [];
      const [text = "", nextText = ""] = [write, edits[index + 1]].map((edit) =>
        getDisplayedSource(edit?.after ?? {}, column),
      );
      return isCorrectedBy(text, nextText) ? [] : [[write, names]];
    });
  });
}

function isCorrectedBy(text: string, nextText: string): boolean {
  const isShort = Math.max(text.length, nextText.length) <= MAX_SHORT_TEXT_LENGTH;
  if (isShort && distance(text, nextText) <= MAX_TYPO_DISTANCE) return true;
  const trigrams = listTrigrams(text);
  return trigrams.intersection(listTrigrams(nextText)).size >= trigrams.size * MIN_KEPT_SHARE;
}

function listTrigrams(text: string): Set<string> {
  const padded = ` ${text.toLowerCase()} `;
  return new Set(Array.from({ length: padded.length - 2 }, (_, index) => padded.slice(index, index + 3)));
}
