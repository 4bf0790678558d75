import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { LoggedRequest, RowChange } from "../../protocol/environments.ts";
import { LIMITS } from "../../protocol/limits.ts";
import { formatDuration, truncateText } from "../../protocol/text.ts";
import { formatCount, formatNumber } from "../format.ts";
import { useQuery } from "../router.ts";
import { listKeyReferences, Names } from "../tables/names.tsx";
import { SERVICE_LABELS } from "../ui/labels.tsx";
import { Empty, Section } from "../ui/layout.tsx";
import { PAGE_SIZE, usePage } from "../ui/paging.tsx";
import { formatValue } from "../ui/value.tsx";
import { type ActivityModel, linkToRow, useFilter, useTarget } from "./activity-model.ts";
import { ActorChip } from "./actor-chip.tsx";
import { getRowName } from "./changes.ts";

const MAX_EXPANDED_WRITES = 3;

/** Indents grow with the square of the nesting, to megabytes for a body of brackets. */
const MAX_INDENTED_LENGTH = 10 * LIMITS.loggedBodyCharacters;

const KINDS = { insert: "added", update: "changed", delete: "removed" } as const;

const FILTERS: Record<string, (request: LoggedRequest) => boolean> = {
  All: () => true,
  Writes: ({ changeCount }) => changeCount > 0,
  Refused: ({ refused }) => refused,
};

/** The requests, oldest first, each linked to the rows that it changed. */
export function Timeline({ model, live }: { model: ActivityModel; live: boolean }): VNode {
  const target = Number(useQuery().request);
  const [filter, setFilter] = useFilter("request", "All");
  const matching = (name: string): LoggedRequest[] => model.requests.filter((request) => FILTERS[name]?.(request));
  const requests = matching(filter);
  const targetIndex = requests.findIndex(({ sequence }) => sequence === target);
  const { shown, pager } = usePage(requests, PAGE_SIZE, targetIndex, live);
  const aside = model.requests.length > 0 && (
    <div class="choices">
      {Object.keys(FILTERS).map((name) => (
        <button key={name} type="button" aria-pressed={name === filter} onClick={() => setFilter(name)}>
          {name} <span class="muted">{formatNumber(matching(name).length)}</span>
        </button>
      ))}
    </div>
  );
  return (
    <Section title="Requests" aside={aside}>
      {model.requests.length >= LIMITS.loggedRequests && (
        <p class="muted">Only the latest {formatNumber(LIMITS.loggedRequests)} requests are kept.</p>
      )}
      {shown.length === 0 ? (
        <Empty>{live && filter === "All" ? "None yet." : "None."}</Empty>
      ) : (
        <ol class="card flush timeline">
          {shown.map((request) => (
            <Request key={request.sequence} request={request} model={model} isTarget={request.sequence === target} />
          ))}
        </ol>
      )}
      {pager}
    </Section>
  );
}

function Request({
  request,
  model,
  isTarget,
}: {
  request: LoggedRequest;
  model: ActivityModel;
  isTarget: boolean;
}): VNode {
  const { sequence, method, operation, path, status, refused, fault, changes, changeCount } = request;
  const [open, setOpen] = useState(isTarget);
  const element = useTarget<HTMLButtonElement>(isTarget);
  useLayoutEffect(() => {
    if (isTarget) setOpen(true);
  }, [isTarget]);
  const deliberate = changes.filter((write) => !isBookkeeping(write, model));
  const writes = open ? changes : deliberate.slice(0, MAX_EXPANDED_WRITES);
  const unlisted = changeCount - writes.length - (open ? 0 : changes.length - deliberate.length);
  const strayed =
    !request.actor &&
    changes.some((write) => !model.reusedBy.has(write) && model.unexpected.has(model.schema.getWriteId(write)));
  return (
    <li class={isTarget ? "target" : undefined}>
      <button ref={element} type="button" class="fold" aria-expanded={open} onClick={() => setOpen(!open)}>
        <span class="muted">#{sequence}</span>
        <b>{method}</b>
        <span class="subject">{operation || path}</span>
        {strayed && <span class="chip warn">side effect</span>}
        {fault && <span class="chip warn">{fault.replace("_", " ")}</span>}
        <span class={refused ? "status failed" : "muted"}>
          {status}
          {refused && " refused"}
        </span>
      </button>
      {request.actor && (
        <p class="writes">
          <ActorChip actor={request.actor} service={request.service} model={model} />
        </p>
      )}
      {refused && !open && <p class="rejection">{truncateText(request.responseBody, 200)}</p>}
      {writes.length + unlisted > 0 && (
        <ul class="writes">
          {writes.map((write) => (
            <Write key={write} write={write} model={model} />
          ))}
          {unlisted > 0 && <li class="muted">and {formatCount(unlisted, "more row")}</li>}
        </ul>
      )}
      {open && <Exchange request={request} />}
    </li>
  );
}

function isBookkeeping(write: RowChange, { schema, changes }: ActivityModel): boolean {
  return changes.get(schema.getWriteId(write))?.bookkeeping ?? schema.getTable(write).bookkeeping;
}

function Write({
  write,
  model: { schema, changes, reusedBy, names },
}: {
  write: RowChange;
  model: ActivityModel;
}): VNode {
  const id = schema.getWriteId(write);
  const reuser = reusedBy.get(write);
  const change = reuser ? undefined : changes.get(id);
  const note = reuser ? `id used again by #${reuser}` : "no net change";
  const name = (change && getRowName(change)) ?? Object.values(write.key).map(formatValue).join(" · ");
  const row = `${schema.getTableName(schema.getTable(write))} ${truncateText(name, 100)}`;
  return (
    <li>
      <span class={`status ${KINDS[write.type]}`}>{KINDS[write.type]}</span>{" "}
      {change ? (
        <a href={linkToRow(id)}>{row}</a>
      ) : (
        <span class="muted">
          ({note}) {row}
        </span>
      )}
      {!(change && getRowName(change)) && (
        <Names loader={names} references={listKeyReferences(schema.getTable(write), write.key)} />
      )}
    </li>
  );
}

function Exchange({ request }: { request: LoggedRequest }): VNode {
  const { service, method, path, time, durationMs, requestBody, responseBody } = request;
  return (
    <div class="exchange">
      <pre>
        {method} {path}
        {requestBody && `\n\n${indentJson(requestBody)}`}
      </pre>
      <pre>{indentJson(responseBody) || "The reply had no body."}</pre>
      <p class="muted">
        {SERVICE_LABELS[service] ?? "The requester"} · {time} · {formatDuration(durationMs)}
      </p>
    </div>
  );
}

/** Indents JSON, unless parsing would alter it, as it does the digits of 1.50 or of a very long number. */
function indentJson(body: string): string {
  try {
    const value = JSON.parse(body);
    const text = JSON.stringify(value, null, 2);
    return JSON.stringify(value) === body && text.length <= MAX_INDENTED_LENGTH ? text : body;
  } catch {
    return body;
  }
}
