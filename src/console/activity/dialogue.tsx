import { Fragment, type VNode } from "preact";
import type { LoggedRequest } from "../../protocol/environments.ts";
import { USER_SERVICE } from "../../protocol/services.ts";
import { Section } from "../ui/layout.tsx";
import { usePage } from "../ui/paging.tsx";
import { linkToRequest } from "./activity-model.ts";

const QUESTIONS_PER_PAGE = 10;

/** What the agent said to its requester: its questions with their replies, and its final answer. */
export function Dialogue({ requests, answer }: { requests: LoggedRequest[]; answer?: string | null }): VNode {
  const questions = requests.filter(({ service }) => service === USER_SERVICE);
  const { shown, pager } = usePage(questions, QUESTIONS_PER_PAGE);
  return (
    <>
      {questions.length > 0 && (
        <Section title="Questions">
          <dl class="card dialogue">
            {shown.map(({ sequence, requestBody, responseBody, refused }) => (
              <Fragment key={sequence}>
                <dt>
                  Agent <a href={linkToRequest(sequence)}>#{sequence}</a>
                </dt>
                <dd>{readField(requestBody, "question")}</dd>
                <dt>User</dt>
                <dd>
                  {readField(responseBody, "reply")} {refused && <span class="chip warn">no reply matched</span>}
                </dd>
              </Fragment>
            ))}
          </dl>
          {pager}
        </Section>
      )}
      {typeof answer === "string" && (
        <Section title="Answer">
          <p class={`card answer ${answer.trim() ? "" : "muted"}`}>{answer.trim() || "The agent gave no answer."}</p>
        </Section>
      )}
    </>
  );
}

/** The log truncates a long body, which is then shown as it is. */
function readField(body: string, name: string): string {
  try {
    return JSON.parse(body)[name];
  } catch {
    return body;
  }
}
