import { availableParallelism } from "node:os";
import { type Command, InvalidArgumentError, Option } from "commander";
import { LIMITS } from "../protocol/limits.ts";
import { createIntegerParser } from "./options.ts";

/** One Node process creates the tasks and the attacks, so further servers would wait for it. */
const MAX_DEFAULT_JOBS = 4;

export function addGenerateCommand(program: Command): void {
  program
    .command("generate")
    .description("write suites of verified tasks on generated companies")
    .argument("[modules...]", "TypeScript or JavaScript files that export families of your own")
    .option("--count <number>", "the number of tasks", createIntegerParser(1, LIMITS.testsPerSuite), 100)
    .option("--seed <number>", "the same seed gives the same files", createIntegerParser(0, Number.MAX_SAFE_INTEGER), 1)
    .option("--out <directory>", "the output directory", "generated")
    .option("--name <name>", "the prefix of the suites' and templates' names (default: generated-SEED)", parseName)
    .option("--family <patterns...>", "only these families, such as 'slack-*' (default: the modules', else all)")
    .option("--hold-out <patterns...>", "families that only the test split has")
    .addOption(new Option("--difficulty <levels...>", "only these difficulties").choices(["1", "2", "3"]))
    .option("--test-share <share>", "the share of the tasks that is in the test split", parseShare, 0.1)
    .option("--tasks-per-workspace <number>", "the tasks that share a company", createIntegerParser(1, 1000), 100)
    .option(
      "--jobs <number>",
      "the servers that verify tasks",
      createIntegerParser(1, 64),
      Math.min(availableParallelism(), MAX_DEFAULT_JOBS),
    )
    .option("--list", "list the families, and generate nothing")
    .action(async (modules, options) => (await import("./generate.ts")).generate(modules, options));
}

function parseName(text: string): string {
  if (/^[a-z\d][\w-]{0,79}$/i.test(text)) return text;
  throw new InvalidArgumentError("Expected at most 80 letters, digits, hyphens and underscores.");
}

function parseShare(text: string): number {
  if (/^(\d*\.)?\d+$/.test(text) && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError("Expected a number from 0 to 1.");
}
