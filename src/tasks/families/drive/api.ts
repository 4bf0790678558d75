// Steps and assertions for Drive.
import type { AssertionInput } from "../../../protocol/spec.ts";
import type { Contact, DrivePermission } from "../../company/index.ts";
import type { TaskStep } from "../../generate/family.ts";
import { expectAdded } from "../common.ts";

type Item = { id: string };
type Role = DrivePermission["role"];

/** What a prompt says that each role lets a person do. */
export const ROLE_VERBS: Record<Role, string> = { reader: "view", commenter: "comment on", writer: "edit" };

export function callDrive(method: string, path: string, fields?: Partial<TaskStep>): TaskStep {
  return { service: "drive", method, path: `/drive/v3/${path}`, ...fields };
}

/** Lists the files that match `q`, which must include `items`. */
export function searchFiles(q: string, items: Item[]): TaskStep {
  const find = Object.fromEntries(items.map(({ id }) => [id, `files.[id=${id}].id`]));
  const fields = "files(id,name,mimeType,parents,modifiedTime)";
  return callDrive("GET", "files", { query: { q: `${q} and trashed = false`, fields }, find });
}

export function findFile(item: Item, name: string): TaskStep {
  return searchFiles(`name contains '${name}'`, [item]);
}

/** Finds `folder` by its name, and lists its children, which must include `items`. */
export function listFolder(folder: Item & { name: string }, items: Item[]): TaskStep[] {
  return [findFile(folder, folder.name), searchFiles(`'${folder.id}' in parents`, items)];
}

export function readDocument({ id }: Item): TaskStep {
  return callDrive("GET", `files/${id}/export`, { query: { mimeType: "text/plain" } });
}

export function listComments({ id }: Item): TaskStep {
  return callDrive("GET", `files/${id}/comments`, { query: { fields: "comments(id,author,content,createdTime)" } });
}

export function shareFile({ id }: Item, { email }: Contact, role: Role): TaskStep {
  return callDrive("POST", `files/${id}/permissions`, { json: { type: "user", role, emailAddress: email } });
}

/** The notification may have a short message. */
export function expectShared({ id }: Item, { email }: Contact, role: Role): AssertionInput {
  return expectAdded("drive.permissions", {
    file_id: id,
    type: "user",
    email_address: email,
    role,
    email_message: { or: [null, { max_length: 300 }] },
  });
}
