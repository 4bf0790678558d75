import { hasAbility } from "../access.ts";
import { type BoxContext, JSON_LIST } from "../context.ts";
import type { Field, Serialized } from "../serializers/fields.ts";
import type { File, Folder } from "../tables/items.ts";
import { type MetadataInstance, type MetadataTemplate, metadataInstances } from "../tables/metadata.ts";
import { findTemplate, formatScope, getFieldValue, parseScope } from "./templates.ts";

export function listTemplateInstances(
  context: BoxContext,
  { scope, template_key }: MetadataTemplate,
): MetadataInstance[] {
  return context.store.all(metadataInstances, { scope, template_key });
}

export function listItemInstances(context: BoxContext, { type, id }: File | Folder): MetadataInstance[] {
  const clauses = "WHERE item_id = ? AND item_type = ? ORDER BY scope, template_key";
  return context.store.select(metadataInstances, clauses, id, type);
}

function serializeIdentity(context: BoxContext, instance: MetadataInstance): Serialized {
  return {
    $parent: `${instance.item_type}_${instance.item_id}`,
    $template: instance.template_key,
    $scope: formatScope(context, instance.scope),
    $version: instance.version,
  };
}

export function serializeInstance(context: BoxContext, item: File | Folder, instance: MetadataInstance): Serialized {
  const template = findTemplate(context, instance);
  return {
    ...instance.data,
    $id: instance.id,
    $type: instance.scope === "global" ? instance.template_key : `${instance.template_key}-${template?.id}`,
    $typeVersion: template?.version,
    ...serializeIdentity(context, instance),
    $canEdit: hasAbility(context, "edit", item),
  };
}

/** Serializes each `metadata.SCOPE.TEMPLATE` and `metadata.SCOPE.TEMPLATE.FIELD` in `fields`. */
export const metadataField: Field<File | Folder> = (context, items) => {
  const selectors = (context.fields ?? []).flatMap((name) => {
    const [, scope, templateKey, fieldKey] = /^metadata\.(\w+)\.([\w-]+)(?:\.(.+))?$/.exec(name) ?? [];
    return scope && templateKey ? { scope, templateKey, fieldKey } : [];
  });
  const ids = JSON.stringify(items.map(({ id }) => id));
  const instances = context.store.select(metadataInstances, `WHERE item_id IN ${JSON_LIST}`, ids);
  const instancesByItem = Map.groupBy(instances, ({ item_type, item_id }) => `${item_type}:${item_id}`);
  return (item) => {
    const own = (hasAbility(context, "preview", item) && instancesByItem.get(`${item.type}:${item.id}`)) || [];
    const scopes: Record<string, Record<string, Serialized>> = {};
    for (const { scope, templateKey, fieldKey } of selectors) {
      const instance = own.find((row) => row.template_key === templateKey && row.scope === parseScope(context, scope));
      if (!instance) continue;
      const selected =
        fieldKey === undefined
          ? serializeInstance(context, item, instance)
          : { ...serializeIdentity(context, instance), [fieldKey]: getFieldValue(instance, fieldKey) };
      scopes[scope] = { ...scopes[scope], [templateKey]: { ...scopes[scope]?.[templateKey], ...selected } };
    }
    return Object.keys(scopes).length > 0 ? scopes : null;
  };
};

/** Copies the instances whose templates have `copyInstanceOnItemCopy`. */
export function copyInstances(context: BoxContext, original: File | Folder, copy: File | Folder): void {
  for (const instance of listItemInstances(context, original)) {
    if (!findTemplate(context, instance)?.copy_instance_on_item_copy) continue;
    context.store.insert(metadataInstances, { ...instance, id: context.ids.uuid(), item_id: copy.id, version: 0 });
  }
}
