import { OptionTypes, validateArgument } from "../../syntax/options.ts";
import { SPLITS } from "../../treebanks/dataset.ts";
import type { Download } from "../../treebanks/download.ts";
import { createTableView, type TableView } from "./table.ts";

const STATUS_NOTES = {
  differs: "differs: the existing file is not the release's. `dph download --force` replaces it.",
  unchecked: "unchecked: the file already existed, and there is no checksum for it.",
};

/**
 * @param download The result of `downloadTreebanks`.
 * @returns Each treebank's licence, and the status of its files.
 */
export function downloadTable(download: Download): TableView {
  validateArgument("downloadTable", "download", download, OptionTypes.object);
  const { folder, release, treebanks, warnings } = download;
  const splits = SPLITS.filter((split) => treebanks.some(({ files }) => files[split]));
  const statuses = new Set<string>(treebanks.flatMap(({ files }) => Object.values(files)));
  return createTableView({
    title: `Universal Dependencies ${release}, in ${folder}`,
    columns: ["Treebank", "Licence", ...splits],
    textColumns: Infinity,
    rows: treebanks.map((t) => [t.name, t.licence, ...splits.map((split) => t.files[split] ?? "")]),
    notes: [
      "NC licences forbid commercial use. Each treebank's LICENSE.txt has the terms.",
      ...Object.entries(STATUS_NOTES).filter(([key]) => statuses.has(key)).map(([, note]) => note),
      ...warnings,
    ],
  });
}
