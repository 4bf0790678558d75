// Lets a client's authentication flow finish. Credentials are not checked, and every token acts as the environment's user.
import { Buffer } from "node:buffer";
import { z } from "zod";
import { parseJson } from "../../../service-kit/arguments.ts";
import { createJsonResponse, type ServiceResponse } from "../../../service-kit/service.ts";
import { defineOperation } from "../context.ts";

const JWT_GRANT = "urn:ietf:params:oauth:grant-type:jwt-bearer";
const REFRESHABLE_GRANTS = ["authorization_code", "refresh_token"];
const TOKEN_ALPHABET = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

const tokenQuery = z
  .object({ grant_type: z.string(), box_subject_type: z.string(), box_subject_id: z.string(), assertion: z.string() })
  .partial();

const createOAuthError = (error: string, error_description: string): ServiceResponse =>
  createJsonResponse({ error, error_description }, 400);

/** Returns the id of the user whom the token is requested for, if any. */
function getSubjectUserId({ box_subject_type, box_subject_id, assertion = "" }: z.output<typeof tokenQuery>): unknown {
  const claims = Object(parseJson(Buffer.from(assertion.split(".")[1] ?? "", "base64url").toString()));
  return (box_subject_type ?? claims.box_sub_type) === "user" ? (box_subject_id ?? claims.sub) : undefined;
}

export const oauthOperations = [
  defineOperation({
    name: "oauth.token",
    description: "Get an access token. No other operation needs one",
    method: "POST",
    path: "/oauth2/token",
    readOnly: true,
    query: tokenQuery,
    run({ ids, userId }, { query }) {
      const { grant_type = "" } = query;
      if (![...REFRESHABLE_GRANTS, "client_credentials", JWT_GRANT].includes(grant_type)) {
        return createOAuthError("unsupported_grant_type", `This replica does not support grant_type '${grant_type}'`);
      }
      if ((getSubjectUserId(query) ?? userId) !== userId) {
        return createOAuthError("invalid_grant", `Tokens act as user ${userId}. For another user, send As-User`);
      }
      return createJsonResponse({
        access_token: ids.string(TOKEN_ALPHABET, 32),
        expires_in: 3600,
        restricted_to: [],
        refresh_token: REFRESHABLE_GRANTS.includes(grant_type) ? ids.string(TOKEN_ALPHABET, 64) : undefined,
        token_type: "bearer",
      });
    },
  }),
];
