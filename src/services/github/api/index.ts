import { webhookOperations } from "../webhooks/operations.ts";
import { accountOperations } from "./accounts.ts";
import { commentOperations } from "./comments.ts";
import { commitOperations } from "./commits.ts";
import { contentOperations } from "./contents.ts";
import { gitOperations } from "./git.ts";
import { issueOperations } from "./issues.ts";
import { labelOperations } from "./labels.ts";
import { pullOperations } from "./pulls.ts";
import { releaseOperations } from "./releases.ts";
import { repositoryOperations } from "./repositories.ts";
import { reviewOperations } from "./reviews.ts";
import { searchOperations } from "./search.ts";

// Comments precede issues and pull requests, because `comments` would otherwise match as a number.
export const restOperations = [
  accountOperations,
  repositoryOperations,
  commentOperations,
  reviewOperations,
  issueOperations,
  labelOperations,
  pullOperations,
  gitOperations,
  contentOperations,
  commitOperations,
  releaseOperations,
  searchOperations,
  webhookOperations,
].flat();
