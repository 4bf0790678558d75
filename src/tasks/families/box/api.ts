// Steps and assertions for Box.
import type { AssertionInput, ValueTest } from "../../../protocol/spec.ts";
import type { BoxFile, BoxFolder } from "../../company/index.ts";
import type { TaskStep } from "../../generate/family.ts";
import { expectChanged } from "../common.ts";

/** @param path What follows `/2.0`. */
export function callBox(method: string, path: string, options?: Partial<TaskStep>): TaskStep {
  return { service: "box", method, path: `/2.0${path}`, ...options };
}

/** Lists `folder`, or else the root folder, and finds the id of each of `items` by its name. */
export function listBoxFolder(
  folder: BoxFolder | undefined,
  items: (BoxFile | BoxFolder)[] = [],
  fields?: string,
): TaskStep {
  const find = Object.fromEntries(items.map(({ id, name }) => [id, `entries.[name=${name}].id`]));
  return callBox("GET", `/folders/${folder?.id ?? "0"}/items`, {
    find,
    ...(fields && { query: { fields: `name,${fields}` } }),
  });
}

export function downloadBoxFile({ id }: BoxFile): TaskStep {
  return callBox("GET", `/files/${id}/content`);
}

export function updateBoxFile({ id }: BoxFile, json: object): TaskStep {
  return callBox("PUT", `/files/${id}`, { json });
}

export function trashBoxFile({ id }: BoxFile): TaskStep {
  return callBox("DELETE", `/files/${id}`);
}

export function expectBoxFileChanged({ id }: BoxFile, values: Record<string, ValueTest>): AssertionInput {
  return expectChanged("box.box_files", { id }, values);
}
