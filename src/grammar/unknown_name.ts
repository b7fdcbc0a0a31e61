import { InputError, type SourceLocation } from "../syntax/input_error.ts";
import { findNearestName } from "../syntax/nearest_name.ts";
import { findIntendedName } from "./misspelling.ts";

/**
 * Creates the error for a name that a sheet refers to and nothing defines.
 *
 * @param noun What the name denotes, such as `category`.
 * @param name The unresolved name.
 * @param candidates The defined names. The nearest is suggested.
 * @param detail Why the name is unresolved, or what is expected.
 * @param place The location of the row, if the caller is not inside `mapRows`.
 * @returns An error with the code `unknown-name`.
 */
export function createUnknownNameError(
  noun: string,
  name: string,
  candidates: Iterable<string>,
  detail: string,
  place?: SourceLocation,
): InputError {
  const names = [...candidates];
  const nearest = findIntendedName(name, names) ?? findNearestName(name, names);
  const suggestion = nearest === undefined ? "" : ` (did you mean "${nearest}"?)`;
  const quotedName = /^[\p{L}\p{N}_:-]+$/u.test(name) ? name : `"${name}"`;
  return new InputError(`unknown ${noun} ${quotedName}${suggestion}: ${detail}`, place, {
    code: "unknown-name",
    value: name,
  });
}
