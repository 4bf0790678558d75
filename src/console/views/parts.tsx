import { type ComponentChildren, h, type VNode } from "preact";
import type { RichText, ViewLink, ViewMark, ViewTag } from "../../protocol/views.ts";
import { Icon, sanitizeColor } from "./icons.tsx";
import { type TimeStyle, useLinkPath, useTimeFormat } from "./location.ts";

/** The classes of an element that a run has changed. */
export const getMarkClass = (mark: ViewMark): string => (mark ? `marked ${mark}` : "");

/** Names a change in words, or with `isDot` shows only its colour. */
export function MarkBadge({ mark, isDot }: { mark: ViewMark; isDot?: boolean }): VNode | null {
  if (!mark) return null;
  if (isDot) return <span class={`mark-dot ${mark}`} role="img" aria-label={mark} title={mark} />;
  return <span class={`badge ${mark}`}>{mark}</span>;
}

export function Avatar({ name }: { name: string }): VNode {
  const words = name.replace(/@.*/, "").match(/[\p{L}\p{N}]+/gu) ?? ["?"];
  const initials = words.slice(0, 2).map((word) => [...word][0]);
  const hue = [...name].reduce((hash, character) => ((hash + (character.codePointAt(0) ?? 0)) * 137) % 359, 0);
  return (
    <span
      class="avatar"
      style={{ "--hue": String(hue) }}
      role="img"
      aria-label={name}
      title={name}
      data-initials={initials.join("").toUpperCase()}
    />
  );
}

export function Time({ time, style }: { time?: number; style: TimeStyle }): VNode | null {
  const formatTime = useTimeFormat();
  if (typeof time !== "number") return null;
  return (
    <time dateTime={new Date(time).toISOString()} title={formatTime(time, "full")}>
      {formatTime(time, style)}
    </time>
  );
}

export function Tags({ tags = [] }: { tags?: ViewTag[] }): VNode | null {
  if (tags.length === 0) return null;
  return (
    <span class="tags">
      {tags.map(({ label, color, description, mark }) => (
        <span
          key={label}
          class={`tag ${color ? "colored" : ""}`}
          style={{ "--tag": sanitizeColor(color) }}
          title={description ?? label}
        >
          <bdi>{label}</bdi>
          <MarkBadge mark={mark} isDot />
        </span>
      ))}
    </span>
  );
}

interface LinkProps {
  link: ViewLink;
  isCurrent?: boolean;
  children?: ComponentChildren;
}

export function LinkView({ link: { to, label, icon, mark }, isCurrent, children }: LinkProps): VNode {
  return (
    <a class="view-link" href={useLinkPath()(to)} aria-current={isCurrent ? "page" : undefined} title={label}>
      {icon && <Icon {...icon} />}
      <bdi>{label}</bdi>
      <MarkBadge mark={mark} isDot />
      {children}
    </a>
  );
}

export function RichTextView({ nodes = [] }: { nodes?: RichText }): VNode | null {
  return nodes.length > 0 ? (
    <div class="rich-text" dir="auto">
      {renderNodes(nodes)}
    </div>
  ) : null;
}

/** A link is rendered as text, with its target as a tooltip: an agent chose that target. */
function renderNodes(nodes: RichText): ComponentChildren[] {
  return nodes.map((node) => {
    if (typeof node === "string") return node;
    const { tag, title, children } = node;
    const isSpan = tag === "link" || tag === "mention";
    return h(isSpan ? "span" : tag, { class: isSpan ? tag : undefined, title }, ...renderNodes(children));
  });
}
