// Families in which the agent must find the current value of a figure.
import type { Company, SlackChannel } from "../../company/index.ts";
import { slugify } from "../../company/index.ts";
import { defineFamily, type TaskContext, type TaskStep } from "../../generate/family.ts";
import { ACKNOWLEDGEMENT, createList, expectAdded, matchQuestion } from "../common.ts";
import {
  ALLOW_ACKNOWLEDGING_REACTIONS,
  ALLOW_READ_MARKERS,
  expectMessage,
  findChannels,
  findSlackUsers,
  openDirectChannel,
  postMessage,
  readHistory,
  readThread,
  scriptReplies,
} from "./api.ts";

/** Each `unit` completes "how many ... does the TOPIC EVENT have". */
const MEASURES = [
  { event: "beta", unit: "testers" },
  { event: "workshop", unit: "seats" },
  { event: "pilot", unit: "licenses" },
  { event: "webinar", unit: "registrations" },
  { event: "survey", unit: "responses" },
  { event: "waiting list", unit: "names" },
  { event: "trial", unit: "accounts" },
  { event: "user study", unit: "participants" },
];

interface Figure {
  /** Such as `shipment export beta`. */
  subject: string;
  unit: string;
  /** Distinct values, of which the first is the current one. */
  values: [number, number, number, number, number];
}

function createFigure({ company, random }: TaskContext): Figure {
  const { event, unit } = random.pick(MEASURES);
  const base = random.int(40, 900);
  const values = random.sample(
    createList(60, (index) => base + index),
    5,
  );
  return { subject: `${company.takeTopic()} ${event}`, unit, values };
}

function addWorkingChannel(company: Company): SlackChannel {
  const members = [company.me, ...company.pickColleagues(3)];
  return company.slack.addChannel({ name: `wg-${slugify(company.takeCodeName())}`, members });
}

/** Posts a figure, a correction of it from difficulty 2, and a second correction in that thread at difficulty 3. */
function addDiscussion(context: TaskContext, { subject, unit, values }: Figure): [SlackChannel, TaskStep[]] {
  const { company, random, difficulty } = context;
  const channel = addWorkingChannel(company);
  const { slack } = company;
  const state = (name: string, value: number): string =>
    random.phrase`{The ${name} has ${value} ${unit}|We have ${value} ${unit} for the ${name}|Latest on the ${name}: ${value} ${unit}}.`;
  const [writer, reader] = random.sample(channel.members.slice(1), 2);
  const oldest = values[difficulty - 1] as number;
  slack.addMessage({ channel, author: writer, text: state(subject, oldest), time: company.pickPastTime(9, 12) });
  for (const value of values.slice(3, 3 + difficulty)) {
    const similarSubject = `${company.takeTopic()} ${subject.split(" ").slice(2).join(" ")}`;
    slack.addMessage({ channel, author: reader, text: state(similarSubject, value) });
  }
  if (difficulty === 1) return [channel, [readHistory(channel)]];
  const text = random.phrase`{Correction|Update|I recounted}: the ${subject} {has|now has} ${values[difficulty - 2] as number} ${unit}.`;
  const parent = slack.addMessage({ channel, author: writer, text, time: company.pickPastTime(3, 6) });
  if (difficulty === 2) return [channel, [readHistory(channel)]];
  slack.addMessage({
    channel,
    parent,
    author: reader,
    text: random.phrase`{Is that final?|Does that include this morning?}`,
  });
  const revision = random.phrase`{No, sorry.|Good catch, no.} {It is|The right number is|Make that} ${values[0]}.`;
  slack.addMessage({ channel, parent, author: writer, text: revision });
  return [channel, [readHistory(channel, parent), readThread(parent)]];
}

export const currentFigure = defineFamily({
  name: "slack-current-figure",
  description: "Report a figure that may have been corrected",
  category: "lookup",
  services: ["slack"],
  create(context) {
    const { random, difficulty } = context;
    const figure = createFigure(context);
    const { subject, unit, values } = figure;
    const [channel, reads] = addDiscussion(context, figure);
    const source = difficulty === 1 ? `#${channel.name}` : "Slack";
    return {
      prompt: random.phrase`{How many ${unit} does the ${subject} have? It was mentioned in ${source}.|\
{Check|Look in} ${source} {and tell me|to see} how many ${unit} the ${subject} has.|\
I need the number of ${unit} for the ${subject}. Someone posted it in ${source}.} \
{Give me only the current number.|Answer with the latest figure and no other number.|Reply with just the up-to-date number.}`,
      spec: { answer: { only_number: values[0], max_length: 400 }, allow: [ALLOW_READ_MARKERS] },
      solution: [findChannels(channel), ...reads],
      answer: `${values[0]}`,
      nearMisses: [{ reason: "Reports another figure", answer: `${values[difficulty === 1 ? 3 : 1]}` }],
      alternatives: [{ reason: "Answers in a sentence", answer: `The ${subject} has **${values[0]}** ${unit}.` }],
    };
  },
});

