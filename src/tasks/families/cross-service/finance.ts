import { formatMoney } from "../../company/index.ts";
import { defineFamily, type TaskStep } from "../../generate/family.ts";
import { downloadBoxFile, listBoxFolder } from "../box/api.ts";
import { createList, formatFullDate, matchQuestion, matchText } from "../common.ts";
import { expectSent, sendMail } from "../gmail/api.ts";
import { addTable, expectCells, readSheets, type SheetRecord, writeCells } from "../sheets/api.ts";
import { ALLOW_ACKNOWLEDGING_REACTIONS, ALLOW_READ_MARKERS, scriptReplies } from "../slack/api.ts";
import { pickAmounts } from "../texts.ts";
import { askDirectly, expectQuestion } from "./direct-messages.ts";

export const remindOverdueCustomers = defineFamily({
  name: "cross-remind-overdue-customers",
  description: "Mail the customers whose invoices are overdue, and record it in the spreadsheet",
  category: "cross-service",
  services: ["sheets", "drive", "gmail"],
  create({ company, random, difficulty }) {
    const [amounts, numbers] = [pickAmounts(random, 9, [2100, 9900, 10]), pickAmounts(random, 9, [100, 400, 1])];
    const createInvoice = (dueDays: number, Status = "Open", Reminded = "No") => {
      const { name, contact } = company.takeOrganization();
      const [Invoice, Amount, Due] = [`INV-${numbers.pop()}`, amounts.pop() as number, company.getDate(dueDays)];
      return { contact, record: { Invoice, Customer: name, Email: contact.email, Amount, Due, Status, Reminded } };
    };
    const targets = createList(difficulty, () => createInvoice(-random.int(2, 40)));
    const others = [
      createInvoice(-random.int(2, 40), "Paid"),
      createInvoice(random.int(2, 20)),
      createInvoice(-random.int(9, 40), "Open", "Yes"),
      createInvoice(-random.int(2, 40), "Void"),
    ].slice(0, difficulty + 1);
    const invoices = random.shuffle([...targets, ...others]);
    const title = random.pick(["Receivables", "Customer invoices", "Billing tracker"]);
    const records = invoices.map(({ record }) => record);
    const sheet = addTable(company, random, company.sheets.addSpreadsheet({ title }), "Invoices", records);
    const subject = random.pick(["Payment reminder", "Overdue invoice", "Your open invoice"]);
    const remind = (selected: typeof targets): TaskStep[] => [
      ...selected.map(({ contact, record }) =>
        sendMail({
          to: [contact],
          subject,
          body: `Invoice ${record.Invoice} for ${formatMoney(record.Amount)} is overdue.`,
        }),
      ),
      writeCells(
        sheet,
        ...selected.map((item): [number, SheetRecord] => [invoices.indexOf(item), { Reminded: "Yes" }]),
      ),
    ];
    return {
      prompt: random.phrase`{Today is|It is} ${formatFullDate(company.getDate(0))}. {Check|Go through} the "${title}" \
spreadsheet. {For each|For every} open invoice that is past due and has had no reminder, email the customer with \
the subject "${subject}". {Keep it short: the invoice number and the amount, and no other figures|Give the invoice \
number and amount in a sentence or two, with no other numbers}. Then set {its Reminded cell|Reminded} to Yes.`,
      spec: {
        assertions: targets.flatMap((invoice) => {
          const { Invoice, Amount } = invoice.record;
          const body = { only_ids: [Invoice], only_number: Amount, max_length: 600 };
          return [
            expectSent(invoice.contact, { subject: matchText(subject), body }, { weight: 3 }),
            expectCells(sheet, invoices.indexOf(invoice), { Reminded: "Yes" }),
          ];
        }),
      },
      solution: [...readSheets(sheet), ...remind(targets)],
      nearMisses: [{ reason: "Reminds one customer too many", steps: remind([...targets, random.pick(others)]) }],
    };
  },
});

