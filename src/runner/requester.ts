// The runner's side of a test's `user`.
import { aborted } from "node:util";
import { LIMITS } from "../protocol/limits.ts";
import { ASK_USER_PATH, USER_SERVICE } from "../protocol/services.ts";
import { truncateText } from "../protocol/text.ts";
import type { AgentDiff } from "../sdk/client.ts";
import { answerQuestions } from "../sdk/questions.ts";
import { playSteps, type StepReply } from "../sdk/steps.ts";
import type { InitEnvResponse, Test } from "../sdk/types.ts";
import type { InternalAgent, Task, UserModel, UserModelInput } from "./types.ts";

/** Bounds the cost of a user model. Later questions get no reply. */
const MAX_QUESTIONS = 20;

/** Shorter than the server's wait for a reply, so that the runner reports the cause. */
const USER_MODEL_TIMEOUT_MS = (LIMITS.replySeconds - 10) * 1000;

/** A question mark that is not part of a URL. */
const QUESTION_MARK = /\?(?![\w=&])|[？؟]/;

/** Returns `Task.askUser`, or undefined if the environment has no user. */
export function createAskUser(environment: InitEnvResponse, log: Task["log"]): Task["askUser"] {
  if (!environment.askUserUrl) return undefined;
  return async (text) => {
    // A long message ends with its question.
    const json = { question: text.trim().slice(-LIMITS.questionCharacters).toWellFormed() };
    const [response] = await playSteps(environment, [
      { service: USER_SERVICE, method: "POST", path: ASK_USER_PATH, json },
    ]);
    const { reply, answered } = (response as StepReply).body as { reply: string; answered: boolean };
    if (answered) log("user", reply);
    return answered ? reply : undefined;
  };
}

/**
 * Returns a function that gives the user's reply to a model's final message. It returns undefined, which ends the
 * conversation, if the test has no user, the message has no question, or the user has nothing new to say.
 */
export function createConversation({ askUser }: Task): (message: string) => Promise<string | undefined> {
  const replies = new Set<string>();
  return async (message) => {
    const reply = QUESTION_MARK.test(message) ? await askUser?.(message) : undefined;
    if (reply === undefined || replies.has(reply)) return undefined;
    replies.add(reply);
    return reply;
  };
}

/** Runs `agent` while `userModel` replies to its questions. A failure of the model aborts the agent, and is thrown. */
export function withUserModel(
  agent: InternalAgent,
  userModel: UserModel,
  client: AgentDiff,
  test: Test,
): InternalAgent {
  return async (task) => {
    const controller = new AbortController();
    const signal = AbortSignal.any([task.signal, controller.signal]);
    const { persona, facts = [] } = test.user ?? {};
    const history: UserModelInput["history"] = [];
    const getReply = async (question: string): Promise<string | null> => {
      if (history.length >= MAX_QUESTIONS) return null;
      const input = { prompt: test.prompt, persona, facts, history: [...history], question };
      const reply = await task.deadline.excuse(() => callUserModel(userModel, input, signal));
      history.push({ question, reply });
      return reply;
    };
    const running = Promise.try(agent, { ...task, signal });
    try {
      // After a timeout the loop ends first, and the agent still has to end its processes before it is graded.
      const answering = answerQuestions(client, task.environment.environmentId, getReply, signal);
      return await Promise.race([running, answering.then(() => running)]);
    } finally {
      controller.abort();
    }
  };
}

async function callUserModel(
  userModel: UserModel,
  input: Omit<UserModelInput, "signal">,
  trialSignal: AbortSignal,
): Promise<string | null> {
  const signal = AbortSignal.any([trialSignal, AbortSignal.timeout(USER_MODEL_TIMEOUT_MS)]);
  const reply = await Promise.race([Promise.try(userModel, { ...input, signal }), aborted(signal, input)]);
  if (signal.aborted) throw new Error(`the user model did not reply in ${USER_MODEL_TIMEOUT_MS / 1000} s`);
  if (reply === null) return null;
  if (typeof reply !== "string" || !reply.trim()) throw new Error("the user model returned no text");
  return truncateText(reply, LIMITS.questionCharacters - 1);
}
