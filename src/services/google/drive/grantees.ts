// Ids that are derived from an address or a domain, so that a person outside the users table has one too.
import { hash } from "node:crypto";
import { getEmailDomain } from "../common/users.ts";
import type { Permission, User } from "./tables.ts";

export const ANYONE_WITH_LINK = "anyoneWithLink";

/** @param grantee An email address or a domain. */
export function getPermissionId(grantee: string): string {
  return BigInt(`0x${hash("md5", grantee.toLowerCase()).slice(0, 16)}`)
    .toString()
    .padStart(20, "0");
}

export function getGranteeId(
  permission: Partial<Pick<Permission, "type" | "email_address" | "domain" | "allow_file_discovery">>,
): string {
  if (permission.type === "anyone") return permission.allow_file_discovery ? "anyone" : ANYONE_WITH_LINK;
  return getPermissionId(String(permission.email_address ?? permission.domain));
}

/** Returns the id of every permission that applies to `user`. */
export function listGranteeIds({ email, groups }: Pick<User, "email" | "groups">): string[] {
  return [...[email, getEmailDomain(email), ...(groups ?? [])].map(getPermissionId), "anyone", ANYONE_WITH_LINK];
}

/** Returns the id of the My Drive folder of `email`. That folder has no row. */
export const getRootId = (email: string): string => `0A${hash("md5", email).slice(0, 12)}Uk9PVA`;
