import type { Row, RowHistory, TableShape } from "../protocol/diff.ts";

/** One operation that a request invoked. A batch or a GraphQL document invokes several under one `sequence`. */
export type Call = {
  sequence: number;
  service: string;
  operation: string;
  method: string;
  path: string;
  status: number;
  refused: boolean;
  /** Whether it changed a row. Stored results of format version 1 lack it. */
  wrote?: boolean;
  /** Null if the environment's quota for recorded arguments was exhausted. */
  arguments: Row | null;
  /** The start of the response to a rejected request. */
  error?: string | undefined;
};

/** What is known about a run besides its diff. The functions are called only when a spec or an explanation needs them. */
export interface RunRecord {
  /** Every written row. Omit it if the agent made all writes and wrote no row twice, since the diff then has the same. */
  history?: RowHistory[] | undefined;
  /** The agent's final text. */
  answer?: string | undefined;
  /** Returns every call of the run, oldest first. */
  listCalls?(): Iterable<Call>;
  /** Returns the latest rejected calls, oldest first. */
  listRejectedCalls?(): Call[];
  /** Returns the ids and e-mail addresses of the user that the agent acts as. */
  listIdentities?(): string[];
  /** Returns every row that `table` has at the end of the run. */
  listRows?(table: TableShape): Row[];
  /** Returns the current row of `table`, whose primary key is one column, with the key `id`. */
  findRow?(table: TableShape, id: unknown): Row | undefined;
}
