#!/usr/bin/env node
/** The `dph` command. */
import process from "node:process";
import { Command } from "commander";
import { readPackageManifest } from "../io/files.ts";
import { InputError } from "../syntax/input_error.ts";

/** Each command is imported only when it is needed, which keeps `dph parse` quick to start. */
const COMMAND_LOADERS: Record<string, () => Promise<Command>> = {
  parse: async () => (await import("./commands/parse.ts")).createParseCommand(),
  explain: async () => (await import("./commands/explain.ts")).createExplainCommand(),
  grammar: async () => (await import("./commands/grammar.ts")).createGrammarCommand(),
  search: async () => (await import("./commands/search.ts")).createSearchCommand(),
  serve: async () => (await import("./commands/serve.ts")).createServeCommand(),
  score: async () => (await import("./commands/score.ts")).createScoreCommand(),
  evaluate: async () => (await import("./commands/evaluate.ts")).createEvaluateCommand(),
  errors: async () => (await import("./commands/errors.ts")).createErrorsCommand(),
  ablate: async () => (await import("./commands/ablate.ts")).createAblateCommand(),
  compare: async () => (await import("./commands/compare.ts")).createCompareCommand(),
  download: async () => (await import("./commands/download.ts")).createDownloadCommand(),
  reproduce: async () => (await import("./commands/reproduce.ts")).createReproduceCommand(),
};

/** The commands that use the network. Under Deno, the others revoke the permission. */
const NETWORK_COMMANDS = ["download", "reproduce", "serve"];
const { Deno: deno } = globalThis as {
  Deno?: { permissions: { revokeSync(permission: { name: "net" }): unknown } };
};

/** Prints one message and exits. Only a bug in the program prints its stack. */
function exitWithError(error: NodeJS.ErrnoException): never {
  // A consumer that closes the pipe early, such as `head`, is not a failure.
  if (error.code === "EPIPE") process.exit(0);
  if (error.code === "ENOSPC") console.error("dph: cannot write the output: the disk is full");
  else {
    // Deno's `NotCapable` message names the flag that grants the permission.
    const isUserError = error instanceof InputError || error.name === "NotCapable";
    console.error(isUserError ? `dph: ${error.message}` : error);
  }
  process.exit(1);
}

// Node reports a failed write by this event, and Deno may also throw it.
process.stdout.on("error", exitWithError);
try {
  const argv = process.argv.slice(2);
  if (!NETWORK_COMMANDS.includes(argv[0])) deno?.permissions.revokeSync({ name: "net" });
  const manifest = readPackageManifest();
  // Positional options keep `-V` from matching a subcommand's value, as in `--text "-Very good"`.
  const program = new Command("dph").description(manifest.description).version(manifest.version)
    .enablePositionalOptions();
  const names = Object.hasOwn(COMMAND_LOADERS, argv[0]) ? [argv[0]] : Object.keys(COMMAND_LOADERS);
  for (const name of names) program.addCommand(await COMMAND_LOADERS[name]());
  await program.parseAsync(argv, { from: "user" });
} catch (error) {
  exitWithError(error as Error);
}
