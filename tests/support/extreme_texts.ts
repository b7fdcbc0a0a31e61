/** Texts far from ordinary prose, by name. None may crash the parser or lose a word. */
export const EXTREME_TEXTS: Record<string, string> = {
  "nothing": "",
  "white space alone": " \t\r\n\u00a0\u2028 ".repeat(1000),
  "other scripts":
    "猫が寝ている。 Кошка спит. القطة نائمة. बिल्ली सो रही है। แมวหลับ 👩‍👩‍👧 e\u0301\u0301\u0301",
  "markup and control characters": '<b a="&">\0\x1b[31m]]></b> <!-- \\) =1+1 # \u202e \ufffe',
  "a sentence of 400 words": `We met ${"the cook of a ship in the bay and ".repeat(44)}Ann.`,
  "400 words with every attachment open": `I saw ${"men and women with hats ".repeat(80)}.`,
  "20,000 words with no stop": "the old man saw a dog that ran to town ".repeat(2000),
  "one word 2,000 times": "buffalo ".repeat(2000),
  "40 kB of hyphenated letters": "a-".repeat(20_000),
  "a word of 100 kB": `It said ${"a".repeat(100_000)} twice.`,
  "5,000 nested brackets": `${"(".repeat(2500)}deep${")".repeat(2500)}`,
  "5,000 open brackets": "( ".repeat(5000),
  "deeply embedded clauses": `${"I think that she said ".repeat(95)}it rained.`,
};
