import { fileUpload } from "../files.ts";
import { webhookMutations } from "../webhooks/mutations.ts";
import { attachmentMutations } from "./attachments.ts";
import { commentMutations } from "./comments.ts";
import { customerMutations } from "./customers.ts";
import { cycleMutations } from "./cycles.ts";
import { documentMutations } from "./documents.ts";
import { initiativeMutations } from "./initiatives.ts";
import { issueMutations } from "./issues.ts";
import { createLabelMutations, INITIATIVE_LABELS, ISSUE_LABELS, PROJECT_LABELS } from "./labels.ts";
import { notificationMutations } from "./notifications.ts";
import { projectChildMutations } from "./project-children.ts";
import { projectMutations } from "./projects.ts";
import { reactionMutations } from "./reactions.ts";
import { relationMutations } from "./relations.ts";
import type { Mutation } from "./rows.ts";
import { stateMutations } from "./states.ts";
import { statusUpdateMutations } from "./status-updates.ts";
import { teamMutations } from "./teams.ts";
import { userSettingsMutations } from "./user-settings.ts";
import { workspaceMutations } from "./workspace.ts";

export const mutations: Record<string, Mutation> = {
  ...workspaceMutations,
  ...teamMutations,
  ...stateMutations,
  ...cycleMutations,
  ...issueMutations,
  ...relationMutations,
  ...createLabelMutations("issueLabel", ISSUE_LABELS),
  ...attachmentMutations,
  ...commentMutations,
  ...reactionMutations,
  ...projectMutations,
  ...projectChildMutations,
  ...createLabelMutations("projectLabel", PROJECT_LABELS),
  ...documentMutations,
  ...statusUpdateMutations,
  ...initiativeMutations,
  ...createLabelMutations("initiativeLabel", INITIATIVE_LABELS),
  ...customerMutations,
  ...notificationMutations,
  ...userSettingsMutations,
  ...webhookMutations,
  fileUpload,
};
