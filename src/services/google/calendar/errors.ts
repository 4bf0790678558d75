import type { ErrorFormatter, ServiceError } from "../../../service-kit/errors.ts";
import {
  createGoogleError,
  createGoogleErrorFormatter,
  type GoogleErrorDetails,
  locateParameter,
} from "../common/errors.ts";

/** Creates an error in the `calendar` domain. */
export const createCalendarError = (
  status: number,
  reason: string,
  message: string,
  details?: GoogleErrorDetails,
): ServiceError => createGoogleError(status, reason, message, { domain: "calendar", ...details });

export const createDuplicateError = (): ServiceError =>
  createGoogleError(409, "duplicate", "The requested identifier already exists.");

export const createDeletedError = (): ServiceError => createGoogleError(410, "deleted", "Resource has been deleted");

export const createEmptyRangeError = (): ServiceError =>
  createCalendarError(400, "timeRangeEmpty", "The specified time range is empty.", locateParameter("timeMax"));

export const createNonOrganizerError = (
  message = "Shared properties can only be changed by the organizer of the event.",
): ServiceError => createCalendarError(403, "forbiddenForNonOrganizer", message);

const googleErrors = createGoogleErrorFormatter("legacy");

export const calendarErrors: ErrorFormatter = {
  ...googleErrors,
  fromFailure: (failure) =>
    failure.kind === "too_costly"
      ? createCalendarError(400, "timeRangeTooLong", `Too many events or instances: ${failure.message}.`)
      : googleErrors.fromFailure(failure),
};
