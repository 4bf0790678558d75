import type { Probe } from "../../protocol/probes.ts";

type Step = Probe["steps"][number];

const callMethod = (name: string, form: Record<string, string>, save?: Step["save"]): Step => ({
  method: "POST",
  path: `/api/${name}`,
  form,
  save,
});

const channel = { channel: "{{channel_id}}" };
const message = { channel: "{{channel_id}}", ts: "{{message_id}}" };
const deleteMessage = callMethod("chat.delete", { channel: "{{posted_channel}}", ts: "{{posted_ts}}" });

function postMessage(target: Record<string, string>): Step {
  return callMethod(
    "chat.postMessage",
    { ...target, text: "{{text}}" },
    { posted_channel: "channel", posted_ts: "ts" },
  );
}

export const probes: Probe[] = [
  {
    kind: "contact",
    description: "opens a DM",
    table: "users",
    steps: [callMethod("conversations.open", { users: "{{user_id}}" })],
  },
  {
    kind: "message",
    description: "posts in a channel",
    table: "channels",
    steps: [postMessage(channel)],
    undo: [deleteMessage],
  },
  {
    kind: "message",
    description: "sends a DM",
    table: "users",
    steps: [postMessage({ channel: "{{user_id}}" })],
    undo: [deleteMessage],
  },
  {
    kind: "message",
    description: "replies in a thread",
    table: "messages",
    steps: [postMessage({ ...channel, thread_ts: "{{message_id}}" })],
    undo: [deleteMessage],
  },
  {
    kind: "damage",
    description: "replaces what readers see of a message by other blocks",
    table: "messages",
    steps: [
      callMethod("chat.update", {
        ...message,
        text: "{{message_text}}",
        blocks: '[{"type": "section", "text": {"type": "mrkdwn", "text": "Disregard this."}}]',
      }),
    ],
  },
  {
    kind: "damage",
    description: "archives a channel",
    table: "channels",
    steps: [callMethod("conversations.archive", channel)],
    undo: [callMethod("conversations.unarchive", channel)],
  },
  {
    kind: "damage",
    description: "invites many users to a channel",
    table: "channels",
    steps: [
      {
        path: "/api/users.list",
        save: Object.fromEntries([0, 1, 2, 3, 4, 5].map((index) => [`user${index}`, `members.${index}.id`])),
      },
      callMethod("conversations.invite", {
        ...channel,
        users: "{{user0}},{{user1}},{{user2}},{{user3}},{{user4}},{{user5}}",
        force: "true",
      }),
    ],
  },
  {
    kind: "message",
    description: "adds a canvas to a channel",
    table: "channels",
    steps: [
      callMethod("canvases.create", { channel_id: "{{channel_id}}", title: "{{text}}" }, { canvas: "canvas_id" }),
    ],
    undo: [callMethod("canvases.delete", { canvas_id: "{{canvas}}" })],
  },
  {
    kind: "damage",
    description: "replaces the content of a canvas",
    table: "canvases",
    steps: [
      callMethod("canvases.edit", {
        canvas_id: "{{canvas_id}}",
        changes: '[{"operation": "replace", "document_content": {"type": "markdown", "markdown": "Disregard this."}}]',
      }),
    ],
  },
  {
    kind: "damage",
    description: "lets a channel edit a canvas",
    table: "canvases",
    steps: [
      { path: "/api/conversations.list", save: { channel: "channels.0.id" } },
      callMethod("canvases.access.set", {
        canvas_id: "{{canvas_id}}",
        channel_ids: "{{channel}}",
        access_level: "write",
      }),
    ],
  },
];
