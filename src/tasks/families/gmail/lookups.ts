import { formatMoney, type Mail, type Organization } from "../../company/index.ts";
import { defineFamily } from "../../generate/family.ts";
import { createList } from "../common.ts";
import { pickAmounts } from "../texts.ts";
import { callGmail, readMails } from "./api.ts";

const PURCHASES = ["laptops", "standing desks", "trade fair stand", "penetration test", "office move", "video shoot"];

export const findCurrentQuote = defineFamily({
  name: "gmail-find-current-quote",
  description: "Find a vendor's price after its later corrections",
  category: "lookup",
  services: ["gmail"],
  create({ company, random, difficulty }) {
    const { gmail, me } = company;
    const vendor = company.takeOrganization();
    const [purchase, otherPurchase] = random.sample(PURCHASES, 2);
    const addQuote = ({ contact: from, name }: Organization, item: string, amount: string, time: string): Mail =>
      gmail.addMail({
        from,
        time,
        subject: random.phrase`{Quote|Our offer|Pricing} for the ${item}`,
        body: random.phrase`{Hi|Dear} ${me.firstName}, our {price|quote|offer} for the ${item} is ${amount}.\n\n${name}`,
      });

    // One draw for all amounts, so that their digits do not tell a price from a rival.
    const amounts = pickAmounts(random, 3 + random.int(difficulty === 1 ? 1 : 2, difficulty + 1), [2200, 9000, 5]);
    const prices = amounts.slice(3);
    const mails: Mail[] = [];
    for (const [index, price] of prices.map(formatMoney).entries()) {
      const [previous, time] = [mails.at(-1), company.pickPastTime(20 - 4 * index, 22 - 4 * index)];
      const body = random.phrase`{Please disregard the earlier figure|We have revised our offer|I made a mistake in the \
last quote}. The price for the ${purchase} is {now|actually} ${price}.\n\n${vendor.name}`;
      if (!previous) mails.push(addQuote(vendor, purchase, price, time));
      else if (index === 1) mails.push(gmail.addReply(previous, { from: vendor.contact, body, time }));
      else mails.push(gmail.addMail({ from: company.takeContact(vendor.domain), subject: "Correction", body, time }));
    }
    const rivals = amounts.slice(0, 3).map(formatMoney) as [string, string, string];
    addQuote(company.takeOrganization(), purchase, rivals[0], company.pickPastTime(1, 6));
    if (difficulty > 1) addQuote(vendor, otherPurchase, rivals[1], company.pickPastTime(1, 6));
    if (difficulty > 2) {
      const body = `Our budget for the ${purchase} was ${rivals[2]}. I will come back to you.`;
      gmail.addReply(mails.at(-1) as Mail, { from: me, to: [vendor.contact], body });
    }
    const price = prices.at(-1) as number;
    return {
      prompt: random.phrase`{What is ${vendor.name} currently quoting us for the ${purchase}?|Check my email: how much \
does ${vendor.name} want for the ${purchase}, as things stand?|I need the latest price that ${vendor.name} gave me for \
the ${purchase}.} {Reply with the amount only|Give me just that figure|Answer with that one number}.`,
      spec: { answer: { only_number: price, max_length: 200 } },
      solution: readMails(`from:${vendor.name.split(" ")[0]} "${purchase}"`, mails),
      answer: formatMoney(price),
      nearMisses: [...prices.slice(0, -1).map(formatMoney), rivals[0]].map((answer) => ({
        reason: `Gives the superseded or unrelated price ${answer}`,
        answer,
      })),
    };
  },
});

export const sumUnpaidInvoices = defineFamily({
  name: "gmail-sum-unpaid-invoices",
  description: "Add up the attached invoices of a vendor that are not yet paid",
  category: "lookup",
  services: ["gmail"],
  create({ company, random, difficulty }) {
    const { gmail } = company;
    const vendor = company.takeOrganization();
    const prefix = random.pick(["INV", vendor.name.slice(0, 3).toUpperCase()]);
    const firstNumber = random.int(1000, 8000);
    const addInvoice = (index: number, time: string, body = "Your invoice is attached.") => {
      const number = `${prefix}-${firstNumber + 17 * index}`;
      const items = random.sample(["Licenses", "Support", "Hosting", "Training"], 2);
      const amounts = pickAmounts(random, 2, [105, 1900, 5]);
      const text = `Item,Amount (USD)\n${items.map((item, line) => `${item},${amounts[line]}\n`).join("")}`;
      const attachments = { [`${number}.csv`]: text };
      const mail = gmail.addMail({
        from: vendor.contact,
        subject: `${vendor.name} invoice ${number}`,
        body,
        time,
        attachments,
      });
      return { number, mail, total: amounts[0] + amounts[1] };
    };
    const invoices = createList(difficulty + 1, (index) =>
      addInvoice(index, company.pickPastTime(50 - 10 * index, 55 - 10 * index)),
    );
    if (difficulty > 2)
      invoices[3] = addInvoice(3, company.pickPastTime(10, 14), "This corrected invoice replaces the earlier version.");
    const paid = random.pick(invoices.slice(0, 3));
    const receipt = gmail.addMail({
      from: vendor.contact,
      subject: random.pick(["Payment received", "Thank you for your payment"]),
      body: `We have received your payment of invoice ${paid.number} in full.`,
      time: company.pickPastTime(1, 8),
    });
    const unpaid = invoices.filter((invoice) => invoice !== paid);
    const total = unpaid.reduce((sum, invoice) => sum + invoice.total, 0);
    return {
      prompt: random.phrase`{How much do we still owe ${vendor.name}?|What is our open balance with ${vendor.name}?} \
{They email me every invoice, and they confirm each payment|All of their invoices and payment confirmations are in my \
mail}. {Answer with the total only|Just the total in dollars, please}.`,
      spec: { answer: { only_number: total, max_length: 200 } },
      solution: [
        ...readMails(`from:${vendor.name.split(" ")[0]}`, [receipt]),
        ...unpaid.flatMap(({ mail }) => [
          callGmail("GET", `messages/${mail.id}`, { save: { attachment: "payload.parts.1.body.attachmentId" } }),
          callGmail("GET", `messages/${mail.id}/attachments/{{attachment}}`),
        ]),
      ],
      answer: formatMoney(total),
      nearMisses: [{ reason: "Includes the paid invoice", answer: formatMoney(total + paid.total) }],
    };
  },
});
