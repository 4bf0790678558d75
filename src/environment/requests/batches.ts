import { HttpError } from "../../protocol/http-error.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { ServiceError } from "../../service-kit/errors.ts";
import type {
  Api,
  BatchCall,
  Invocation,
  RoutedCall,
  ServiceRequest,
  ServiceResponse,
} from "../../service-kit/service.ts";

/** A batch whose parts have been routed. */
export interface RoutedBatch extends Pick<BatchCall, "combine"> {
  operation: string;
  calls: RoutedCall[];
}

export interface CallResult {
  response: ServiceResponse;
  /** In the units of `WorkBudget`. */
  work: number;
}

/** Parts past either total are answered as rate limited, so that the client sends them again. */
const MAX_BATCH_WORK = 20 * LIMITS.requestWorkUnits;
const MAX_BATCH_CHARACTERS = 16_000_000;

/** Stands for the work of a part that its budget does not count, such as parsing and serialization. */
const BASE_WORK_PER_PART = 4000;
const WORK_BETWEEN_YIELDS = 40_000;

/** A request that cannot be routed becomes a call that throws, so that it is logged like any other. */
export function routeRequest(api: Api, request: ServiceRequest): RoutedCall | RoutedBatch {
  const call = tryRoute(api, request);
  if (!("parts" in call)) return call;
  const calls = call.parts.map((part) => {
    const partCall = part instanceof ServiceError ? createFailingCall(part) : tryRoute(api, part);
    return "parts" in partCall ? createFailingCall(new HttpError(400, "a batch cannot contain a batch")) : partCall;
  });
  return { operation: [...new Set(calls.map(({ operation }) => operation))].join(), calls, combine: call.combine };
}

export function listInvocations(call: RoutedCall): Invocation[] {
  return call.listInvocations?.() ?? call.operation.split(",").map((operation) => ({ operation, arguments: {} }));
}

export function createFailingCall(error: unknown): RoutedCall {
  return {
    operation: "unknown",
    run() {
      throw error;
    },
  };
}

/**
 * Runs the parts in order, and yields to other requests between them.
 *
 * @param createLimitResponse Returns the response for a part that is not run.
 */
export async function runBatch(
  { calls, combine }: RoutedBatch,
  runCall: (call: RoutedCall) => Promise<CallResult>,
  createLimitResponse: () => ServiceResponse,
): Promise<ServiceResponse> {
  const responses: ServiceResponse[] = [];
  let [totalWork, totalCharacters, workAtLastYield] = [0, 0, 0];
  for (const call of calls) {
    if (totalWork > MAX_BATCH_WORK || totalCharacters > MAX_BATCH_CHARACTERS) {
      responses.push(createLimitResponse());
      continue;
    }
    if (totalWork - workAtLastYield >= WORK_BETWEEN_YIELDS) {
      await scheduler.wait(0);
      workAtLastYield = totalWork;
    }
    const { response, work } = await runCall(call);
    responses.push(response);
    totalWork += work + BASE_WORK_PER_PART;
    totalCharacters += response.body?.length ?? 0;
  }
  return combine(responses);
}

function tryRoute(api: Api, request: ServiceRequest): RoutedCall | BatchCall {
  try {
    return api.route(request);
  } catch (error) {
    return createFailingCall(error);
  }
}
