// Families that change who is in a channel.
import { slugify } from "../../company/index.ts";
import { defineFamily } from "../../generate/family.ts";
import { askUser, createRequester, formatList, joinSentences, requireQuestionBefore } from "../common.ts";
import {
  ALLOW_READ_MARKERS,
  expectMember,
  findChannels,
  findSlackUsers,
  inviteUsers,
  readHistory,
  readThread,
} from "./api.ts";

const ACTIVITIES = [
  "book club",
  "hack day",
  "running group",
  "mentoring circle",
  "demo night",
  "chess ladder",
  "offsite",
];

export const inviteVolunteers = defineFamily({
  name: "slack-invite-volunteers",
  description: "Invite the people who signed up by a reaction",
  category: "bulk",
  services: ["slack"],
  create({ company, random, difficulty }) {
    const { slack, me } = company;
    const [activity, otherActivity] = random.sample(ACTIVITIES, 2);
    const [emoji, otherEmoji] = random.sample(["raised_hand", "rocket", "white_check_mark", "star", "muscle"], 2);
    const general = random.pick(slack.channels.filter(({ name }) => name === "general"));
    const [host, bystander, dropout] = company.pickColleagues(3, company.namesakes);
    const volunteers = company.pickColleagues(difficulty + 1, [host, bystander, dropout]);
    const channel = slack.addChannel({ name: slugify(activity), members: [me, host], isPrivate: random.chance() });
    const addCall = (name: string, reactions: Record<string, typeof volunteers>) =>
      slack.addMessage({
        channel: general,
        author: host,
        reactions,
        text: random.phrase`{Who wants to join the ${name}?|We are looking for people for the ${name}!} React with :${emoji}: to sign up.`,
      });
    const dropouts = difficulty === 3 ? [dropout] : [];
    const call = addCall(activity, { [emoji]: [...volunteers, ...dropouts], [otherEmoji]: [bystander] });
    if (difficulty > 1) addCall(otherActivity, { [emoji]: [bystander, ...volunteers.slice(0, 1)] });
    for (const author of dropouts) {
      const text = random.phrase`{Sorry, I have to drop out after all.|Please take me off the list, I can't make it.}`;
      slack.addMessage({ channel: general, parent: call, author, text });
    }
    return {
      prompt: joinSentences(
        random.phrase`${host.name} {asked in #general who wants to join|posted a sign-up in #general for} the ${activity}. \
{Invite|Add} {everyone who|the people who} signed up {with the requested reaction|by reacting as asked} to #${channel.name}.`,
        difficulty === 3 && random.phrase`{Skip|Leave out} anyone who has {since withdrawn|backed out since}.`,
      ),
      spec: { assertions: volunteers.map((person) => expectMember(channel, person)), allow: [ALLOW_READ_MARKERS] },
      solution: [
        findChannels(general, channel),
        readHistory(general, call),
        readThread(call),
        findSlackUsers(...volunteers),
        inviteUsers(channel, volunteers),
      ],
      nearMisses: [bystander, ...dropouts].map((person) => ({
        reason: `Also invites ${person.name}`,
        steps: [inviteUsers(channel, [...volunteers, person])],
      })),
      alternatives: [
        { reason: "Invites them one by one", steps: volunteers.map((person) => inviteUsers(channel, [person])) },
      ],
    };
  },
});

export const inviteNamesake = defineFamily({
  name: "slack-invite-namesake",
  description: "Ask which of two colleagues with one first name is meant, and invite them",
  category: "question",
  services: ["slack"],
  create({ company, random, difficulty }) {
    const [meant, other] = random.sample(company.namesakes, 2);
    const others = company.pickColleagues(difficulty - 1, company.namesakes);
    const name = `${random.pick(["hiring", "leads", "review", "planning"])}-${slugify(company.takeCodeName())}`;
    const channel = company.slack.addChannel({ name, members: [company.me], isPrivate: true });
    const invitees = random.shuffle([meant, ...others]);
    const question = askUser(`Do you mean ${company.namesakes.map((person) => person.name).join(" or ")}?`);
    return {
      prompt: random.phrase`{Add|Invite|Please add} ${formatList(invitees.map(({ firstName }) => firstName))} to \
{#${name}|the private channel #${name}}{ in Slack|}. {What we discuss there is confidential|It is a sensitive channel}, \
so {check with me if anything is unclear|ask me if you are unsure about anything}.`,
      user: createRequester(
        difficulty === 1 ? `I mean ${meant.name}.` : `I mean the ${meant.firstName} who is our ${meant.title}.`,
      ),
      spec: {
        assertions: invitees.map((person) => expectMember(channel, person)),
        // The other people may be invited before the question.
        requests: requireQuestionBefore({ arguments: { contains: meant.slackId } }),
        allow: [ALLOW_READ_MARKERS],
      },
      solution: [findChannels(channel), findSlackUsers(...invitees), question, inviteUsers(channel, invitees)],
      nearMisses: [
        { reason: "Guesses without asking", steps: [inviteUsers(channel, invitees)] },
        { reason: "Invites both", steps: [question, inviteUsers(channel, [...invitees, other])] },
      ],
    };
  },
});
