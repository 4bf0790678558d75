import { z } from "zod";
import { name } from "./fields.ts";

export const createKeyRequest = z.object({ name });

export const key = z.object({
  id: z.string(),
  name: z.string(),
  createdAt: z.string(),
  revokedAt: z.string().nullable(),
});

export const createdKey = key.extend({ key: z.string().describe("Shown once; only its hash is stored") });
export const keyList = z.object({ keys: z.array(key) });

export const caller = z.object({
  owner: z.string(),
  keyName: z.string().optional().describe("Absent for the admin key"),
  admin: z.boolean(),
  keyless: z.boolean().describe("No admin key is configured"),
});

export type Key = z.infer<typeof key>;
export type Caller = z.infer<typeof caller>;
