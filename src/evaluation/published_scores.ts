/** Scores that others published. None of them was measured here. */

/** One UAS from the paper. `treebank` is `Total` for its token-weighted mean. */
export interface PublishedScore {
  parser: string;
  split: string;
  treebank: string;
  uas: number;
}

/** The figures of Ghaly, arXiv:2609.06070, section 5. */
export const PAPER_SCORES: readonly PublishedScore[] = Object.entries({
  DPH: [53.32, 52.58, 55.89, 54.35],
  spaCy: [56.91, 58.59, 41.66, 39.89],
  Stanza: [89.12, 88.67, 75.5, 76.9],
}).flatMap(([parser, [dev, test, atisDev, atisTest]]) => [
  { parser, split: "dev", treebank: "Total", uas: dev },
  { parser, split: "test", treebank: "Total", uas: test },
  { parser, split: "dev", treebank: "Atis", uas: atisDev },
  { parser, split: "test", treebank: "Atis", uas: atisTest },
]);

/** A parser's own published test scores, from one model per treebank. */
export interface PublishedSystem {
  name: string;
  /** What the parser was given. */
  input: "words" | "text";
  /** The UD release of the test files. */
  release: string;
  source: string;
  scores: Readonly<Record<string, { uas: number; las?: number } | undefined>>;
}

export const PUBLISHED_SYSTEMS: readonly PublishedSystem[] = [
  {
    name: "Stanza 1.5.1",
    input: "text",
    release: "2.12",
    source: "stanfordnlp/stanza, branch gh-pages, _pages/performance.md",
    scores: {
      Atis: { uas: 94.45, las: 92.61 },
      ESLSpok: { uas: 93.12, las: 90.73 },
      EWT: { uas: 88.9, las: 86.77 },
      GUM: { uas: 90.49, las: 88.24 },
      LinES: { uas: 88.67, las: 85.04 },
      ParTUT: { uas: 91.15, las: 88.36 },
    },
  },
  {
    name: "UDPipe 2",
    input: "words",
    release: "2.17",
    source: "ufal/udpipe, branch udpipe-2, docs/models_ud217.md",
    scores: {
      Atis: { uas: 96.08, las: 94.51 },
      CHILDES: { uas: 94.13, las: 91.38 },
      ESLSpok: { uas: 95.85, las: 94.44 },
      EWT: { uas: 94.09, las: 92.36 },
      GUM: { uas: 93.82, las: 92.14 },
      LinES: { uas: 91.89, las: 89.21 },
      ParTUT: { uas: 93.98, las: 92.12 },
      "Maltese-MUDT": { uas: 85.36 },
      "Uyghur-UDT": { uas: 77.54 },
      "Welsh-CCG": { uas: 88.45 },
      "Wolof-WTB": { uas: 85.75 },
    },
  },
];
