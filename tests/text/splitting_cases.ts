/**
 * Model-written texts, by kind, with their expected segmentation: words are separated by spaces,
 * and sentences by " ¶ ".
 */
export const SPLITTING_CASES: Record<string, [text: string, expected: string][]> = {
  contractions: [
    ["The baker's scones weren't warm.", "The baker 's scones were n't warm ."],
    ["We shan’t stay and you can’t leave.", "We sha n’t stay and you ca n’t leave ."],
    ["I cannot, and I'm not gonna.", "I can not , and I 'm not gon na ."],
    ["You shouldn't've. DON'T!", "You should n't 've . ¶ DO N'T !"],
    ["i dont think its wet", "i do nt think its wet"],
    ["O'Neill left at six o'clock in the '90s", "O'Neill left at six o'clock in the '90s"],
    ["AT&T's towers", "AT&T 's towers"],
    ["the U.K.'s coast and the BBC’s map", "the U.K. 's coast and the BBC ’s map"],
    ["Route 66's end", "Route 66 's end"],
  ],
  abbreviations: [
    ["Use approx. ten grams.", "Use approx. ten grams ."],
    [
      "Prof. Ng flew to the U.K. in June. He stayed.",
      "Prof. Ng flew to the U.K. in June . ¶ He stayed .",
    ],
    ["They live in the U.S. We don't.", "They live in the U.S . ¶ We do n't ."],
    ["Ask J. R. Hale, Ph.D., at Acme Inc. today.", "Ask J. R. Hale , Ph.D. , at Acme Inc. today ."],
    [
      "See No. 4 on p. 12. He said no. Ann left.",
      "See No. 4 on p. 12 . ¶ He said no . ¶ Ann left .",
    ],
    [
      "Bring fruit, e.g. Fuji apples, by 5 p.m. sharp.",
      "Bring fruit , e.g. Fuji apples , by 5 p.m. sharp .",
    ],
    ["Buy pens, ink, etc. Tom will pay.", "Buy pens , ink , etc . ¶ Tom will pay ."],
    ["Stir in 2 tbsp. Dijon mustard.", "Stir in 2 tbsp. Dijon mustard ."],
    ["Ask Bio., Chem., or both.", "Ask Bio. , Chem. , or both ."],
    ["Add a pkt. of yeast.", "Add a pkt. of yeast ."],
    ["Wait 5 min. before serving.", "Wait 5 min. before serving ."],
    ["Gen. Ito met St. John.", "Gen. Ito met St. John ."],
  ],
  numbers: [
    ["Pay £3,400.25 (15%) by 10:45.", "Pay £ 3,400.25 ( 15 % ) by 10:45 ."],
    ["Call 555-010-4477 on 2024-03-01 or 3/4/24.", "Call 555-010-4477 on 2024-03-01 or 3/4/24 ."],
    [
      "Run 10km in 50-60 minutes at 6pm on the 3rd",
      "Run 10 km in 50 - 60 minutes at 6 pm on the 3rd",
    ],
    ["Only $.75 each", "Only $ .75 each"],
    ["Get v2.1.3 in 2020. It works.", "Get v2.1.3 in 2020 . ¶ It works ."],
  ],
  hyphens: [
    ["a well-known co-author's e-mail", "a well - known co-author 's e-mail"],
    ["wait—no--yes and/or maybe", "wait — no -- yes and / or maybe"],
  ],
  addresses: [
    [
      "Try https://example.com/x?y=2&z#top, or a.b+c@mail.example.com.",
      "Try https://example.com/x?y=2&z#top , or a.b+c@mail.example.com .",
    ],
    ["(see www.example.org/wiki/Tin_(metal))", "( see www.example.org/wiki/Tin_(metal) )"],
    [
      "Open notes.txt at example.org. Tag @ann #done",
      "Open notes.txt at example.org . ¶ Tag @ann #done",
    ],
  ],
  emoji: [
    ["Nice👍🏽👩‍👩‍👧🇳🇿❤️ 1️⃣", "Nice 👍🏽 👩‍👩‍👧 🇳🇿 ❤️ 1️⃣"],
    ["We won! 🎉 See you soon :-)", "We won ! 🎉 ¶ See you soon :-)"],
  ],
  punctuation: [
    ["Take one (a): left (b): right.", "Take one ( a ) : left ( b ) : right ."],
    ["Write <i>&lt;</i> or =MAX(B2) there.", "Write < i > &lt; < / i > or = MAX ( B2 ) there ."],
    ["“Stop,” she said. “Now!” He froze.", "“ Stop , ” she said . ¶ “ Now ! ” ¶ He froze ."],
    ['"Why?" Ann asked. "Go!" he said.', '" Why ? " Ann asked . ¶ " Go ! " he said .'],
    ["Well... maybe. What?! No.", "Well ... maybe . ¶ What ?! ¶ No ."],
    [
      "It is old.[2] It leaks. (So does mine.) Fine.",
      "It is old . [ 2 ] ¶ It leaks . ¶ ( So does mine . ) ¶ Fine .",
    ],
  ],
  layout: [
    ["They are visiting\r\nRome today.", "They are visiting Rome today ."],
    ["Late fees\n \nLost books", "Late fees ¶ Lost books"],
    ["Parking\nThe yard is free.", "Parking ¶ The yard is free ."],
    ["Pack:\n- a tent\n- two pegs", "Pack : ¶ - a tent ¶ - two pegs"],
    ["1. Boil water\n2. Add rice", "1 . Boil water ¶ 2 . Add rice"],
    [" \n\t", ""],
  ],
  "other scripts": [[
    "Привет, мир. Cafe\u0301 नमस्ते 你好。",
    "Привет , мир . ¶ Cafe\u0301 नमस्ते 你好 。",
  ]],
  "a missing space": [
    ["We missed the bus.It was late.", "We missed the bus . ¶ It was late ."],
    ["Stop!Someone is coming.", "Stop ! ¶ Someone is coming ."],
    ["It opened in 1998.Visitors came at once.", "It opened in 1998 . ¶ Visitors came at once ."],
    ["They moved to Oslo.We stayed.", "They moved to Oslo . ¶ We stayed ."],
    [
      "The train was late.Maria took a taxi.I walked.",
      "The train was late . ¶ Maria took a taxi . ¶ I walked .",
    ],
    ["She said “go home.”They left.", "She said “ go home . ” ¶ They left ."],
    ["Ask Dr.Lee about it.", "Ask Dr. Lee about it ."],
    [
      "Call items.Add(x) on System.Console first.",
      "Call items . Add ( x ) on System . Console first .",
    ],
  ],
  "headings and lists": [
    ["Fresh fruit\nDairy products\nFrozen meals", "Fresh fruit ¶ Dairy products ¶ Frozen meals"],
    ["eggs\nmilk\nbrown bread", "eggs ¶ milk ¶ brown bread"],
    ["Shopping list\r\nMilk\r\nEggs", "Shopping list ¶ Milk ¶ Eggs"],
    [
      "Getting started\nInstall the package first.",
      "Getting started ¶ Install the package first .",
    ],
    [
      "Ticket prices\nAdults pay ten pounds at the door.",
      "Ticket prices ¶ Adults pay ten pounds at the door .",
    ],
    [
      "Results and Discussion\nSamples were stored in the dark.",
      "Results and Discussion ¶ Samples were stored in the dark .",
    ],
    [
      "The shop closes at six.\nContact details\nWrite to us at any time.",
      "The shop closes at six . ¶ Contact details ¶ Write to us at any time .",
    ],
    ["# Setup\nrun the script", "# Setup ¶ run the script"],
    [
      "Ingredients\n- two eggs\n- a cup of flour\nMix them well.",
      "Ingredients ¶ - two eggs ¶ - a cup of flour ¶ Mix them well .",
    ],
    ["Kind regards\nAna Kovac\nSales Manager", "Kind regards ¶ Ana Kovac ¶ Sales Manager"],
    ["Wash the car\nFeed the cat\nCall the bank", "Wash the car ¶ Feed the cat ¶ Call the bank"],
  ],
  "wrapped lines": [
    [
      "After a long and very heated debate the board finally decided to hire\nMaria Lopez as its director.",
      "After a long and very heated debate the board finally decided to hire Maria Lopez as its director .",
    ],
    [
      "The letter that arrived at the office on Tuesday morning said that\nI had won.",
      "The letter that arrived at the office on Tuesday morning said that I had won .",
    ],
    [
      "Most of the delegates who came to the meeting had flown in from New\nYork on the night before.",
      "Most of the delegates who came to the meeting had flown in from New York on the night before .",
    ],
    ["We sent the parcel to\nBerlin last week.", "We sent the parcel to Berlin last week ."],
    [
      "The river rose quickly\nand flooded the lower fields.",
      "The river rose quickly and flooded the lower fields .",
    ],
    [
      "The old bridge over the river\nwas closed for repairs.",
      "The old bridge over the river was closed for repairs .",
    ],
    [
      "The story of the harbour and its fishing fleet first appeared in\nThe Times in June.",
      "The story of the harbour and its fishing fleet first appeared in The Times in June .",
    ],
  ],
  "unlisted abbreviations": [
    ["Take Rte. 9 to the coast.", "Take Rte. 9 to the coast ."],
    ["The fee is listed in Sched. 2 of the act.", "The fee is listed in Sched. 2 of the act ."],
    ["Cut a 3 in. strip of cloth.", "Cut a 3 in. strip of cloth ."],
    ["The tank holds 40 cu. ft. of gas.", "The tank holds 40 cu. ft. of gas ."],
    [
      "It was printed in Proc. Natl. Acad. Sci. in May.",
      "It was printed in Proc. Natl. Acad. Sci. in May .",
    ],
    [
      "She wrote for Amer. Math. Monthly for years.",
      "She wrote for Amer. Math. Monthly for years .",
    ],
    ["We spoke to Det. Holmes on Friday.", "We spoke to Det. Holmes on Friday ."],
    ["The admin. office is upstairs.", "The admin. office is upstairs ."],
    ["Read Matt. 5 before the class.", "Read Matt. 5 before the class ."],
    ["The proof of Thm. 3 uses Lem. 2 twice.", "The proof of Thm. 3 uses Lem. 2 twice ."],
    ["Nobody came in. We waited.", "Nobody came in . ¶ We waited ."],
    ["We thanked Ann. 20 people came.", "We thanked Ann . ¶ 20 people came ."],
    [
      "it rained all day. we stayed in. nobody called.",
      "it rained all day . ¶ we stayed in . ¶ nobody called .",
    ],
    ["I met Sal. She was late.", "I met Sal . ¶ She was late ."],
  ],
  "apostrophe substitutes": [
    ["Theyʼve lost the twinsʼ ball.", "They ʼve lost the twins ʼ ball ."],
    ["It´s Ann´s and we can´t go", "It ´s Ann ´s and we ca n´t go"],
    ["I don`t know OʼNeill", "I do n`t know OʼNeill"],
  ],
  "invisible characters": [
    ["\u200BThe bus left.\u200B\u200DWe ran\u2060.", "The bus left . ¶ We ran ."],
    [
      "Dr.\u200B Lee did\u200Bn't co\u00ADoperate \u200E at all",
      "Dr. Lee did\u200B n't co\u00ADoperate at all",
    ],
    ["\u200B \u200C", ""],
  ],
  "marks next to handles": [
    ["So late...@ana wrote to ben...@example.org", "So late ... @ana wrote to ben...@example.org"],
    ["Nice one.@ana and..@ben,@cy!#fun#sun", "Nice one . @ana and .. @ben , @cy ! #fun #sun"],
    ["Thanks (@ana_k)...see @ben's post-@cy", "Thanks ( @ana_k ) ... see @ben 's post - @cy"],
  ],
  "a hyphen before a space": [
    ["two- and three-year terms", "two - and three - year terms"],
    ["EU-, UN- or oil- and gas-funded", "EU - , UN - or oil - and gas - funded"],
    ["pre- and post-war", "pre- and post-war"],
    ["and th- the dog left", "and th- the dog left"],
  ],
};
