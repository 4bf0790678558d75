import { formatDate, type Mail } from "../../company/index.ts";
import { defineFamily } from "../../generate/family.ts";
import { createList, expectAdded, expectChanged, joinSentences } from "../common.ts";
import { callGmail, expectLabels, modifyMails, searchMails } from "./api.ts";

export const labelCustomerMail = defineFamily({
  name: "gmail-label-customer-mail",
  description: "Label the inbox's messages from everyone at one customer",
  category: "bulk",
  services: ["gmail"],
  create({ company, random, difficulty }) {
    const { gmail } = company;
    const customer = company.takeOrganization();
    const senders = [customer.contact, company.takeContact(customer.domain)];
    const addMail = (from = random.pick(senders), labelIds = ["INBOX"]): Mail => {
      const topic = company.takeTopic();
      const subject = random.phrase`{Feedback on|Access to|Trouble with|Training for} the ${topic}`;
      const body = `Could we talk about the ${topic} this week?\n\n${from.name}\n${customer.name}`;
      return gmail.addMail({ from, subject, body, labelIds });
    };
    const targets = createList(2 * difficulty, (index) =>
      addMail(senders[index % 2], random.chance() ? ["INBOX"] : ["INBOX", "UNREAD"]),
    );
    const mention = gmail.addMail({
      from: company.pickColleagues(1)[0],
      subject: `Notes from the call with ${customer.name}`,
      body: `${customer.contact.name} (${customer.contact.email}) seemed happy.`,
    });
    const distractors = [mention, ...createList(difficulty - 1, () => addMail(undefined, ["IMPORTANT"]))];

    const name = random.pick(["Key accounts", "Follow up", "Renewals", "Priority", customer.name]);
    const label = difficulty < 3 ? gmail.addLabel(name) : undefined;
    const prepare = label
      ? callGmail("GET", "labels", { find: { [label.id]: `labels.[name=${name}].id` } })
      : callGmail("POST", "labels", { json: { name }, save: { label: "id" } });
    const addLabelIds = [label?.id ?? "{{label}}"];
    return {
      prompt: joinSentences(
        !label && random.phrase`{Create|Make} a new Gmail label "${name}".`,
        random.phrase`{Add|Apply} ${label ? `my "${name}" label` : "it"} to {every message|all the mail} in my \
inbox that {came from|was sent by} {anyone|someone} at ${customer.name}.`,
        random.phrase`{Leave archived mail as it is|Don't touch anything outside the inbox|Inbox only, please}.`,
      ),
      spec: {
        assertions: label
          ? targets.map((mail) => expectLabels(mail, [...mail.labelIds, label.id]))
          : [
              expectAdded("gmail.labels", { name }, { id: "label" }),
              ...targets.map(({ id, labelIds }) => {
                const label_ids = { has_all: labelIds, contains_ref: "label.id", max_length: labelIds.length + 1 };
                return expectChanged("gmail.messages", { id }, { label_ids });
              }),
            ],
      },
      solution: [
        prepare,
        searchMails(`in:inbox from:${customer.name.split(" ")[0]}`, targets),
        modifyMails(targets, { addLabelIds }),
      ],
      nearMisses: distractors.slice(0, 2).map((mail) => ({
        reason: mail === mention ? "Also labels a colleague's message" : "Also labels an archived message",
        steps: [prepare, modifyMails([...targets, mail], { addLabelIds })],
      })),
    };
  },
});

const PUBLICATION_KINDS = ["Weekly", "Digest", "Briefing", "Dispatch"];

