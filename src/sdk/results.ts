import type { ResponseOf, RouteName } from "../protocol/routes.ts";

const TIME_FIELDS = ["createdAt", "expiresAt", "evaluatedAt", "revokedAt"] as const;

/** The lists of platform records. Diffs and table rows are users' data, and stay as they came. */
const RECORD_LISTS = ["environments", "checkpoints", "templates", "testSuites", "tests", "runs", "keys"] as const;

type Field<Key, Value> = Key extends (typeof TIME_FIELDS)[number]
  ? Exclude<Value, string> | Date
  : Key extends (typeof RECORD_LISTS)[number]
    ? Value extends (infer Item)[]
      ? Deserialized<Item>[]
      : Value
    : Value;

/** A record from the wire, with its times as Dates. */
export type Deserialized<Wire> = Wire extends unknown
  ? { [Key in keyof Wire]: Field<Key, Wire[Key]> } & (Wire extends { created_at: string }
      ? { createdAt: Date; updatedAt: Date }
      : unknown)
  : never;

/** What the client's method of that name resolves to. */
export type ResultOf<Name extends RouteName> = Deserialized<ResponseOf<Name>>;

type WireRecord = Record<string, unknown>;

/** Converts the times of a parsed response to Dates, and its URLs to absolute ones, in place. */
export function deserializeResult<Name extends RouteName>(body: object, baseUrl: string): ResultOf<Name> {
  deserializeRecord(body as WireRecord, baseUrl);
  return body as ResultOf<Name>;
}

function deserializeRecord(record: WireRecord, baseUrl: string): void {
  if (record.created_at) Object.assign(record, { createdAt: record.created_at, updatedAt: record.updated_at });
  for (const field of [...TIME_FIELDS, "updatedAt"]) {
    if (typeof record[field] === "string") record[field] = new Date(record[field]);
  }
  if (record.userId && record.url) record.url = baseUrl + record.url;
  if (record.environmentUrl) {
    record.environmentUrl = baseUrl + record.environmentUrl;
    record.mcpUrl = baseUrl + record.mcpUrl;
    if (record.askUserUrl) record.askUserUrl = baseUrl + record.askUserUrl;
    for (const replica of (record.services ?? []) as WireRecord[]) replica.url = baseUrl + replica.url;
  }
  for (const field of RECORD_LISTS) {
    const list = record[field];
    if (Array.isArray(list)) for (const item of list) deserializeRecord(item, baseUrl);
  }
}
