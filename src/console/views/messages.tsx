import { Fragment, type VNode } from "preact";
import type { ViewMessage } from "../../protocol/views.ts";
import { useQuery } from "../router.ts";
import { FilePreview } from "./file-preview.tsx";
import { useTimeFormat } from "./location.ts";
import { Avatar, getMarkClass, LinkView, MarkBadge, RichTextView, Tags, Time } from "./parts.tsx";

/** A chat history, a thread or a list of comments. With `hasDayHeadings`, a heading starts each day. */
export function Messages({ messages, hasDayHeadings }: { messages: ViewMessage[]; hasDayHeadings?: boolean }): VNode {
  const formatTime = useTimeFormat();
  const { item } = useQuery();
  const days = messages.map(({ time }) => hasDayHeadings && typeof time === "number" && formatTime(time, "day"));
  return (
    <div class="messages">
      {messages.map(({ id, author, note, time, body, files, tags, link, mark }, index) => (
        <Fragment key={id}>
          {days[index] && days[index] !== days[index - 1] && <h4 class="day-heading">{days[index]}</h4>}
          <article class={`message ${getMarkClass(mark)}`}>
            <Avatar name={author} />
            <div>
              <header>
                <bdi class="author">{author}</bdi>
                <Time time={time} style={hasDayHeadings ? "time" : "full"} />
                <MarkBadge mark={mark} />
                {note && <bdi class="muted">{note}</bdi>}
              </header>
              <RichTextView nodes={body} />
              {files?.map((file) => (
                <FilePreview key={file.name} file={file} isOpen={false} />
              ))}
              <Tags tags={tags} />
              {link && <LinkView link={link} isCurrent={link.to.item === item} />}
            </div>
          </article>
        </Fragment>
      ))}
    </div>
  );
}
