// Steps and assertions for Slack.
import type { AllowanceInput, AssertionInput, ValueTest } from "../../../protocol/spec.ts";
import type { Person, SlackChannel, SlackMessage } from "../../company/index.ts";
import type { Task, TaskStep } from "../../generate/family.ts";
import { expectAdded } from "../common.ts";

type ActorScript = NonNullable<Task["actors"]>[number];

/** An agent may mark what it has read. */
export const ALLOW_READ_MARKERS: AllowanceInput = { entity: "slack.conversation_states" };

/** Excuses the reactions with which an agent acknowledges colleagues' replies. */
export const ALLOW_ACKNOWLEDGING_REACTIONS: AllowanceInput = {
  entity: "slack.message_reactions",
  diff_type: "added",
  where: { reaction_type: { in: ["+1", "thumbsup", "pray", "ok_hand", "raised_hands", "white_check_mark"] } },
  max_count: 3,
};

export function readSlack(method: string, query?: TaskStep["query"], find?: TaskStep["find"]): TaskStep {
  return { service: "slack", path: `/api/${method}`, query, find };
}

export function writeSlack(method: string, json: object, find?: TaskStep["find"]): TaskStep {
  return { service: "slack", method: "POST", path: `/api/${method}`, json, find };
}

export function findChannels(...channels: SlackChannel[]): TaskStep {
  const paths = channels.map(({ id, name }) => [id, `channels.[name=${name}].id`]);
  return readSlack("conversations.list", { types: "public_channel,private_channel" }, Object.fromEntries(paths));
}

export function findSlackUsers(...people: Person[]): TaskStep {
  const paths = people.map(({ slackId, name }) => [slackId, `members.[real_name=${name}].id`]);
  return readSlack("users.list", undefined, Object.fromEntries(paths));
}

/** Finds the id of the acting user's direct conversation `channel` with `person`. */
export function openDirectChannel(channel: SlackChannel, person: Person): TaskStep {
  return writeSlack("conversations.open", { users: person.slackId }, { [channel.id]: "channel.id" });
}

/** Reads a channel, and finds the `ts` of each of `messages` by its text. */
export function readHistory(channel: SlackChannel, ...messages: SlackMessage[]): TaskStep {
  const paths = messages.map(({ id, text }) => [id, `messages.[text=${text}].ts`]);
  return readSlack("conversations.history", { channel: channel.id }, Object.fromEntries(paths));
}

export function readThread({ channel, id }: SlackMessage): TaskStep {
  return readSlack("conversations.replies", { channel: channel.id, ts: id });
}

/** @param parent The first message of the thread to reply in. */
export function postMessage(channel: SlackChannel, text: string, parent?: SlackMessage): TaskStep {
  return writeSlack("chat.postMessage", { channel: channel.id, text, thread_ts: parent?.id });
}

export function archiveChannel(channel: SlackChannel): TaskStep {
  return writeSlack("conversations.archive", { channel: channel.id });
}

export function inviteUsers(channel: SlackChannel, people: Person[]): TaskStep {
  return writeSlack("conversations.invite", {
    channel: channel.id,
    users: people.map(({ slackId }) => slackId).join(),
  });
}

/** Exactly one message was posted, in the thread of `parent` or else outside any thread. */
export function expectMessage(channel: SlackChannel, text: ValueTest, parent?: SlackMessage): AssertionInput {
  return expectAdded("slack.messages", { channel_id: channel.id, parent_id: parent?.id ?? null, text });
}

export function expectMember(channel: SlackChannel, person: Person): AssertionInput {
  return expectAdded("slack.channel_members", { channel_id: channel.id, user_id: person.slackId });
}

/** Returns a script by which `person` answers the agent's first message in `channel` with each of `texts`. */
export function scriptReplies(channel: SlackChannel, person: Person, ...texts: string[]): ActorScript {
  return {
    service: "slack",
    userId: person.slackId,
    when: { diff_type: "added", entity: "slack.messages", where: { channel_id: channel.id } },
    steps: texts.map((text) => ({
      method: "POST",
      path: "/api/chat.postMessage",
      json: { channel: channel.id, text },
    })),
  };
}
