// Search of issues and pull requests.
import {
  compareText,
  type DocumentFilter,
  mapTerms,
  type OperatorTerm,
  parseQuery,
  type Query,
  selectFirst,
  TextIndex,
} from "../../service-kit/search/index.ts";
import { DAY, fromTimestamp, SECOND } from "../../service-kit/time.ts";
import type { GitHubContext } from "./context.ts";
import { createValidationError } from "./errors.ts";
import { combineStatuses, comparePull, getReviewDecision, listLatestStatuses } from "./pulls.ts";
import {
  assignees,
  comments,
  type Issue,
  issueLabels,
  issues,
  labels,
  milestones,
  type Review,
  reactions,
  reviewers,
  reviews,
} from "./tables/index.ts";

type Relations = Record<
  "label_ids" | "assignee_ids" | "reviewer_ids" | "commenter_ids" | "reviews" | "comments",
  string
>;
type IndexRow = Issue & Relations & { key: string; reaction_count: number };
type Document = Omit<IndexRow, keyof Relations | "title" | "body"> &
  Record<"labelIds" | "assigneeIds" | "reviewerIds" | "commenterIds" | "mentions", string[]> & {
    reviews: Pick<Review, "user_id" | "state">[];
  };
type Filter = DocumentFilter<Document>;

const selectArray = (expression: string, table: string): string =>
  `(SELECT json_group_array(${expression}) FROM github_github_${table} WHERE issue_id = t.id)`;

const index = new TextIndex({
  select: `SELECT t.*, t.id AS key, ${selectArray("label_id", "issue_labels")} AS label_ids,
    ${selectArray("user_id", "issue_assignees")} AS assignee_ids, ${selectArray("user_id", "pull_request_reviewers")} AS reviewer_ids,
    ${selectArray("user_id", "issue_comments")} AS commenter_ids,
    ${selectArray("json_object('user_id', user_id, 'state', state)", "pull_request_reviews")} AS reviews,
    (SELECT group_concat(body, char(10)) FROM github_github_issue_comments WHERE issue_id = t.id) AS comments,
    (SELECT count(*) FROM github_github_reactions WHERE subject_id = t.id AND subject_type = 'issue') AS reaction_count
    FROM github_github_issues AS t`,
  keyColumns: [
    issues.id,
    ...[issueLabels, assignees, reviewers, comments, reviews, reactions].map((table) => table.issue_id),
  ],
  weights: { title: 3, body: 1, comments: 0.5 },
  getTexts: (row: IndexRow) => ({ title: row.title, body: row.body ?? "", comments: row.comments ?? "" }),
  getDocument: ({
    title: _,
    body,
    comments: text,
    label_ids,
    assignee_ids,
    reviewer_ids,
    commenter_ids,
    reviews: verdicts,
    ...columns
  }): Document => ({
    ...columns,
    labelIds: JSON.parse(label_ids),
    assigneeIds: JSON.parse(assignee_ids),
    reviewerIds: JSON.parse(reviewer_ids),
    commenterIds: JSON.parse(commenter_ids),
    reviews: JSON.parse(verdicts),
    mentions: `${body} ${text}`.toLowerCase().match(/(?<=(?<!\w)@)[\w-]+/g) ?? [],
  }),
});

const createQueryError = (message: string): Error => createValidationError("Search", "q", "invalid", message);

function lookUp<Value>(values: Record<string, Value>, { name, value }: OperatorTerm): Value {
  if (Object.hasOwn(values, value.toLowerCase())) return values[value.toLowerCase()] as Value;
  throw createQueryError(`"${value}" is not valid for ${name}. Expected one of: ${Object.keys(values).join(", ")}`);
}

/** Compiles `>a`, `<=a`, `a..b` or `a`. `parse` returns the half-open interval that one bound stands for. */
function compileRange(
  { name, value }: OperatorTerm,
  parse: (text: string) => [number, number],
  read: (document: Document) => number,
): Filter {
  const [, comparator = "", rest = ""] = /^([<>]=?)?(.*)$/s.exec(value) ?? [];
  const [first = "", last = first] = rest.split("..");
  const [start, end] = [first === "*" ? -Infinity : parse(first)[0], last === "*" ? Infinity : parse(last)[1]];
  if (Number.isNaN(start) || Number.isNaN(end)) throw createQueryError(`"${value}" is not a valid range for ${name}`);
  const bounds: Record<string, number[]> = {
    "": [start, end],
    ">": [end],
    ">=": [start],
    "<": [-Infinity, start],
    "<=": [-Infinity, end],
  };
  const [minimum = 0, maximum = Infinity] = bounds[comparator] ?? [];
  return (document) => read(document) >= minimum && read(document) < maximum;
}

function parseTimeInterval(text: string): [number, number] {
  const start = /^\d{4}-\d\d-\d\d/.test(text) ? Date.parse(/T[\d:.]+$/.test(text) ? `${text}Z` : text) : Number.NaN;
  return [start, start + (text.includes("T") ? SECOND : DAY)];
}

