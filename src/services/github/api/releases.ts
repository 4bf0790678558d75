import { z } from "zod";
import type { RepositoryContext } from "../context.ts";
import { createValidationError, requireFound } from "../errors.ts";
import { isValidRefName } from "../git/objects.ts";
import { bodyText, defineRepositoryOperation } from "../operation.ts";
import { pageQuery, selectPage } from "../paging.ts";
import type { Json } from "../serializers/accounts.ts";
import { serializeRelease } from "../serializers/git.ts";
import { type Release, releases, tags } from "../tables/index.ts";
import { writeRef } from "./git.ts";

const releaseFields = z.object({
  tag_name: z.string().refine(isValidRefName),
  target_commitish: z.string().max(255).optional(),
  name: z.string().max(255).nullish(),
  body: bodyText.nullish(),
  draft: z.boolean().optional(),
  prerelease: z.boolean().optional(),
  generate_release_notes: z.literal(false).optional(),
  make_latest: z.enum(["true", "legacy"]).optional(),
});
const unsupported = ["discussion_category_name"];

/** A draft is visible only with the write role. */
const getRelease = (scope: RepositoryContext, match: Partial<Release>): Release =>
  requireFound(scope.store.get(releases, { ...scope.key, ...(!scope.hasRole("write") && { draft: false }), ...match }));

/** Creates a release, or edits `existing`. Publishing creates the tag if it is missing. */
function saveRelease(
  scope: RepositoryContext,
  { generate_release_notes: _, make_latest: __, ...input }: Partial<z.output<typeof releaseFields>>,
  existing?: Release,
): Json {
  const { context, store, key, repository } = scope;
  const tag_name = input.tag_name ?? existing?.tag_name ?? "";
  const fields = {
    ...input,
    tag_name,
    target_commitish: input.target_commitish || existing?.target_commitish || repository.default_branch,
  };
  if ((store.get(releases, { ...key, tag_name })?.id ?? existing?.id) !== existing?.id)
    throw createValidationError("Release", "tag_name", "already_exists");
  const release = existing
    ? context.update(releases, existing, fields)
    : context.insert(releases, { ...key, ...fields, user_id: context.userId });
  if (!release.draft && !store.get(tags, { ...key, name: tag_name })) {
    const target = scope.git.resolve(release.target_commitish);
    if (target) writeRef(scope, `tags/${tag_name}`, target);
    else if (repository.requires_branches) throw createValidationError("Release", "target_commitish", "invalid");
  }
  return serializeRelease(
    scope,
    context.update(releases, release, {
      published_at: release.draft ? null : (release.published_at ?? context.timestamp),
    }),
  );
}

export const releaseOperations = [
  defineRepositoryOperation(
    "repos.listReleases",
    "GET /releases",
    "Lists releases, newest first.",
    { query: pageQuery },
    (scope, { query }) =>
      selectPage(
        scope.context,
        query,
        releases,
        [["repository_id = ?", scope.repository.id], !scope.hasRole("write") && ["NOT draft"]],
        "created_at DESC, id DESC",
      ).map((row) => serializeRelease(scope, row)),
  ),
  defineRepositoryOperation(
    "repos.createRelease",
    "POST /releases",
    "Creates a release.",
    { role: "write", body: releaseFields, unsupported },
    (scope, { body }) => saveRelease(scope, body),
  ),
  defineRepositoryOperation(
    "repos.getLatestRelease",
    "GET /releases/latest",
    "Gets the newest release that is no draft or prerelease.",
    {},
    (scope) =>
      serializeRelease(
        scope,
        requireFound(
          scope.store.select(
            releases,
            "WHERE repository_id = ? AND NOT draft AND NOT prerelease ORDER BY created_at DESC, id DESC LIMIT 1",
            scope.repository.id,
          )[0],
        ),
      ),
  ),
  defineRepositoryOperation(
    "repos.getReleaseByTag",
    "GET /releases/tags/:name{.+}",
    "Gets a published release by its tag.",
    {},
    (scope, { params }) => serializeRelease(scope, getRelease(scope, { tag_name: params.name, draft: false })),
  ),
  defineRepositoryOperation("repos.getRelease", "GET /releases/:id", "Gets a release.", {}, (scope, { params }) =>
    serializeRelease(scope, getRelease(scope, { id: params.id })),
  ),
  defineRepositoryOperation(
    "repos.updateRelease",
    "PATCH /releases/:id",
    "Edits or publishes a release.",
    { role: "write", body: releaseFields.partial(), unsupported },
    (scope, { params, body }) => saveRelease(scope, body, getRelease(scope, { id: params.id })),
  ),
  defineRepositoryOperation(
    "repos.deleteRelease",
    "DELETE /releases/:id",
    "Deletes a release, but not its tag.",
    { role: "write" },
    (scope, { params }) => scope.store.delete(releases, { id: getRelease(scope, { id: params.id }).id }),
  ),
].flat();
