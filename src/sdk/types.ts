import type { Diff } from "../protocol/diff.ts";
import type { RequestOf } from "../protocol/routes.ts";
import type { ServiceName } from "../protocol/services.ts";
import type { Verdict } from "../protocol/verdict.ts";
import type { ResultOf } from "./results.ts";

export type { Diff, DiffRow, DiffUpdate, TableShape } from "../protocol/diff.ts";
export type { LoggedRequest } from "../protocol/environments.ts";
export type { Visibility } from "../protocol/fields.ts";
export type { QueryOf, RequestOf } from "../protocol/routes.ts";
export type { AssertionInput, AssertionSpec } from "../protocol/spec.ts";
export type { AssertionResult, Score, Verdict } from "../protocol/verdict.ts";
export type { ResultOf } from "./results.ts";
export type { AgentDiffOptions } from "./transport.ts";

export type Service = ServiceName;
export type Spec = RequestOf<"previewRun">["expectedOutput"];
export type { Step } from "../protocol/steps.ts";
export type DiffResult = Diff;
export type EvaluationResult = Verdict;

export type Test = ResultOf<"getTest">;
export type TestType = Test["type"];
export type TestItem = CreateTestsRequest["tests"][number];
export type TestSuiteListResponse = ResultOf<"listTestSuites">;
export type TestSuiteSummary = TestSuiteListResponse["testSuites"][number];
export type TestSuiteDetail = TestSuiteSummary & { tests: Test[] };
export type TestSuitePrompts = { tests: Pick<Test, "id" | "prompt">[] };
export type CreateTestSuiteRequest = RequestOf<"createTestSuite">;
export type CreateTestSuiteResponse = ResultOf<"createTestSuite">;
export type CreateTestsRequest = RequestOf<"createTests">;
export type CreateTestsResponse = ResultOf<"createTests">;

export type TemplateEnvironmentDetail = ResultOf<"getTemplate">;
export type TemplateEnvironmentSummary = TemplateEnvironmentDetail;
export type TemplateEnvironmentListResponse = ResultOf<"listTemplates">;
export type CreateTemplateFromEnvRequest = RequestOf<"createTemplateFromEnvironment">;
export type CreateTemplateFromEnvResponse = ResultOf<"createTemplateFromEnvironment">;

export type InitEnvRequest = RequestOf<"initEnv">;
export type InitEnvResponse = ResultOf<"initEnv">;
export type DeleteEnvResponse = ResultOf<"deleteEnv">;

export type StartRunRequest = RequestOf<"startRun">;
export type StartRunResponse = ResultOf<"startRun">;
export type DiffRunRequest = RequestOf<"diffRun">;
export type DiffRunResponse = ResultOf<"diffRun">;
export type EndRunRequest = RequestOf<"evaluateRun">;
export type EndRunResponse = ResultOf<"evaluateRun">;
export type TestResultResponse = ResultOf<"getResultsForRun">;
