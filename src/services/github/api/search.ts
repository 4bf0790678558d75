import { z } from "zod";
import { createError, requireFound } from "../errors.ts";
import { defineOperation, direction } from "../operation.ts";
import { getPageRange, pageQuery, setLinkHeader } from "../paging.ts";
import { searchIssues } from "../search.ts";
import { serializeIssue } from "../serializers/issues.ts";
import { issues } from "../tables/index.ts";

const MAX_RESULTS = 1000;

const query = {
  ...pageQuery,
  q: z.string().max(1000),
  sort: z.enum(["created", "updated", "comments", "reactions"]).optional(),
  order: direction.default("desc"),
};

export const searchOperations = [
  defineOperation(
    "search.issuesAndPullRequests",
    "GET /search/issues",
    "Searches issues and pull requests, as in `crash repo:acme/app is:open label:bug`.",
    { query },
    (context, input) => {
      const { q, sort, order } = input.query;
      const { offset, size } = getPageRange(input.query);
      if (offset >= MAX_RESULTS) throw createError(422, `Only the first ${MAX_RESULTS} search results are available`);
      const { totalCount, ids } = searchIssues(context, q, offset + size, sort && `${sort}-${order}`);
      setLinkHeader(context, input.query, Math.min(totalCount, MAX_RESULTS));
      const items = ids.slice(offset).map((id) => {
        const issue = requireFound(context.store.get(issues, { id }));
        return { ...serializeIssue(context.openRepository(issue.repository_id), issue), score: 1 };
      });
      return { total_count: totalCount, incomplete_results: false, items, search_type: "lexical" };
    },
  ),
];
