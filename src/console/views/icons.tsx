import {
  Archive,
  BookMarked,
  Box,
  Calendar,
  Circle,
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleX,
  Contrast,
  Download,
  Ellipsis,
  File,
  FilePen,
  FileText,
  Folder,
  GitMerge,
  GitPullRequest,
  GitPullRequestClosed,
  GitPullRequestDraft,
  HardDrive,
  Hash,
  type IconNode,
  Image,
  Inbox,
  Link,
  List,
  Lock,
  Mail,
  OctagonAlert,
  Repeat,
  SendHorizontal,
  Sheet,
  SignalHigh,
  SignalLow,
  SignalMedium,
  Star,
  Tag,
  Trash2,
  User,
  Users,
  X,
} from "lucide";
import { h, type VNode } from "preact";
import type { ViewIcon } from "../../protocol/views.ts";

const ICONS = {
  channel: Hash,
  lock: Lock,
  person: User,
  people: Users,
  archive: Archive,
  inbox: Inbox,
  sent: SendHorizontal,
  draft: FilePen,
  star: Star,
  label: Tag,
  spam: OctagonAlert,
  trash: Trash2,
  mail: Mail,
  folder: Folder,
  file: File,
  document: FileText,
  image: Image,
  spreadsheet: Sheet,
  link: Link,
  drive: HardDrive,
  backlog: CircleDashed,
  todo: Circle,
  started: Contrast,
  done: CircleCheck,
  canceled: CircleX,
  list: List,
  project: Box,
  calendar: Calendar,
  urgent: CircleAlert,
  high: SignalHigh,
  medium: SignalMedium,
  low: SignalLow,
  none: Ellipsis,
  repository: BookMarked,
  issue: CircleDot,
  pull: GitPullRequest,
  merged: GitMerge,
  closedPull: GitPullRequestClosed,
  draftPull: GitPullRequestDraft,
  repeat: Repeat,
  download: Download,
  close: X,
} satisfies Record<ViewIcon["name"] | "repeat" | "download" | "close", IconNode>;

/** Returns `color` if it is a hex colour. Agents write colours, and CSS has values that load URLs. */
export function sanitizeColor(color: string | null | undefined): string | undefined {
  return color && /^#([\da-f]{3}){1,2}$/i.test(color) ? color : undefined;
}

export function Icon({ name, color, label }: Omit<ViewIcon, "name"> & { name: keyof typeof ICONS }): VNode {
  return (
    <svg
      class={`icon icon-${name} ${color ? "colored" : ""}`}
      viewBox="0 0 24 24"
      style={{ "--icon": sanitizeColor(color) }}
      role="img"
      aria-label={label ?? undefined}
      aria-hidden={!label}
    >
      {label && <title>{label}</title>}
      {ICONS[name].map(([tag, attributes]) => h(tag, attributes))}
    </svg>
  );
}
