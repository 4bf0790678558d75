export { compileSpec } from "./compile/compile.ts";
export { getSpecJsonSchema } from "./compile/parse.ts";
export { draftSpec } from "./draft/draft.ts";
export { evaluate } from "./evaluate.ts";
export { SPEC_LIMITS } from "./limits.ts";
export type { Call, RunRecord } from "./run-record.ts";
export type { Spec } from "./spec.ts";
export { compileTrigger, type Trigger } from "./trigger.ts";
