import { expect, test } from "vitest";
import { COMPANY_SERVICES, createCompany } from "../../src/tasks/company/index.ts";
import { builtInFamilies } from "../../src/tasks/families/index.ts";
import { matchDate } from "../../src/tasks/families/texts.ts";
import { Random } from "../../src/tasks/generate/random.ts";
import { openEnvironment, requestPlatform } from "../support/server.ts";

const companies = Array.from({ length: 30 }, (_, seed) => createCompany(new Random("company test", seed)));
const [company] = companies;

test("a seed gives the same templates each time", () => {
  const again = createCompany(new Random("company test", 0));
  expect(JSON.stringify(again.getTemplates())).toBe(JSON.stringify(company.getTemplates()));
});

test("companies of different seeds share no person and no id, and differ in industry and teams", () => {
  const people = companies.flatMap(({ people }) => people);
  for (const key of ["name", "slackId", "linearId", "boxId", "googleId", "githubId"])
    expect(new Set(people.map((person) => person[key])).size).toBe(people.length);
  expect(new Set(companies.map(({ industry }) => industry)).size).toBeGreaterThan(8);
  expect(new Set(companies.map(({ teams }) => teams.map(({ name }) => name).join())).size).toBeGreaterThan(20);
});

test("only the namesakes share a first name, and they are in different teams", () => {
  for (const { people, namesakes } of companies) {
    expect(new Set(people.map(({ firstName }) => firstName)).size).toBe(people.length - 1);
    expect(namesakes[0].firstName).toBe(namesakes[1].firstName);
    expect(namesakes[0].teamName).not.toBe(namesakes[1].teamName);
  }
});

test("every address is at a reserved domain", () => {
  const text = JSON.stringify(companies.map((each) => each.getTemplates()));
  const domains = new Set(Array.from(text.matchAll(/\w@([\w.-]+\w)/g), ([, domain]) => domain));
  // The exception is the suffix of Message-ID headers.
  expect([...domains].filter((domain) => !domain.endsWith(".example"))).toEqual(["mail.gmail.com"]);
});

test.each(COMPANY_SERVICES)("the %s template is valid and small, and has every employee", async (service) => {
  const template = company.getTemplates()[service];
  const name = `company_test_${service}`;
  await requestPlatform("POST", "/templates", { service, name, clock: company.now, ...template });
  const { id } = await openEnvironment(service, name);
  const table = Object.keys(template.tables).find((table) => /(^|_)users$/.test(table));
  const users = JSON.stringify(await requestPlatform("GET", `/env/${id}/tables/${table}`));
  for (const { email } of company.people) expect(users).toContain(email);
  expect(Object.values(template.tables).flat().length).toBeLessThan(150);
});

test("a fork sees its company's entities, has only its own rows, and leaves the company unchanged", () => {
  const before = JSON.stringify(company.getTemplates());
  const fork = company.fork(new Random("fork"));
  const team = company.teams[0].linear;
  const issue = fork.linear.addIssue({ team, title: "New" });
  fork.sheets.addSpreadsheet({ title: "New" });

  const numbers = company.linear.issues.filter((other) => other.team === team).map(({ number }) => number);
  expect(issue.number).toBeGreaterThan(Math.max(...numbers));
  expect(fork.linear.issues).toEqual([...company.linear.issues, issue]);
  expect(Object.keys(fork.getSetup(["linear", "drive"]))).toEqual(["linear.issues", "drive.files"]);
  expect(JSON.stringify(company.getTemplates())).toBe(before);
});

test("a fork takes topics that the company does not mention", () => {
  const text = JSON.stringify(company.getTemplates()).toLowerCase();
  const fork = company.fork(new Random("fork"));
  const topics = Array.from({ length: 100 }, () => fork.takeTopic().toLowerCase());
  expect(new Set(topics).size).toBe(100);
  expect(topics.filter((topic) => text.includes(topic))).toEqual([]);
});

test("a pull request in a template's repository is rejected, since its branch would have no commit", () => {
  const { github, me } = company.fork(new Random("fork"));
  const input = { repository: github.repositories[0], author: me, title: "New", branch: "new", files: { a: "a" } };
  expect(() => github.addPullRequest(input)).toThrow("is in the template");
});

test.each(builtInFamilies)("$name writes a complete prompt for every company", (family) => {
  for (const [index, base] of companies.entries()) {
    const random = new Random(family.name, index);
    const { prompt } = family.create({ company: base.fork(random), random, difficulty: (index % 3) + 1 });
    expect(prompt).not.toMatch(/undefined|NaN|\[object|[{|}]| {2}/);
  }
});

test.each([
  ["It ends on March 14.", true],
  ["Sunday, the 14th of March 2027, at 10:00", true],
  ["Mar. 14, 2027, so wait until **14 March**", true],
  ["2027-03-14", true],
  ["March 4", false],
  ["April 14", false],
  ["March 14 or April 2", false],
  ["March 14, 15, 16", false],
  ["The 13th or the 14th of March", false],
  ["2027-03-14 or 2027-03-15", false],
])("matchDate for 14 March: %s is %s", async (answer, passed) => {
  const environment = await openEnvironment("gmail", "gmail_base");
  const expectedOutput = { answer: matchDate("2027-03-14", 100) };
  const verdict = await requestPlatform("POST", "/evaluateRun", { runId: environment.runId, expectedOutput, answer });
  expect(verdict.passed).toBe(passed);
});
