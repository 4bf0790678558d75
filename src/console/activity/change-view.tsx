import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { truncateText } from "../../protocol/text.ts";
import { formatCount } from "../format.ts";
import { listKeyReferences, listReferences, Names } from "../tables/names.tsx";
import { Value } from "../ui/value.tsx";
import { type ActivityModel, linkToRequest, linkToRow, useTarget } from "./activity-model.ts";
import { ActorChip } from "./actor-chip.tsx";
import { type Change, getPrimaryKey, getRowName } from "./changes.ts";
import { type Field, getFields, selectMainColumns } from "./fields.ts";

const MAX_SHOWN_WRITERS = 4;

interface ChangeProps {
  change: Change;
  model: ActivityModel;
  isTarget?: boolean;
  /** Columns, or paths within them, to highlight. */
  highlighted?: string[];
}

/** One row of a diff: an update's columns before and after, or the columns of an added or removed row. */
export function ChangeView({ change, model, isTarget = false, highlighted = [] }: ChangeProps): VNode {
  const [whole, setWhole] = useState(false);
  const element = useTarget<HTMLElement>(isTarget);
  const { id, kind, row } = change;
  const all = Object.keys(row);
  const main = selectMainColumns(change, highlighted);
  const fields = all.filter((column) => whole || main.has(column)).flatMap((column) => getFields(change, column));
  const name = getRowName(change);
  const isNameShown = fields.some(({ value }) => value === name);
  const writers = model.writers.get(id) ?? [];
  return (
    <article ref={element} class={`change ${kind} ${isTarget ? "target" : ""}`} tabIndex={-1}>
      <header>
        <b>{kind}</b>
        <span class="subject">
          <code>{truncateText(getPrimaryKey(change), 100)}</code>{" "}
          {name && !isNameShown && <bdi>{truncateText(name, 80)}</bdi>}
          {!name && kind === "changed" && (
            <Names loader={model.names} references={listKeyReferences(change.table, row)} />
          )}
        </span>
        {model.actors
          .get(id)
          ?.slice(0, MAX_SHOWN_WRITERS)
          .map((actor) => (
            <ActorChip key={actor} actor={actor} service={change.table.service} model={model} />
          ))}
        <span class="writers">
          {writers.length > MAX_SHOWN_WRITERS && "… "}
          {writers.slice(-MAX_SHOWN_WRITERS).map((sequence) => (
            <a key={sequence} href={linkToRequest(sequence)} aria-label={`Request ${sequence}`}>
              #{sequence}
            </a>
          ))}
        </span>
        {all.length > main.size && (
          <button type="button" class="link" aria-expanded={whole} onClick={() => setWhole(!whole)}>
            {whole ? "Fewer" : `+${formatCount(all.length - main.size, "column")}`}
          </button>
        )}
      </header>
      <dl>
        {fields.map((field) => (
          <div
            key={field.path}
            class={highlighted.some((path) => pathsOverlap(path, field.path)) ? "highlighted" : undefined}
          >
            <dt>{field.path}</dt>
            <FieldValue field={field} change={change} model={model} />
          </div>
        ))}
      </dl>
    </article>
  );
}

/** Whether two paths are the same, or one lies within the other. */
function pathsOverlap(one: string, other: string): boolean {
  return `${one}.`.startsWith(`${other}.`) || `${other}.`.startsWith(`${one}.`);
}

/** Shows an id with the name of its row. The name is a link if that row is in the diff. */
function FieldValue({
  field: { path, value, edit },
  change,
  model,
}: { field: Field } & Pick<ChangeProps, "change" | "model">): VNode {
  const referred = model.changes.get(model.schema.getReferencedId(change, path) ?? "");
  const name = referred && getRowName(referred);
  const renderNames = (ids: unknown): VNode => (
    <Names loader={model.names} references={listReferences(change.table, path, ids)} />
  );
  const present = (
    <>
      <Value value={value} other={edit?.before} />{" "}
      {name ? <a href={linkToRow(referred.id)}>{truncateText(name, 40)}</a> : renderNames(value)}
    </>
  );
  if (!edit) return <dd>{present}</dd>;
  return (
    <dd class="edit">
      <del>
        <Value value={edit.before} other={value} /> {renderNames(edit.before)}
      </del>
      <ins>{present}</ins>
    </dd>
  );
}
