import type { Method } from "../method.ts";
import { assistantSearchMethods } from "./assistant-search.ts";
import { bookmarkMethods } from "./bookmarks.ts";
import { canvasMethods } from "./canvases.ts";
import { channelMethods } from "./channels.ts";
import { chatMethods } from "./chat.ts";
import { fileMethods } from "./files.ts";
import { historyMethods } from "./history.ts";
import { memberMethods } from "./members.ts";
import { pinMethods } from "./pins.ts";
import { presenceMethods } from "./presence.ts";
import { profileMethods } from "./profiles.ts";
import { reactionMethods } from "./reactions.ts";
import { reminderMethods } from "./reminders.ts";
import { scheduledMethods } from "./scheduled.ts";
import { searchMethods } from "./search.ts";
import { starMethods } from "./stars.ts";
import { streamMethods } from "./streams.ts";
import { teamMethods } from "./team.ts";
import { usergroupMethods } from "./usergroups.ts";
import { userMethods } from "./users.ts";
import { viewMethods } from "./views.ts";

export const methods: Method[] = [
  ...teamMethods,
  ...chatMethods,
  ...scheduledMethods,
  ...streamMethods,
  ...channelMethods,
  ...historyMethods,
  ...memberMethods,
  ...reactionMethods,
  ...userMethods,
  ...profileMethods,
  ...presenceMethods,
  ...searchMethods,
  ...assistantSearchMethods,
  ...fileMethods,
  ...canvasMethods,
  ...pinMethods,
  ...starMethods,
  ...bookmarkMethods,
  ...reminderMethods,
  ...usergroupMethods,
  ...viewMethods,
];
