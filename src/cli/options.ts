import { type Command, InvalidArgumentError, Option } from "commander";

/** The options that `withServerOptions` adds to a command. */
export interface ServerOptions {
  url?: string;
  data: string;
}

export function createDataOption(): Option {
  return new Option("--data <directory>", "the local server's data directory").default(".agent-diff");
}

/** Gives a command the options that `withServer` reads. */
export function withServerOptions(command: Command): Command {
  return command
    .option("--url <url>", "the server (default: AGENT_DIFF_BASE_URL, else a local one on the data directory)")
    .addOption(createDataOption().conflicts("url"));
}

/** Creates a parser for an integer option from `min` to `max`, inclusive. */
export function createIntegerParser(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };
}
