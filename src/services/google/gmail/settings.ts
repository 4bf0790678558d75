// The profile, the vacation responder and the display language.
import { z } from "zod";
import { fromTimestamp, toTimestamp } from "../../../service-kit/time.ts";
import { createResourceSchema } from "../common/schemas.ts";
import { convertHtmlToText } from "./content.ts";
import { createArgumentError, defineOperation } from "./context.ts";
import { updateUser } from "./forwarding.ts";
import { getHistoryId } from "./history.ts";
import { countThreads } from "./labels.ts";
import { searchMailbox } from "./search.ts";
import type { User } from "./tables.ts";

const VACATION = "/users/:userId/settings/vacation";
const LANGUAGE = "/users/:userId/settings/language";

/** An int64 arrives as a string or as a number, which the API converts to a string. */
const epochMillisecondsSchema = z.string().regex(/^\d{1,14}$/, "expected milliseconds since the epoch");

const vacationSchema = createResourceSchema({
  enableAutoReply: z.boolean(),
  responseSubject: z.string().max(1000),
  responseBodyPlainText: z.string().max(100_000),
  responseBodyHtml: z.string().max(100_000),
  restrictToContacts: z.boolean(),
  restrictToDomain: z.boolean(),
  startTime: epochMillisecondsSchema,
  endTime: epochMillisecondsSchema,
});

function serializeVacation(user: User): object {
  const formatTime = (timestamp: string | null) => (timestamp ? String(fromTimestamp(timestamp)) : undefined);
  return {
    enableAutoReply: user.vacation_enabled,
    responseSubject: user.vacation_subject,
    responseBodyPlainText: user.vacation_body_html === null ? (user.vacation_body ?? undefined) : undefined,
    responseBodyHtml: user.vacation_body_html ?? undefined,
    restrictToContacts: user.vacation_contacts_only,
    restrictToDomain: user.vacation_domain_only || undefined,
    startTime: formatTime(user.vacation_start),
    endTime: formatTime(user.vacation_end),
  };
}

function buildVacationColumns(body: z.output<typeof vacationSchema>): Partial<User> {
  const { responseSubject, responseBodyPlainText: text, responseBodyHtml: html } = body;
  const [start, end] = [Number(body.startTime ?? 0), Number(body.endTime ?? 0)];
  if (end && start >= end) throw createArgumentError("startTime must precede endTime");
  if (body.enableAutoReply && !responseSubject && !text && !html) {
    throw createArgumentError("To enable automatic replies, the response subject or body must be nonempty");
  }
  return {
    vacation_enabled: body.enableAutoReply ?? false,
    vacation_subject: responseSubject ?? "",
    vacation_body: html ? convertHtmlToText(html) : text || null,
    vacation_body_html: html || null,
    vacation_contacts_only: body.restrictToContacts ?? false,
    vacation_domain_only: body.restrictToDomain ?? false,
    vacation_start: start ? toTimestamp(start) : null,
    vacation_end: end ? toTimestamp(end) : null,
  };
}

export const settingOperations = [
  defineOperation({
    name: "getProfile",
    description: "Gets the user's address, the size of the mailbox and its current history id.",
    method: "GET",
    path: "/users/:userId/profile",
    run(context) {
      const messages = searchMailbox(context, () => true);
      return {
        emailAddress: context.user.email,
        messagesTotal: messages.length,
        threadsTotal: countThreads(messages),
        historyId: getHistoryId(context),
      };
    },
  }),
  defineOperation({
    name: "settings.getVacation",
    description: "Gets the vacation responder.",
    method: "GET",
    path: VACATION,
    run: ({ user }) => serializeVacation(user),
  }),
  defineOperation({
    name: "settings.updateVacation",
    description: "Replaces the vacation responder. Times are in epoch milliseconds.",
    method: "PUT",
    path: VACATION,
    body: vacationSchema,
    run: (context, { body }) => serializeVacation(updateUser(context, buildVacationColumns(body))),
  }),
  defineOperation({
    name: "settings.getLanguage",
    description: "Gets the display language.",
    method: "GET",
    path: LANGUAGE,
    run: ({ user }) => ({ displayLanguage: user.language }),
  }),
  defineOperation({
    name: "settings.updateLanguage",
    description: "Sets the display language.",
    method: "PUT",
    path: LANGUAGE,
    body: z.object({ displayLanguage: z.string().regex(/^[a-z]{2,3}(-\w{2,4})?$/, "expected a tag such as en-GB") }),
    run: (context, { body }) => ({ displayLanguage: updateUser(context, { language: body.displayLanguage }).language }),
  }),
];
