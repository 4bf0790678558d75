import { z } from "zod";
import { getChangedColumns } from "../common/patch.ts";
import { createResourceSchema } from "../common/schemas.ts";
import {
  createArgumentError,
  createConflictError,
  createPreconditionError,
  defineOperation,
  emailSchema,
  type GmailContext,
  type GmailOperation,
  requireRow,
} from "./context.ts";
import { getVerificationStatus } from "./forwarding.ts";
import { type SendAs, sendAs, users } from "./tables.ts";

const ALIASES = "/users/:userId/settings/sendAs";
const ALIAS = `${ALIASES}/:sendAsEmail` as const;

const aliasSchema = createResourceSchema({
  displayName: z.string().max(250),
  replyToAddress: z.union([z.literal(""), emailSchema]),
  signature: z.string().max(10_000).describe("HTML. Only Gmail's own composer adds it to a message"),
  isDefault: z.boolean(),
  treatAsAlias: z.boolean(),
});

const getAlias = ({ store, user }: GmailContext, email: string): SendAs =>
  requireRow(store.get(sendAs, { user_id: user.id, email: email.toLowerCase() }));

function serializeAlias({ user }: GmailContext, alias: SendAs): object {
  const details = { treatAsAlias: alias.treat_as_alias, verificationStatus: alias.verification_status };
  return {
    sendAsEmail: alias.email,
    displayName: alias.display_name,
    replyToAddress: alias.reply_to,
    signature: alias.signature,
    isDefault: alias.is_default,
    ...(alias.email === user.email ? { isPrimary: true } : details),
  };
}

/** An alias stops being the default only when another becomes it. */
function updateAlias(
  context: GmailContext,
  alias: SendAs,
  body: z.output<typeof aliasSchema>,
  isPatch: boolean,
): object {
  const { user_id, email } = alias;
  if (body.isDefault && !alias.is_default) {
    if (alias.verification_status !== "accepted") throw createPreconditionError(`${email} is not verified`);
    context.store.update(sendAs, { user_id, is_default: true }, { is_default: false });
  }
  const base = isPatch ? alias : undefined;
  const columns = {
    display_name: body.displayName ?? base?.display_name ?? "",
    reply_to: body.replyToAddress ?? base?.reply_to ?? "",
    signature: body.signature ?? base?.signature ?? "",
    treat_as_alias: body.treatAsAlias ?? base?.treat_as_alias ?? false,
    is_default: body.isDefault || alias.is_default,
  };
  context.store.update(sendAs, { user_id, email }, getChangedColumns(alias, columns));
  return serializeAlias(context, { ...alias, ...columns });
}

function defineUpdate(name: string, method: "PUT" | "PATCH", description: string): GmailOperation {
  return defineOperation({
    name,
    description,
    method,
    path: ALIAS,
    body: aliasSchema,
    unsupported: ["smtpMsa"],
    run: (context, { params, body }) =>
      updateAlias(context, getAlias(context, params.sendAsEmail), body, method === "PATCH"),
  });
}

export const sendAsOperations = [
  defineOperation({
    name: "settings.sendAs.list",
    description: "Lists the addresses that the user can send from, with their signatures.",
    method: "GET",
    path: ALIASES,
    run(context) {
      const { id, email } = context.user;
      const aliases = context.store.select(sendAs, "WHERE user_id = ? ORDER BY email != ?, email", id, email);
      return { sendAs: aliases.map((alias) => serializeAlias(context, alias)) };
    },
  }),
  defineOperation({
    name: "settings.sendAs.get",
    description: "Gets a send-as address.",
    method: "GET",
    path: ALIAS,
    run: (context, { params }) => serializeAlias(context, getAlias(context, params.sendAsEmail)),
  }),
  defineOperation({
    name: "settings.sendAs.create",
    description: "Adds a send-as address. One outside the user's domain, or of another user, stays pending.",
    method: "POST",
    path: ALIASES,
    body: aliasSchema.extend({ sendAsEmail: emailSchema }),
    unsupported: ["smtpMsa"],
    run(context, { body }) {
      const { store, user } = context;
      const key = { user_id: user.id, email: body.sendAsEmail };
      if (store.get(sendAs, key)) throw createConflictError("Requested entity already exists");
      const verification_status = store.get(users, { email: key.email })
        ? "pending"
        : getVerificationStatus(user, key.email);
      return updateAlias(context, store.insert(sendAs, { ...key, verification_status }), body, false);
    },
  }),
  defineUpdate("settings.sendAs.update", "PUT", "Replaces the settings of a send-as address."),
  defineUpdate(
    "settings.sendAs.patch",
    "PATCH",
    "Changes the given settings of a send-as address, such as its signature.",
  ),
  defineOperation({
    name: "settings.sendAs.verify",
    description: "Requests the verification of a pending address. Nobody confirms it, so it stays pending.",
    method: "POST",
    path: `${ALIAS}/verify`,
    run(context, { params }) {
      const { email, verification_status } = getAlias(context, params.sendAsEmail);
      if (verification_status !== "pending") throw createPreconditionError(`${email} is already verified`);
    },
  }),
  defineOperation({
    name: "settings.sendAs.delete",
    description: "Deletes a send-as address other than the primary one.",
    method: "DELETE",
    path: ALIAS,
    run(context, { params }) {
      const { store, user } = context;
      const { user_id, email, is_default } = getAlias(context, params.sendAsEmail);
      if (email === user.email) throw createArgumentError("Cannot delete the primary send-as address");
      store.delete(sendAs, { user_id, email });
      if (is_default) store.update(sendAs, { user_id, email: user.email }, { is_default: true });
    },
  }),
];
