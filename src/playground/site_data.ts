import type { Sheets } from "../grammar/sheets/sheets.ts";
import type { MorphologySheet } from "../morphology/morphology_sheets.ts";
import type { ProfileName } from "../parser/profiles.ts";

/** The files whose download the page's progress bar tracks. */
export const LARGE_FILE_NAMES = ["model.onnx", "model.json", "runtime.wasm"] as const;
export type LargeFileName = typeof LARGE_FILE_NAMES[number];

/** The content of `site.json`, from which the page builds its parser. */
export interface SiteData {
  profile: ProfileName;
  /** The grammar's name, which is part of the storage key of its edits. */
  grammar: string;
  sheets: Sheets;
  morphology: { lemmas?: MorphologySheet; inflection?: MorphologySheet };
  /** File sizes in bytes. A host that compresses responses does not report them. */
  sizes: Record<LargeFileName, number>;
}
