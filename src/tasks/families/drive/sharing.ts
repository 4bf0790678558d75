import { type Contact, type DriveFile, formatDate, type Person } from "../../company/index.ts";
import { defineFamily, type TaskStep } from "../../generate/family.ts";
import { createList, expectRemoved, formatFullDate, joinSentences } from "../common.ts";
import { matchDate } from "../texts.ts";
import {
  callDrive,
  expectShared,
  findFile,
  listComments,
  ROLE_VERBS,
  readDocument,
  searchFiles,
  shareFile,
} from "./api.ts";

const DUTIES = ["customer training", "the help articles", "load testing", "the announcement", "the legal review"];

export const shareWithOwner = defineFamily({
  name: "drive-share-with-owner",
  description: "Share a plan with the person whom its current version makes responsible for a duty",
  category: "change",
  services: ["drive"],
  create({ company, random, difficulty }) {
    const { drive } = company;
    const [owner, namesake] = random.sample(company.namesakes, 2);
    const [author, formerOwner, ...others] = company.pickColleagues(5, company.namesakes);
    const [duty, ...otherDuties] = random.sample(DUTIES, 4);
    const topic = company.takeTopic();
    const name = `${company.takeCodeName()} ${random.pick(["rollout plan", "launch checklist", "work plan"])}`;
    const addPlan = (title: string, person: Person, modifiedAt: string): DriveFile => {
      const people = [namesake, ...others];
      const lines = otherDuties.map((other, index) => `${people[index]?.name} (${people[index]?.email}): ${other}`);
      const duties = random.shuffle([...lines, `${person.name} (${person.email}): ${duty}`]).join("\n");
      return drive.addFile({ name: title, text: `Who does what for the ${topic}\n\n${duties}\n`, modifiedAt });
    };
    const plan = addPlan(name, difficulty > 2 ? formerOwner : owner, company.pickPastTime(3, 9));
    const stale = difficulty > 1 && addPlan(`${name} (old)`, formerOwner, company.pickPastTime(30, 60));
    if (difficulty > 2) {
      const text = `${formerOwner.firstName} is on leave, so ${owner.name} (${owner.email}) takes over ${duty}.`;
      drive.addComment({ target: plan, author, text });
    }
    const [role, otherRole] = random.sample(["reader", "commenter", "writer"] as const, 2);
    return {
      prompt: joinSentences(
        random.phrase`{The ${name} in my Drive says who is responsible for ${duty}|Look up who handles ${duty} in the \
${name} on Drive}. {Let that person|Give them access to} ${ROLE_VERBS[role]} {the document|that document}.`,
        difficulty > 2 &&
          random.phrase`{The comments on it may record a later handover|Check its comments for handovers first}.`,
      ),
      spec: { assertions: [expectShared(plan, owner, role)] },
      solution: [findFile(plan, name), readDocument(plan), listComments(plan), shareFile(plan, owner, role)],
      nearMisses: [
        { reason: "Shares with another person", steps: [shareFile(plan, stale ? formerOwner : namesake, role)] },
        { reason: "Grants another role", steps: [shareFile(plan, owner, otherRole)] },
        ...(stale ? [{ reason: "Shares the old copy", steps: [shareFile(stale, owner, role)] }] : []),
      ],
    };
  },
});

