/** The views of `dph explain`. */
import type { NearMiss } from "../../explain/near_misses.ts";
import type { Phrase, SpanChart } from "../../explain/span_chart.ts";
import { formatSpanIds } from "../../explain/read_constraints.ts";
import { PARSED_SENTENCE_TYPE, readingDifferences } from "../../search/readings.ts";
import { listDerivationSteps, sumScoreParts } from "../../search/derivation_steps.ts";
import type { ConstrainedReading, WhyNot } from "../../explain/why_not.ts";
import type { Derivation, ParsedSentence, ScoreParts } from "../../syntax/analysis.ts";
import { validateArgument } from "../../syntax/options.ts";
import type { Word } from "../../syntax/sentence.ts";
import {
  formatConstraints,
  formatPhraseLabel,
  formatScore,
  formatSpan,
  formatWord,
  formatWordChange,
} from "../text_formatting.ts";
import { createTableView } from "./table.ts";
import { formatHeadline, formatRemarks } from "../terminal/terminal_tree.ts";
import { createTextView } from "../text_view.ts";
import { stackViews, type View } from "../view.ts";

/** The parts of a score, each with its column name. */
const SCORE_PARTS: [keyof ScoreParts, string][] = [
  ["tag", "tag"],
  ["rule", "weight"],
  ["preferences", "preference"],
  ["attachment", "attachment"],
  ["relation", "relation"],
  ["penalty", "penalty"],
];

/**
 * Tabulates a derivation. A part of the score that is 0 in every step has no column.
 * @param sentence A parsed sentence.
 * @returns A table with one row for each step, children first.
 */
export function derivationTable(sentence: ParsedSentence): View {
  validateArgument("derivationTable", "sentence", sentence, PARSED_SENTENCE_TYPE);
  const { words, derivation } = sentence, steps = listDerivationSteps(derivation);
  const stepNumbers = new Map(steps.map((step, i) => [step, i + 1])),
    total = sumScoreParts(derivation);
  const parts = SCORE_PARTS.filter(([part]) => steps.some((step) => step.parts[part] !== 0));
  const formatChildren = (step: Derivation): string =>
    step.children.map((child) =>
      stepNumbers.get(child) + (step.children.length > 1 && child.head === step.head ? "^" : "")
    ).join(" ");
  const rows = steps.map((step, i) => [
    `${i + 1}`,
    formatSpan(words, step),
    step.rule,
    step.children.length > 0 ? formatChildren(step) : words[step.start].xpos,
    step.relation ?? "",
    formatPhraseLabel(step),
    ...parts.map(([part]) => step.parts[part] ? formatScore(step.parts[part]) : ""),
    formatScore(step.score),
  ]);
  const totals = [...parts.map(([part]) => total[part]), sentence.score].map(formatScore);
  return createTableView({
    title: formatHeadline(sentence),
    columns: [
      "step",
      "words",
      "rule",
      "from",
      "gives",
      "phrase",
      ...parts.map(([, name]) => name),
      "score",
    ],
    rows: [...rows, ["total", "", "", "", "", "", ...totals]],
    textColumns: 6,
    notes: formatRemarks(sentence),
  });
}

/**
 * Tabulates the readings of a sentence.
 * @param sentence A sentence that was parsed with `nBest`.
 * @returns A table of the words in which each reading differs from the first.
 */
export function readingsTable(sentence: ParsedSentence): View {
  const rows = readingDifferences(sentence).flatMap(({ rank, reading, changes }) =>
    changes.map((change, i) => [
      ...i === 0 ? [`${rank}`, formatScore(reading.score), reading.parse] : ["", "", ""],
      formatWordChange(sentence.words, change),
    ])
  );
  return createTableView({
    title: formatHeadline(sentence),
    columns: ["reading", "score", "parse", "where it differs from the first"],
    rows: [["1", formatScore(sentence.score), sentence.parse, ""], ...rows],
    textColumns: 4,
  });
}

/**
 * Tabulates the chart of one span.
 * @param chart The result of `chartOf`.
 * @returns A table of its phrases, each with the last step of its best derivation.
 */
