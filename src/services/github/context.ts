import { getTableName } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { ServiceContext, ServiceRequest } from "../../service-kit/service.ts";
import { getQuotedTableName, type Store } from "../../service-kit/store.ts";
import { toTimestamp } from "../../service-kit/time.ts";
import type { SqlValue } from "../../service-kit/values.ts";
import { createError, requireFound } from "./errors.ts";
import { GitRepository } from "./git/repository.ts";
import {
  collaborators,
  members,
  type Repository,
  ROLES,
  type Role,
  repositories,
  sequences,
  type User,
  users,
} from "./tables/index.ts";

/** Generated ids follow this value, or the largest id of the seed. */
export const INITIAL_ID = 60_000_000;

/** GitHub's placeholder for an account that was deleted. */
const GHOST: User = {
  id: "10137",
  login: "ghost",
  name: "Deleted user",
  email: null,
  type: "User",
  site_admin: false,
  created_at: "2008-05-13T06:14:25",
};

/** Returns the next value of the sequence `name`, which is greater than `minimum`. */
export function advanceSequence(store: Store, name: string, minimum: number): number {
  const sequence = store.get(sequences, { name });
  const value = Math.max(sequence?.value ?? 0, minimum) + 1;
  if (sequence) store.update(sequences, { name }, { value });
  else store.insert(sequences, { name, value });
  return value;
}

/** The state of one request. */
export class GitHubContext {
  readonly service: ServiceContext;
  readonly store: Store;
  readonly request: ServiceRequest;
  readonly userId: string;
  readonly timestamp: string;
  /** A handler sets these to override the defaults of its response. */
  readonly response: { status?: number; headers: Record<string, string> } = { headers: {} };
  readonly #users = new Map<string | null, User>();
  readonly #repositories = new Map<string, RepositoryContext>();

  constructor(service: ServiceContext, request: ServiceRequest) {
    this.service = service;
    this.store = service.store;
    this.request = request;
    this.userId = service.userId;
    this.timestamp = toTimestamp(service.now);
  }

  getUser(id: string | null): User {
    return this.#users.getOrInsertComputed(id, () => (id ? this.store.get(users, { id }) : undefined) ?? GHOST);
  }

  findUser(login: string): User | undefined {
    return this.store.get(users, { login }) ?? this.store.select(users, "WHERE login = ? COLLATE NOCASE", login)[0];
  }

  findRepository(full_name: string): Repository | undefined {
    return (
      this.store.get(repositories, { full_name }) ??
      this.store.select(repositories, "WHERE full_name = ? COLLATE NOCASE", full_name)[0]
    );
  }

  /** Does not check the acting user's access. */
  openRepository(source: string | Repository): RepositoryContext {
    const isId = typeof source === "string";
    return this.#repositories.getOrInsertComputed(
      isId ? source : source.id,
      () => new RepositoryContext(this, isId ? requireFound(this.store.get(repositories, { id: source })) : source),
    );
  }

  listVisibleRepositories(): RepositoryContext[] {
    return this.store
      .all(repositories)
      .map((row) => this.openRepository(row))
      .filter((scope) => scope.hasRole("read"));
  }

  /** Inserts `row` with a new id. */
  insert<Table extends SQLiteTable>(table: Table, row: Omit<Table["$inferInsert"], "id">): Table["$inferSelect"] {
    const id = String(advanceSequence(this.store, "id", INITIAL_ID));
    const times = ["created_at", "updated_at"].filter((name) => name in table).map((name) => [name, this.timestamp]);
    return this.store.insert(table, { ...Object.fromEntries(times), ...row, id });
  }

  /** Applies the values of `patch` that differ from `row` to the table and to `row`. Returns `row`. */
  update<Table extends SQLiteTable>(
    table: Table,
    row: Table["$inferSelect"],
    patch: Partial<Table["$inferSelect"]>,
  ): Table["$inferSelect"] {
    const entries = Object.entries(patch).filter(([name, value]) => value !== undefined && value !== row[name]);
    if (entries.length === 0) return row;
    const changes = { ...Object.fromEntries(entries), ...("updated_at" in table && { updated_at: this.timestamp }) };
    this.store.update<SQLiteTable>(table, { id: row.id }, changes);
    return Object.assign(row, changes);
  }
}

/** A repository, as the acting user of one request sees it. */
export class RepositoryContext {
  readonly context: GitHubContext;
  readonly store: Store;
  readonly repository: Repository;
  /** Matches the repository's rows in a table that has `repository_id`. */
  readonly key: { repository_id: string };
  readonly git: GitRepository;
  readonly #roles = new Map<string, Role>();

  constructor(context: GitHubContext, repository: Repository) {
    this.context = context;
    this.store = context.store;
    this.repository = repository;
    this.key = { repository_id: repository.id };
    this.git = new GitRepository(context.service, repository.id);
  }

  get url(): string {
    return `${this.context.service.baseUrl}/repos/${this.repository.full_name}`;
  }

  get htmlUrl(): string {
    return `https://github.com/${this.repository.full_name}`;
  }

  /** The login comes from `full_name`, because a seed may name an owner that has no account. */
  get owner(): User {
    return {
      ...this.context.getUser(this.repository.owner_id),
      login: this.repository.full_name.split("/")[0] as string,
    };
  }

  /** Returns the role that `user_id` has been granted, which ignores the read access to a public repository. */
  getRole(user_id = this.context.userId): Role {
    return this.#roles.getOrInsertComputed(user_id, () => {
      const { owner_id, base_role } = this.repository;
      const membership = this.store.get(members, { organization_id: owner_id, user_id });
      if (user_id === owner_id || membership?.role === "admin") return "admin";
      const granted = [base_role, membership && "read", this.store.get(collaborators, { ...this.key, user_id })?.role];
      return ROLES.findLast((role) => granted.includes(role)) ?? "none";
    });
  }

  hasRole(role: Role, userId?: string): boolean {
    return (role === "read" && !this.repository.private) || ROLES.indexOf(this.getRole(userId)) >= ROLES.indexOf(role);
  }

  /** @param authorId A user who needs no role, such as the author of the row that is edited. */
  requireRole(role: Role, authorId?: string | null): void {
    if (authorId !== this.context.userId && !this.hasRole(role))
      throw createError(403, `Must have ${role} rights to Repository.`);
  }

  listCollaborators(): User[] {
    return this.store
      .select(users, "WHERE type != 'Organization' ORDER BY login")
      .filter(({ id }) => this.getRole(id) !== "none");
  }

  /** Returns the next `number` in `table` for this repository. */
  allocateNumber(table: SQLiteTable): number {
    const sql = `SELECT max(number) AS number FROM ${getQuotedTableName(table)} WHERE repository_id = ?`;
    const [row] = this.store.query<{ number: SqlValue }>(sql, this.repository.id);
    return advanceSequence(this.store, `${getTableName(table)}/${this.repository.id}`, Number(row?.number));
  }
}
