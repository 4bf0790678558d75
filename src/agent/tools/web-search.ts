import { z } from "zod";
import type { Tool } from "../agent.ts";
import type { WebSearchBackend } from "../options.ts";
import { truncateMiddle } from "../text.ts";
import { defineTool } from "./tool.ts";

export function createWebSearchTool(search: WebSearchBackend): Tool {
  return defineTool({
    name: "WebSearch",
    description: "Searches the web, and returns titles, URLs and snippets.",
    concurrent: true,
    input: z.strictObject({
      query: z.string().min(1),
      allowed_domains: z.array(z.string()).optional().describe("Only these domains and their subdomains"),
      blocked_domains: z.array(z.string()).optional(),
    }),
    access: () => ({ kind: "web" }),
    async run({ query, allowed_domains: allowedDomains, blocked_domains: blockedDomains }, { signal }) {
      const results = (await search(query, { allowedDomains, blockedDomains, signal }))
        .filter(({ url }) => !allowedDomains?.length || isInDomains(allowedDomains, url))
        .filter(({ url }) => !isInDomains(blockedDomains ?? [], url))
        .map(({ title, url, snippet = "" }) => `${title}\n${url}\n${snippet}`.trim());
      return truncateMiddle(results.join("\n\n")) || "No results.";
    },
  });
}

function isInDomains(domains: string[], url: string): boolean {
  const host = URL.canParse(url) ? new URL(url).hostname : "";
  return domains.some((domain) => `.${host}`.endsWith(`.${domain.toLowerCase()}`));
}
