import type { ColumnShape } from "../../protocol/diff.ts";
import type { Change } from "../changes.ts";

// A diff does not say which values a caller chose and which the server generated, so these are told by type and name.
const ID_NAME = /(^|_)id$|Id$/;
const CHOSEN_TIME_NAME = /due|until|target|^(start|end)s?(At|_at)/i;
const GENERATED_NAME =
  /(^|_)(ts|etag|uid|url|link|token|hash|slug|expiration)$|(Hash|Token|Url)$|^(slugId|resource_id|conference_data)$/;
const SEQUENCE_NAME = /^(identifier|number|branchName|position)$|Order$/;

/** The parts of a new row's key that the server generated. */
export function getGeneratedKeyColumns({ kind, table }: Change): ColumnShape[] {
  if (kind !== "added" || !table.shape) return [];
  const { primaryKey, columns } = table.shape;
  const key = columns.filter(({ name, references }) => primaryKey.includes(name) && !references && ID_NAME.test(name));
  const own = key.filter(({ name }) => name === "id" || table.name.startsWith(name.replace(ID_NAME, "")));
  return primaryKey.length === 1 ? key : own;
}

/** Whether the same actions may give the column another value: in another environment, or in another order. */
export function isVariable({ name, type }: ColumnShape): boolean {
  if (type === "timestamp") return !CHOSEN_TIME_NAME.test(name);
  return type === "file" || GENERATED_NAME.test(name) || SEQUENCE_NAME.test(name);
}

/** Whether a key of a generated JSON value, such as a shared link's `access`, is the caller's choice. */
export function isChosenKey(key: string): boolean {
  return !ID_NAME.test(key) && !GENERATED_NAME.test(key);
}

/** A content hash is bookkeeping, but it is also all that a diff shows of what was written. */
export function isContentHash({ name }: ColumnShape): boolean {
  return name === "sha_1";
}
