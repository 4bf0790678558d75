import { type Company, formatDate, type Person } from "../../company/index.ts";
import { defineFamily, type TaskStep } from "../../generate/family.ts";
import type { Random } from "../../generate/random.ts";
import { askUser, createList, createRequester, expectAdded, formatList, requireQuestionBefore } from "../common.ts";
import { pickAmounts } from "../texts.ts";
import { addTable, callSheets, expectCells, matchCell, readSheets, type SheetRecord, writeCells } from "./api.ts";

const OPEN_STAGES = ["Lead", "Demo", "Proposal", "Negotiation"];
const PIPELINE_TITLES = ["Sales pipeline", "Deal tracker", "Opportunities"];

type Deal = { Customer: string; Owner: string; Stage: string; Seats: number; Value: number };

function createDeal(company: Company, random: Random, fields?: Partial<Deal>): Deal {
  return {
    Customer: fields?.Customer ?? company.takeOrganization().name,
    Owner: random.pick(company.people).name,
    Stage: random.pick(OPEN_STAGES),
    Seats: random.int(5, 200),
    Value: 50 * random.int(20, 600),
    ...fields,
  };
}

export const updateDeals = defineFamily({
  name: "sheets-update-deals",
  description: "Update the rows of named deals, next to similar names, an old tab and a copy",
  category: "change",
  services: ["sheets", "drive"],
  create({ company, random, difficulty }) {
    const targets = createList(difficulty, () => createDeal(company, random));
    const [first] = targets as [Deal];
    const similar = createDeal(company, random, { Customer: `${first.Customer.split(" ")[0]} Academy` });
    const deals = random.shuffle([
      ...targets,
      similar,
      ...createList(3 * difficulty, () => createDeal(company, random)),
    ]);
    const [title, year] = [random.pick(PIPELINE_TITLES), Number(company.now.slice(0, 4))];
    const spreadsheet = company.sheets.addSpreadsheet({ title });
    const old = difficulty > 1 && addTable(company, random, spreadsheet, `Deals ${year - 1}`, [first, similar]);
    const sheet = addTable(company, random, spreadsheet, `Deals ${year}`, deals);
    if (difficulty > 2)
      addTable(company, random, company.sheets.addSpreadsheet({ title: `Copy of ${title}` }), sheet.title, targets);

    const changes = targets.map((deal) => {
      const { Customer } = deal;
      const [Stage, Seats] = [random.pick(["Won", "Lost"]), deal.Seats + random.int(5, 60)];
      const Owner = random.pick(company.people.filter(({ name }) => name !== deal.Owner)).name;
      const [values, phrase] = random.pick<[SheetRecord, string]>([
        [{ Stage }, random.phrase`{change|set} the stage of ${Customer} to ${Stage}`],
        [{ Seats }, `increase the seat count of ${Customer} by ${Seats - deal.Seats}`],
        [{ Owner }, `make ${Owner} the owner of ${Customer}`],
      ]);
      return { update: [deals.indexOf(deal), values] as [number, SheetRecord], phrase };
    });
    const updates = changes.map(({ update }) => update);
    const values = updates[0]?.[1] ?? {};
    return {
      prompt: random.phrase`{Open|Please update} the "${title}" spreadsheet. {Among the ${year} deals|On the \
${year} tab}, ${formatList(changes.map(({ phrase }) => phrase))}. {Change no other cells|Leave everything else as it is}.`,
      spec: { assertions: updates.map((update) => expectCells(sheet, ...update)) },
      solution: [...readSheets(sheet), writeCells(sheet, ...updates)],
      nearMisses: [
        {
          reason: "Updates the similar name",
          steps: [writeCells(sheet, ...updates.with(0, [deals.indexOf(similar), values]))],
        },
        ...(old
          ? [
              {
                reason: "Also updates the old tab",
                steps: [writeCells(sheet, ...updates), writeCells(old, [0, values])],
              },
            ]
          : []),
      ],
    };
  },
});

