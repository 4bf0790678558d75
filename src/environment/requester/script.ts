import { compileSpec, evaluate, type Spec } from "../../assertions/index.ts";
import { withErrorContext } from "../../protocol/http-error.ts";
import type { Requester } from "../../protocol/requester.ts";

const EMPTY_DIFF = { inserts: [], updates: [], deletes: [] };

function compileQuestionTest(when: Record<string, unknown>): Spec {
  return compileSpec({ answer: when }, []);
}

/** @throws HttpError that names the entry whose `when` is invalid. */
export async function checkRequester({ replies = [] }: Requester): Promise<void> {
  for (const [index, { when }] of replies.entries()) {
    if (when) await withErrorContext(`user.replies[${index}].when`, () => compileQuestionTest(when));
  }
}

/** Returns the script's reply, or null if no entry matches. A user without a script replies with all of their facts. */
export function selectReply({ replies, facts = [] }: Requester, question: string): string | null {
  if (!replies) return facts.join("\n");
  const entry = replies.find(
    ({ when }) => !when || evaluate(compileQuestionTest(when), EMPTY_DIFF, { answer: question }).passed,
  );
  return entry?.reply ?? null;
}
