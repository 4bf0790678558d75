// The operations that update a metadata template, and their effects on its instances.
import { z } from "zod";
import { toInputIssues } from "../../../service-kit/http-api.ts";
import type { BoxContext } from "../context.ts";
import { createInputError, createInvalidError } from "../errors.ts";
import { type MetadataInstance, type MetadataTemplate, metadataInstances } from "../tables/metadata.ts";
import { listTemplateInstances } from "./instances.ts";
import { displayName, fieldOption, getFieldValue, templateField, templateFields } from "./templates.ts";

const fieldKey = z.string();
const keys = z.array(z.string());

export const templateSettings = z
  .object({ displayName, hidden: z.boolean(), copyInstanceOnItemCopy: z.boolean() })
  .partial();

export const templateChange = z.discriminatedUnion("op", [
  z.object({ op: z.literal("editTemplate"), data: templateSettings }),
  z.object({ op: z.literal("addField"), data: templateField }),
  z.object({ op: z.literal("reorderFields"), fieldKeys: keys }),
  z.object({
    op: z.literal("editField"),
    fieldKey,
    data: templateField.omit({ type: true, options: true }).partial().strict(),
  }),
  z.object({ op: z.literal("removeField"), fieldKey }),
  z.object({ op: z.enum(["addEnumOption", "addMultiSelectOption"]), fieldKey, data: fieldOption }),
  z.object({ op: z.literal("reorderEnumOptions"), fieldKey, enumOptionKeys: keys }),
  z.object({ op: z.literal("reorderMultiSelectOptions"), fieldKey, multiSelectOptionKeys: keys }),
  z.object({ op: z.literal("editEnumOption"), fieldKey, enumOptionKey: z.string(), data: fieldOption }),
  z.object({ op: z.literal("editMultiSelectOption"), fieldKey, multiSelectOptionKey: z.string(), data: fieldOption }),
  z.object({ op: z.literal("removeEnumOption"), fieldKey, enumOptionKey: z.string() }),
  z.object({ op: z.literal("removeMultiSelectOption"), fieldKey, multiSelectOptionKey: z.string() }),
]);

type TemplateChange = z.output<typeof templateChange>;

function requireEntry<Entry extends { key: string }>(entries: Entry[], key: string, parameterName: string): Entry {
  const entry = entries.find((candidate) => candidate.key === key);
  if (!entry) throw createInvalidError(parameterName, `The template has no field or option '${key}'`);
  return entry;
}

function reorderEntries<Entry extends { key: string }>(
  entries: Entry[],
  order: string[],
  parameterName: string,
): Entry[] {
  if (order.length !== entries.length) throw createInvalidError(parameterName, `Expected ${entries.length} keys`);
  return order.map((key) => requireEntry(entries, key, parameterName));
}

/** Replaces the value of `key` in each instance that has one with the entries that `migrate` returns. */
function migrateInstances(
  context: BoxContext,
  template: MetadataTemplate,
  key: string,
  migrate: (value: MetadataInstance["data"][string]) => MetadataInstance["data"],
): void {
  for (const instance of listTemplateInstances(context, template)) {
    const value = getFieldValue(instance, key);
    if (value === undefined) continue;
    const { [key]: _, ...otherValues } = instance.data;
    const entries = migrate(value);
    if (JSON.stringify(entries) === JSON.stringify({ [key]: value })) continue;
    context.store.update(metadataInstances, { id: instance.id }, { data: { ...otherValues, ...entries } });
  }
}

function changeField(
  context: BoxContext,
  template: MetadataTemplate,
  change: Extract<TemplateChange, { fieldKey: string }>,
): void {
  const field = requireEntry(template.fields, change.fieldKey, "fieldKey");
  const { key, options = [] } = field;
  if (change.op === "removeField" || change.op === "editField") {
    if (change.op === "editField") Object.assign(field, change.data);
    else template.fields = template.fields.filter((other) => other !== field);
    migrateInstances(context, template, key, (value) => (change.op === "editField" ? { [field.key]: value } : {}));
    return;
  }
  const type = change.op.includes("Enum") ? "enum" : "multiSelect";
  if (field.type !== type) throw createInvalidError("op", `${change.op} needs a field of type ${type}`);
  if ("enumOptionKeys" in change || "multiSelectOptionKeys" in change) {
    const order = "enumOptionKeys" in change ? change.enumOptionKeys : change.multiSelectOptionKeys;
    field.options = reorderEntries(options, order, `${type}OptionKeys`);
  } else if ("enumOptionKey" in change || "multiSelectOptionKey" in change) {
    const optionKey = "enumOptionKey" in change ? change.enumOptionKey : change.multiSelectOptionKey;
    requireEntry(options, optionKey, `${type}OptionKey`);
    const replaceOption = (item: string): string[] =>
      item !== optionKey ? [item] : "data" in change ? [change.data.key] : [];
    field.options = options.flatMap((option) => replaceOption(option.key)).map((item) => ({ key: item }));
    migrateInstances(context, template, key, (value) => {
      const items = [value].flat().map(String).flatMap(replaceOption);
      const newValue = Array.isArray(value) ? items : items[0];
      return newValue === undefined ? {} : { [key]: newValue };
    });
  } else field.options = [...options, change.data];
}

/** Applies `change` to `template` in place, and updates the template's instances. The caller saves the template. */
export function applyTemplateChange(context: BoxContext, template: MetadataTemplate, change: TemplateChange): void {
  if (change.op === "editTemplate") {
    template.display_name = change.data.displayName ?? template.display_name;
    template.hidden = change.data.hidden ?? template.hidden;
    template.copy_instance_on_item_copy = change.data.copyInstanceOnItemCopy ?? template.copy_instance_on_item_copy;
  } else if (change.op === "addField") template.fields.push(change.data);
  else if (change.op === "reorderFields")
    template.fields = reorderEntries(template.fields, change.fieldKeys, "fieldKeys");
  else changeField(context, template, change);
  context.budget.spend(template.fields.reduce((sum, { options = [] }) => sum + 1 + options.length, 0));
  const { error } = templateFields.safeParse(template.fields);
  if (error) throw createInputError(toInputIssues(error, template.fields));
}
