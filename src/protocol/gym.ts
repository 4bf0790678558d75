// What a trainer sends to start an episode. Its fields are in snake case, as in the trainers' own protocols.
import { z } from "zod";
import { id, instant, optional } from "./fields.ts";
import { LIMITS } from "./limits.ts";
import { toolSet } from "./tools.ts";

export const GYM_PATH = "/api/gym";

export const episodeOptions = z.object({
  test_id: id.describe("The test's UUID"),
  tool_set: optional(toolSet),
  tools: optional(z.array(z.string().max(200)).min(1).max(50)).describe(
    "Patterns that narrow the tool set `operations`",
  ),
  clock: optional(instant),
  seed: optional(z.union([id, z.number().transform(String)])),
  ttl_seconds: optional(z.int().min(1).max(LIMITS.ttlSeconds)).describe(
    "The session expires this long after its start",
  ),
});

export type EpisodeOptions = z.output<typeof episodeOptions>;