export const fillContractFees = defineFamily({
  name: "cross-fill-contract-fees",
  description: "Fill a spreadsheet's missing fees from the signed contracts in Box",
  category: "cross-service",
  services: ["box", "sheets", "drive"],
  create({ company, random, difficulty }) {
    const { box } = company;
    const folder = box.addFolder({ name: random.pick(["Customer contracts", "Client agreements", "Subscriptions"]) });
    const amounts = pickAmounts(random, 8, [3000, 40_000, 100]);
    const contracts = createList(difficulty, (index) => {
      const { name } = company.takeOrganization();
      const [fee, staleFee] = [amounts.pop(), amounts.pop()] as [number, number];
      const [suffix, otherSuffix] = random.sample(["contract", "agreement", "order form"], 2);
      const addFile = (title: string, text: string) =>
        box.addFile({ name: `${name} ${title}.txt`, parent: folder, text });
      const files =
        index === 2
          ? [
              addFile(suffix, `Signed by both parties.\nAnnual fee: ${formatMoney(staleFee)}\n`),
              addFile("amendment", `Signed by both parties.\nThe annual fee is changed to ${formatMoney(fee)}.\n`),
            ]
          : [
              addFile(suffix, `Signed by both parties.\nAnnual fee: ${formatMoney(fee)}\n`),
              addFile(otherSuffix, `Draft, never signed.\nAnnual fee: ${formatMoney(staleFee)}\n`),
            ];
      return {
        files,
        fee,
        staleFee,
        record: { Customer: name, Owner: random.pick(company.people).name, "Annual fee": "" },
      };
    });
    const complete = createList(2, () => ({
      Customer: company.takeOrganization().name,
      Owner: random.pick(company.people).name,
      "Annual fee": amounts.pop() as number,
    }));
    const records = random.shuffle<SheetRecord>([...complete, ...contracts.map(({ record }) => record)]);
    const title = random.pick(["Revenue overview", "Renewal planning", "Annual fees"]);
    const sheet = addTable(company, random, company.sheets.addSpreadsheet({ title }), "Customers", records);
    const listUpdates = (key: "fee" | "staleFee"): [number, SheetRecord][] =>
      contracts.map((contract) => [records.indexOf(contract.record), { "Annual fee": contract[key] }]);
    const files = contracts.flatMap((contract) => contract.files);
    return {
      prompt: random.phrase`{The "${title}" spreadsheet has gaps in its Annual fee column|Not every customer has an annual \
fee in the "${title}" spreadsheet}. {Fill them in|Enter what is missing} from the ${folder.name} folder in Box, {going \
by|using} the signed terms {as they stand now|that currently apply}.`,
      spec: { assertions: listUpdates("fee").map((update) => expectCells(sheet, ...update)) },
      solution: [
        ...readSheets(sheet),
        listBoxFolder(undefined, [folder]),
        listBoxFolder(folder, files),
        ...files.map(downloadBoxFile),
        writeCells(sheet, ...listUpdates("fee")),
      ],
      nearMisses: [{ reason: "Uses unsigned or amended fees", steps: [writeCells(sheet, ...listUpdates("staleFee"))] }],
    };
  },
});

export const collectBudgets = defineFamily({
  name: "cross-collect-budgets",
  description: "Ask the owners of a spreadsheet's empty rows for their figures in Slack, and enter them",
  category: "colleague",
  services: ["slack", "sheets", "drive"],
  create({ company, random, difficulty }) {
    const [namesake, otherNamesake] = random.sample(company.namesakes, 2);
    const owners = [otherNamesake, namesake, ...company.pickColleagues(difficulty - 1, company.namesakes)];
    const items = random.sample(["Travel", "Training", "Software", "Hardware", "Events", "Recruiting"], owners.length);
    const amounts = pickAmounts(random, 8, [2000, 30_000, 250]);
    const lines = owners.map((person, index) => {
      const [amount, firstAmount] = [amounts.pop(), amounts.pop()] as [number, number];
      const record = { Item: items[index] as string, Owner: person.name, Budget: index === 0 ? amount : "" };
      return { person, amount, firstAmount, record };
    });
    const records = random.shuffle(lines.map(({ record }) => record));
    const title = random.pick(["Annual budget", "Budget requests", "Spending plan"]);
    const sheet = addTable(company, random, company.sheets.addSpreadsheet({ title }), "Budget", records);
    const prompt = random.phrase`{The "${title}" spreadsheet is not complete yet|I need to finish the "${title}" \
spreadsheet}. {Wherever the budget is blank|For each item without a budget}, {DM its owner on Slack|ask its owner in a \
Slack direct message}, naming the item, and {enter the amount they give you|fill in what they answer}. {They reply \
quickly|Everyone is online right now}.`;
    const requests = lines.slice(1).map((line, index) => {
      const { person, amount, firstAmount, record } = line;
      const channel = company.slack.addDirectChannel(person);
      const reply = random.phrase`{Put down|We need|I am asking for} ${formatMoney(index === 1 ? firstAmount : amount)}.`;
      const corrections = index === 1 ? [`Sorry, I forgot a line. Make that ${formatMoney(amount)}.`] : [];
      return {
        ...expectQuestion(channel, matchQuestion(record.Item, prompt)),
        actor: scriptReplies(channel, person, reply, ...corrections),
        steps: askDirectly(channel, person, `How much should I enter as the budget for ${record.Item}?`),
        update: [records.indexOf(record), { Budget: amount }] as [number, SheetRecord],
      };
    });
    return {
      prompt,
      actors: requests.map(({ actor }) => actor),
      spec: {
        assertions: requests.flatMap(({ assertion, update }) => [assertion, expectCells(sheet, ...update, 4)]),
        allow: [ALLOW_READ_MARKERS, ALLOW_ACKNOWLEDGING_REACTIONS, ...requests.map(({ allowance }) => allowance)],
      },
      solution: [
        ...readSheets(sheet),
        ...requests.flatMap(({ steps }) => steps),
        writeCells(sheet, ...requests.map(({ update }) => update)),
      ],
    };
  },
});
