import type { Random } from "../../generate/random.ts";
import type { Company } from "../company.ts";
import { formatDate, formatMoney } from "../format.ts";

/** Adds the traces of customers and vendors: agreements, correspondence and a call. */
export function addBusinessHistory(company: Company, random: Random): void {
  const { me, box, drive, gmail, calendar, sheets } = company;
  const folderName = random.pick(["Signed agreements", "Vendor agreements", "Procurement"]);
  const [boxFolder, driveFolder] = [box.addFolder({ name: folderName }), drive.addFolder({ name: folderName })];
  for (const vendor of company.vendors) {
    const fee = formatMoney(100 * random.int(12, 400));
    const renewal = formatDate(company.getDate(random.int(40, 300)));
    const text = `Agreement between ${company.name} and ${vendor.name}.\nAnnual fee: ${fee}\nRenews on ${renewal}.\n`;
    const name = `${vendor.name} agreement`;
    if (random.chance()) box.addFile({ name: `${name}.txt`, parent: boxFolder, text });
    else drive.addFile({ name, parent: driveFolder, text });
  }
  const vendor = random.pick(company.vendors);
  gmail.addMail({
    from: vendor.contact,
    subject: random.phrase`{Planned maintenance|Our new address|Holiday opening hours}`,
    body: `Hello ${me.firstName},\n\nThe details are on our website. You need not do anything.\n\n${vendor.name}`,
    labelIds: ["INBOX", "CATEGORY_UPDATES", "UNREAD"],
  });

  const [customer, topic] = [random.pick(company.customers), company.takeTopic()];
  const label = gmail.addLabel(random.pick(["Customers", "Clients", "Accounts"]));
  const question = gmail.addMail({
    from: customer.contact,
    subject: `Question about the ${topic}`,
    body: random.phrase`{Hi|Hello} ${me.firstName}, could you {walk us through|show us} the ${topic} some time?`,
    labelIds: ["INBOX", label.id],
  });
  gmail.addReply(question, { from: me, to: [customer.contact], body: "Of course. I have sent you an invitation." });
  calendar.addEvent({
    summary: `${customer.name}: ${topic} demo`,
    start: company.getTime(company.pickWeekdayOffset(1, 5), "10:00"),
    attendees: [customer.contact],
  });
  sheets.addSheet({
    spreadsheet: sheets.addSpreadsheet({ title: random.pick(["Key accounts", "Customer contacts", "Client list"]) }),
    title: "Contacts",
    headers: ["Company", "Contact", "Email", "Owner"],
    rows: company.customers.map(({ name, contact }) => [
      name,
      contact.name,
      contact.email,
      random.pick(company.people).name,
    ]),
  });
}
