import { hash } from "node:crypto";
import type { Person, SlackChannel, SlackMessage } from "../model.ts";
import { addMinutes, applyDefaults, type Input, ServiceData } from "./service-data.ts";

export class SlackData extends ServiceData {
  readonly channels: SlackChannel[] = [];
  readonly messages: SlackMessage[] = [];
  readonly teamId: string = `T0${hash("sha256", this.company.name).slice(0, 9).toUpperCase()}`;

  addAccount(person: Person): string {
    const { me, foundedAt } = this.company;
    this.addRows("users", {
      user_id: person.slackId,
      username: person.email.split("@")[0],
      email: person.email,
      real_name: person.name,
      display_name: person.firstName,
      timezone: person.timeZone,
      title: person.title,
      created_at: foundedAt,
    });
    const role = person === me ? "admin" : person.manager ? "member" : "owner";
    this.addRows("user_teams", { user_id: person.slackId, team_id: this.teamId, role });
    return person.slackId;
  }

  /** Adds a channel, which its first member created. The acting user is a member only if `members` says so. */
  addChannel(input: Input<SlackChannel, "name" | "members">): SlackChannel {
    const channel = applyDefaults(input, { id: `${input.isDirect ? "D" : "C"}0${this.random.hex(9).toUpperCase()}` });
    channel.members = [...new Set(channel.members)];
    this.channels.push(channel);
    this.addRows("channels", {
      channel_id: channel.id,
      channel_name: channel.name,
      team_id: this.teamId,
      topic_text: channel.topic,
      purpose_text: channel.purpose,
      is_private: channel.isPrivate,
      is_archived: channel.isArchived,
      is_dm: channel.isDirect,
      created_at: this.company.foundedAt,
    });
    const [creator] = channel.members;
    if (creator && !channel.isDirect)
      this.addRows("channel_details", { channel_id: channel.id, creator_id: creator.slackId });
    for (const { slackId } of channel.members)
      this.addRows("channel_members", { channel_id: channel.id, user_id: slackId });
    return channel;
  }

  /** Returns the acting user's direct conversation with `person`, and adds it if there is none. */
  addDirectChannel(person: Person): SlackChannel {
    const members = [this.company.me, person];
    const name = ["dm", ...members.map(({ slackId }) => slackId).sort()].join("-");
    const existing = this.channels.find((channel) => channel.name === name);
    return existing ?? this.addChannel({ name, members, isDirect: true, isPrivate: true });
  }

  /** Adds a message. By default it is from the last week or, if it is a reply, follows the thread's last message. */
  addMessage(input: Input<SlackMessage, "channel" | "author" | "text">): SlackMessage {
    const { parent } = input;
    const previous = parent && this.messages.findLast((message) => message === parent || message.parent === parent);
    const time =
      input.time ?? (previous ? addMinutes(previous.time, this.random.int(2, 25)) : this.company.pickPastTime(1, 7));
    const message = applyDefaults(input, { id: `${Date.parse(time) / 1000}.${this.random.digits(6)}`, time });
    this.messages.push(message);
    const key = { message_id: message.id };
    const origin = { ...key, channel_id: message.channel.id, user_id: message.author.slackId };
    this.addRows("messages", { ...origin, parent_id: parent?.id, message_text: message.text });
    if (message.isPinned) this.addRows("pins", { ...origin, created_at: time });
    for (const [emoji, people] of Object.entries(message.reactions ?? {})) {
      for (const { slackId } of people)
        this.addRows("message_reactions", { ...key, user_id: slackId, reaction_type: emoji });
    }
    return message;
  }
}
