// The parameters that `parameters.test.ts` finds accepted without an effect, each with the reason.

const DELETED =
  "These rows cannot be archived. The replica uses `archivedAt` for a deleted row, which Linear never returns.";
const IGNORED = "Linear's schema documents that it has no effect here.";
const describeDependency = (condition) => `It has an effect only ${condition}.`;

export const ineffectiveParameters = {
  query: {
    "comments.includeArchived": DELETED,
    "initiativeLabels.includeArchived": DELETED,
    "issueLabels.includeArchived": DELETED,
    "issueRelations.includeArchived": DELETED,
    "projectLabels.includeArchived": DELETED,
    "teamMemberships.includeArchived": DELETED,
    "projectUpdate.projectId": "It only rejects an update of another project.",
    "searchDocuments.includeComments": IGNORED,
    "searchProjects.includeComments": IGNORED,
    "DateComparator.timezone": describeDependency("beside another operator"),
    "NullableDateComparator.timezone": describeDependency("beside another operator"),
    "NullableTimelessDateComparator.timezone": describeDependency("beside another operator"),
  },
  mutation: {
    "attachmentLinkURL.skipLinkback": IGNORED,
    "CommentUpdateInput.quotedText": IGNORED,
    "IssueUpdateInput.snoozedById": IGNORED,
    "IssueCreateInput.sortOrder": describeDependency("with `preserveSortOrderOnCreate`"),
    "IssueCreateInput.useDefaultTemplate": IGNORED,
    "issueLabelCreate.replaceTeamLabels": describeDependency("if a team has a label of that name"),
    "issueLabelUpdate.replaceTeamLabels": describeDependency("if a team has a label of that name"),
    "projectLabelCreate.replaceTeamLabels": describeDependency("if a team has a label of that name"),
    "projectLabelUpdate.replaceTeamLabels": describeDependency("if a team has a label of that name"),
    "teamMembershipDelete.alsoLeaveParentTeams": describeDependency("in a sub-team"),
    "CustomerNeedUpdateInput.id": "It must equal the `id` argument.",
  },
};
