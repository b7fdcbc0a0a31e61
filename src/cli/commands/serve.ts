/** `dph serve`: serves the playground, or writes it as a static site. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { writeFileAtomic } from "../../io/files.ts";
import { assertOutputIsNotInput } from "../../io/output_guard.ts";
import { listParserFiles, type LoadOptions } from "../../parser/load.ts";
import { serveSite } from "../../playground/server.ts";
import { buildSite, SITE_FILE_NAMES } from "../../playground/site.ts";
import { InputError } from "../../syntax/input_error.ts";
import { addParserOptions, type ParserFlags, toLoadOptions } from "../options/parser_options.ts";

interface ServeFlags extends ParserFlags {
  port: number;
  build?: string;
}

/** A browser stores edits by origin, so the default port is fixed. */
const DEFAULT_PORT = 8148;
const MAX_PORT = 65535;

/** @returns The `serve` command. */
export function createServeCommand(): Command {
  const command = new Command("serve")
    .description("serve the playground on this machine: try sentences and edit rules in a browser")
    .option("--port <n>", "the port on 127.0.0.1, or 0 for any free port", parsePort, DEFAULT_PORT)
    .option("--build <directory>", "write the playground as a static site instead of serving it");
  return addParserOptions(command).action(runServe);
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_PORT) return Number(text);
  throw new InvalidArgumentError(`Expected an integer from 0 to ${MAX_PORT}.`);
}

async function runServe(flags: ServeFlags): Promise<void> {
  const options = toLoadOptions(flags);
  if (flags.build !== undefined) return await writeSite(flags.build, options);
  console.log((await serveSite(await buildSite(options), flags.port)).url);
  console.error("Open that address in a browser. Ctrl-C stops the playground.");
}

async function writeSite(directory: string, options: LoadOptions): Promise<void> {
  const outputPaths = SITE_FILE_NAMES.map((name) => join(directory, name));
  await assertOutputIsNotInput(outputPaths, await listParserFiles(options));
  const existingPath = outputPaths.find((path) => existsSync(path));
  // `site.json` marks an earlier build, which may be replaced.
  if (existingPath && !existsSync(join(directory, "site.json"))) {
    throw new InputError(
      "the file exists and is not part of a playground: choose another directory for --build",
      { file: existingPath },
    );
  }
  for (const [name, content] of await buildSite(options)) {
    await writeFileAtomic(join(directory, name), content);
  }
  console.error(`Wrote the playground to ${directory}. Any static web host can serve it.`);
}
