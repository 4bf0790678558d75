import { Hono } from "hono";
import { createErrorResponse } from "../../protocol/error-response.ts";
import { GYM_PATH } from "../../protocol/gym.ts";
import type { GymEnv } from "./context.ts";
import { nemoApp } from "./nemo.ts";
import { openEnvApp } from "./openenv.ts";

/** The protocols with which trainers connect. */
export const gymApp = new Hono<GymEnv>()
  .route(`${GYM_PATH}/nemo`, nemoApp)
  .route(`${GYM_PATH}/openenv`, openEnvApp)
  .onError(createErrorResponse);