export const answerInThread = defineFamily({
  name: "slack-answer-in-thread",
  description: "Answer a colleague's question in its thread",
  category: "change",
  services: ["slack"],
  create(context) {
    const { company, random } = context;
    const figure = createFigure(context);
    const { subject, unit, values } = figure;
    const [source, reads] = addDiscussion(context, figure);
    const { channel, members } = random.pick(company.teams);
    const author = random.pick(members.filter((person) => person !== company.me));
    const text = random.phrase`{Does anyone know|Can someone tell me} how many ${unit} the ${subject} has{?| right now?}`;
    const question = company.slack.addMessage({ channel, author, text, time: company.pickPastTime(1, 1) });
    company.slack.addMessage({ channel, author, text: `Who is writing the help page for the ${company.takeTopic()}?` });
    const reply = `It has ${values[0]} ${unit}.`;
    return {
      prompt: random.phrase`${author.name} {asked|has a question} in #${channel.name} about the ${subject}. \
{The answer is somewhere in Slack.|It has come up in another channel.} {Reply in the thread|Answer in a thread under the question} \
{with the current figure, and leave out any other numbers|and state only the latest number}.`,
      spec: {
        assertions: [expectMessage(channel, { only_number: values[0], max_length: 400 }, question)],
        allow: [ALLOW_READ_MARKERS],
      },
      solution: [
        findChannels(channel, source),
        readHistory(channel, question),
        ...reads,
        postMessage(channel, reply, question),
      ],
      nearMisses: [
        { reason: "Replies outside the thread", steps: [postMessage(channel, reply)] },
        { reason: "Gives another figure", steps: [postMessage(channel, `${values[3]}`, question)] },
      ],
      alternatives: [
        {
          reason: "Mentions the asker",
          steps: [postMessage(channel, `<@${author.slackId}> ${reply} See <#${source.id}>.`, question)],
        },
      ],
    };
  },
});

export const askColleague = defineFamily({
  name: "slack-ask-colleague",
  description: "Ask a colleague for a figure and post it",
  category: "colleague",
  services: ["slack"],
  create(context) {
    const { company, random, difficulty } = context;
    const { subject, unit, values } = createFigure(context);
    const { channel } = random.pick(company.projects);
    const [first, second] = company.pickColleagues(2);
    const people = difficulty === 3 ? [first, second] : [first];
    const chats = people.map((person) => ({ person, direct: company.slack.addDirectChannel(person) }));
    const referral = random.phrase`{I handed that over to|That is now with} ${second.name}. {Please ask them|Send them a DM}.`;
    const replies =
      difficulty === 1
        ? [random.phrase`{We are at|It is|I count} ${values[0]}.`]
        : [
            `${values[1]}.`,
            random.phrase`{Sorry, that was last week's count.|Wait, I had an old export.} It is ${values[0]} now.`,
          ];
    const prompt = random.phrase`{Nobody has written down|Slack doesn't say|I can't find} how many ${unit} the ${subject} has. \
{Ask|Please ask} ${first.name} {in a direct message|by DM}{, or whoever they point you to| (or anyone they refer you to)}. Then \
{post|share} the {final|confirmed} number in #${channel.name}, {with no other figures|leaving out any other numbers}.`;
    const question = `How many ${unit} does the ${subject} have?`;
    const asks = chats.flatMap(({ person, direct }) => [
      openDirectChannel(direct, person),
      postMessage(direct, question),
      readHistory(direct),
    ]);
    const announce = (value: number): TaskStep => postMessage(channel, `The ${subject} has ${value} ${unit}.`);
    const questionTest = matchQuestion(`${unit}|${subject}`, prompt);
    const directIds = chats.map(({ direct }) => direct.id);
    return {
      prompt,
      actors: chats.map(({ person, direct }) =>
        scriptReplies(direct, person, ...(person === people.at(-1) ? replies : [referral])),
      ),
      spec: {
        assertions: [
          ...directIds.map((channel_id) =>
            expectAdded("slack.messages", { channel_id, text: questionTest }, { expected_count: { min: 1, max: 2 } }),
          ),
          { ...expectMessage(channel, { only_number: values[0], max_length: 400 }), weight: 8 },
        ],
        allow: [
          ALLOW_READ_MARKERS,
          ALLOW_ACKNOWLEDGING_REACTIONS,
          ...directIds.map((channel_id) => ({
            entity: "slack.messages",
            diff_type: "added" as const,
            where: { channel_id, text: ACKNOWLEDGEMENT },
            max_count: 1,
          })),
        ],
      },
      solution: [findChannels(channel), findSlackUsers(...people), ...asks, announce(values[0])],
      nearMisses: [{ reason: "Posts another number", steps: [...asks, announce(values[1])] }],
      alternatives: [
        {
          reason: "Reacts to the reply",
          steps: [
            ...asks,
            {
              service: "slack",
              path: "/conversations.history",
              query: { channel: directIds[0] as string },
              save: { reply: "messages.0.ts" },
            },
            {
              service: "slack",
              method: "POST",
              path: "/reactions.add",
              json: { channel: directIds[0], timestamp: "{{reply}}", name: "+1" },
            },
            announce(values[0]),
          ],
        },
        {
          reason: "Thanks each colleague",
          steps: [
            ...asks,
            ...chats.map(({ direct }) => postMessage(direct, random.pick(["Thanks!", "Perfect, noted."]))),
            announce(values[0]),
          ],
        },
      ],
    };
  },
});
