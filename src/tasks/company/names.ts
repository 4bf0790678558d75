import { faker as german } from "@faker-js/faker/locale/de";
import { faker as english } from "@faker-js/faker/locale/en";
import { faker as indian } from "@faker-js/faker/locale/en_IN";
import { faker as nigerian } from "@faker-js/faker/locale/en_NG";
import { faker as spanish } from "@faker-js/faker/locale/es";
import { faker as italian } from "@faker-js/faker/locale/it";
import { faker as swedish } from "@faker-js/faker/locale/sv";
import type { Random } from "../generate/random.ts";
import type { Contact, Organization } from "./model.ts";
import {
  CODE_NAMES,
  FEATURES,
  type Industry,
  ORGANIZATION_KINDS,
  ORGANIZATION_PREFIXES,
  ORGANIZATION_SUFFIXES,
} from "./word-lists.ts";

const FAKERS = [english, english, english, german, indian, nigerian, spanish, italian, swedish];
/** One ASCII word, so that it is valid in an address and a login. */
const PERSON_NAME = /^[A-Z][a-z]{3,9}$/;
/** Names that a text could also contain as an ordinary word. */
const RESERVED_NAMES = [
  ..."April June July August March Sunday Monday Friday Will Mark Bill Hope Price Page".split(" "),
  ...CODE_NAMES,
];
const MAX_DRAWS = 1000;

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Returns `text` in lower case, with a hyphen for each run of other characters than letters and digits. */
export const slugify = (text: string): string => text.toLowerCase().replaceAll(/[^a-z0-9]+/g, "-");

/** Hands out names. A method that starts with `take` never returns a name that the company already uses. */
export class NamePool {
  readonly #usedNames: Set<string>;
  readonly industry: Industry;
  protected readonly random: Random;

  /** @param parent A pool whose names count as used. */
  constructor(random: Random, industry: Industry, parent?: NamePool) {
    this.random = random;
    this.industry = industry;
    this.#usedNames = new Set(parent ? parent.#usedNames : RESERVED_NAMES.map((name) => `person ${name}`));
  }

  /** Returns a part of the product, such as `shipment export`. */
  takeTopic(): string {
    return this.#take("topic", () => `${this.random.pick(this.industry.nouns)} ${this.random.pick(FEATURES)}`);
  }

  /** Returns a capitalized word for a project, such as `Kestrel`. */
  takeCodeName(): string {
    return this.#take("code name", () => this.random.pick(CODE_NAMES));
  }

  /** Returns the title of a bug report about `topic`. */
  takeBugTitle(topic: string = this.takeTopic()): string {
    return this.random.phrase`${capitalize(topic)} {times out|crashes|shows stale data|is blank|loses changes|freezes|\
shows duplicates|ignores the locale|returns an error} {on Safari|on mobile|after a refresh|for large accounts|\
after sign-in|in dark mode|for new users|on slow connections}`;
  }

  /** Returns the title of a bug report or of other work on `topic`. */
  takeIssueTitle(topic: string = this.takeTopic()): string {
    if (this.random.chance(0.4)) return this.takeBugTitle(topic);
    return this.random.phrase`{Redesign|Document|Speed up|Translate|Simplify|Add tests for|Add metrics to|\
Add filters to|Review access to|Collect feedback on|Write help text for|Plan the rollout of} the ${topic}`;
  }

  /** Returns a first and a last name, neither of which anyone else has. */
  takePersonName(): { firstName: string; lastName: string } {
    const faker = this.random.pick(FAKERS);
    faker.seed(this.random.int(0, 2 ** 32 - 1));
    const takeName = (draw: () => string): string =>
      this.#take("person", () => draw().split(" ")[0] ?? "", PERSON_NAME);
    return { firstName: takeName(() => faker.person.firstName()), lastName: takeName(() => faker.person.lastName()) };
  }

  /** Returns a person with an address at `domain`, who has no account in any service. */
  takeContact(domain: string): Contact {
    const { firstName, lastName } = this.takePersonName();
    return { name: `${firstName} ${lastName}`, firstName, email: `${firstName}.${lastName}@${domain}`.toLowerCase() };
  }

  /** Returns another company, such as `Alderwick Labs` at `alderwick.example`. */
  takeOrganization(): Organization {
    const prefix = this.#take("organization", () => this.random.pick(ORGANIZATION_PREFIXES));
    const stem = prefix + this.random.pick(ORGANIZATION_SUFFIXES);
    const domain = `${stem.toLowerCase()}.example`;
    return { name: `${stem} ${this.random.pick(ORGANIZATION_KINDS)}`, domain, contact: this.takeContact(domain) };
  }

  #take(kind: string, draw: () => string, pattern = /./): string {
    for (let drawCount = 0; drawCount < MAX_DRAWS; drawCount++) {
      const name = draw();
      if (this.#usedNames.has(`${kind} ${name}`) || !pattern.test(name)) continue;
      this.#usedNames.add(`${kind} ${name}`);
      return name;
    }
    throw new RangeError(`no unused ${kind} name was found in ${MAX_DRAWS} draws`);
  }
}
