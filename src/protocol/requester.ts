// The simulated requester: the user who gave the agent its task, and who replies to its questions.
import { z } from "zod";
import { jsonObject } from "./fields.ts";
import { formatBytes, LIMITS } from "./limits.ts";

const message = z
  .string()
  .trim()
  .min(1)
  .max(LIMITS.questionCharacters, `the limit is ${LIMITS.questionCharacters} characters`);

const scriptedReply = z.strictObject({
  when: jsonObject.optional().describe("A test of the question, as in a spec's `answer`. Without it, any question"),
  // YAML reads `reply: 12` as a number.
  reply: z.union([message, z.number().transform(String)], { error: "expected the text of a reply" }).pipe(message),
});

export const requester = z
  .strictObject({
    replies: z.array(scriptedReply).min(1).optional().describe("The first entry that matches gives the reply"),
    persona: message.optional().describe("Who the user is and how they write, for a model that plays them"),
    facts: z.array(message).min(1).optional().describe("What the user knows and the prompt omits"),
  })
  .refine(({ replies, facts }) => replies ?? facts, 'expected "replies" or "facts"')
  .refine(
    (value) => JSON.stringify(value).length <= LIMITS.requesterBytes,
    `the limit is ${formatBytes(LIMITS.requesterBytes)}`,
  );

/** The operation that an agent calls. */
export const ASK_USER = {
  name: "ask_user",
  description:
    "Ask the user who gave you the task a question, and get their reply. Use it for what you cannot look up, " +
    "such as which of several things they mean.",
  input: z.strictObject({ question: message }),
};

const questionNumber = z.int().min(1);

export const nextQuestionResponse = z.object({
  question: z.object({ number: questionNumber, text: z.string() }).nullable().describe("Null if none came in time"),
});

export const replyToQuestionRequest = z.strictObject({
  number: questionNumber,
  reply: message.nullable().describe("Null if the user has no reply to this question"),
});

export const replyToQuestionResponse = z.object({ number: questionNumber });

export type Requester = z.output<typeof requester>;
