import { PARSED_SENTENCE_TYPE } from "../../search/readings.ts";
import type { Derivation, ParsedSentence } from "../../syntax/analysis.ts";
import {
  type OptionSchema,
  OptionTypes,
  validateArgument,
  validateOptions,
} from "../../syntax/options.ts";
import { type Arc, drawArcs, layOutArcs } from "./arc_layout.ts";
import { drawGroup, type Label, toSvg } from "./drawing.ts";
import { drawTreeLayout, type NodeStyle } from "./tree_layout.ts";

/** Options for `derivationSvg`. */
export interface DerivationSvgOptions {
  /** The step of the sentence's derivation to draw, with its descendants. The default is the top. */
  step?: Derivation;
  /** Whether to list each step's features. The default is true. */
  features?: boolean;
}

const OPTION_SCHEMA: OptionSchema<DerivationSvgOptions> = {
  step: {
    expected: "a step of `sentence.derivation`",
    accepts: (value) => typeof (value as Derivation)?.category === "string",
  },
  features: OptionTypes.boolean,
};
/** Feature lists wrap at this many characters, so that they do not widen the drawing. */
const MAX_FEATURE_LINE_LENGTH = { word: 16, phrase: 30 };

/**
 * Draws a sentence's derivation. Each step shows its category, features and rule. Thick branches
 * lead to heads, colored branches follow a gap, and an arc links each gap to its filler.
 *
 * @param sentence A parsed sentence.
 * @param options The step to draw, and whether to list features.
 * @returns An SVG document.
 */
export function derivationSvg(
  sentence: ParsedSentence,
  options: DerivationSvgOptions = {},
): string {
  validateArgument("derivationSvg", "sentence", sentence, PARSED_SENTENCE_TYPE);
  validateOptions("derivationSvg", options, OPTION_SCHEMA);
  const { step = sentence.derivation, features = true } = options;
  const { width, height, body, leafCenters } = drawTreeLayout(
    step,
    (node, parent) => styleStep(sentence, node, parent, features),
  );
  const gapLinks = layOutArcs(createGapArcs(sentence, step), leafCenters.length);
  const title = sentence.words.slice(step.start, step.end).map((word) => word.text).join(" ");
  return toSvg(title, {
    width,
    height: height + 2 + gapLinks.height,
    body: body + drawArcs(gapLinks, leafCenters, height + 2, 1),
  });
}

function styleStep(
  { words, relaxations }: ParsedSentence,
  step: Derivation,
  parent: Derivation | undefined,
  showsFeatures: boolean,
): NodeStyle {
  const { category, features, slash, rule, relation, children, score } = step;
  const name = slash ? `${category}/${slash}` : category;
  const labels: Label[] = [{ text: name, size: 13, color: slash ? "gap" : "label", bold: true }];
  for (const text of showsFeatures ? wrapFeatures(step) : []) {
    labels.push({ text, size: 10, color: "faint" });
  }
  const violations = relaxations.filter((relaxation) =>
    relaxation.kind !== "skip" && relaxation.rule === rule && relaxation.start === step.start &&
    relaxation.end === step.end
  );
  if (rule !== "word") {
    const isRelaxed = rule === "skip" || rule === "fallback" || violations.length > 0;
    labels.push({ text: rule, size: 11, color: isRelaxed ? "wrong" : "plain" });
  }
  for (const { kind, reason } of violations) {
    const text = kind === "clash" ? `× ${reason}` : "× robustness rule";
    labels.push({ text, size: 10, color: "wrong" });
  }
  if (children.length === 0) {
    labels.push({ text: words[step.start].text, size: 15, color: "plain" });
  }
  const title = `${name}${features.length > 0 ? `[${features.join(" ")}]` : ""}: ` +
    `${rule}${relation ? `, ${relation}` : ""}, score ${score.toFixed(2)}`;
  return {
    labels,
    branchColor: slash ? "gap" : "faint",
    hasThickBranch: step.head === parent?.head,
    wrap: (body) => drawGroup({ class: "step", "data-rule": rule }, title, body),
  };
}

/** Creates an arc from host to filler for each gap whose two words are both under `step`. */
function createGapArcs({ words, gaps }: ParsedSentence, { start, end }: Derivation): Arc[] {
  return gaps.flatMap(({ filler, host, relation, category, openedBy, closedBy }): Arc[] => {
    if ([host, filler].some((id) => id <= start || id > end)) return [];
    const title = `${words[filler - 1].text} is the ${relation} of ${words[host - 1].text}: ` +
      `${openedBy} opens the ${category} gap, and ${closedBy} closes it`;
    return [{
      from: host - 1 - start,
      to: filler - 1 - start,
      color: "gap",
      dashed: true,
      labels: [{ text: `${relation} gap`, size: 11, color: "gap" }],
      wrap: (body) => drawGroup({ class: "gap-link", "data-rule": openedBy }, title, body),
    }];
  });
}

function wrapFeatures({ features, start, end }: Derivation): string[] {
  const maxLength = MAX_FEATURE_LINE_LENGTH[end - start > 1 ? "phrase" : "word"];
  const lines: string[] = [];
  for (const feature of features) {
    const extendedLine = `${lines.at(-1)} +${feature}`;
    if (lines.length > 0 && extendedLine.length <= maxLength) {
      lines[lines.length - 1] = extendedLine;
    } else lines.push(`+${feature}`);
  }
  return lines;
}
