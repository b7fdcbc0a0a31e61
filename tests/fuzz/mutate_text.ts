import process from "node:process";
import * as fc from "fast-check";
import { InputError } from "../../src/syntax/input_error.ts";

/** FUZZ_SEED and FUZZ_RUNS choose another run, or a longer one. */
export const FUZZ_PARAMETERS = {
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? 2000),
};

const UNUSUAL_STRINGS = [
  ..."\n\r\t\0 ,;\"'#_-.|=()[]\\\uFEFF\u00a0\u2028\ud83d",
  ...["\n\n", "\r\n", "0", "1", "-1", "1e999", "99999999999", "__proto__", "constructor", "😀"],
];

/** Mutates `text`: a few ranges are deleted, repeated or replaced by `tokens` or other strings. */
export function mutateText(text: string, tokens: string[]): fc.Arbitrary<string> {
  const insertion = fc.oneof(
    { arbitrary: fc.constantFrom(...tokens), weight: 4 },
    { arbitrary: fc.constantFrom("", ...UNUSUAL_STRINGS), weight: 2 },
    fc.string({ unit: "binary", maxLength: 2 }),
    fc.tuple(fc.nat(text.length), fc.nat(80)).map(([start, length]) =>
      text.slice(start, start + length)
    ),
  );
  const parts = text.split(/(?<=\W)|(?=\W)/);
  // fast-check favours small numbers, which would keep the mutations at the start.
  const edit = fc.tuple(
    fc.noBias(fc.nat(parts.length)),
    fc.constantFrom(0, 1, 1, 1, 2, 8),
    insertion,
  );
  return fc.array(edit, { minLength: 1, maxLength: 3 }).map((edits) =>
    edits.reduce(
      (result, [index, deleteCount, item]) => result.toSpliced(index, deleteCount, item),
      parts,
    ).join("")
  );
}

/** Returns `read`'s result, or `undefined` for an `InputError` with a location. Others are thrown. */
export function ignoreInputError<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError && error.place) return undefined;
    throw error;
  }
}
