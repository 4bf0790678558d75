import type { Random } from "../generate/random.ts";
import { Company } from "./company.ts";
import { addBusinessHistory } from "./history/business.ts";
import { addOrganization, addTeam } from "./history/organization.ts";
import { addProject, addRepository } from "./history/projects.ts";
import { NamePool } from "./names.ts";
import { createProfile } from "./profile.ts";
import { ENGINEERING_DEPARTMENTS, INDUSTRIES, OTHER_DEPARTMENTS } from "./word-lists.ts";

export { COMPANY_SERVICES, Company, type CompanyService, type CompanyTemplate } from "./company.ts";
export { formatDate, formatMoney } from "./format.ts";
export type * from "./model.ts";
export { capitalize, slugify } from "./names.ts";
export { getMessageId } from "./services/gmail.ts";
export { addMinutes } from "./services/service-data.ts";

/** Generates a company of three teams, with its history in every service. */
export function createCompany(random: Random): Company {
  const names = new NamePool(random, random.pick(INDUSTRIES));
  const departments = [random.pick(ENGINEERING_DEPARTMENTS), ...random.sample(OTHER_DEPARTMENTS, 2)];
  const company = new Company(random, createProfile(random, names, departments), names);
  addOrganization(company, random);
  for (const department of departments) addTeam(company, random, department);
  for (const team of company.teams.slice(0, random.int(2, 3))) addProject(company, random, team);
  addRepository(company, random);
  addBusinessHistory(company, random);
  return company;
}
