/**
 * Enumerates every derivation of a sentence, as docs/notation.md and docs/method.md define them. It
 * shares no code with the grammar compiler or the chart.
 */
import {
  AGR,
  GOALS,
  LEXICON,
  type Term,
  type TinyRule,
  type TinySentence,
} from "../support/random_grammars.ts";
import { TINY_LABELS, TINY_WEIGHTING } from "../support/tiny_parser.ts";

/** A word's tag, its head counted from 0 (itself for the root), and the relations it may have. */
export interface WordAnalysis {
  tag: string;
  head?: number;
  choices?: string[];
}

/** One derivation. Its score excludes the arcs, which `scorePhrase` adds. */
export interface Phrase {
  category: string;
  features: string[];
  head: number;
  gap?: { choices: string[]; host: number; stranded?: number };
  words: Record<number, WordAnalysis>;
  score: number;
}

/**
 * @param rules The grammar.
 * @param sentence The words and their scores.
 * @param maxSkippedWords The maximum number of consecutive skipped words.
 * @returns Every complete derivation.
 */
export function enumerateDerivations(
  rules: TinyRule[],
  sentence: TinySentence,
  maxSkippedWords: number,
): Phrase[] {
  const { words, scoring } = sentence, wordCount = words.length;
  const gapCategories = rules.flatMap(({ parent, head, dependent }) => [parent, head, dependent])
    .flatMap((term) => term?.slash ? term.category : []);
  const getRankedTags = (word: number): [string, number][] =>
    TINY_LABELS.xpos.flatMap((tag): [string, number][] => {
      const score = scoring.tag(word, tag);
      return score === undefined ? [] : [[tag, score]];
    }).sort((a, b) => b[1] - a[1]);

  const skipWords = (phrase: Phrase, from: number, to: number): Phrase => {
    const words = { ...phrase.words };
    for (let w = from; w < to; w++) words[w] = { tag: getRankedTags(w)[0][0], head: phrase.head };
    return { ...phrase, words, score: phrase.score - (to - from) * TINY_WEIGHTING.skip };
  };
  const tryRule = (rule: TinyRule, head: Phrase, dependent?: Phrase): Phrase[] => {
    const parent = applyTinyRule(rule, head, dependent);
    return parent && (!parent.gap || gapCategories.includes(parent.category)) ? [parent] : [];
  };
  const projectPhrase = (phrase: Phrase): Phrase[] => [
    phrase,
    ...rules.flatMap((rule) => rule.dependent ? [] : tryRule(rule, phrase)).flatMap(projectPhrase),
  ];

  const phrasesBySpan = new Map<string, Phrase[]>();
  const getPhrases = (start: number, end: number): Phrase[] => {
    if (phrasesBySpan.has(`${start} ${end}`)) return phrasesBySpan.get(`${start} ${end}`)!;
    const phrases: Phrase[] = end - start > 1
      ? []
      : getRankedTags(start).map(([tag, score], _, [best]) => ({
        category: tag,
        features: LEXICON[words[start]],
        head: start,
        words: { [start]: { tag } },
        score: score - best[1],
      }));
    for (let from = start + 1; from < end; from++) {
      for (let to = from; to <= from + maxSkippedWords && to < end; to++) {
        for (const left of getPhrases(start, from)) {
          for (const right of getPhrases(to, end)) {
            for (const rule of rules.filter((rule) => rule.dependent)) {
              const [head, dependent] = rule.headIsLeft ? [left, right] : [right, left];
              phrases.push(...tryRule(rule, head, dependent).map((p) => skipWords(p, from, to)));
            }
          }
        }
      }
    }
    return phrasesBySpan.set(`${start} ${end}`, phrases.flatMap(projectPhrase)).get(
      `${start} ${end}`,
    )!;
  };

  const goals: Phrase[] = [];
  for (let start = 0; start <= maxSkippedWords; start++) {
    for (let end = wordCount; end >= wordCount - maxSkippedWords && end > start; end--) {
      for (const phrase of getPhrases(start, end)) {
        if (phrase.gap || !GOALS.includes(phrase.category)) continue;
        const goal = skipWords(skipWords(phrase, 0, start), end, wordCount);
        goal.words[goal.head] = { ...goal.words[goal.head], head: goal.head };
        goals.push(goal);
      }
    }
  }
  return goals;
}

