// The contract by which a service declares its vendor's events. The environment derives, logs and dispatches them.
import { createHmac } from "node:crypto";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { DeliveryAttempt, LoggedEvent, RetryPolicy } from "../protocol/events.ts";
import type { ServiceContext } from "./service.ts";

/** A row that was inserted (no `before`), updated, or deleted (no `after`). */
export interface RowEdit<Row> {
  before?: Row;
  after?: Row;
  /** `after`, or `before` for a deleted row. */
  row: Row;
}

/** One write. `store` is read-only and has the rows as that write left them, and `userId` is the agent's user. */
export interface EventContext extends ServiceContext {
  /** The user who wrote. Undefined for a scheduled job. */
  actorId: string | undefined;
  /** Returns the rows of `table` that the write changed, in the order of their first change. */
  listEdits<Source extends SQLiteTable>(table: Source): RowEdit<Source["$inferSelect"]>[];
  /** Calls `callback` with the rows as they were before the write. Each call costs as much as the write did. */
  readPreviousState<Result>(callback: () => Result): Result;
}

export interface ServiceEvent extends Pick<LoggedEvent, "type" | "url" | "headers" | "payload"> {
  /** The webhook's own signing secret. */
  secret?: string;
  /** The replica's path to which the receiver's response is posted, for an event whose response has an effect. */
  replyPath?: string;
}

/** An event in the log, with the fields that only its delivery uses. */
export type StoredEvent = LoggedEvent & ServiceEvent;

export interface SignedRequest {
  headers: Record<string, string>;
  body: string;
}

/** A WebSocket protocol by which the agent receives a service's events. */
export interface SocketProtocol {
  /** The replica's path that accepts connections. */
  path: string;
  /** Returns the first message of a connection. */
  createGreeting(connectionCount: number, userId: string): unknown;
  createMessage(event: StoredEvent, attempt: DeliveryAttempt): unknown;
  /** Returns the `id` of the event that a client's message acknowledges, and the reply to post to its `replyPath`. */
  parseAcknowledgement(message: Record<string, unknown>): { eventId: unknown; reply: unknown };
}

export interface EventSource {
  /**
   * Returns the events that a write causes. It is called only when the log is read, possibly long after the write and
   * more than once, so it must depend on nothing but `context`.
   */
  listEvents(context: EventContext): Iterable<ServiceEvent>;
  /**
   * Builds the request of one attempt. Receivers reject old timestamps, so those must be real time.
   *
   * @param attempt Its `secret` is the listener's, else the event's own.
   */
  signRequest(event: StoredEvent, attempt: DeliveryAttempt): SignedRequest;
  getRetryPolicy(event: StoredEvent): RetryPolicy;
  socket?: SocketProtocol;
}

/** Returns the names of the columns in which `before` and `after` differ. It is empty for an insert or a delete. */
export function listEditedColumns<Row extends object>({ before, after }: RowEdit<Row>): (keyof Row & string)[] {
  if (!before || !after) return [];
  const names = Object.keys(after) as (keyof Row & string)[];
  return names.filter((name) => JSON.stringify(before[name]) !== JSON.stringify(after[name]));
}

export function computeHmac(
  secret: string,
  text: string,
  encoding: "hex" | "base64" = "hex",
  algorithm = "sha256",
): string {
  return createHmac(algorithm, secret).update(text).digest(encoding);
}
