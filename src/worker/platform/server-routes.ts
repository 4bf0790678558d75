import { getSpecJsonSchema } from "../../assertions/index.ts";
import { parseUuid } from "../../catalogue/id-codec.ts";
import { probe } from "../../protocol/probes.ts";
import { checkDiskSpace } from "./disk.ts";
import type { Handlers } from "./handlers.ts";
import { createOpenApiDocument } from "./openapi.ts";

export const serverHandlers = {
  health: async ({ bindings }) =>
    (await checkDiskSpace(bindings)) ?? { status: "healthy", service: "agent-diff", time: new Date().toISOString() },

  getOpenApi: () => createOpenApiDocument(),

  getSpecSchema: () => getSpecJsonSchema(),

  listManifests: ({ services }) => ({ services: services.manifests }),

  async listServices({ services }) {
    const details = services.manifests.map(async (manifest) => {
      const { api, probes = [] } = await services.load(manifest.name);
      return {
        ...manifest,
        tables: await services.loadTableShapes([manifest.name]),
        operations: api.listOperations().map(({ name, description, readOnly }) => ({ name, description, readOnly })),
        probes: probes.map((item) => probe.parse(item)),
      };
    });
    return { services: await Promise.all(details) };
  },

  getCaller: ({ owner, keyName, admin, keyless }) => ({ owner, keyName, admin, keyless }),

  createKey: ({ catalogue }, { body }) => catalogue.keys.create(body.name),

  listKeys: async ({ catalogue }) => ({ keys: await catalogue.keys.list() }),

  revokeKey: ({ catalogue }, { params }) => catalogue.keys.revoke(parseUuid(params.id, "key")),
} satisfies Partial<Handlers>;
