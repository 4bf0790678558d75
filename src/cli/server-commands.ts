import { type Command, Option } from "commander";
import { LIMITS } from "../protocol/limits.ts";
import { createDataOption, createIntegerParser, withServerOptions } from "./options.ts";

/** Adds the commands that run and administer a server: `serve`, `keys` and `prune`. */
export function addServerCommands(program: Command): void {
  program
    .command("serve")
    .description("run the platform on this machine")
    .option("--port <number>", "the port; 0 picks a free one", createIntegerParser(0, 65_535), 8000)
    .option("--host <address>", "the address; any but loopback needs AGENT_DIFF_ADMIN_KEY", "127.0.0.1")
    .addOption(createDataOption())
    .option(
      "--max-environments <number>",
      `the maximum number of live environments per key (default: ${LIMITS.environmentsPerKey})`,
      createIntegerParser(1, 1_000_000),
    )
    .option("--cluster <bucket>", "join the workerd cluster (experimental) at a bucket, such as s3://bucket/prefix")
    .option("--cluster-address <host:port>", "the private address on which this instance listens for its peers")
    .option("--cluster-advertise <host:port>", "the address at which peers reach it (default: --cluster-address)")
    .addHelpText("after", "\nWith AGENT_DIFF_ADMIN_KEY set, every platform request needs a key. A cluster requires it.")
    .action(async (options) => (await import("./serve.ts")).serve(options));

  const keys = program.command("keys").description("create, list and revoke API keys");

  withServerOptions(keys.command("create"))
    .description("create a key and print it once")
    .argument("<name>", "who or what the key is for")
    .action(async (name, options) => (await import("./keys.ts")).createKey(name, options));

  withServerOptions(keys.command("list"))
    .description("list keys")
    .option("--json", "print JSON instead of a table")
    .action(async (options) => (await import("./keys.ts")).listKeys(options));

  withServerOptions(keys.command("revoke"))
    .description("revoke a key")
    .argument("<key>", "the key's id or name")
    .option("--delete-environments", "also delete its live environments, even if it is revoked already")
    .action(async (key, options) => (await import("./keys.ts")).revokeKey(key, options));

  withServerOptions(program.command("prune"))
    .description("delete old runs and their results")
    .option("--older-than <age>", "delete runs older than this, such as 30d or 12h, whose environments have ended")
    .addOption(new Option("--status <status>", "only runs with this status").choices(["passed", "failed", "abandoned"]))
    .option("--key <key>", "delete a revoked key's runs instead of your own; needs the admin key")
    .option("--orphans", "delete stored objects that nothing references; needs the admin key")
    .option("--dry-run", "count, and delete nothing")
    .action(async (options) => (await import("./prune.ts")).prune(options));
}
