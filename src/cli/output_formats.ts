import { drawAnalyses, SENTENCE_GAP } from "../display/svg/analysis_svg.ts";
import { type Drawing, toSvgParts } from "../display/svg/drawing.ts";
import { toTerminalReadings } from "../display/terminal/terminal_tree.ts";
import { toConllu } from "../formats/conllu.ts";
import { toPtb } from "../formats/ptb.ts";
import type { Document, ParsedSentence } from "../syntax/analysis.ts";

type DocumentFormatter = (documents: AsyncIterable<Document>) => AsyncGenerator<string>;

/** Creates a formatter that formats each sentence independently. */
function formatEachSentence(format: (sentence: ParsedSentence) => string): DocumentFormatter {
  return async function* (documents) {
    for await (const { sentences } of documents) yield sentences.map(format).join("");
  };
}

/** The formats of `dph parse`, each as a stream of text. */
export const OUTPUT_FORMATS: Record<string, DocumentFormatter> = {
  async *conllu(documents) {
    let firstId = 1;
    for await (const document of documents) {
      yield toConllu(document, { firstId });
      firstId += document.sentences.length;
    }
  },
  ptb: formatEachSentence((sentence) =>
    [sentence, ...sentence.alternatives].map((analysis) => `${toPtb(analysis.constituency)}\n`)
      .join("")
  ),
  async *json(documents) {
    const opening = '{"sentences":[\n';
    let isFirst = true;
    for await (const { sentences } of documents) {
      for (const sentence of sentences) {
        yield (isFirst ? opening : ",\n") + JSON.stringify(sentence);
        isFirst = false;
      }
    }
    yield `${isFirst ? opening : ""}\n]}\n`;
  },
  // An SVG document starts with its size, so nothing is written until all input is parsed.
  async *svg(documents) {
    const drawings: Drawing[] = [];
    for await (const { sentences } of documents) {
      for (const sentence of sentences) drawings.push(drawAnalyses(sentence, { tree: true }));
    }
    yield* toSvgParts("Dependency arcs and phrase trees", drawings, SENTENCE_GAP);
  },
  tree: formatEachSentence((sentence) => `${toTerminalReadings(sentence)}\n`),
};
