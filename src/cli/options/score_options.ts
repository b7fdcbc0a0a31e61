/** The options that `dph score` and `dph evaluate` share. */
import type { Command } from "commander";

/** The values of `addScoreOptions`. */
export interface ScoreFlags {
  punctuation: boolean;
  byRelation?: boolean;
  json?: boolean;
}

/**
 * Adds `--no-punctuation`, `--by-relation` and `--json`.
 * @param command A command that prints scores.
 * @returns The same command.
 */
export function addScoreOptions(command: Command): Command {
  return command
    .option("--no-punctuation", "leave punctuation out of the attachment scores")
    .option("--by-relation", "add precision, recall and F1 for each relation, with subtypes")
    .option("--json", "print JSON");
}
