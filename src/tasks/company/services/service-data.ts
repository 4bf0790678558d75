import type { Row } from "../../../protocol/diff.ts";
import type { Random } from "../../generate/random.ts";
import type { Comment, Person } from "../model.ts";

/** What the services' builders need to know about their company. */
export interface CompanyContext {
  name: string;
  domain: string;
  me: Person;
  people: Person[];
  /** When the accounts were created. */
  foundedAt: string;
  now: string;
  getDate(dayOffset: number): string;
  pickPastTime(minDays?: number, maxDays?: number): string;
}

/** An entity of which only `RequiredKey` must be given. Ids are generated, and the other fields have defaults. */
export type Input<Entity, RequiredKey extends keyof Entity> = Pick<Entity, RequiredKey> & Partial<Entity>;

export type CommentInput<Target> = Input<Comment<Target>, "target" | "author" | "text">;

const omitUndefined = (object: object): Row =>
  Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined));

/** Returns `input` with `defaults` for the fields that are missing or undefined. */
export function applyDefaults<Given extends object, const Defaults extends object>(
  input: Given,
  defaults: Defaults,
): Given & Required<Pick<Given, keyof Defaults & keyof Given>> {
  return { ...defaults, ...omitUndefined(input) } as Given & Required<Pick<Given, keyof Defaults & keyof Given>>;
}

export function addMinutes(time: string, minutes: number): string {
  return Temporal.Instant.from(time).add({ minutes }).toString();
}

/** One service's part of a company. Each `add` method of a subclass returns an entity and appends its rows. */
export abstract class ServiceData {
  /** The rows by table. In a fork, only those that were added to the fork. */
  readonly tables: Record<string, Row[]> = {};
  protected readonly company: CompanyContext;
  protected readonly random: Random;

  constructor(company: CompanyContext, random: Random) {
    this.company = company;
    this.random = random;
  }

  /** Appends rows to any table of the service, as a template would list them. */
  addRows(table: string, ...rows: Row[]): void {
    if (rows.length > 0) this.tables[table] = [...(this.tables[table] ?? []), ...rows.map(omitUndefined)];
  }

  /** Adds the rows of an employee's account, and returns its user id. */
  abstract addAccount(person: Person): string;

  /** Copies the lists of entities from `parent`, which is of the same class. */
  copyEntities(parent: ServiceData): void {
    for (const [key, list] of Object.entries(parent))
      if (Array.isArray(list)) Object.assign(this, { [key]: [...list] });
  }

  /** Completes a comment. By default it is from the last day, so it follows its target. */
  protected createComment<Target>(id: string, input: CommentInput<Target>): Comment<Target> {
    return applyDefaults(input, { id, time: this.company.pickPastTime(1, 1) });
  }
}
