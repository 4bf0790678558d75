import type { AgentDiff } from "./client.ts";
import { ApiError } from "./errors.ts";

/**
 * Replies to the questions of an environment that was created with `user: "relay"`, one at a time.
 *
 * @param getReply Returns null if the user has no reply. If it throws, the returned promise rejects.
 * @param signal Ends the loop, after which the returned promise resolves.
 */
export async function answerQuestions(
  client: AgentDiff,
  envId: string,
  getReply: (question: string) => string | null | Promise<string | null>,
  signal: AbortSignal,
): Promise<void> {
  try {
    while (!signal.aborted) {
      const { question } = await client.getNextQuestion(envId, { signal });
      if (!question) continue;
      const reply = await getReply(question.text);
      await client.replyToQuestion(envId, { number: question.number, reply }).catch((error) => {
        // A reset has cancelled the question.
        if (!(error instanceof ApiError && error.status === 409)) throw error;
      });
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}
