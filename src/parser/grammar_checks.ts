import { checkModelLabels } from "../grammar/model_labels.ts";
import type { Parser } from "./parser.ts";

/**
 * Reports the mistakes in a new parser's sheets that compiling alone does not refuse.
 *
 * @param parser The new parser.
 * @param parent The parser that it was derived from, whose warnings are not repeated.
 * @throws {InputError} If a row names a tag that the model lacks.
 */
export function reportSheetMistakes(parser: Parser, parent?: Parser): void {
  const { grammar, labels } = parser.engine;
  if (parser.provenance.modelPath !== undefined) checkModelLabels(grammar, labels);
  const reported = new Set(parent?.engine.grammar.warnings.map(({ message }) => message));
  for (const { message, place } of grammar.warnings) {
    if (reported.has(message)) continue;
    const location = [place?.file, place?.line].filter(Boolean).join(":");
    console.warn(`dph: warning: ${location && `${location}: `}${message}`);
  }
}