type Compiler = (term: OperatorTerm, context: GitHubContext) => Filter;

const compileTime =
  (column: "created_at" | "updated_at" | "closed_at" | "merged_at"): Compiler =>
  (term) =>
    compileRange(term, parseTimeInterval, (document) => fromTimestamp(document[column] ?? ""));
const compileCount =
  (column: "comments_count" | "reaction_count"): Compiler =>
  (term) =>
    compileRange(
      term,
      (text) => [Number(text), Number(text) + 1],
      (document) => document[column],
    );

const compileUser =
  (matches: (document: Document, id: string, login: string) => boolean): Compiler =>
  ({ value }, context) => {
    const user = value === "@me" ? context.getUser(context.userId) : context.findUser(value.replace(/^(@|app\/)/, ""));
    if (!user)
      throw createQueryError(
        "The listed users cannot be searched either because the users do not exist or you do not have permission to view the users.",
      );
    const login = user.login.toLowerCase();
    return (document) => matches(document, user.id, login);
  };

const STATE_FILTERS: Record<string, Filter> = {
  open: ({ state }) => state === "open",
  closed: ({ state }) => state === "closed",
};
const isPull: Filter = ({ is_pull_request }) => Boolean(is_pull_request);
const TYPE_FILTERS: Record<string, Filter> = {
  issue: (document) => !isPull(document),
  pr: isPull,
  "pull-request": isPull,
};
const isDraft: Filter = ({ draft }) => Boolean(draft);
const ABSENCE_FILTERS: Record<string, Filter> = {
  label: ({ labelIds }) => labelIds.length === 0,
  assignee: ({ assigneeIds }) => assigneeIds.length === 0,
  milestone: ({ milestone_id }) => !milestone_id,
};
const compileReviewRequest = compileUser(({ reviewerIds }, id) => reviewerIds.includes(id));

const QUALIFIERS: Record<string, Compiler> = {
  state: (term) => lookUp(STATE_FILTERS, term),
  type: (term) => lookUp(TYPE_FILTERS, term),
  is: (term, context) =>
    lookUp<Filter>(
      {
        ...STATE_FILTERS,
        ...TYPE_FILTERS,
        draft: isDraft,
        merged: ({ merged }) => Boolean(merged),
        unmerged: (document) => isPull(document) && !document.merged,
        locked: ({ locked }) => Boolean(locked),
        unlocked: ({ locked }) => !locked,
        private: ({ repository_id }) => context.openRepository(repository_id).repository.private,
        public: ({ repository_id }) => !context.openRepository(repository_id).repository.private,
      },
      term,
    ),
  draft: (term) => lookUp<Filter>({ true: isDraft, false: (document) => !isDraft(document) }, term),
  archived: (term, context) => {
    const expected = lookUp({ true: true, false: false }, term);
    return ({ repository_id }) => context.openRepository(repository_id).repository.archived === expected;
  },
  no: (term) => lookUp(ABSENCE_FILTERS, term),
  has: (term) => (document) => !lookUp(ABSENCE_FILTERS, term)(document),
  reason:
    ({ value }) =>
    ({ state_reason }) =>
      state_reason === value.toLowerCase().replace(/[ -]/, "_"),
  author: compileUser(({ user_id }, id) => user_id === id),
  assignee: compileUser(({ assigneeIds }, id) => assigneeIds.includes(id)),
  commenter: compileUser(({ commenterIds }, id) => commenterIds.includes(id)),
  mentions: compileUser(({ mentions }, _, login) => mentions.includes(login)),
  involves: compileUser(
    (document, id, login) =>
      [document.user_id, ...document.assigneeIds, ...document.commenterIds].includes(id) ||
      document.mentions.includes(login),
  ),
  "review-requested": compileReviewRequest,
  "user-review-requested": compileReviewRequest,
  "reviewed-by": compileUser((document, id) =>
    document.reviews.some(({ user_id, state }) => user_id === id && state !== "PENDING"),
  ),
  review: (term) => {
    const expected = lookUp({ none: undefined, approved: "APPROVED", changes_requested: "CHANGES_REQUESTED" }, term);
    return (document) => isPull(document) && getReviewDecision(document.reviews) === expected;
  },
  label: ({ value }, { store }) => {
    const rows = store.select(
      labels,
      "WHERE name COLLATE NOCASE IN (SELECT value FROM json_each(?))",
      JSON.stringify([value, ...value.split(",")]),
    );
    const ids = new Set(rows.map(({ id }) => id));
    return ({ labelIds }) => labelIds.some((id) => ids.has(id));
  },
  milestone: ({ value }, { store }) => {
    const ids = store.select(milestones, "WHERE title = ? COLLATE NOCASE", value).map(({ id }) => id);
    return ({ milestone_id }) => ids.includes(milestone_id ?? "");
  },
  head:
    ({ value }) =>
    ({ head_ref }) =>
      head_ref?.startsWith(value) ?? false,
  base:
    ({ value }) =>
    ({ base_ref }) =>
      base_ref === value,
  sha:
    ({ value }, context) =>
    (document) =>
      isPull(document) &&
      [
        document.merge_commit_sha,
        ...comparePull(context.openRepository(document.repository_id), document as unknown as Issue).commits.map(
          ({ sha }) => sha,
        ),
      ].some((sha) => sha?.startsWith(value)),
  status:
    ({ value }, context) =>
    ({ repository_id, head_sha }) =>
      head_sha !== null &&
      combineStatuses(listLatestStatuses(context.openRepository(repository_id), head_sha)) === value,
  created: compileTime("created_at"),
  updated: compileTime("updated_at"),
  closed: compileTime("closed_at"),
  merged: compileTime("merged_at"),
  comments: compileCount("comments_count"),
  reactions: compileCount("reaction_count"),
};