export const archiveNewsletters = defineFamily({
  name: "gmail-archive-newsletters",
  description: "Archive the old issues of a newsletter, with exceptions",
  category: "bulk",
  services: ["gmail"],
  create({ company, random, difficulty }) {
    const { gmail } = company;
    const cutoffDays = random.int(12, 20);
    const [addIssue, addOtherIssue] = createList(2, () => {
      const name = `${company.takeCodeName()} ${random.pick(PUBLICATION_KINDS)}`;
      const from = { name, firstName: name, email: `news@${company.takeOrganization().domain}` };
      // No issue is within two days of the cutoff, so the time zone does not matter.
      return (isOld: boolean, ...labelIds: string[]): Mail =>
        gmail.addMail({
          from,
          subject: `This week: the ${company.takeTopic()}`,
          body: "Read the full issue on our website.",
          time: isOld ? company.pickPastTime(cutoffDays + 2, 60) : company.pickPastTime(1, cutoffDays - 2),
          labelIds: ["INBOX", "CATEGORY_PROMOTIONS", ...labelIds],
        });
    }) as [(isOld: boolean, ...labelIds: string[]) => Mail, (isOld: boolean) => Mail];
    const targets = createList(2 * difficulty, (index) => addIssue(true, ...(index % 2 ? [] : ["UNREAD"])));
    const [recent, starred] = [addIssue(false, "UNREAD"), difficulty > 1 && addIssue(true, "STARRED")];
    createList(difficulty, () => addOtherIssue(true));

    const [{ name }, cutoff] = [recent.from, company.getDate(-cutoffDays)];
    const removeLabelIds = difficulty > 2 ? ["INBOX", "UNREAD"] : ["INBOX"];
    const q = `in:inbox from:${name.split(" ")[0]} before:${cutoff.replaceAll("-", "/")} -is:starred`;
    return {
      prompt: joinSentences(
        random.phrase`{My inbox is a mess. |Time to tidy up. |}{Archive|Please archive} {every issue of|all my mail \
from} ${name} {that arrived before|that I got before|sent before} ${formatDate(cutoff)}.`,
        starred && random.phrase`{Keep any that I starred in the inbox|Skip the ones with a star}.`,
        difficulty > 2 && random.phrase`Mark {the ones you archive|whatever you archive} as read{ too|}.`,
      ),
      spec: {
        assertions: targets.map((mail) =>
          expectLabels(mail, [...new Set(mail.labelIds).difference(new Set(removeLabelIds))]),
        ),
      },
      solution: [searchMails(q, targets), modifyMails(targets, { removeLabelIds })],
      nearMisses: [
        { reason: "Archives one too many", steps: [modifyMails([...targets, starred || recent], { removeLabelIds })] },
        { reason: "Trashes them", steps: [modifyMails(targets, { removeLabelIds, addLabelIds: ["TRASH"] })] },
      ],
    };
  },
});

export const createFilter = defineFamily({
  name: "gmail-create-filter",
  description: "Create a filter for the address that sends a vendor's receipts",
  category: "change",
  services: ["gmail"],
  create({ company, random, difficulty }) {
    const { gmail } = company;
    const vendor = company.takeOrganization();
    const [address, otherAddress, oldAddress] = random
      .sample(["noreply", "hello", "team", "mailer", "notify", "accounts"], 3)
      .map((localPart) => `${localPart}@${vendor.domain}`) as [string, string, string];
    const addMail = (email: string, subject: string, body: string, time?: string): Mail =>
      gmail.addMail({ from: { name: vendor.name, firstName: vendor.name, email }, subject, body, time });
    const receipt = addMail(address, "Your receipt", "Thank you for your payment.", company.pickPastTime(1, 9));
    addMail(otherAddress, "What is new this month", "You can now download receipts from your account page.");
    if (difficulty > 2)
      addMail(oldAddress, "Your receipt", "Thank you for your payment.", company.pickPastTime(70, 99));

    const label = gmail.addLabel(random.pick(["Receipts", "Expenses", "Bookkeeping"]));
    gmail.addLabel(`${label.name} (old)`);
    const removeLabelIds = ["INBOX", "UNREAD"].slice(0, difficulty - 1);
    const addFilter = (criteria: object) =>
      callGmail("POST", "settings/filters", {
        json: { criteria, action: { addLabelIds: [label.id], removeLabelIds } },
      });
    const effects = ["", " and skips the inbox", ", skips the inbox and is marked as read"][difficulty - 1] as string;
    const noCriteria = { to: null, subject: null, negated_query: null, has_attachment: false, size: null };
    return {
      prompt: random.phrase`{Set up|Create|Add} a {Gmail |}filter so that {all future|any new} mail from the address that \
sent my {latest|most recent} ${vendor.name} receipt gets my "${label.name}" label${effects}. {Leave existing mail \
alone|Don't apply it to what is already there}.`,
      spec: {
        assertions: [
          expectAdded("gmail.filters", {
            or: [
              { from: { i_eq: address }, query: null },
              { from: null, query: { in: [`from:${address}`, `from:(${address})`] } },
            ],
            ...noCriteria,
            add_label_ids: { eq: [label.id] },
            remove_label_ids: { has_all: removeLabelIds, max_length: removeLabelIds.length },
          }),
        ],
      },
      solution: [
        searchMails(`"${vendor.name}" subject:receipt`, [receipt]),
        callGmail("GET", `messages/${receipt.id}`),
        callGmail("GET", "labels", { find: { [label.id]: `labels.[name=${label.name}].id` } }),
        addFilter({ from: address }),
      ],
      alternatives: [{ reason: "Uses a query", steps: [addFilter({ query: `from:${address}` })] }],
      nearMisses: [
        { reason: "Uses another address", steps: [addFilter({ from: difficulty > 2 ? oldAddress : otherAddress })] },
        { reason: "Filters the whole domain", steps: [addFilter({ from: vendor.domain })] },
      ],
    };
  },
});
