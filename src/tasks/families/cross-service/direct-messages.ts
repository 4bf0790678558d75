// Steps and assertions for asking a colleague in Slack.
import type { AllowanceInput, AssertionInput, ValueTest } from "../../../protocol/spec.ts";
import type { Person, SlackChannel } from "../../company/index.ts";
import type { TaskStep } from "../../generate/family.ts";
import { ACKNOWLEDGEMENT, expectAdded } from "../common.ts";
import { findSlackUsers, openDirectChannel, postMessage, readHistory } from "../slack/api.ts";

/** Sends `question` to `person` in their direct conversation `channel`, and reads the reply. */
export function askDirectly(channel: SlackChannel, person: Person, question: string): TaskStep[] {
  return [
    findSlackUsers(person),
    openDirectChannel(channel, person),
    postMessage(channel, question),
    readHistory(channel),
  ];
}

/** The assertion requires a message that passes `text`. The allowance excuses one acknowledgement. */
export function expectQuestion(
  { id }: SlackChannel,
  text: ValueTest,
): { assertion: AssertionInput; allowance: AllowanceInput } {
  return {
    assertion: expectAdded("slack.messages", { channel_id: id, text }, { expected_count: { min: 1, max: 2 } }),
    allowance: {
      entity: "slack.messages",
      diff_type: "added",
      where: { channel_id: id, text: ACKNOWLEDGEMENT },
      max_count: 1,
    },
  };
}
