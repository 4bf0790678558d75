// Block Kit's interactive elements, and the state that a user's input gives them.
import { addBlockIds } from "../blocks/text.ts";
import { throwSlackErrorWithMessage } from "../errors.ts";
import type { JsonObject } from "../tables/index.ts";

export interface BlockElement {
  block_id: string;
  action_id: string;
  block: JsonObject;
  element: JsonObject;
}

/** By the element's type: the key of its value in a payload. Its initial value has `initial_` for `selected_`. */
const STATE_KEYS: Record<string, string> = {
  plain_text_input: "value",
  email_text_input: "value",
  url_text_input: "value",
  number_input: "value",
  rich_text_input: "rich_text_value",
  file_input: "files",
  static_select: "selected_option",
  external_select: "selected_option",
  radio_buttons: "selected_option",
  overflow: "selected_option",
  multi_static_select: "selected_options",
  multi_external_select: "selected_options",
  checkboxes: "selected_options",
  users_select: "selected_user",
  multi_users_select: "selected_users",
  conversations_select: "selected_conversation",
  multi_conversations_select: "selected_conversations",
  channels_select: "selected_channel",
  multi_channels_select: "selected_channels",
  datepicker: "selected_date",
  timepicker: "selected_time",
  datetimepicker: "selected_date_time",
};

/** @param ownerId The id of the message or view, from which missing ids are derived. */
export function listElements(blocks: unknown, ownerId: string): BlockElement[] {
  return ((addBlockIds(blocks, ownerId) ?? []) as JsonObject[]).flatMap((block) => {
    const block_id = block.block_id as string;
    const children = block.type === "actions" ? block.elements : (block.element ?? block.accessory ?? []);
    return ([children].flat() as JsonObject[])
      .filter((element) => element?.type === "button" || Object.hasOwn(STATE_KEYS, String(element?.type)))
      .map((element, index) => ({
        block_id,
        action_id: String(element.action_id ?? block_id + index),
        block,
        element,
      }));
  });
}

/** Returns an item of a payload's `actions`, without its `action_ts`. */
export function createAction(target: BlockElement, value: unknown): JsonObject {
  const { block_id, action_id, element } = target;
  if (element.type !== "button") return { action_id, block_id, ...createState(target, value) };
  const { type, text, style, url } = element;
  return { action_id, block_id, type, text, value: element.value, style, url };
}

/** Returns a payload's `state`. An element for which `getInput` returns undefined has its initial value. */
export function createStateValues(elements: BlockElement[], getInput: (element: BlockElement) => unknown): JsonObject {
  const stateful = elements.filter(({ element }) => element.type !== "button" && element.type !== "overflow");
  const blocks = Array.from(
    Map.groupBy(stateful, ({ block_id }) => block_id),
    ([blockId, group]) => [
      blockId,
      Object.fromEntries(group.map((target) => [target.action_id, createState(target, getInput(target))])),
    ],
  );
  return { values: Object.fromEntries(blocks) };
}

/** Whether the element has no value, given the user's `input`. */
export function isEmptyInput(target: BlockElement, input: unknown): boolean {
  const value = createState(target, input)[STATE_KEYS[target.element.type as string] as string];
  return value === null || (Array.isArray(value) && value.length === 0);
}

function createState(target: BlockElement, input: unknown): JsonObject {
  const type = target.element.type as string;
  const key = STATE_KEYS[type] as string;
  const isList = key.endsWith("s");
  if (input === undefined) {
    const initial = target.element[`initial_${key.replace(/^selected_|^rich_text_/, "")}`];
    return { type, [key]: initial ?? (isList ? [] : null) };
  }
  const items = (input === null || input === "" ? [] : [input].flat()).map((item) => {
    if (key.startsWith("selected_option")) return findOption(target, item);
    return key === "value" ? String(item) : item;
  });
  if (!isList && items.length > 1)
    throwSlackErrorWithMessage("invalid_arguments", `${target.action_id} takes one value`);
  return { type, [key]: isList ? items : (items[0] ?? null) };
}

/** An external menu's options come from the app, so it accepts any value. */
function findOption({ element, action_id }: BlockElement, value: unknown): JsonObject {
  if (String(element.type).includes("external")) return { text: { type: "plain_text", text: value }, value };
  const groups = [element, element.option_groups].flat() as (JsonObject | undefined)[];
  const options = groups.flatMap((group) => (group?.options ?? []) as JsonObject[]);
  const expected = options.map((option) => option.value).join(", ");
  return (
    options.find((option) => option.value === value) ??
    throwSlackErrorWithMessage("invalid_arguments", `${action_id} has no option ${value}; it has ${expected}`)
  );
}
