import type { Engine } from "../chart/engine.ts";
import {
  type AnalysisRecord,
  getHeadId,
  getRelationIndex,
  getRuleId,
  getUposIndex,
  getXposIndex,
} from "../chart/record.ts";
import { fillEnhancedDependencies } from "../derivation/enhanced.ts";
import { buildPennTree } from "../derivation/penn_tree.ts";
import { findRelaxations, type RelaxationReport } from "../derivation/relaxations.ts";
import { replayDerivation, type ReplayResult } from "../derivation/replay.ts";
import { StepTree } from "../derivation/step_tree.ts";
import { addBracketNotation } from "../formats/ptb.ts";
import { COST_SCALE } from "../grammar/sheets/sheets.ts";
import type {
  Clash,
  Derivation,
  Document,
  Gap,
  ParsedSentence,
  ParseStatus,
} from "../syntax/analysis.ts";
import {
  createDisplayDecorator,
  JUPYTER_DISPLAY,
  type MediaBundle,
  toMediaBundle,
} from "../syntax/displayable.ts";
import type { Relaxation } from "../syntax/relaxation.ts";
import type { MultiwordToken, Sentence, Word } from "../syntax/sentence.ts";
import { listNodes, type Tree } from "../syntax/tree.ts";

const importViews = () => import("../display/jupyter.ts");
const addDocumentDisplay = createDisplayDecorator(async ({ sentences }: Document) =>
  (await importViews()).createSentencesView(sentences)
);
const addTreeDisplay = createDisplayDecorator(async (tree: Tree) =>
  (await importViews()).createTreeView(tree)
);

/**
 * @param text The input text.
 * @param sentences Its parsed sentences.
 * @returns A document that draws itself in a notebook.
 */
export function createDocument(text: string, sentences: ParsedSentence[]): Document {
  return addDocumentDisplay({ text, sentences });
}

/** A sentence with one analysis. Its trees are built from the record when they are first read. */
export class AnalysedSentence implements ParsedSentence {
  /** These are own enumerable getters, so that JSON, `structuredClone` and spreading read them. */
  static readonly #LAZY_PROPERTIES: PropertyDescriptorMap & ThisType<AnalysedSentence> = {
    clashes: {
      enumerable: true,
      get(this: AnalysedSentence): Clash[] {
        return this.#getRelaxationReport().clashes;
      },
    },
    relaxations: {
      enumerable: true,
      get(this: AnalysedSentence): Relaxation[] {
        return this.#getRelaxationReport().relaxations;
      },
    },
    gaps: {
      enumerable: true,
      get(this: AnalysedSentence): Gap[] {
        return this.#getReplay().gaps;
      },
    },
    constituency: {
      enumerable: true,
      get(this: AnalysedSentence): Tree {
        return this.#constituency ??= this.#buildConstituency();
      },
    },
    derivation: {
      enumerable: true,
      get(this: AnalysedSentence): Derivation {
        return this.#derivation ??= this.#buildDerivation();
      },
    },
  };

  text: string;
  comments: string[];
  words: Word[];
  multiwords: MultiwordToken[];
  parse: ParseStatus;
  score: number;
  alternatives: ParsedSentence[] = [];
  declare limit?: string;
  declare readonly clashes: Clash[];
  declare readonly relaxations: Relaxation[];
  declare readonly gaps: Gap[];
  declare readonly constituency: Tree;
  declare readonly derivation: Derivation;
  readonly #engine: Engine;
  readonly #record: AnalysisRecord;
  readonly #hasTraces: boolean;
  #replay: ReplayResult | undefined;
  #relaxationReport: RelaxationReport | undefined;
  #constituency: Tree | undefined;
  #derivation: Derivation | undefined;

  constructor(engine: Engine, sentence: Sentence, record: AnalysisRecord, hasTraces = false) {
    const { labels, grammar: { relations, rules } } = engine;
    this.#engine = engine;
    this.#record = record;
    this.#hasTraces = hasTraces;
    this.text = sentence.text;
    this.comments = sentence.comments;
    this.multiwords = sentence.multiwords;
    this.parse = record.parse;
    // `0 - x` avoids a score of negative zero.
    this.score = 0 - record.cost / COST_SCALE;
    if (record.limit) this.limit = record.limit;
    this.words = sentence.words.map(({ text, misc, start, end }, index) => ({
      id: index + 1,
      text,
      lemma: "_",
      upos: labels.upos[getUposIndex(record, index)],
      xpos: labels.xpos[getXposIndex(record, index)],
      feats: "_",
      head: getHeadId(record, index),
      deprel: relations[getRelationIndex(record, index)],
      deps: "_",
      misc,
      rule: getRuleId(record, index, rules),
      start,
      end,
    }));
    Object.defineProperties(this, AnalysedSentence.#LAZY_PROPERTIES);
  }

  /** Sets each word's `deps`. Lemmas and features must be filled in first. */
  fillEnhancedDependencies(): void {
    fillEnhancedDependencies(this.#engine.grammar, this.#getReplay().root, this.words);
  }

  async [JUPYTER_DISPLAY](): Promise<MediaBundle> {
    return toMediaBundle((await importViews()).createSentencesView([this]));
  }

  #getReplay(): ReplayResult {
    return this.#replay ??= replayDerivation(this.#engine, this.#createStepTree());
  }

  #getRelaxationReport(): RelaxationReport {
    return this.#relaxationReport ??= findRelaxations(this.#createStepTree());
  }

  /** Its words have the XPOS tags that the grammar used, which given tags can differ from. */
  #createStepTree(): StepTree {
    const words = this.words.map((word, index) => {
      const xpos = this.#engine.labels.xpos[getXposIndex(this.#record, index)];
      return xpos === word.xpos ? word : { ...word, xpos };
    });
    return new StepTree(this.#engine.grammar, this.#record, words);
  }

  #buildConstituency(): Tree {
    // A leaf needs a label, also where the given XPOS is empty.
    const words = this.words.map((word) => word.xpos === "_" ? { ...word, xpos: word.upos } : word);
    const tree = buildPennTree(this.#engine.grammar, this.#getReplay().root, words, {
      traces: this.#hasTraces,
    });
    for (const node of listNodes(tree)) addTreeDisplay(addBracketNotation(node));
    return tree;
  }

  #buildDerivation(): Derivation {
    const { derivation } = this.#getReplay().root;
    const addStepDisplay = createDisplayDecorator(async (step: Derivation) =>
      (await importViews()).createDerivationView(this, step)
    );
    listNodes(derivation).forEach(addStepDisplay);
    return derivation;
  }
}
