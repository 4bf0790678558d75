import { Fragment, type VNode } from "preact";
import type { ListItem } from "../../protocol/views.ts";
import { useQuery } from "../router.ts";
import { Icon } from "./icons.tsx";
import { useLinkPath } from "./location.ts";
import { Avatar, getMarkClass, MarkBadge, Tags, Time } from "./parts.tsx";

/** Issues, mail threads or files, one to a row. */
export function ItemList({ items }: { items: ListItem[] }): VNode {
  const getPath = useLinkPath();
  const { item: openItem } = useQuery();
  return (
    <div class="item-list">
      {items.map((item, index) => (
        <Fragment key={item.id}>
          {item.group && item.group !== items[index - 1]?.group && (
            <h4>
              {item.icons.slice(-1).map((icon) => (
                <Icon key={icon.name} {...icon} label={null} />
              ))}
              <bdi>{item.group}</bdi>
            </h4>
          )}
          <a
            class={`item ${item.isUnread ? "unread" : ""} ${getMarkClass(item.mark)}`}
            href={item.to && getPath(item.to)}
            aria-current={openItem !== undefined && item.to?.item === openItem ? "true" : undefined}
          >
            <ItemColumns item={item} />
          </a>
        </Fragment>
      ))}
    </div>
  );
}

function ItemColumns({
  item: { icons, prefix, title, snippet, subtitle, tags, note, person, time, mark },
}: {
  item: ListItem;
}): VNode {
  return (
    <>
      <span class="item-icons">
        {icons.map((icon) => (
          <Icon key={icon.name} {...icon} />
        ))}
      </span>
      <span class="item-prefix">{prefix && <bdi>{prefix}</bdi>}</span>
      <span class="item-text">
        <span>
          <bdi class="item-title" title={title}>
            {title}
          </bdi>
          <MarkBadge mark={mark} />
          <Tags tags={tags} />
          {snippet && <bdi class="item-snippet">{snippet}</bdi>}
        </span>
        {subtitle && <small>{subtitle}</small>}
      </span>
      <span class="item-note">{note}</span>
      <span class="item-person">{person && <Avatar name={person} />}</span>
      <span class="item-time">
        <Time time={time} style="date" />
      </span>
    </>
  );
}
