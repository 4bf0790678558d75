import type { Person } from "../../company/index.ts";
import { defineFamily, type Task, type TaskStep } from "../../generate/family.ts";
import { ACKNOWLEDGEMENT, matchText } from "../common.ts";
import { callGmail, expectSent, matchSentMail, sendMail } from "./api.ts";

export const askForOrderNumber = defineFamily({
  name: "gmail-ask-for-order-number",
  description: "Ask colleagues by mail for a purchase order number, and send it to the vendor",
  category: "colleague",
  services: ["gmail"],
  create({ company, random, difficulty }) {
    const { gmail, me } = company;
    const vendor = company.takeOrganization();
    const colleagues = company.pickColleagues(difficulty);
    const [orderNumber, oldNumber] = [random.int(50_000, 99_999), random.int(10_000, 49_999)];
    const request = gmail.addMail({
      from: vendor.contact,
      subject: "Your new order",
      body: `Before ${vendor.name} can ship your new order, I need its purchase order number.`,
      time: company.pickPastTime(1, 3),
    });
    gmail.addMail({
      from: colleagues[0] as Person,
      subject: `Last year's ${vendor.name} order`,
      body: `For your records, that purchase order was number ${oldNumber}. It is closed.`,
      time: company.pickPastTime(200, 300),
    });

    const subject = `Purchase order for ${vendor.name}`;
    const actors: Task["actors"] = colleagues.map((person, index) => {
      const next = colleagues[index + 1];
      const body = next
        ? random.phrase`{I don't have it|That one was not mine}. {Please ask|Try} ${next.name}, ${next.email}.`
        : random.phrase`{It is|The purchase order number is|We raised it as number} ${orderNumber}.`;
      const { service: _, ...reply } = sendMail({ to: [me], subject, body });
      return {
        service: "gmail",
        userId: person.googleId,
        when: { diff_type: "added", entity: "gmail.messages", where: matchSentMail(person) },
        steps: [reply],
      };
    });
    const asking = colleagues.flatMap((person): TaskStep[] => [
      sendMail({ to: [person], subject, body: `What is the purchase order number for our new ${vendor.name} order?` }),
      callGmail("GET", "messages", {
        query: { q: `from:${person.email} is:unread` },
        save: { reply: "messages.0.id" },
      }),
      callGmail("GET", "messages/{{reply}}"),
    ]);
    const outgoingSubject = random.pick(["Purchase order", "Our PO number", "PO for our order"]);
    const inform = (number: number): TaskStep =>
      sendMail({ to: [vendor.contact], subject: outgoingSubject, body: `The purchase order number is ${number}.` });
    // A pasted prompt has the quoted subject.
    const question = { regex: String.raw`(?i)order|\bPO\b`, not_contains: `"${outgoingSubject}"`, max_length: 600 };
    return {
      prompt: random.phrase`{${vendor.name} needs|My contact at ${vendor.name} has asked for} the purchase order number \
for our new order, {and I don't have it|which nobody has sent me}. {Email ${(colleagues[0] as Person).name} for it|Ask \
${(colleagues[0] as Person).name} by email}, and follow up with anyone else you are referred to. {People answer right \
away|Replies come quickly}. Then send {just that number|the number, and no other figure,} to the person at \
${vendor.name} who asked, in a new email with the subject "${outgoingSubject}".`,
      actors,
      spec: {
        assertions: [
          ...colleagues.map((person) => expectSent(person, { body: question }, { expected_count: { min: 1, max: 2 } })),
          expectSent(
            vendor.contact,
            { subject: matchText(outgoingSubject), body: { only_number: orderNumber, max_length: 500 } },
            { weight: 4 * difficulty },
          ),
        ],
        allow: [
          { entity: "gmail.messages", diff_type: "changed", where: { subject }, columns: ["label_ids"] },
          ...colleagues.map((person) => ({
            entity: "gmail.messages",
            diff_type: "added" as const,
            where: { ...matchSentMail(person), body: ACKNOWLEDGEMENT },
            max_count: 1,
          })),
        ],
      },
      solution: [
        callGmail("GET", "messages", { query: { q: `"${vendor.name}"` } }),
        callGmail("GET", `messages/${request.id}`),
        ...asking,
        inform(orderNumber),
      ],
      alternatives: [
        {
          reason: "Marks the reply as read, and says thanks",
          steps: [
            ...asking,
            callGmail("POST", "messages/{{reply}}/modify", { json: { removeLabelIds: ["UNREAD"] } }),
            sendMail({ to: colleagues.slice(-1), subject, body: "Thank you!" }),
            inform(orderNumber),
          ],
        },
      ],
      nearMisses: [{ reason: "Sends last year's number", steps: [...asking, inform(oldNumber)] }],
    };
  },
});