function applyTinyRule(rule: TinyRule, head: Phrase, dependent?: Phrase): Phrase | undefined {
  const children: [Phrase, Term][] = [[head, rule.head]];
  if (dependent) children.push([dependent, rule.dependent!]);
  let clashCount = 0, agreed: string[] = [];
  for (const [phrase, { category, mark, agrees, slash }] of children) {
    const hasFeature = phrase.features.includes("f");
    if (phrase.category !== category || mark === (hasFeature ? "-" : "+")) return;
    if (slash ? slash !== "?" && !phrase.gap : phrase !== head && phrase.gap) return;
    if (mark === "~" && !hasFeature) clashCount++;
    const values = agrees ? phrase.features.filter((name) => AGR.includes(name)) : [];
    const common = values.filter((value) => agreed.length === 0 || agreed.includes(value));
    if (common.length > 0) agreed = common;
    else if (values.length > 0) clashCount++;
  }
  if (children.filter(([phrase]) => phrase.gap).length > (rule.kind === "opens" ? 0 : 1)) return;

  const words = { ...head.words, ...dependent?.words };
  const attach = (word: number, head: number, choices: string[]): void => {
    words[word] = { ...words[word], head, choices };
  };
  let gap = head.gap ?? dependent?.gap;
  if (rule.kind === "opens") {
    gap = { choices: rule.relations, host: head.head, stranded: dependent?.head };
  } else if (rule.kind === "fills") {
    attach(dependent!.head, gap!.host, gap!.choices);
    if (gap!.stranded !== undefined) attach(gap!.stranded, dependent!.head, ["case"]);
    gap = undefined;
  } else if (dependent) {
    attach(dependent.head, head.head, rule.relations);
    if (rule.dependent!.slash && rule.dependent!.slash !== "?") {
      if (gap!.stranded !== undefined) attach(gap!.stranded, gap!.host, gap!.choices);
      gap = undefined;
    }
  }

  const { category, mark, agrees } = rule.parent;
  const features = [
    ...agrees ? agreed : head.features.filter((name) => AGR.includes(name)),
    ...(mark ? mark === "+" : head.features.includes("f")) ? ["f"] : [],
  ];
  const score = head.score + (dependent?.score ?? 0) + rule.weight -
    clashCount * TINY_WEIGHTING.clash;
  return { category, features, head: head.head, gap, words, score };
}

/**
 * @param phrase A complete derivation.
 * @param sentence The words and their scores.
 * @returns A key of its tags, heads and relations, and its total score.
 */
export function scorePhrase(phrase: Phrase, { words, scoring }: TinySentence): [string, number] {
  let total = phrase.score;
  const analysis = words.map((_, word) => {
    const { tag, head = NaN, choices } = phrase.words[word];
    if (head !== word && !choices) return `${tag}:${head + 1}:dep`;
    total += scoring.arc(word, head) - Math.max(...words.map((_, h) => scoring.arc(word, h)));
    if (!choices) return `${tag}:0:root`;
    const scoreRelation = (relation: string): number =>
      scoring.relation(word, "dependent", relation) + scoring.relation(head, "head", relation);
    const relation = choices.reduce((best, next) =>
      scoreRelation(next) > scoreRelation(best) ? next : best
    );
    total += scoreRelation(relation) - Math.max(...TINY_LABELS.relations.map(scoreRelation));
    return `${tag}:${head + 1}:${relation}`;
  });
  return [analysis.join(" "), total];
}
