import type { LinearContext } from "../context.ts";
import { createArgumentError } from "../errors.ts";
import emojiNames from "../generated/emoji.txt";
import { Comment, Issue, Reaction } from "../model/index.ts";
import { requireRow } from "../sql/find.ts";
import { reactions } from "../tables/index.ts";
import { type Patch, requireOneTarget, toValues } from "./inputs.ts";
import { notifyUsers } from "./notifications.ts";
import { deleteRow, insertRow, type Mutation } from "./rows.ts";

let canonicalNames: Map<string, string> | undefined;

/** Maps `emoji`, a name, alias or character, to the first name on its line of `emoji.txt`. */
function getCanonicalName(emoji: string): string {
  canonicalNames ??= new Map(
    emojiNames.split("\n").flatMap((line) => line.split(" ").map((name, _, [first = ""]) => [name, first] as const)),
  );
  // Skin tone modifiers and the variation selector are ignored.
  const name = canonicalNames.get(emoji.replace(/^:|:$|\ufe0f|\p{Emoji_Modifier}/gu, "").toLowerCase());
  if (!name) throw createArgumentError("emoji", "must be an emoji or the name of one");
  return name;
}

const reactionCreate: Mutation = (context, { input }) => {
  const { id, emoji = "", ...target } = toValues(context, Reaction, input);
  requireOneTarget(target, ["issueId", "commentId", "projectUpdateId", "initiativeUpdateId"]);
  const reaction = { ...target, emoji: getCanonicalName(emoji), userId: context.userId };
  const existing = context.store.get(reactions, reaction);
  if (existing) return existing.id;
  notifyOfReaction(context, reaction);
  return insertRow(context, Reaction, { ...reaction, id }).id;
};

function notifyOfReaction(
  context: LinearContext,
  { issueId, commentId, emoji: reactionEmoji }: Patch<typeof reactions>,
): void {
  if (issueId)
    notifyUsers(context, [requireRow(context, Issue, issueId).creatorId], "issueEmojiReaction", {
      issueId,
      reactionEmoji,
    });
  const comment = commentId ? requireRow(context, Comment, commentId) : undefined;
  if (comment?.issueId)
    notifyUsers(context, [comment.userId], "issueCommentReaction", {
      issueId: comment.issueId,
      commentId,
      reactionEmoji,
    });
}

const reactionDelete: Mutation = (context, args) => {
  const { id, userId } = requireRow(context, Reaction, args.id);
  context.requireAdmin("remove another user's reaction", userId);
  return deleteRow(context, Reaction, id);
};

export const reactionMutations = { reactionCreate, reactionDelete };
