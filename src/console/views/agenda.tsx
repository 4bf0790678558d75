import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { AgendaEvent, ViewContent } from "../../protocol/views.ts";
import { useQuery } from "../router.ts";
import { Icon, sanitizeColor } from "./icons.tsx";
import { useLinkPath, useTimeFormat, ViewContext } from "./location.ts";
import { getMarkClass, MarkBadge } from "./parts.tsx";

const RESPONSE_LABELS = { pending: "Invitation", tentative: "Maybe", declined: "Declined" };

/** Events by the day on which they start. One that started before the agenda is on its first day. */
export function Agenda({ events, start }: ViewContent<"agenda">): VNode {
  const formatTime = useTimeFormat();
  const { now } = useContext(ViewContext).view;
  const getTime = (event?: AgendaEvent): number => Math.max(event?.start ?? start, start);
  const days = Map.groupBy(events, (event) => formatTime(getTime(event), "day"));
  return (
    <div class="agenda">
      {Array.from(days, ([day, dayEvents]) => (
        <section key={day} aria-label={day}>
          <h4 class={day === formatTime(now, "day") ? "today" : undefined}>
            <b class="day-number">{formatTime(getTime(dayEvents[0]), "dayNumber")}</b>{" "}
            {formatTime(getTime(dayEvents[0]), "weekday")}
          </h4>
          <div>
            {dayEvents.map((event) => (
              <EventRow key={event.id} event={event} day={day} />
            ))}
          </div>
        </section>
      ))}
    </div>
  );
}

function EventRow({ event, day }: { event: AgendaEvent; day: string }): VNode {
  const formatTime = useTimeFormat();
  const { to, title, subtitle, start, end, isAllDay, isRecurring, response, color, mark } = event;
  const lastTime = Math.max(start, end - 1);
  const isOneDay = formatTime(start, "day") === day && formatTime(lastTime, "day") === day;
  const multiDayRange = `${formatTime(start, isAllDay ? "date" : "full")} – ${isAllDay ? formatTime(lastTime, "date") : formatTime(end, "full")}`;
  return (
    <a
      class={`event ${response ?? ""} ${getMarkClass(mark)}`}
      style={{ "--event": sanitizeColor(color) }}
      href={useLinkPath()(to)}
      aria-current={to.item === useQuery().item ? "true" : undefined}
    >
      <span class="event-time">
        {isAllDay ? "All day" : `${formatTime(start, "time")} – ${formatTime(end, "time")}`}
      </span>
      <span class="event-text">
        <bdi class="item-title">{title}</bdi>
        {isRecurring && <Icon name="repeat" label="Repeats" />}
        {response && <span class="tag">{RESPONSE_LABELS[response]}</span>}
        <MarkBadge mark={mark} />
        {!isOneDay && <span class="muted">{multiDayRange}</span>}
        {subtitle && <bdi class="muted">{subtitle}</bdi>}
      </span>
    </a>
  );
}
