/** Reads a CoNLL-U file for scoring. */
import { parseConllu } from "../formats/conllu.ts";
import { readText } from "../io/files.ts";
import { getCommentValue, type Sentence } from "../syntax/sentence.ts";

/**
 * Reads gold data or predictions.
 * @param file The path of a CoNLL-U file.
 * @returns Its sentences. Of the output of `--n-best`, only each best analysis is returned.
 */
export async function readConllu(file: string): Promise<Sentence[]> {
  return parseScorableConllu(await readText(file), file);
}

/**
 * Parses gold data or predictions.
 * @param text The content of a CoNLL-U file.
 * @param file Its path, for error messages.
 * @returns Its sentences, as `readConllu` returns them.
 */
export function parseScorableConllu(text: string, file: string): Sentence[] {
  return parseConllu(text, { file }).filter((sentence, index, sentences) =>
    index === 0 || !isAlternativeTo(sentence, sentences[index - 1])
  );
}

/** A corpus may have its own `# rank` comments, so the two texts must also be equal. */
function isAlternativeTo(sentence: Sentence, previous: Sentence): boolean {
  return sentence.text === previous.text && Number(getCommentValue(sentence, "rank")) > 1;
}
