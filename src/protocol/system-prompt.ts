// The system prompt that the runner and the trainers' protocols give an agent.
import type { ServiceManifest } from "./manifest.ts";

/**
 * How the agent reaches the replicas: by the vendors' URLs in an executor, by the replicas' own URLs, by a tool for
 * each operation, or by the compact tool set.
 */
export type Access = "vendor" | "replica" | "mcp" | "compact";

interface PromptInput {
  /** `url` is needed for the access `replica`. */
  replicas: (ServiceManifest & { url?: string })[];
  /** The result of `formatTime`. */
  now: string;
  askUserUrl: string | undefined;
  extraInstructions: string | undefined;
}

const CLOSING =
  "look up what you need, make the changes, and end with a short summary that includes anything the user asked you to tell them.";

function describeQuestions(askUserUrl: string | undefined, access: Access): string {
  if (!askUserUrl) return "Nobody can answer questions:";
  const methods: Record<Access, string> = {
    vendor: "end your turn with the question, and they will reply",
    replica: `POST {"question": "..."} to ${askUserUrl}, which responds with their reply`,
    mcp: "call the ask_user tool",
    compact: "call the ask_user tool",
  };
  return `If the request is unclear and the APIs cannot settle it, ask the user before you change anything: ${methods[access]}. Otherwise`;
}

/** @param protocolText Describes the format of the model's replies. */
export function formatSystemPrompt(
  { replicas, now, askUserUrl, extraInstructions }: PromptInput,
  access: Access,
  protocolText?: string,
): string {
  const apis = replicas.map(({ name, apiName, apiPath, origins, instructions, url }) => {
    if (access === "mcp") return `- ${apiName}`;
    const root = { replica: url, vendor: origins[0]?.origin, compact: `service ${name}, at ${origins[0]?.origin}` }[
      access
    ];
    return `- ${apiName}: ${root}${apiPath}${instructions ? ` (${instructions})` : ""}`;
  });
  const hasTools = access === "mcp" || access === "compact";
  const prompt = [
    `Carry out the user's request ${hasTools ? "with your tools, which call" : "through"} these APIs:`,
    ...apis,
    "",
    `It is now ${now}. Go by this, and not by the machine's clock.`,
    "You are signed in as the user: authentication is automatic, and requests need no token.",
    `${describeQuestions(askUserUrl, access)} ${CLOSING}`,
  ].join("\n");
  return [prompt, protocolText, extraInstructions].filter(Boolean).join("\n\n");
}

const formats = new Map<string, Intl.DateTimeFormat>();

export function formatTime(time: string | Date, timeZone: string): string {
  const format = formats.getOrInsertComputed(
    timeZone,
    () => new Intl.DateTimeFormat("en-US", { dateStyle: "full", timeStyle: "short", hourCycle: "h23", timeZone }),
  );
  return `${format.format(new Date(time))} (${timeZone})`;
}
