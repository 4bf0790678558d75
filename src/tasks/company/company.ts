import type { Row } from "../../protocol/diff.ts";
import type { Random, Tuple } from "../generate/random.ts";
import type { Organization, Person, Project, Team } from "./model.ts";
import { NamePool } from "./names.ts";
import { BoxData } from "./services/box.ts";
import { CalendarData } from "./services/calendar.ts";
import { DriveData } from "./services/drive.ts";
import { GitHubData } from "./services/github.ts";
import { GmailData } from "./services/gmail.ts";
import { LinearData } from "./services/linear.ts";
import { SheetsData } from "./services/sheets.ts";
import { SlackData } from "./services/slack.ts";

export const COMPANY_SERVICES = ["slack", "linear", "box", "calendar", "gmail", "drive", "sheets", "github"] as const;
export type CompanyService = (typeof COMPANY_SERVICES)[number];

/** The facts about a company that belong to no service. */
export interface Profile {
  name: string;
  domain: string;
  now: string;
  foundedAt: string;
  me: Person;
  people: Person[];
  namesakes: [Person, Person];
  customers: Organization[];
  vendors: Organization[];
}

export interface CompanyTemplate {
  defaultUser: string;
  tables: Record<string, Row[]>;
}

/** A company and its data in every service. `createCompany` generates one, and each task extends a `fork` of it. */
export class Company extends NamePool implements Profile {
  /** One word, such as `Alderwick`. */
  declare readonly name: string;
  /** The domain of the employees' addresses, under `.example`. */
  declare readonly domain: string;
  /** The clock of every environment: a weekday morning in the time zone of `me`. */
  declare readonly now: string;
  declare readonly foundedAt: string;
  /** The acting user, who administers every service and has a manager. */
  declare readonly me: Person;
  /** Every employee, starting with `me`. */
  declare readonly people: Person[];
  /** Two colleagues in different teams who have the same first name. All other first names are unique. */
  declare readonly namesakes: [Person, Person];
  declare readonly customers: Organization[];
  declare readonly vendors: Organization[];
  /** The first team is one of engineers. */
  readonly teams: Team[] = [];
  readonly projects: Project[] = [];
  readonly slack: SlackData;
  readonly linear: LinearData;
  readonly box: BoxData;
  readonly calendar: CalendarData;
  readonly gmail: GmailData;
  readonly drive: DriveData;
  readonly sheets: SheetsData;
  readonly github: GitHubData;
  readonly #profile: Profile;
  readonly #today: Temporal.PlainDate;
  readonly #userIds = new Map<CompanyService, string>();

  /** @param names The pool from which the names in `profile` were taken. */
  constructor(random: Random, profile: Profile, names: NamePool) {
    super(random, names.industry, names);
    Object.assign(this, profile);
    this.#profile = profile;
    this.#today = Temporal.PlainDate.from(profile.now.slice(0, 10));
    this.slack = new SlackData(this, random);
    this.linear = new LinearData(this, random);
    this.box = new BoxData(this, random);
    this.calendar = new CalendarData(this, random);
    this.gmail = new GmailData(this, random);
    this.drive = new DriveData(this, random);
    this.sheets = new SheetsData(this, random, this.drive);
    this.github = new GitHubData(this, random);
  }

  /** Returns a copy that has this company's entities and none of its rows. Adding to it leaves this one unchanged. */
  fork(random: Random): Company {
    const fork = new Company(random.fork("company"), this.#profile, this);
    fork.teams.push(...this.teams);
    fork.projects.push(...this.projects);
    for (const service of COMPANY_SERVICES) fork[service].copyEntities(this[service]);
    return fork;
  }

  /** Adds the accounts of `people` to every service. */
  addAccounts(): void {
    for (const service of COMPANY_SERVICES) {
      const [defaultUser] = this.people.map((person) => this[service].addAccount(person));
      this.#userIds.set(service, defaultUser as string);
    }
  }

  /** Returns each service's template. Their clock is `now`. */
  getTemplates(): Record<CompanyService, CompanyTemplate> {
    const entries = this.#userIds
      .entries()
      .map(([service, defaultUser]) => [service, { defaultUser, tables: this[service].tables }]);
    return Object.fromEntries(entries);
  }

  /** Returns the rows that were added to this fork in `services`, as a test's `setup`. */
  getSetup(services: readonly CompanyService[] = COMPANY_SERVICES): Record<string, Row[]> {
    return Object.fromEntries(
      services.flatMap((service) =>
        Object.entries(this[service].tables).map(([table, rows]) => [`${service}.${table}`, rows]),
      ),
    );
  }

  /** Returns `count` employees other than `me` and `excluded`, no two of whom have the same first name. */
  pickColleagues<Count extends number>(count: Count, excluded: Person[] = []): Tuple<Person, Count> {
    const omitted = new Set([this.me, this.random.pick(this.namesakes), ...excluded]);
    return this.random.sample(
      this.people.filter((person) => !omitted.has(person)),
      count,
    );
  }

  /** Returns the date that is `dayOffset` days after that of `now`. */
  getDate(dayOffset: number): string {
    return this.#today.add({ days: dayOffset }).toString();
  }

  /** Returns the instant of the local `time`, such as `14:00`, on the date `getDate(dayOffset)`. */
  getTime(dayOffset: number, time: string, timeZone: string = this.me.timeZone): string {
    return this.#today.add({ days: dayOffset }).toZonedDateTime({ timeZone, plainTime: time }).toInstant().toString();
  }

  /** Returns an offset from `minDays` to `maxDays` whose date is from Monday to Friday. */
  pickWeekdayOffset(minDays: number, maxDays: number): number {
    const offsets = Array.from({ length: maxDays - minDays + 1 }, (_, index) => minDays + index);
    return this.random.pick(offsets.filter((days) => this.#today.add({ days }).dayOfWeek <= 5));
  }

  /** Returns an instant from `minDays` to `maxDays` days ago, between 09:00 and 16:00 for `me`. */
  pickPastTime(minDays = 1, maxDays = 14): string {
    const start = Temporal.Instant.from(this.getTime(-this.random.int(minDays, maxDays), "09:00"));
    return start.add({ seconds: this.random.int(0, 7 * 3600) }).toString();
  }
}
