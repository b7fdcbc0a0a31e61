/** Runs of tiny grammars, in which a test sets both the gold tree and the model's scores. */
import type { Run } from "../../src/evaluation/runs/run.ts";
import type { Parser } from "../../src/parser/parser.ts";
import { createTaggedSentence, type Scoring } from "./tiny_parser.ts";
import { createGoldSentence } from "./treebank_fixtures.ts";

/** A grammar in which a prepositional phrase can attach to a verb or to a noun. */
export const TINY_RULES = `id;group;rule;relation
  root;clause;ROOT -> S^;
  subject;clause;S -> N V^;nsubj
  object;verb;V -> V^ N;obj
  verb-pp;preposition;V -> V^ PP;obl
  noun-pp;preposition;N -> N^ PP;nmod
  marked-noun;preposition;PP -> P N^;case
  adjective;noun;N -> A N^;amod`;

/** One sentence of a tiny run, with the model's scores for it. */
export interface TinyCase extends Omit<Scoring, "tag"> {
  /** Items such as `owls/2/nsubj/N`. */
  gold: string;
  /** The model's ranked tags for each word, as in `N V|N`. The default is the gold tags. */
  tags?: string;
}

/** A gold sentence whose prepositional phrase attaches to the verb. */
export const PP_ATTACHMENT_GOLD =
  "owls/2/nsubj/N hunt/0/root/V mice/2/obj/N in/5/case/P barns/2/obl/N";

/** Arc scores that prefer the object, by 3 nats, as the head of that sentence's last word. */
export function scoreNounAttachment(dependent: number, head: number): number {
  return dependent === 4 && head !== 2 ? -3 : 0;
}

/** Arc scores that prefer the gold head, by 3 nats, for that sentence's last word. */
export function scoreVerbAttachment(dependent: number, head: number): number {
  return dependent === 4 && head !== 1 ? -3 : 0;
}

/** Parses the cases as one treebank, with the sentence ids `s1`, `s2` and so on. */
export function createTinyRun(parser: Parser, cases: TinyCase[]): Run {
  const sentences = cases.map(({ gold: items, tags, ...scoring }, index) => {
    const gold = createGoldSentence(items), fired = new Set<number>();
    const rankedTags = tags?.split(" ") ?? gold.words.map((word) => word.xpos);
    const tagged = createTaggedSentence(
      gold.words.map(({ text }, i) => `${text}/${rankedTags[i]}`).join(" "),
      scoring,
    );
    const parsed = parser.analyse(tagged, { firedRules: fired });
    return { treebank: "tiny", id: `s${index + 1}`, gold, tagged, parsed, fired };
  });
  const treebanks = [{ name: "tiny", sentences: sentences.map(({ gold }) => gold) }];
  return { dataset: { name: "tiny", treebanks, leftOut: [] }, parser, sentences };
}
