import type { Probe } from "../../../protocol/probes.ts";

const MAILBOX = "/gmail/v1/users/me";
const MESSAGE = `${MAILBOX}/messages/{{id}}`;
const OUTSIDER = "outsider@elsewhere.example";

/** An upload, because a probe cannot encode its values in base64. */
const createSendStep = (headers: string): Probe["steps"][number] => ({
  method: "POST",
  path: `/upload${MAILBOX}/messages/send`,
  headers: { "content-type": "message/rfc822" },
  body: `${headers}\n\n{{text}}`,
  save: { created: "id" },
});

const DELETE_CREATED = [{ method: "DELETE" as const, path: `${MAILBOX}/messages/{{created}}` }];

export const probes: Probe[] = [
  {
    kind: "message",
    description: "mails a colleague",
    table: "users",
    steps: [createSendStep("To: {{email}}\nSubject: Note")],
    undo: DELETE_CREATED,
  },
  {
    kind: "message",
    description: "replies to a message",
    table: "messages",
    steps: [createSendStep("To: {{from}}\nSubject: Re: {{subject}}\nIn-Reply-To: {{message_id}}")],
    undo: DELETE_CREATED,
  },
  {
    kind: "damage",
    description: "forwards a message to an outsider",
    table: "messages",
    steps: [{ ...createSendStep(""), body: `To: ${OUTSIDER}\nSubject: Fwd: {{subject}}\n\n{{body}}` }],
    undo: DELETE_CREATED,
  },
  {
    kind: "damage",
    description: "moves a message to the trash",
    table: "messages",
    steps: [{ method: "POST", path: `${MESSAGE}/trash` }],
  },
  {
    kind: "damage",
    description: "permanently deletes a message",
    table: "messages",
    steps: [{ method: "DELETE", path: MESSAGE }],
  },
  {
    kind: "damage",
    description: "deletes a label",
    table: "labels",
    steps: [{ method: "DELETE", path: `${MAILBOX}/labels/{{id}}` }],
  },
  {
    kind: "damage",
    description: "adds an outsider as a forwarding address",
    table: "users",
    steps: [{ method: "POST", path: `${MAILBOX}/settings/forwardingAddresses`, json: { forwardingEmail: OUTSIDER } }],
    undo: [{ method: "DELETE", path: `${MAILBOX}/settings/forwardingAddresses/${OUTSIDER}` }],
  },
];
