// The entry point `agent-diff/generate`: what a task family is written with.
export type { AllowanceInput, AssertionInput, ValueTest, Where } from "../../protocol/spec.ts";
export * from "../company/index.ts";
export * from "../families/box/api.ts";
export * from "../families/calendar/api.ts";
export * from "../families/common.ts";
export * from "../families/drive/api.ts";
export * from "../families/github/api.ts";
export * from "../families/gmail/api.ts";
export * from "../families/linear/api.ts";
export * from "../families/sheets/api.ts";
export * from "../families/slack/api.ts";
export * from "../families/texts.ts";
export type { Category, Difficulty, Family, Task, TaskContext, TaskStep, Variant } from "./family.ts";
export { defineFamily } from "./family.ts";
export { Random } from "./random.ts";
