import { z } from "zod";
import { service } from "./fields.ts";

const vendorOrigin = z.object({
  origin: z.string().describe("Such as https://slack.com. The path and query go to the replica unchanged"),
  pathPrefixes: z.array(z.string()).optional().describe("The service's paths, if the origin hosts other products too"),
});

/** What clients need to know about a service. They read it from the server, and name no service themselves. */
export const serviceManifest = z.object({
  name: service,
  label: z.string().describe("The product's name, for people"),
  apiName: z.string().describe("The API's name, for an agent's prompt"),
  apiPath: z.string().describe("The API's base path, below the first origin or the replica's URL"),
  origins: z.array(vendorOrigin).describe("The vendor's origins, which executors route to the replica"),
  instructions: z.string().optional().describe("A line for an agent's prompt, after the API's URL"),
  sampleRequest: z
    .object({ path: z.string(), json: z.unknown() })
    .describe("A POST that needs no id, and so succeeds on any template"),
  timeZoneRequest: z
    .object({ path: z.string(), field: z.string() })
    .optional()
    .describe("A GET whose response has the acting user's time zone in `field`"),
  view: z
    .object({
      color: z.string().describe("The product's colour, as `#rrggbb`"),
      sidebar: z.literal("filled").optional().describe("Fills the sidebar with `color`"),
    })
    .optional()
    .describe("Present if the console has a view of the service"),
});

export type ServiceManifest = z.infer<typeof serviceManifest>;
export type VendorOrigin = z.infer<typeof vendorOrigin>;
