// The options of `run`, `compare` and `export`. Their code is imported only when they run.
import { type Command, InvalidArgumentError, Option } from "commander";
import { EFFORT_LEVELS } from "../agent/options.ts";
import { LIMITS } from "../protocol/limits.ts";
import { DEFAULTS, type Limits, RANGES } from "../runner/defaults.ts";
import { createIntegerParser, withServerOptions } from "./options.ts";

const MODEL_OPTIONS = [
  "provider",
  "model",
  "modelUrl",
  "temperature",
  "effort",
  "maxOutputTokens",
  "idleTimeout",
  "protocol",
  "tools",
  "language",
];
const MAX_COUNT = 10_000_000;

export function addRunCommands(program: Command): void {
  withSelectionOptions(withServerOptions(program.command("run")))
    .description("run an agent on suites of tests, and report how it did")
    .optionsGroup("Agent (a model, a command or the reference):")
    .option("--provider <name>", "the model's provider, such as openai")
    .option("--model <id>", "the model")
    .option("--model-url <url>", "the provider's address, for a proxy or your own model")
    .option("--temperature <number>", "default: the provider's", parseTemperature)
    .addOption(new Option("--effort <level>", "the reasoning effort (default: the provider's)").choices(EFFORT_LEVELS))
    .option("--max-output-tokens <count>", "the output limit of one reply", createIntegerParser(1, MAX_COUNT))
    .option(
      "--idle-timeout <seconds>",
      "retry a model request that is silent this long (default: 120)",
      createIntegerParser(1, 300),
    )
    .addOption(
      new Option("--protocol <name>", "react: the published runs' text protocol")
        .choices(["tool-calling", "react"])
        .default("tool-calling"),
    )
    .addOption(
      new Option("--tools <kind>", "mcp: the environment's MCP tools instead of an executor")
        .choices(["executor", "mcp"])
        .default("executor"),
    )
    .addOption(
      new Option("--language <name>", "what the model writes")
        .choices(["bash", "python", "typescript"])
        .default("bash"),
    )
    .addOption(
      new Option("--agent-command <command>", "a shell command to run for each trial").conflicts(MODEL_OPTIONS),
    )
    .addOption(
      new Option("--agent-cwd <directory>", "the command's working directory (default: a new empty one)").conflicts([
        ...MODEL_OPTIONS,
        "reference",
      ]),
    )
    .addOption(new Option("--reference", "play the tests' own solutions").conflicts([...MODEL_OPTIONS, "agentCommand"]))
    .option("--instructions <file>", "text to append to the system prompt, such as API documentation")
    .optionsGroup("Simulated user:")
    .option("--user-model <id>", "the model that plays a test's user from their persona and facts")
    .option("--user-provider <name>", "its provider (default: the agent's)")
    .option("--user-model-url <url>", "its provider's address (default: the agent's, with the same provider)")
    .optionsGroup("Environments:")
    .option("--seed <text>", "make generated ids and injected faults reproducible")
    .option("--clock <time>", "start each environment's clock at this time")
    .option("--faults <json>", "fault rules to inject, as JSON or the path of a JSON file")
    .option("--direct", "give the agent the server's own URLs, for one in a container or on another host")
    .optionsGroup("Running:")
    .addOption(createLimitOption("--trials <count>", "the number of trials of each test", "trials"))
    .addOption(createLimitOption("--jobs <count>", "the number of concurrent trials", "jobs"))
    .addOption(createLimitOption("--max-turns <count>", "the model's replies in a trial", "maxTurns"))
    .addOption(
      createLimitOption("--timeout <seconds>", "a trial's time limit; a timeout scores zero", "timeoutSeconds"),
    )
    .addOption(createLimitOption("--retries <count>", "retries after an infrastructure error", "retries"))
    .optionsGroup("Results:")
    .option("--out <directory>", "the output directory; an existing one is resumed (default: a new one in results/)")
    .option("--name <text>", "the agent's name in reports (default: the model or the command)")
    .option("--min-pass-rate <rate>", "exit with 1 below this, such as 0.8 or 80%", parseRate)
    .action(async (options) => (await import("./run.ts")).run(options));

  program
    .command("compare")
    .description("show which tasks changed between two runs, and whether that is beyond noise")
    .argument("<before>", "a run's output directory, or its results.jsonl")
    .argument("<after>", "the same for the later run")
    .option("--json", "print the comparison as JSON")
    .option("--fail-if-worse", "exit with 1 if the later run is worse beyond noise")
    .action(async (before, after, options) => (await import("./compare.ts")).compare(before, after, options));

  withSelectionOptions(withServerOptions(program.command("export")))
    .description("write a trainer's data set of tests, or runs' conversations for fine-tuning, as JSON Lines")
    .argument("[directories...]", "for openai-messages: the output directories of runs")
    .optionsGroup("Output:")
    .addOption(new Option("--format <name>").choices(["nemo-gym", "openenv", "openai-messages"]).makeOptionMandatory())
    .option("--out <file>", "default: standard output")
    .optionsGroup("Episodes (nemo-gym, openenv):")
    .addOption(new Option("--tool-set <name>", "default: compact").choices(["compact", "operations"]))
    .option("--tools <patterns>", "only these operations' tools, such as slack_chat_*,slack_users_list")
    .option("--ttl <seconds>", "a session's lifetime (default: 3600)", createIntegerParser(1, LIMITS.ttlSeconds))
    .optionsGroup("Conversations (openai-messages):")
    .option("--min-reward <reward>", "only trials with at least this reward (default: 1)", parseRate)
    .option("--reasoning", "keep the model's reasoning, as reasoning_content")
    .action(async (paths, options) => (await import("./export.ts")).exportRows(paths, options));
}

function withSelectionOptions(command: Command): Command {
  return command
    .optionsGroup("Tests:")
    .option("--suite <name>", "a suite, by name or id (repeatable)", collect)
    .option("--test <name>", "only this test; * stands for any text (repeatable)", collect)
    .option("--tag <name=value>", "only tests with this tag (repeatable)", collectTag)
    .option("--split <name>", "only tests of this split, such as test")
    .option("--limit <count>", "only the first tests that match the filters", createIntegerParser(1, MAX_COUNT))
    .option("--shard <index/count>", "only one part of those tests, such as 2/4", parseShard);
}

function createLimitOption(flags: string, description: string, name: keyof Limits): Option {
  const [min, max] = RANGES[name];
  return new Option(flags, description).argParser(createIntegerParser(min, max)).default(DEFAULTS[name]);
}

function parseShard(text: string): { index: number; count: number } {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("Expected index/count with an index from 1 to count, such as 2/4.");
}

function collect(value: string, previous: string[] = []): string[] {
  return [...previous, value];
}

function collectTag(text: string, previous: [string, string][] = []): [string, string][] {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined)
    throw new InvalidArgumentError("Expected name=value, such as task_horizon=3.");
  return [...previous, [name.trim(), value.trim()]];
}

function parseTemperature(text: string): number {
  if (/^\d*\.?\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Expected a number, such as 0.7.");
}

function parseRate(text: string): number {
  const [, digits, percentSign] = /^(\d*\.?\d+) ?(%)?$/.exec(text) ?? [];
  const value = Number(digits) / (percentSign ? 100 : 1);
  if (value <= 1) return value;
  throw new InvalidArgumentError("Expected a share from 0 to 1, or a percentage such as 80%.");
}
