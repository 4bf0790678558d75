import { HttpError } from "../../protocol/http-error.ts";
import { LIMITS } from "../../protocol/limits.ts";

/** How long a reader waits for a question. Shorter than the idle timeouts of common proxies. */
const POLL_TIMEOUT_MS = 20_000;

interface PendingQuestion {
  environmentId: string;
  number: number;
  text: string;
  resolve(reply: string | null): void;
  reject(error: Error): void;
}

const createCancelledError = (): HttpError =>
  new HttpError(409, "the environment was reset or deleted after the question");

/** Resolves to undefined if `promise` does not settle within `timeoutMs`. */
async function waitWithTimeout<Value>(promise: Promise<Value>, timeoutMs: number): Promise<Value | undefined> {
  const timeout = Promise.withResolvers<undefined>();
  const timer = setTimeout(() => timeout.resolve(undefined), timeoutMs);
  return await Promise.race([promise, timeout.promise]).finally(() => clearTimeout(timer));
}

/**
 * Passes the agent's questions to a caller of the platform API, and that caller's replies back. A question is in memory
 * only, since it lasts no longer than the agent's request.
 */
export class QuestionRelay {
  readonly #pending = new Set<PendingQuestion>();
  #questionCount = 0;
  /** The questions up to this number preceded a reset. */
  #lastCancelledNumber = 0;
  #nextArrival = Promise.withResolvers<void>();

  /** Resolves to the reply, or to undefined if none came in time. */
  async ask(environmentId: string, text: string): Promise<string | null | undefined> {
    if (this.#list(environmentId).length >= LIMITS.pendingQuestions) {
      throw new HttpError(429, `at most ${LIMITS.pendingQuestions} questions may wait for a reply`);
    }
    const { promise, resolve, reject } = Promise.withResolvers<string | null>();
    const question = { environmentId, number: ++this.#questionCount, text, resolve, reject };
    this.#pending.add(question);
    this.#wakeReaders();
    return await waitWithTimeout(promise, LIMITS.replySeconds * 1000).finally(() => this.#pending.delete(question));
  }

  /** Returns the oldest question without a reply, and waits for one if there is none. */
  async getNextQuestion(environmentId: string): Promise<{ number: number; text: string } | null> {
    if (this.#list(environmentId).length === 0) await waitWithTimeout(this.#nextArrival.promise, POLL_TIMEOUT_MS);
    const [question] = this.#list(environmentId);
    return question ? { number: question.number, text: question.text } : null;
  }

  reply(environmentId: string, number: number, reply: string | null): void {
    const question = this.#list(environmentId).find((candidate) => candidate.number === number);
    if (number <= this.#lastCancelledNumber) throw createCancelledError();
    if (!question) throw new HttpError(404, `question ${number} is not waiting for a reply`);
    this.#pending.delete(question);
    question.resolve(reply);
  }

  /** Fails the pending questions, whose replies would otherwise be logged in the next episode, and ends each poll. */
  cancelAll(): void {
    this.#lastCancelledNumber = this.#questionCount;
    for (const { reject } of this.#pending) reject(createCancelledError());
    this.#pending.clear();
    this.#wakeReaders();
  }

  #wakeReaders(): void {
    this.#nextArrival.resolve();
    this.#nextArrival = Promise.withResolvers();
  }

  #list(environmentId: string): PendingQuestion[] {
    return [...this.#pending].filter((question) => question.environmentId === environmentId);
  }
}
