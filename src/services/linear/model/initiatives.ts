import { getQuotedTableName } from "../../../service-kit/store.ts";
import {
  externalLinks,
  initiativeLabelLinks,
  initiativeLabels,
  initiativeProjects,
  initiativeRelations,
  initiatives,
  initiativeUpdates,
  projectTeams,
  teams,
  users,
} from "../tables/index.ts";
import { defineEntity, hasMany, hasManyThrough } from "./entity.ts";
import {
  buildHealthSortKeys,
  buildPrioritySortKeys,
  buildSlugLookups,
  defineStatusUpdate,
  selectActiveLabelIds,
  selectReferencedColumn,
  selectReminderDay,
} from "./expressions.ts";
import { selectGroupType } from "./issues.ts";

const RELATIONS = getQuotedTableName(initiativeRelations);
const PROJECT_LINKS = getQuotedTableName(initiativeProjects);

/** A subquery of all (`descendantId`, `ancestorId`) pairs. */
export const INITIATIVE_ANCESTRY = `(WITH RECURSIVE up(descendantId, ancestorId) AS (
  SELECT relatedInitiativeId, initiativeId FROM ${RELATIONS}
  UNION SELECT descendantId, initiativeId FROM up JOIN ${RELATIONS} ON relatedInitiativeId = up.ancestorId
) SELECT * FROM up)`;

export const DIRECT_PROJECTS = hasManyThrough("Project", initiativeProjects, "initiativeId", "projectId");

/** The projects of an initiative and of its descendants. */
export const NESTED_PROJECTS = hasManyThrough(
  "Project",
  `(SELECT initiativeId, projectId FROM ${PROJECT_LINKS}
    UNION SELECT ancestorId, projectId FROM ${INITIATIVE_ANCESTRY} JOIN ${PROJECT_LINKS} ON initiativeId = descendantId)`,
  "initiativeId",
  "projectId",
);

export const Initiative = defineEntity("Initiative", initiatives, {
  computed: {
    labelIds: selectActiveLabelIds(initiativeLabels),
    updateRemindersDay: selectReminderDay,
    visibility: (t) => `iif(${selectReferencedColumn(teams, "private", `${t}.leadTeamId`)}, 'private', 'public')`,
  },
  links: {
    ancestors: hasManyThrough("Initiative", INITIATIVE_ANCESTRY, "descendantId", "ancestorId"),
    comments: hasMany("Comment", "initiativeId"),
    documents: hasMany("Document", "initiativeId"),
    initiativeUpdates: hasMany("InitiativeUpdate", "initiativeId"),
    labels: hasManyThrough("InitiativeLabel", initiativeLabelLinks, "initiative_id", "initiative_label_id"),
    links: hasMany("EntityExternalLink", "initiativeId"),
    parentInitiatives: hasManyThrough("Initiative", initiativeRelations, "relatedInitiativeId", "initiativeId"),
    projects: DIRECT_PROJECTS,
    subInitiatives: hasManyThrough("Initiative", initiativeRelations, "initiativeId", "relatedInitiativeId"),
    teams: hasManyThrough(
      "Team",
      `(SELECT initiativeId, team_id FROM ${PROJECT_LINKS} JOIN ${getQuotedTableName(projectTeams)} ON project_id = projectId)`,
      "initiativeId",
      "team_id",
    ),
  },
  requires: { documentContent: ["content", "createdAt", "updatedAt"] },
  sorts: {
    health: buildHealthSortKeys,
    manual: (t) => [`${t}.sortOrder`],
    owner: (t) => [selectReferencedColumn(users, "lower(name)", `${t}.ownerId`)],
    priority: buildPrioritySortKeys,
  },
  lookups: buildSlugLookups,
  searchColumns: ["name", "description", "content"],
});

export const InitiativeToProject = defineEntity("InitiativeToProject", initiativeProjects);

export const InitiativeRelation = defineEntity("InitiativeRelation", initiativeRelations);

export const InitiativeUpdate = defineStatusUpdate("InitiativeUpdate", initiativeUpdates, "initiativeUpdateId");

export const InitiativeLabel = defineEntity("InitiativeLabel", initiativeLabels, {
  computed: { groupType: selectGroupType },
  links: {
    children: hasMany("InitiativeLabel", "parentId"),
    initiatives: hasManyThrough("Initiative", initiativeLabelLinks, "initiative_label_id", "initiative_id"),
  },
  softDeleted: true,
});

export const EntityExternalLink = defineEntity("EntityExternalLink", externalLinks);
