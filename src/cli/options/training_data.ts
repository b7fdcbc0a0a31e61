import type { Sentence } from "../../syntax/sentence.ts";
import { formatLeftOut, readTreebanks } from "../../treebanks/read_treebanks.ts";

/**
 * Reads the train split, and names each skipped treebank or file on standard error.
 *
 * @param data The value of `--data`.
 * @returns The sentences of all its treebanks.
 */
export async function readTrainingSentences(data: string): Promise<Sentence[]> {
  const { treebanks, leftOut } = await readTreebanks(data, "train");
  for (const item of leftOut) console.error(formatLeftOut(item));
  return treebanks.flatMap(({ sentences }) => sentences);
}
