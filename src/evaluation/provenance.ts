/** What produced a result. This module has no imports, so that a browser can show tables. */

/** The program, parser and data behind a result. */
export interface Provenance {
  /** The parser's label, with its profile and edits. */
  system: string;
  /** The version of this package. */
  version: string;
  /** The `dph` command line, without `--workers`. A result from the library has none. */
  command?: string;
  profile?: string;
  backend?: string;
  /** One phrase for each difference from the profile, such as `without gap`. */
  edits: string[];
  /** SHA-256 in hexadecimal: of the edited sheets, the ONNX file, a scored file, and gold data. */
  hashes: { sheets?: string; model?: string; predictions?: string; data: string };
}

const DISPLAYED_HASH_LENGTH = 12;

/**
 * @param provenance A result's provenance.
 * @param hasCommand Whether to include the command line.
 * @returns One line for the footer of a table, with abbreviated hashes.
 */
export function formatProvenance(provenance: Provenance, hasCommand = true): string {
  const { system, version, backend, hashes, command } = provenance;
  const fields = [
    `version ${version}`,
    ...backend ? [`backend ${backend}`] : [],
    ...Object.entries(hashes).filter(([, hash]) => hash)
      .map(([name, hash]) => `${name} ${hash!.slice(0, DISPLAYED_HASH_LENGTH)}`),
  ];
  return `${system}: ${fields.join(", ")}.${hasCommand && command ? ` Command: ${command}` : ""}`;
}