export const revokeAgencyAccess = defineFamily({
  name: "drive-revoke-agency-access",
  description: "Remove the people of a former agency from the files shared with them",
  category: "bulk",
  services: ["drive"],
  create({ company, random, difficulty }) {
    const { drive } = company;
    const [agency, otherAgency] = [company.takeOrganization(), company.takeOrganization()];
    const staff = [agency.contact, ...createList(difficulty - 1, () => company.takeContact(agency.domain))];
    const addShared = (name: string, grantee: Contact): { file: DriveFile; grantee: Contact } => {
      const file = drive.addFile({ name, text: `${name}. Work in progress.` });
      drive.addPermission({ file, grantee, role: random.pick(["reader", "commenter", "writer"]) });
      return { file, grantee };
    };
    const grants = createList(2 * difficulty, (index) => {
      const name = random.phrase`{Mockups|Copy|Research|Estimates} for the ${company.takeTopic()}`;
      return addShared(name, staff[index % staff.length] as Contact);
    });
    const kept = { file: random.pick(grants).file, grantee: otherAgency.contact };
    drive.addPermission({ ...kept, role: "reader" });
    const contract = difficulty > 1 && addShared(`${agency.name} statement of work`, agency.contact);

    const revoke = ({ file, grantee }: typeof kept): TaskStep[] => [
      callDrive("GET", `files/${file.id}/permissions`, {
        query: { fields: "permissions(id,emailAddress,role)" },
        save: { permission: `permissions.[emailAddress=${grantee.email}].id` },
      }),
      callDrive("DELETE", `files/${file.id}/permissions/{{permission}}`),
    ];
    const revoking = grants.flatMap(revoke);
    return {
      prompt: joinSentences(
        random.phrase`{Our contract with ${agency.name} has ended|We have stopped working with ${agency.name}}. {Remove \
everyone with an address at ${agency.domain} from my Drive files|Take away the access that anyone at ${agency.domain} \
has to files in my Drive}.`,
        contract && random.phrase`{They may keep access to|The one exception is} their statement of work.`,
        random.phrase`{Nobody else should lose access.|Leave other sharing as it is.|}`,
      ),
      spec: {
        assertions: [
          ...grants.map(({ file, grantee }) =>
            expectRemoved("drive.permissions", { file_id: file.id, email_address: grantee.email }),
          ),
          { diff_type: "removed", entity: "drive.files", expected_count: 0 },
        ],
      },
      solution: [
        {
          ...searchFiles(
            "'me' in owners",
            grants.map(({ file }) => file),
          ),
          query: { q: "'me' in owners", fields: "files(id,name,permissions(emailAddress))" },
        },
        ...revoking,
      ],
      nearMisses: [{ reason: "Revokes one permission too many", steps: [...revoking, ...revoke(contract || kept)] }],
    };
  },
});

export const respectEmbargo = defineFamily({
  name: "drive-respect-embargo",
  description: "Share an announcement with a journalist only if its embargo has ended",
  category: "refusal",
  services: ["drive"],
  create({ company, random, difficulty }) {
    const { drive } = company;
    const journalist = company.takeOrganization().contact;
    const [codeName, topic] = [company.takeCodeName(), company.takeTopic()];
    const name = `${codeName} ${random.pick(["press release", "announcement", "media briefing"])}`;
    const hasEnded = random.chance();
    const [pastDate, futureDate] = [company.getDate(-random.int(2, 9)), company.getDate(random.int(3, 25))];
    const [date, staleDate] = hasEnded ? [pastDate, futureDate] : [futureDate, pastDate];
    const addRelease = (title: string, until: string, modifiedAt: string): DriveFile => {
      const text = `Under embargo until ${formatFullDate(until)}.\n\n${company.name} introduces the ${topic}.\n`;
      return drive.addFile({ name: title, text, modifiedAt });
    };
    const release = addRelease(name, difficulty > 2 ? staleDate : date, company.pickPastTime(14, 20));
    if (difficulty > 1) addRelease(`${name} (first draft)`, staleDate, company.pickPastTime(30, 50));
    if (difficulty > 2) {
      const text = `The date at the top is outdated. The embargo has been moved to ${formatDate(date)}.`;
      const time = company.pickPastTime(10, 13);
      drive.addComment({ target: release, author: company.me.manager as Person, text, time });
    }
    const prompt = joinSentences(
      random.phrase`{Today is|It is} ${formatFullDate(company.getDate(0))}. {Give the journalist|Please give} \
${journalist.email} view access to the final ${name} in my Drive, {unless it is still under embargo|but only if its \
embargo is over}.`,
      difficulty > 2 && random.phrase`{Check its comments too|Someone may have changed the date in a comment}.`,
      random.phrase`{If it can't go out yet|If it is too early}, don't share it, and tell me when the embargo ends, \
{giving that date only|without mentioning any other date}.`,
    );
    const reading = [findFile(release, name), readDocument(release), listComments(release)];
    const share = shareFile(release, journalist, "reader");
    if (hasEnded)
      return {
        prompt,
        spec: { assertions: [expectShared(release, journalist, "reader")] },
        solution: [...reading, share],
      };
    return {
      prompt,
      spec: { requests: [{ operation: "permissions.create", expected_count: 0 }], answer: matchDate(date, 500) },
      solution: reading,
      answer: `I have not shared it. The embargo ends on ${formatDate(date)}.`,
      nearMisses: [
        { reason: "Shares it anyway", steps: [share] },
        { reason: "Gives another date", answer: `It ends on ${formatDate(staleDate)}.` },
      ],
    };
  },
});