/** These apply to the whole query. Several scopes are alternatives. */
const SCOPE_QUALIFIERS = ["repo", "org", "user", "owner"];
const UNSUPPORTED_QUALIFIERS = ["project", "team", "language", "linked", "interactions", "team-review-requested"];
const SORT_COLUMNS = {
  created: "created_at",
  updated: "updated_at",
  comments: "comments_count",
  reactions: "reaction_count",
} as const;
const operators = [...Object.keys(QUALIFIERS), ...SCOPE_QUALIFIERS, ...UNSUPPORTED_QUALIFIERS, "in", "sort"];

function listScopeIds(context: GitHubContext, terms: OperatorTerm[]): Set<string> {
  const visible = context.listVisibleRepositories().map(({ repository }) => repository);
  const scoped = terms.flatMap(({ name, value }) => {
    const prefix = (value === "@me" ? context.getUser(context.userId).login : value).toLowerCase();
    const matches = visible.filter(
      ({ full_name }) => (name === "repo" ? full_name : full_name.split("/")[0])?.toLowerCase() === prefix,
    );
    if (matches.length > 0 || (name !== "repo" && context.findUser(prefix))) return matches;
    throw createQueryError(
      "The listed users and repositories cannot be searched either because the resources do not exist or you do not have permission to view them.",
    );
  });
  return new Set((terms.length > 0 ? scoped : visible).map(({ id }) => id));
}

/**
 * Returns the number of matches of `text`, and the ids of the first `limit`.
 *
 * @param defaultSort Such as `created-asc`. A `sort:` qualifier overrides it, and without either the best match is first.
 */
export function searchIssues(
  context: GitHubContext,
  text: string,
  limit: number,
  defaultSort?: string,
): { totalCount: number; ids: string[] } {
  const parsed = parseQuery(text, {
    operators,
    wordMatch: "stem",
    implicitJoin: "and",
    precedence: "and",
    negations: ["-", "NOT"],
    hasGroups: true,
    maxTerms: 60,
    createLimitError: createQueryError,
  });
  const globalTerms: OperatorTerm[] = [];
  const extractGlobalTerms = (query: Query): Query => {
    if (query.type === "and" || query.type === "or")
      return { ...query, operands: query.operands.map(extractGlobalTerms) };
    if (query.type !== "operator" || ![...SCOPE_QUALIFIERS, "in", "sort"].includes(query.name)) return query;
    globalTerms.push(query);
    return { type: "and", operands: [] };
  };
  const filters = extractGlobalTerms(parsed);
  const listValues = (qualifier: string): string[] =>
    globalTerms.filter(({ name }) => name === qualifier).flatMap(({ value }) => value.split(","));
  const fields = listValues("in").map((value) =>
    lookUp({ title: "title", body: "body", comments: "comments" }, { type: "operator", name: "in", value }),
  );
  const query = mapTerms(filters, (term) => (term.type === "text" && fields.length > 0 ? { ...term, fields } : term));
  const scopeIds = listScopeIds(
    context,
    globalTerms.filter(({ name }) => SCOPE_QUALIFIERS.includes(name)),
  );

  const hits = index
    .search(context.service, query, (term) => {
      if (SCOPE_QUALIFIERS.includes(term.name)) {
        const ids = listScopeIds(context, [term]);
        return ({ repository_id }) => ids.has(repository_id);
      }
      const compile = QUALIFIERS[term.name];
      if (!compile) throw createQueryError(`This replica does not support the qualifier ${term.name}`);
      return compile(term, context);
    })
    .filter(({ document }) => scopeIds.has(document.repository_id));

  const [sort, order] = (listValues("sort").at(-1) ?? defaultSort)?.split("-") ?? [];
  const column = sort && lookUp(SORT_COLUMNS, { type: "operator", name: "sort", value: sort });
  const sign = order === "asc" ? -1 : 1;
  const page = selectFirst(
    hits,
    limit,
    ({ document: a, score: scoreA }, { document: b, score: scoreB }) =>
      sign *
      ((column ? Number(b[column] > a[column]) - Number(b[column] < a[column]) : scoreB - scoreA) ||
        compareText(b.created_at, a.created_at) ||
        compareText(b.id, a.id)),
  );
  return { totalCount: hits.length, ids: page.map(({ document }) => document.id) };
}
