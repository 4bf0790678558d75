/** The schema's `WebhookResourceType`. Those that have no entity here cause no event. */
export const RESOURCE_TYPES =
  `AgentSessionEvent AppUserNotification Attachment Comment Customer CustomerNeed Cycle Document
  Initiative InitiativeUpdate Issue IssueLabel IssueSLA OAuthAuthorization PermissionChange Project ProjectLabel
  ProjectUpdate Reaction Release ReleaseNote User`.split(/\s+/);
