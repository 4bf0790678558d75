export { AgentDiff } from "./client.ts";
export { AgentDiffError, ApiError, ConnectionError, StepError, TimeoutError } from "./errors.ts";
export * from "./executors/index.ts";
export type { DeliveryReport, Listener, ListenOptions } from "./listen.ts";
export type { OpenEnvironment } from "./open-environment.ts";
export { answerQuestions } from "./questions.ts";
export { playSteps, type Replicas, type StepReply } from "./steps.ts";
export * from "./tools/index.ts";
export type * from "./types.ts";
