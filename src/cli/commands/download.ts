import { Command, Option } from "commander";
import { downloadTable } from "../../display/tables/download_table.ts";
import { type Split, SPLITS } from "../../treebanks/dataset.ts";
import { downloadTreebanks } from "../../treebanks/download.ts";
import { startProgress } from "../progress.ts";

interface Flags {
  data?: string;
  release?: string;
  split?: Split;
  source?: string;
  languageCode?: string;
  force?: boolean;
}

/** @returns `dph download`. */
export function createDownloadCommand(): Command {
  return new Command("download")
    .description("Download Universal Dependencies treebanks, and show their licences")
    .argument("[treebanks...]", "names such as Welsh-CCG, EWT or Wolof (default: all of English)")
    .option(
      "--data <directory>",
      "the output directory (default: data/ud for English, data/ud-other for other languages; " +
        "-<release> is appended for another release)",
    )
    .option("--release <number>", "a release other than the pinned 2.16, such as 2.17")
    .addOption(new Option("--split <name>", "only these files").choices(SPLITS))
    .option("--source <url>", "a mirror of github.com/UniversalDependencies' raw files")
    .option("--language-code <code>", "the code in the file names of a newly added language")
    .option("--force", "replace existing files that do not match a checksum")
    .action(runDownload);
}

async function runDownload(treebanks: string[], { data, split, ...options }: Flags): Promise<void> {
  const progress = startProgress();
  const download = await downloadTreebanks({
    ...options,
    treebanks,
    folder: data,
    splits: split && [split],
    onProgress: progress.update,
  }).finally(progress.done);
  console.log(downloadTable(download).text);
}
