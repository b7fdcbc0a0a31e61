import * as fc from "fast-check";

const FRAGMENTS = [
  ..."The I She cats Ann asked said walked don't dogs' Dr. U.S. etc. No. J. 3 1. - • e-mail _ # |"
    .split(" "),
  ...`. . ! ? ... , : " ' “ ” ( ) [1] :) ☀️ 👩‍👩‍👧 https://example.org/a a@b.org \\ = ?"`.split(" "),
  ...["e\u0301", "\u0338", "\u212B", "\0", "\x1b", "\u200B", "\uD83D", "\uDE00", "日本。", "İ"],
  ...["didnʼt", "@ana", "\u00AD", "\u200D", "Prop.", "noon.The"],
];
const SPACES = [
  ...new Array<string>(7).fill(" "),
  ...["", "", "  ", "\n", "\n\n", "\r\n", "\r\n\r\n", "\r", "\t"],
  ...["\u00A0", "\u2000", "\u2028", "\u2029", "\f", "\x1c", "\x85", "\uFEFF"],
];

/** Texts that mix the splitter's special cases with arbitrary characters. */
export const anyText: fc.Arbitrary<string> = fc.array(
  fc.tuple(
    fc.oneof(
      { arbitrary: fc.constantFrom(...FRAGMENTS, "walked.", "", '"Why?" Ann asked'), weight: 12 },
      fc.string({ maxLength: 6 }),
      fc.string({ unit: "binary", maxLength: 3 }),
    ),
    fc.constantFrom(...SPACES),
  ),
  { maxLength: 40, size: "max" },
).map((parts) => parts.flat().join(""));

export const anyMode: fc.Arbitrary<"text" | "lines" | "words"> = fc.constantFrom(
  "text",
  "lines",
  "words",
);
