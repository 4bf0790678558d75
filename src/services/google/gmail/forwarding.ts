import { z } from "zod";
import { getChangedColumns } from "../common/patch.ts";
import { createResourceSchema } from "../common/schemas.ts";
import { getEmailDomain } from "../common/users.ts";
import {
  createConflictError,
  createPreconditionError,
  defineOperation,
  emailSchema,
  type MailboxContext,
  omitEmpty,
  requireRow,
} from "./context.ts";
import { DISPOSITIONS, filters, forwardingAddresses, type User, users } from "./tables.ts";

type ForwardingAddress = typeof forwardingAddresses.$inferSelect;

const ADDRESSES = "/users/:userId/settings/forwardingAddresses";
const AUTO_FORWARDING = "/users/:userId/settings/autoForwarding";

/** An address in the user's domain needs no verification. Nobody can confirm any other, so it stays pending. */
export const getVerificationStatus = (user: User, email: string): "accepted" | "pending" =>
  getEmailDomain(email) === getEmailDomain(user.email) ? "accepted" : "pending";

export function checkForwardingAddress({ store, user }: MailboxContext, email: string): void {
  if (!store.get(forwardingAddresses, { user_id: user.id, email, verification_status: "accepted" })) {
    throw createPreconditionError("Unrecognized forwarding address");
  }
}

/** Writes the columns of `patch` that differ from the user's. Returns the user as they are afterwards. */
export function updateUser({ store, user }: MailboxContext, patch: Partial<User>): User {
  store.update(users, { id: user.id }, getChangedColumns(user, patch));
  return { ...user, ...patch };
}

const getAddress = ({ store, user }: MailboxContext, email: string): ForwardingAddress =>
  requireRow(store.get(forwardingAddresses, { user_id: user.id, email: email.toLowerCase() }));

const serializeAddress = ({ email, verification_status }: ForwardingAddress): object => ({
  forwardingEmail: email,
  verificationStatus: verification_status,
});

const serializeAutoForwarding = ({ forward_to, forward_disposition }: User): object =>
  forward_to
    ? { enabled: true, emailAddress: forward_to, disposition: forward_disposition ?? "leaveInInbox" }
    : { enabled: false };

const NO_FORWARDING = { forward_to: null, forward_disposition: null };

export const forwardingOperations = [
  defineOperation({
    name: "settings.forwardingAddresses.list",
    description: "Lists the addresses to which mail may be forwarded.",
    method: "GET",
    path: ADDRESSES,
    run: ({ store, user }) => ({
      forwardingAddresses: omitEmpty(store.all(forwardingAddresses, { user_id: user.id }).map(serializeAddress)),
    }),
  }),
  defineOperation({
    name: "settings.forwardingAddresses.get",
    description: "Gets a forwarding address.",
    method: "GET",
    path: `${ADDRESSES}/:forwardingEmail`,
    run: (context, { params }) => serializeAddress(getAddress(context, params.forwardingEmail)),
  }),
  defineOperation({
    name: "settings.forwardingAddresses.create",
    description: "Adds a forwarding address. One outside the user's domain stays pending.",
    method: "POST",
    path: ADDRESSES,
    body: z.object({ forwardingEmail: emailSchema }),
    run({ store, user }, { body: { forwardingEmail: email } }) {
      const key = { user_id: user.id, email };
      if (store.get(forwardingAddresses, key)) throw createConflictError("Requested entity already exists");
      const verification_status = getVerificationStatus(user, email);
      return serializeAddress(store.insert(forwardingAddresses, { ...key, verification_status }));
    },
  }),
  defineOperation({
    name: "settings.forwardingAddresses.delete",
    description: "Deletes a forwarding address, and stops all forwarding to it.",
    method: "DELETE",
    path: `${ADDRESSES}/:forwardingEmail`,
    run(context, { params }) {
      const { user_id, email } = getAddress(context, params.forwardingEmail);
      context.store.delete(forwardingAddresses, { user_id, email });
      context.store.update(filters, { user_id, forward: email }, { forward: null });
      if (context.user.forward_to === email) updateUser(context, NO_FORWARDING);
    },
  }),
  defineOperation({
    name: "settings.getAutoForwarding",
    description: "Gets the setting that forwards all incoming mail.",
    method: "GET",
    path: AUTO_FORWARDING,
    run: ({ user }) => serializeAutoForwarding(user),
  }),
  defineOperation({
    name: "settings.updateAutoForwarding",
    description: "Starts or stops forwarding all incoming mail to a verified forwarding address.",
    method: "PUT",
    path: AUTO_FORWARDING,
    body: createResourceSchema({ enabled: z.boolean(), emailAddress: emailSchema, disposition: z.enum(DISPOSITIONS) }),
    run(context, { body: { enabled, emailAddress, disposition } }) {
      if (enabled) checkForwardingAddress(context, emailAddress ?? "");
      const forwarding = { forward_to: emailAddress, forward_disposition: disposition ?? "leaveInInbox" };
      return serializeAutoForwarding(updateUser(context, enabled ? forwarding : NO_FORWARDING));
    },
  }),
];
