/** Formats parsed sentences as text trees for a terminal. */
import { PARSED_SENTENCE_TYPE, readingDifferences } from "../../search/readings.ts";
import type { ParsedSentence } from "../../syntax/analysis.ts";
import { validateArgument } from "../../syntax/options.ts";
import { formatRelaxation } from "../../syntax/relaxation.ts";
import type { Tree } from "../../syntax/tree.ts";
import { listEnhancedEdges } from "../svg/enhanced_edges.ts";
import { EMPTY_ELEMENT_TAG } from "../svg/tree_svg.ts";
import { escapeControlCharacters, formatScore, formatWordChange } from "../text_formatting.ts";

/** Deeper levels are not indented further, so that output stays linear in the size of the tree. */
const MAX_INDENT = 120;
const MAX_COLUMN_WIDTH = 60;

/**
 * Formats a sentence's Penn tree as indented text, with each word's arc and rule beside it.
 *
 * @param sentence A parsed sentence.
 * @returns The lines, each with a final line break.
 */
export function toTerminalTree(sentence: ParsedSentence): string {
  validateArgument("toTerminalTree", "sentence", sentence, PARSED_SENTENCE_TYPE);
  return [formatHeadline(sentence), ...formatAnalysis(sentence)].join("\n");
}

/**
 * Formats the tree of each reading. Each alternative starts with its differences from the best.
 *
 * @param sentence The best analysis, with its alternatives.
 * @returns The trees, separated by blank lines.
 */
export function toTerminalReadings(sentence: ParsedSentence): string {
  const alternatives = readingDifferences(sentence).map(({ rank, reading, changes }) =>
    [
      `Reading ${rank}  ${formatStatus(reading)}`,
      ...changes.map((change) => `* ${formatWordChange(sentence.words, change)}`),
      ...formatAnalysis(reading),
    ].join("\n")
  );
  return [toTerminalTree(sentence), ...alternatives].join("\n");
}

/** Formats a sentence's text on one line, with its status and score. */
export function formatHeadline(sentence: ParsedSentence): string {
  const text = escapeControlCharacters(sentence.text.replace(/\s+/g, " "));
  return `${text}  ${formatStatus(sentence)}`;
}

/** Formats a line for each gap, enhanced edge, clash, robustness rule and exceeded limit. */
export function formatRemarks(sentence: ParsedSentence): string[] {
  const { words, gaps, clashes, relaxations, limit } = sentence;
  const formatForm = (id: number): string => escapeControlCharacters(words[id - 1]?.text ?? "ROOT");
  const formatEdge = (dependent: number, relation: string, head: number): string =>
    `${formatForm(dependent)} is the ${escapeControlCharacters(relation)} of ${formatForm(head)}`;
  return [
    ...gaps.map(({ filler, relation, host }) => `gap: ${formatEdge(filler, relation, host)}`),
    ...listEnhancedEdges(words).map(({ dependent, relation, head }) =>
      `enhanced: ${formatEdge(dependent, relation, head)}`
    ),
    ...clashes.map(({ rule, reason, words }) =>
      `clash: ${rule}, ${reason} (${words.map(formatForm).join(", ")})`
    ),
    ...relaxations.filter(({ kind }) => kind === "robustness").map((relaxation) =>
      `robustness: ${escapeControlCharacters(formatRelaxation(relaxation, words))}`
    ),
    ...limit ? [`limit: ${limit}`] : [],
  ];
}

function formatStatus({ parse, score }: ParsedSentence): string {
  return `[${parse}, score ${formatScore(score)}]`;
}

function formatAnalysis(sentence: ParsedSentence): string[] {
  return [...formatTreeLines(sentence), ...formatRemarks(sentence), ""];
}

function formatTreeLines({ words, constituency }: ParsedSentence): string[] {
  const formatForm = (id: number): string => escapeControlCharacters(words[id - 1].text);
  const rows: string[][] = [];
  let wordIndex = 0;
  const visitNode = (node: Tree, prefix: string, indent: string): void => {
    if (node.label === EMPTY_ELEMENT_TAG) {
      rows.push([`${prefix}${node.label} ${node.word}`]);
    } else if (node.word !== undefined) {
      const { id, head, deprel, rule } = words[wordIndex++];
      const arc = head ? `${deprel} of ${formatForm(head)}` : deprel;
      rows.push([`${prefix}${node.label} ${formatForm(id)}`, arc, rule]);
    } else if (node.children.length === 1) {
      visitNode(node.children[0], `${prefix}${node.label} ─ `, indent);
    } else {
      rows.push([prefix + node.label]);
      const base = indent.slice(0, MAX_INDENT);
      node.children.forEach((child, index) => {
        const isLast = index === node.children.length - 1;
        visitNode(child, base + (isLast ? "└─ " : "├─ "), base + (isLast ? "   " : "│  "));
      });
    }
  };
  visitNode(constituency.children[0], "", "");
  const widths = [0, 1].map((column) =>
    Math.min(
      MAX_COLUMN_WIDTH,
      rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0),
    )
  );
  return rows.map((row) =>
    row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ").trimEnd()
  );
}
