import { ServiceError } from "../../service-kit/errors.ts";
import { HttpApi } from "../../service-kit/http-api.ts";
import type { RoutedCall, ServiceRequest } from "../../service-kit/service.ts";
import { listBodyWarnings } from "./content-types.ts";
import type { SlackContext } from "./context.ts";
import { addWarnings } from "./errors.ts";

/** Adds the warnings about a request's body to its error, whether validation or the handler throws it. */
export class SlackApi extends HttpApi<SlackContext> {
  override route(request: ServiceRequest): RoutedCall {
    const call = super.route(request);
    return {
      ...call,
      run(context) {
        try {
          return call.run(context);
        } catch (error) {
          if (!(error instanceof ServiceError)) throw error;
          const details = addWarnings({ ...error.details }, listBodyWarnings(call.operation, request));
          throw new ServiceError(error.status, error.code, error.message, { details, headers: error.headers });
        }
      },
    };
  }
}