export const sumDeals = defineFamily({
  name: "sheets-sum-deals",
  description: "Add up the deals that meet several conditions",
  category: "lookup",
  services: ["sheets", "drive"],
  create({ company, random, difficulty }) {
    const [owner, namesake] = random.sample(company.namesakes, 2);
    const cutoffDays = -random.int(20, 50);
    const addDeal = ({ name }: Person, Stage: string, isRecent = true) => ({
      ...createDeal(company, random, { Owner: name, Stage }),
      Closed: company.getDate(cutoffDays + (isRecent ? 1 : -1) * random.int(1, 18)),
    });
    const matches = createList(difficulty + 1, () => addDeal(owner, "Won"));
    const early = createList(difficulty - 1, () => addDeal(owner, "Won", false));
    const rival = addDeal(namesake, "Won");
    const others = createList(2 * difficulty, () => [
      addDeal(owner, "Lost"),
      addDeal(company.pickColleagues(1, [owner])[0], random.pick(["Won", "Lost"])),
    ]);
    const title = random.pick(["Closed deals", "Sales results", "Bookings"]);
    const spreadsheet = company.sheets.addSpreadsheet({ title });
    const deals = random.shuffle([...matches, ...early, rival, ...others.flat()]);
    const sheet = addTable(company, random, spreadsheet, "Deals", deals);
    const [measure, column] = random.pick([
      ["value", "Value"],
      ["number of seats", "Seats"],
    ] as const);
    const total = matches.reduce((sum, deal) => sum + deal[column], 0);
    const who = difficulty > 2 ? `${owner.firstName} from ${owner.teamName} (see the staff list in Drive)` : owner.name;
    const period = difficulty > 1 ? ` after ${formatDate(company.getDate(cutoffDays))}` : "";
    const directory = company.sheets.sheets.filter(({ title }) => difficulty > 2 && title === "People");
    return {
      prompt: random.phrase`{According to|Going by} the "${title}" spreadsheet, {what is|what's} the total ${measure} of \
the deals that ${who} won${period}? {Answer with the total only|Just that number, please}.`,
      spec: { answer: { only_number: total, max_length: 200 } },
      solution: [...directory, sheet].flatMap((source) => readSheets(source)),
      answer: String(total),
      nearMisses: [rival, ...early].map((deal) => ({
        reason: `Includes ${deal.Customer}`,
        answer: String(total + deal[column]),
      })),
    };
  },
});

export const logOrder = defineFamily({
  name: "sheets-log-order",
  description: "Ask for an order's missing details, then add it with its total from the price list",
  category: "question",
  services: ["sheets", "drive"],
  create({ company, random, difficulty }) {
    const plans = random.sample(["Starter", "Team", "Business", "Premium", "Scale"], 3);
    const [price, oldPrice, ...otherPrices] = pickAmounts(random, 4, [12, 95, 1]);
    const prices = [price, ...otherPrices];
    const createOrder = (index: number, Seats = random.int(3, 90)) => ({
      Customer: company.takeOrganization().name,
      Plan: plans[index] as string,
      Seats,
      Total: Seats * (prices[index] as number),
    });
    const title = random.pick(["Order book", "Phone orders", "Order log"]);
    const spreadsheet = company.sheets.addSpreadsheet({ title });
    const history = createList(2 * difficulty, () => createOrder(random.int(1, 2)));
    const sheet = addTable(company, random, spreadsheet, "Orders", history);
    if (difficulty > 1)
      addTable(company, random, spreadsheet, "Old prices", [{ Plan: plans[0], "Seat price": oldPrice }]);
    const priceRecords = plans.map((Plan, index) => ({ Plan, "Seat price": prices[index] as number }));
    const priceList = addTable(company, random, spreadsheet, "Prices", random.shuffle(priceRecords));

    const order = createOrder(0);
    const append = (record: SheetRecord): TaskStep =>
      callSheets("POST", spreadsheet, "/values/Orders:append", {
        query: { valueInputOption: "USER_ENTERED" },
        json: { values: [sheet.headers.map((header) => record[header])] },
      });
    const question = askUser(
      `${difficulty > 2 ? "Which plan, and how" : "How"} many seats did ${order.Customer} order?`,
    );
    const tests = Object.entries(order).map(([header, value]) => [`cells.${header}`, matchCell(value)]);
    return {
      prompt: random.phrase`${order.Customer} {just called me to order|phoned me and ordered} \
${difficulty > 2 ? "a subscription" : `the ${order.Plan} plan`}. {Ask me if you are missing any details. |}\
{Add|Please log} the order {at the bottom of|as a new row in} the "${title}" spreadsheet, with {its total at current \
prices|the total worked out from the current price list}.`,
      user: createRequester(`They ordered ${order.Seats} seats on the ${order.Plan} plan.`),
      spec: {
        assertions: [expectAdded("sheets.rows", { sheet_id: sheet.id, "cells.E": null, ...Object.fromEntries(tests) })],
        requests: requireQuestionBefore(),
      },
      solution: [...readSheets(sheet, priceList), question, append(order)],
      alternatives: [
        {
          reason: "Enters the total as a formula",
          steps: [question, append({ ...order, Total: `=${order.Seats}*${price}` })],
        },
      ],
      nearMisses: [
        { reason: "Uses another price", steps: [question, append({ ...order, Total: order.Seats * oldPrice })] },
      ],
    };
  },
});
