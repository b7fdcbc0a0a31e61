import { createTaggedSentence, createTinyParser, type SheetTexts } from "./tiny_parser.ts";

/** A small grammar with one ambiguity, agreement, a blocking feature and a gap. */
export const ATTACHMENT_SHEETS = {
  rules: `id;rule;relation;weight
    root;ROOT -> S^
    subject;S -> NP[-accusative =agr] VP^/?[=agr];nsubj
    noun;NP -> N^
    verb;VP -> V^
    object;VP[+object] -> VP^[-object -intransitive] NP;obj
    preposition;PP -> P NP^;case
    verb-pp;VP -> VP^ PP;obl
    noun-pp;NP -> NP^ PP;nmod;-0.5
    object-gap;VP/NP[+object] -> VP^[-object -intransitive];obj
    question;S -> NP[+wh] S^/NP;gap`,
  lexicon: `id;words;entry
    them;them;[+accusative]
    what;what;[+wh]
    sleep;sleep;[+intransitive]
    one;owl hunts;[+one]
    many;owls hunt;[+many]`,
  features: "feature;attribute\none;agr\nmany;agr",
} satisfies SheetTexts;

export const attachmentParser = createTinyParser(ATTACHMENT_SHEETS);

/** The arc from "hunt" to "barns" scores 1 more than any other head of "barns". */
export const AMBIGUOUS_SENTENCE = createTaggedSentence("owls/N hunt/V mice/N in/P barns/N", {
  arc: (dependent, head) => dependent === 4 && head !== 1 ? -1 : 0,
});
