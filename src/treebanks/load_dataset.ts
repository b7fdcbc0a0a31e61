/** Gets a dataset in one call, downloading it if necessary. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { resolvePackagePath } from "../io/files.ts";
import { InputError } from "../syntax/input_error.ts";
import { OptionTypes, validateArgument, validateOptions } from "../syntax/options.ts";
import { type Dataset, type Split, SPLITS } from "./dataset.ts";
import { downloadTreebanks } from "./download.ts";
import { NO_NETWORK_CODE } from "./fetch_file.ts";
import { formatLeftOut, readTreebanks } from "./read_treebanks.ts";
import {
  DEFAULT_TREEBANK_DIRECTORY,
  findTreebankIds,
  OTHER_LANGUAGES_DIRECTORY,
  readManifest,
  resolveDataPath,
} from "./treebank_names.ts";

/** Options for `loadDataset`. */
export interface LoadDatasetOptions {
  /** The directory that contains `data/`. The default is the working directory. */
  root?: string;
  /** A mirror's URL. */
  source?: string;
  /** Called with a line of text during a download. */
  onProgress?: (text: string) => void;
}

/**
 * Reads a dataset, and first downloads the files that are missing.
 * @param data `treebanks` for all English treebanks, `sample` for the sample in the package, a
 * treebank's name such as `Welsh-CCG`, or a path as `readTreebanks` takes it.
 * @param split `train`, `dev` or `test`.
 * @param options Where downloads are stored.
 * @returns The dataset. If `treebanks` has never been downloaded and the server cannot be reached,
 * it is the sample: its `name` is then `sample`, and a warning and `leftOut` say so.
 */
export async function loadDataset(
  data: string,
  split: Split = "dev",
  options: LoadDatasetOptions = {},
): Promise<Dataset> {
  validateArgument("loadDataset", "data", data, OptionTypes.string);
  validateArgument("loadDataset", "split", split, OptionTypes.oneOf(SPLITS));
  validateOptions("loadDataset", options, {
    root: OptionTypes.string,
    source: OptionTypes.string,
    onProgress: OptionTypes.function,
  });
  const { root = ".", ...fetchOptions } = options;
  if (data === "sample") return await readTreebanks(resolvePackagePath("data/sample.conllu"));
  if (data === "treebanks") {
    const folder = join(root, DEFAULT_TREEBANK_DIRECTORY);
    try {
      await downloadTreebanks({ ...fetchOptions, folder, splits: [split] });
    } catch (error) {
      if (!(error instanceof InputError) || error.code !== NO_NETWORK_CODE) throw error;
      const hasLocalCopy = existsSync(folder);
      const dataset = await (hasLocalCopy ? readTreebanks(folder, split) : loadDataset("sample"));
      const item = {
        name: hasLocalCopy ? "Each treebank that is not on disk" : "Every treebank",
        reason: `the server cannot be reached${hasLocalCopy ? "" : ", so the sample is used"}`,
      };
      console.warn(`${formatLeftOut(item)}.`);
      return { ...dataset, leftOut: [...dataset.leftOut, item] };
    }
    return readTreebanks(folder, split);
  }
  const [id] = existsSync(data) ? [] : findTreebankIds(data, readManifest());
  if (id) {
    const parent = id.language === "English"
      ? DEFAULT_TREEBANK_DIRECTORY
      : OTHER_LANGUAGES_DIRECTORY;
    const folder = join(root, parent);
    await downloadTreebanks({ ...fetchOptions, treebanks: [data], folder, splits: [split] });
  }
  return readTreebanks(resolveDataPath(data, root), split);
}
