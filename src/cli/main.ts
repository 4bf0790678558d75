#!/usr/bin/env node
// Each command's code is imported only when it runs, so that it loads only its own libraries.
import { createRequire } from "node:module";
import { Command } from "commander";
import { reportFailure } from "./failure.ts";
import { addGenerateCommand } from "./generate-command.ts";
import { createIntegerParser, withServerOptions } from "./options.ts";
import { addRunCommands } from "./run-command.ts";
import { addServerCommands } from "./server-commands.ts";

const program = new Command("agent-diff")
  .description("Replicas of workplace APIs for AI agents, graded by what changed")
  .version(createRequire(import.meta.url)("../../package.json").version)
  .showHelpAfterError("(add --help for usage)");

addServerCommands(program);

withServerOptions(program.command("import"))
  .description("store templates and suites, all or none")
  .argument(
    "<paths...>",
    "templates, suites, datasets, a clone of the public benchmark, or exports: Slack, .ics, .mbox, .csv, .xlsx",
  )
  .option("--replace", "let a template replace a built-in of the same name")
  .option("--dry-run", "check everything and store nothing")
  .option("--name <name>", "the name of the template or of a dataset's suite (default: the file's)")
  .option("--service <service>", "a bare seed's service; with box or drive, import a directory as files")
  .option("--user <id>", "the default user; for an export, their address, id or name")
  .option("--anonymize", "replace people's names and addresses in an export")
  .option("--since <date>", "leave out an export's messages, mail and single events before this date")
  .option("--clock <time>", "the template's initial clock time, such as 2027-01-31T09:00:00Z")
  .action(async (paths, options) => (await import("./import.ts")).importPaths(paths, options));

withServerOptions(program.command("check"))
  .description("report a suite's faults, and store nothing")
  .argument("<paths...>", "suite files, with any templates of theirs that the server lacks, or directories of them")
  .option("--strict", "fail on warnings too")
  .option("--test <ids...>", "check only the tests with these test_ids")
  .addHelpText(
    "after",
    "\nThe faults: an invalid spec, a test that an idle agent passes, a solution that fails, a near miss that passes." +
      "\nThe warnings: a blind policy or a mutant of the solution that passes or is overpaid.",
  )
  .action(async (paths, options) => (await import("./check.ts")).checkPaths(paths, options));

withServerOptions(program.command("draft"))
  .description("print a closed-world spec that describes a run's diff")
  .argument("<run>", "the run's id")
  .option("--json", "print JSON instead of YAML")
  .action(async (runId, options) => (await import("./draft.ts")).printDraft(runId, options));

withServerOptions(program.command("exec"))
  .description("run a program with the vendors' hosts routed to an environment's replicas")
  .requiredOption("--env <id>", "the environment")
  .argument("<program>", "the program, after --")
  .argument("[arguments...]", "its arguments")
  .action(async (name, args, options) => (await import("./exec.ts")).execProgram(name, args, options));

withServerOptions(program.command("listen"))
  .description("forward an environment's events to a URL, with each vendor's signature and retries")
  .requiredOption("--env <id>", "the environment")
  .requiredOption("--forward-to <url>", "the receiver")
  .option("--service <service>", "only this service's events")
  .option("--secret <secret>", "the signing secret (default: a webhook's own, else agent-diff-signing-secret)")
  .option("--max-retry-delay <seconds>", "cap the delay before a retry (default: 1)", createIntegerParser(0, 86_400))
  .action(async (options) => (await import("./listen.ts")).listenToEvents(options));

addGenerateCommand(program);
addRunCommands(program);

await program.parseAsync().catch(reportFailure);
