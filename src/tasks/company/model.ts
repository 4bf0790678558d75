/**
 * The entities of a generated company. Each has the ids that its service's rows have.
 * A time is an ISO 8601 instant in UTC (`2027-03-01T09:00:00Z`), and a date is `2027-03-01`.
 */

/** Someone with an e-mail address, inside or outside the company. */
export interface Contact {
  name: string;
  firstName: string;
  email: string;
}

/** An employee, who has an account in every service. */
export interface Person extends Contact {
  lastName: string;
  title: string;
  timeZone: string;
  teamName: string;
  /** Undefined for the chief executive. */
  manager: Person | undefined;
  slackId: string;
  linearId: string;
  boxId: string;
  /** The user's id in Calendar, Gmail, Drive and Sheets. The id of the primary calendar is `email`. */
  googleId: string;
  githubId: string;
  githubLogin: string;
}

/** A customer or a vendor. */
export interface Organization {
  name: string;
  domain: string;
  contact: Contact;
}

/** A department, which is a team in Linear and a channel in Slack. */
export interface Team {
  name: string;
  lead: Person;
  /** Includes `lead`. */
  members: Person[];
  channel: SlackChannel;
  linear: LinearTeam;
}

export interface Project {
  /** A code name of one word. */
  name: string;
  /** What the project builds, such as `shipment export`. */
  topic: string;
  team: Team;
  lead: Person;
  /** Includes `lead`. */
  members: Person[];
  targetDate: string;
  /** The target date before a correction. Stale messages, mail and files still state it. */
  previousTargetDate: string;
  channel: SlackChannel;
  linear: LinearProject;
  boxFolder: BoxFolder;
  driveFolder: DriveFolder;
}

export interface SlackChannel {
  id: string;
  name: string;
  members: Person[];
  topic?: string;
  purpose?: string;
  isPrivate?: boolean;
  isArchived?: boolean;
  isDirect?: boolean;
}

export interface SlackMessage {
  /** The message's `ts`. */
  id: string;
  channel: SlackChannel;
  author: Person;
  text: string;
  time: string;
  /** The first message of the thread. */
  parent?: SlackMessage;
  /** The people who reacted, by emoji name. */
  reactions?: Record<string, Person[]>;
  isPinned?: boolean;
}

export type LinearStateName = "Backlog" | "Todo" | "In Progress" | "In Review" | "Done" | "Canceled" | "Duplicate";

export interface LinearTeam {
  id: string;
  name: string;
  key: string;
  /** The first member owns the team. */
  members: Person[];
  stateIds: Record<LinearStateName, string>;
  cycles: Record<"previous" | "current" | "next", { id: string; number: number }>;
}

export interface LinearLabel {
  id: string;
  name: string;
}

export interface LinearProject {
  id: string;
  name: string;
  team: LinearTeam;
  lead: Person;
  members: Person[];
  description?: string;
  targetDate?: string;
}

export interface LinearIssue {
  id: string;
  /** Such as `ENG-12`. */
  identifier: string;
  number: number;
  team: LinearTeam;
  title: string;
  state: LinearStateName;
  /** 0 is none, 1 urgent, 2 high, 3 medium and 4 low. */
  priority: number;
  labels: LinearLabel[];
  creator: Person;
  createdAt: string;
  updatedAt?: string;
  description?: string;
  assignee?: Person;
  project?: LinearProject;
  parent?: LinearIssue;
  cycle?: keyof LinearTeam["cycles"];
  estimate?: number;
  dueDate?: string;
}

/** A comment in Linear, Box, Drive or GitHub. */
export interface Comment<Target> {
  id: string;
  target: Target;
  author: Person;
  text: string;
  time: string;
}

export interface BoxFolder {
  id: string;
  name: string;
  /** Undefined in the root folder. */
  parent?: BoxFolder;
  description?: string;
}

