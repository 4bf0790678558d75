import { BudgetExceededError } from "../../service-kit/budget.ts";
import { type Entity, GraphQLContext, type Statement } from "../../service-kit/graphql/index.ts";
import type { ServiceContext } from "../../service-kit/service.ts";
import { getQuotedTableName } from "../../service-kit/store.ts";
import { createForbiddenError, createNotFoundError } from "./errors.ts";
import { model } from "./graphql/model.ts";
import { LIMITS } from "./limits.ts";
import { memberships, organizations, teams, users } from "./tables/index.ts";

export type LinearStatement = Statement<LinearContext>;

/** The work units for inserting or updating one row, with its validation and change logging. */
const WRITE_COST = 1300;

/** The cost of reading a row covers evaluating this many of a request's filter conditions on it. */
const FREE_CONDITION_COUNT = 30;

const SELECT_HIDDEN_TEAMS = `SELECT id FROM ${getQuotedTableName(teams)} t WHERE private AND NOT EXISTS
  (SELECT 1 FROM ${getQuotedTableName(memberships)} WHERE teamId = t.id AND userId = ? AND archivedAt IS NULL)`;

interface OrganizationKeys {
  id: string;
  urlKey: string;
}

/** The state of one request or job: the acting user, the time, and cached reads. */
export class LinearContext extends GraphQLContext {
  readonly #rowCounts = new Map<Entity, number>();
  #conditionCount = 0;
  #createdRowCount = 0;
  #hiddenTeamIds?: string[];
  #organization?: OrganizationKeys;

  constructor(service: ServiceContext) {
    super(service, model);
  }

  get organization(): OrganizationKeys {
    this.#organization ??= this.store.query<OrganizationKeys>(
      `SELECT id, urlKey FROM ${getQuotedTableName(organizations)} LIMIT 1`,
    )[0];
    if (!this.#organization) throw createNotFoundError("Organization");
    return this.#organization;
  }

  /** The ids of the private teams of which the acting user is not a member. */
  get hiddenTeamIds(): string[] {
    this.#hiddenTeamIds ??= this.store.query<{ id: string }>(SELECT_HIDDEN_TEAMS, this.userId).map(({ id }) => id);
    return this.#hiddenTeamIds;
  }

  /** Call after a write to the organization, a team or a membership. */
  invalidateCache(): void {
    this.#hiddenTeamIds = undefined;
    this.#organization = undefined;
  }

  /** Returns `timestamp` plus one microsecond for each earlier call, so that a request's rows sort in creation order. */
  getNextCreationTime(): string {
    const microseconds = Math.min(this.#createdRowCount++, 999);
    if (microseconds === 0) return this.timestamp;
    return new Date(this.now).toISOString().slice(0, -1) + String(microseconds).padStart(3, "0");
  }

  chargeWrite(): void {
    this.service.budget.spend(WRITE_COST);
  }

  /**
   * Counts one filter condition. A running statement cannot be interrupted, so a large filter is charged in advance,
   * as if SQLite evaluated it on every row of `entity`.
   *
   * @param costPerRow In work units.
   */
  chargeCondition(entity: Entity, costPerRow = 0): void {
    if (++this.#conditionCount > LIMITS.filterConditions)
      throw new BudgetExceededError(`the filters have over ${LIMITS.filterConditions} conditions`);
    if (this.#conditionCount <= FREE_CONDITION_COUNT || costPerRow === 0) return;
    const rowCount = this.#rowCounts.getOrInsertComputed(entity, () => this.store.count(entity.table));
    this.service.budget.spend(rowCount * costPerRow);
  }

  /** Throws unless the acting user is an admin or has the id `ownerId`. `action` completes the error message. */
  requireAdmin(action: string, ownerId?: string | null): void {
    if (ownerId === this.userId || this.store.get(users, { id: this.userId })?.admin) return;
    throw createForbiddenError(`You do not have permission to ${action}.`);
  }
}
