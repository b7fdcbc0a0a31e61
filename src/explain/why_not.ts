/** Explains why the best analysis lacks a tag, arc or bracket that the user expected. */
import {
  type Parser,
  PARSER_TYPE,
  TAGGED_SENTENCE_TYPE,
  type TaggedSentence,
} from "../parser/parser.ts";
import { SEARCH_LIMIT_CODE } from "../search/constrained_readings.ts";
import { findViolatedConstraints } from "../search/constraint_violations.ts";
import { sumScoreParts } from "../search/derivation_steps.ts";
import { findWordChanges, subtractScores, type WordChange } from "../search/readings.ts";
import { findContradiction, validateConstraints } from "../search/validate_constraints.ts";
import type { Constraints, ParsedSentence, ScoreParts } from "../syntax/analysis.ts";
import { InputError } from "../syntax/input_error.ts";
import { validateArgument } from "../syntax/options.ts";
import { findArcNearMisses, findBracketNearMisses, type NearMiss } from "./near_misses.ts";

/** The best complete parse that obeys the constraints, compared with the best analysis. */
export interface ConstrainedReading {
  reading: ParsedSentence;
  /** The best analysis's score minus its own. */
  behind: number;
  /** The same difference for each part of the score. */
  parts: ScoreParts;
  changes: WordChange[];
}

/** The result of `whyNot`. */
export interface WhyNot {
  expected: Constraints;
  best: ParsedSentence;
  /**
   * `holds`: the best analysis obeys the constraints. `lost`: `rival` does not score higher.
   * `pruned`: `rival` scores higher, and the profile's search missed it. `impossible`: no complete
   * parse obeys them. `unknown`: the search for one exceeded its limit.
   */
  verdict: "holds" | "lost" | "pruned" | "impossible" | "unknown";
  rival?: ConstrainedReading;
  /** The cause of `impossible`, if it is known without a search. */
  reason?: string;
  /** For each violated arc and bracket, the rules that come closest to producing it. */
  nearest: { constraints: Constraints; rules: NearMiss[] }[];
}

/**
 * Reports whether the expected tags, arcs and brackets were outscored or blocked, and by what.
 * @param parser The parser.
 * @param tagged A sentence from `parser.tag`.
 * @param expected The constraints that the user expected the best analysis to obey.
 * @returns The verdict, the best parse that obeys, and the nearest rules.
 * @throws {InputError} If the constraints are invalid.
 */
export function whyNot(parser: Parser, tagged: TaggedSentence, expected: Constraints): WhyNot {
  validateArgument("whyNot", "parser", parser, PARSER_TYPE);
  validateArgument("whyNot", "tagged", tagged, TAGGED_SENTENCE_TYPE);
  validateConstraints(expected, tagged, parser.engine);
  const { grammar } = parser.engine, best = parser.analyse(tagged);
  const { tags, arcs, brackets } = findViolatedConstraints(grammar, best, expected);
  const nearest = [
    ...arcs.map((arc) => ({
      constraints: { arcs: [arc] },
      rules: findArcNearMisses(parser, tagged, arc),
    })),
    ...brackets.map((bracket) => ({
      constraints: { brackets: [bracket] },
      rules: findBracketNearMisses(parser, tagged, bracket),
    })),
  ];
  const report = { expected, best, nearest };
  if (tags.length + nearest.length === 0) return { ...report, verdict: "holds" };
  let reading: ParsedSentence | undefined;
  try {
    reading = parser.analyseWithin(tagged, expected);
  } catch (error) {
    if (!(error instanceof InputError && error.code === SEARCH_LIMIT_CODE)) throw error;
    return { ...report, verdict: "unknown" };
  }
  if (!reading) {
    return { ...report, verdict: "impossible", reason: findContradiction(expected, grammar) };
  }
  const rival = compareWithBest(best, reading);
  return { ...report, verdict: rival.behind < 0 ? "pruned" : "lost", rival };
}

function compareWithBest(best: ParsedSentence, reading: ParsedSentence): ConstrainedReading {
  const parts = sumScoreParts(best.derivation), readingParts = sumScoreParts(reading.derivation);
  for (const name of Object.keys(parts) as (keyof ScoreParts)[]) {
    parts[name] = subtractScores(parts[name], readingParts[name]);
  }
  const behind = subtractScores(best.score, reading.score);
  return { reading, behind, parts, changes: findWordChanges(best, reading) };
}
