import { readText } from "../../protocol/body.ts";
import { HttpError, validate } from "../../protocol/http-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { ASK_USER } from "../../protocol/requester.ts";
import { ASK_USER_PATH, USER_SERVICE } from "../../protocol/services.ts";
import { readClock } from "../lifecycle/clock.ts";
import { createReplicaErrorResponse } from "../messages.ts";
import { sanitizeForLog } from "../requests/request-log.ts";
import type { EnvironmentStorage } from "../storage.ts";
import { selectReply } from "./script.ts";

/** The reply to a question that the script does not cover. */
const NO_REPLY = "I cannot help with that question.";

/** Serves `ask_user`. The question goes into the request log, where `requests` assertions see it. */
export async function handleQuestion(
  storage: EnvironmentStorage,
  environmentId: string,
  path: string,
  request: Request,
): Promise<Response> {
  const startTime = performance.now();
  const { user } = storage.state.getLiveInstance(environmentId);
  if (!user) return createReplicaErrorResponse("this environment has no user who replies to questions", 404);
  if (request.method !== "POST" || path !== ASK_USER_PATH) {
    return createReplicaErrorResponse(`the only operation is POST ${ASK_USER_PATH}`, 404);
  }
  try {
    const question = await readQuestion(request);
    const reply = user === "relay" ? await storage.questions.ask(environmentId, question) : selectReply(user, question);
    // The log has no entry for this status, so the runner treats it as a failure of the infrastructure.
    if (reply === undefined) return createReplicaErrorResponse(`no reply came in ${LIMITS.replySeconds} s`, 504);
    const body = { reply: reply ?? NO_REPLY, answered: reply !== null };
    const call = { service: USER_SERVICE, operation: ASK_USER.name, method: "POST", path, status: 200 };
    const entry = {
      time: new Date(readClock(storage.state.getLiveInstance(environmentId).clock)).toISOString(),
      durationMs: Math.round(performance.now() - startTime),
      requestBody: sanitizeForLog(JSON.stringify({ question })),
      responseBody: sanitizeForLog(JSON.stringify(body)),
      changes: [],
      changeCount: 0,
    };
    const refused = !body.answered;
    storage.requestLog.add({ ...call, ...entry, refused }, [
      { ...call, refused, wrote: false, arguments: { question } },
    ]);
    storage.requestLog.save();
    return Response.json(body);
  } catch (error) {
    if (!(error instanceof HttpError) || error.status === 410) throw error;
    return createReplicaErrorResponse(error.message, error.status);
  }
}

/** The body is read as JSON whatever its content type, since `curl -d` declares a form. */
async function readQuestion(request: Request): Promise<string> {
  const text = await readText(request, LIMITS.serviceBodyBytes);
  const body: unknown = await Promise.try(JSON.parse, text).catch(() => {
    throw new HttpError(400, 'the body must be JSON, such as {"question": "Which channel do you mean?"}');
  });
  return validate(ASK_USER.input, body).question;
}