export interface BoxFile {
  id: string;
  name: string;
  parent: BoxFolder;
  /** Without it the file has no bytes, which makes a task cheaper to set up. */
  text?: string;
  author: Person;
  modifiedAt: string;
  description?: string;
  tags?: string[];
  /** The text of each earlier version, oldest first. */
  previousTexts?: string[];
}

export interface BoxCollaboration {
  id: string;
  folder: BoxFolder;
  person: Person;
  role: "viewer" | "editor" | "co-owner";
}

/** A secondary calendar. */
export interface Calendar {
  id: string;
  name: string;
  owner: Person;
  description?: string;
}

export interface CalendarEvent {
  id: string;
  /** By default the organizer's primary calendar. */
  calendarId: string;
  summary: string;
  organizer: Person;
  start: string;
  durationMinutes: number;
  /** The guests. If there are any, the organizer is also listed as an attendee. */
  attendees: Contact[];
  /** Responses by address. The default is `accepted`. */
  responses?: Record<string, "accepted" | "declined" | "tentative" | "needsAction">;
  description?: string;
  location?: string;
  /** Such as `RRULE:FREQ=WEEKLY`, in the organizer's time zone. */
  recurrence?: string;
}

export interface MailLabel {
  id: string;
  name: string;
}

/** A message in the acting user's mailbox. */
export interface Mail {
  id: string;
  threadId: string;
  from: Contact;
  to: Contact[];
  subject: string;
  body: string;
  time: string;
  /** System labels such as `INBOX` and `UNREAD`, and the ids of the user's own. */
  labelIds: string[];
  cc?: Contact[];
  /** The message that this one replies to. */
  parent?: Mail;
  /** Text by file name. */
  attachments?: Record<string, string>;
  /** Set if `labelIds` has `DRAFT`. */
  draftId?: string;
}

export interface DriveFolder {
  id: string;
  name: string;
  owner: Person;
  /** Undefined in My Drive. */
  parent?: DriveFolder;
}

/** A Google document, or an uploaded file if `name` has an extension. */
export interface DriveFile extends DriveFolder {
  text: string;
  modifiedAt: string;
  isTrashed?: boolean;
  /** The text of each earlier revision, oldest first. */
  previousTexts?: string[];
}

export interface DrivePermission {
  file: { id: string };
  /** A person, the whole company, or anyone with the link. */
  grantee: Contact | "domain" | "anyone";
  role: "reader" | "commenter" | "writer";
}

export interface Spreadsheet {
  /** Also the id of its Drive file. */
  id: string;
  title: string;
  parent?: DriveFolder;
}

export interface Sheet {
  /** The `sheet_id` of its rows in a diff. */
  id: string;
  /** The API's `sheetId`. */
  gid: number;
  spreadsheet: Spreadsheet;
  title: string;
  headers: string[];
  /** Values as a user would type them. `rows[0]` is row 2 of the grid. */
  rows: (string | number)[][];
}

export interface GitHubRepository {
  id: string;
  name: string;
  /** `owner/name`. */
  fullName: string;
  /** The text of the files on `main`, by path. */
  files: Record<string, string>;
  /** Label ids by name. */
  labelIds: Record<string, string>;
  collaborators: Person[];
  description?: string;
}

export interface GitHubIssue {
  id: string;
  number: number;
  repository: GitHubRepository;
  title: string;
  author: Person;
  createdAt: string;
  body?: string;
  labels?: string[];
  assignees?: Person[];
  closedAt?: string;
}

export interface GitHubPullRequest extends GitHubIssue {
  branch: string;
  /** The text of the files that the branch changes, by path. */
  files: Record<string, string>;
  isDraft?: boolean;
  /** Needs `closedAt`. The files of `main` do not change. */
  isMerged?: boolean;
  /** Oldest first. */
  reviews?: { author: Person; state: "APPROVED" | "CHANGES_REQUESTED" | "COMMENTED"; body?: string }[];
  /** The commit status `tests` of the branch. */
  status?: "success" | "failure" | "pending";
}