export function chartTable({ sentence: { words }, phrases, ...span }: SpanChart): View {
  const name = `"${formatSpan(words, span)}" (${formatSpanIds(span)})`;
  if (phrases.length === 0) {
    return createTextView([
      `The chart has no phrase over ${name}: none was built, or all were pruned.`,
    ]);
  }
  return createTableView({
    title: `The chart over ${name}`,
    columns: ["used", "phrase", "head", "tags", "rule", "from", "score"],
    rows: phrases.map(({ derivation, tags, used }) => [
      used ? "yes" : "",
      formatPhraseLabel(derivation),
      formatWord(words, derivation.head),
      tags.join(" "),
      derivation.rule,
      derivation.children.map((child) => formatBracketedStep(words, child)).join(" "),
      formatScore(derivation.score),
    ]),
    textColumns: 6,
  });
}

/**
 * Formats a why-not report.
 * @param report The result of `whyNot`.
 * @returns The verdict, the differences of the constrained parse, and the nearest rules.
 */
export function whyNotView({ expected, best, verdict, rival, reason, nearest }: WhyNot): View {
  const { words } = best, expectedText = formatConstraints(words, expected);
  const verdicts = {
    holds: `The best analysis has ${expectedText}.`,
    lost: `${expectedText} ${
      rival?.behind ? `lost by ${formatScore(rival.behind)}` : "lost a tie"
    }.`,
    pruned: `${expectedText} was pruned: a wider search finds a parse with it that scores higher.`,
    impossible: `No complete parse has ${expectedText}${reason ? `: ${reason}` : ""}.`,
    unknown:
      `No complete parse with ${expectedText} was found before the search reached its limit.`,
  };
  return stackViews([
    createTextView([
      formatHeadline(best),
      verdicts[verdict],
      ...rival ? formatRival(words, rival) : [],
    ]),
    ...nearest.map(({ constraints, rules: misses }) => {
      const name = formatConstraints(words, constraints);
      // If a rule applies and was only outscored, the blocked rules are irrelevant.
      const rules = rival && misses[0]?.blockers.length === 0
        ? misses.filter(({ blockers }) => blockers.length === 0)
        : misses;
      return createTextView(
        rules.length === 0 ? [`No rule is close to producing ${name}.`] : [
          `The rules nearest to ${name}:`,
          ...rules.flatMap((miss) => formatNearMiss(words, miss, rival !== undefined)),
        ],
      );
    }),
  ]);
}

function formatRival(
  words: readonly Word[],
  { reading, parts, changes }: ConstrainedReading,
): string[] {
  const differences = SCORE_PARTS.filter(([part]) => parts[part] !== 0)
    .map(([part, name]) => `${name} ${parts[part] < 0 ? "+" : ""}${formatScore(-parts[part])}`);
  return [
    `The best parse with it is ${reading.parse}, and scores ${formatScore(reading.score)}.` +
    (differences.length > 0 ? ` The difference is ${differences.join(", ")}.` : ""),
    ...changes.map((change) => {
      const { rule } = change.to;
      return `  ${formatWordChange(words, change)}${
        rule && rule !== change.from.rule ? ` (${rule})` : ""
      }`;
    }),
    ...formatRemarks(reading).map((line) => `  ${line}`),
  ];
}

function formatNearMiss(words: readonly Word[], miss: NearMiss, hasParse: boolean): string[] {
  const { rule, written, head, dependent, blockers } = miss;
  const formatChild = (role: string, { derivation }: Phrase): string =>
    `    ${role.padEnd(11)}${formatPhraseLabel(derivation)} "${formatSpan(words, derivation)}"`;
  const outcomes = blockers.length > 0
    ? blockers.map(({ kind, reason }) =>
      `${kind === "clash" ? "clash:  " : "blocked:"}   ${reason}`
    )
    : [hasParse ? "applies" : "applies, but no complete parse was found that uses the result"];
  return [
    `  ${rule}: ${written}`,
    ...dependent
      ? [formatChild("head:", head), formatChild("dependent:", dependent)]
      : [formatChild("child:", head)],
    ...outcomes.map((outcome) => `    ${outcome}`),
  ];
}

function formatBracketedStep(words: readonly Word[], step: Derivation): string {
  return `${step.category}${step.slash ? `/${step.slash}` : ""}(${formatSpan(words, step)})`;
}
