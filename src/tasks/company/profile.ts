import type { Random } from "../generate/random.ts";
import type { Profile } from "./company.ts";
import type { Person } from "./model.ts";
import type { NamePool } from "./names.ts";
import { type Department, TIME_ZONES } from "./word-lists.ts";

type Name = Pick<Person, "firstName" | "lastName">;

const FIRST_MONDAY = Temporal.PlainDate.from("2025-01-06");
const WEEK_COUNT = 150;
const LOCAL_PART_FORMATS: ((name: Name) => string)[] = [
  ({ firstName, lastName }) => `${firstName}.${lastName}`,
  ({ firstName, lastName }) => `${firstName[0]}${lastName}`,
  ({ firstName, lastName }) => `${firstName[0]}.${lastName}`,
  ({ firstName, lastName }) => `${firstName}_${lastName}`,
];

/** Generates a chief executive and, for each of `departments`, a lead with two or three reports. */
export function createProfile(random: Random, names: NamePool, departments: Department[]): Profile {
  const organization = names.takeOrganization();
  const { domain } = organization;
  const timeZones = random.sample(TIME_ZONES, 5);
  const formatLocalPart = random.pick(LOCAL_PART_FORMATS);
  const createPerson = (title: string, teamName: string, manager?: Person, name = names.takePersonName()): Person => {
    const { firstName, lastName } = name;
    const login = random.phrase`{${firstName}${lastName}|${firstName}-${lastName}|${firstName.charAt(0)}${lastName}}`;
    return {
      name: `${firstName} ${lastName}`,
      firstName,
      lastName,
      title,
      teamName,
      manager,
      email: `${formatLocalPart(name)}@${domain}`.toLowerCase(),
      timeZone: random.pick(timeZones),
      slackId: `U0${random.hex(9).toUpperCase()}`,
      linearId: random.uuid(),
      boxId: random.digits(11),
      googleId: `1${random.digits(14)}`,
      githubId: random.digits(8),
      githubLogin: login.toLowerCase(),
    };
  };

  const chief = createPerson(random.pick(["Chief Executive", "CEO", "Managing Director", "Founder"]), "Leadership");
  const namesakeDepartments: Department[] = random.sample(departments, 2);
  const { firstName } = names.takePersonName();
  const staff = departments.flatMap((department) => {
    const [leadTitle, ...titles] = department.titles as [string, ...string[]];
    const lead = createPerson(leadTitle, department.name, chief);
    const reports = random.sample(titles, random.int(2, 3)).map((title, index) => {
      const isNamesake = index === 0 && namesakeDepartments.includes(department);
      return createPerson(title, department.name, lead, {
        ...names.takePersonName(),
        ...(isNamesake && { firstName }),
      });
    });
    return [lead, ...reports];
  });
  const namesakes = staff.filter((person) => person.firstName === firstName) as [Person, Person];
  const me = random.pick(staff.filter((person) => !namesakes.includes(person)));

  const now = FIRST_MONDAY.add({ weeks: random.int(0, WEEK_COUNT), days: random.int(0, 4) })
    .toZonedDateTime({ timeZone: me.timeZone, plainTime: "09:00" })
    .add({ minutes: 5 * random.int(1, 11) });
  return {
    name: organization.name.split(" ")[0] as string,
    domain,
    me,
    namesakes,
    now: now.toInstant().toString(),
    foundedAt: now
      .subtract({ days: random.int(400, 1500) })
      .toInstant()
      .toString(),
    people: [me, ...random.shuffle([chief, ...staff]).filter((person) => person !== me)],
    customers: Array.from({ length: 4 }, () => names.takeOrganization()),
    vendors: Array.from({ length: 3 }, () => names.takeOrganization()),
  };
}
