/** The `demo` task: one parse, then the embedded sample's scores and their plot. */
import { systemTable } from "../display/tables/score_tables.ts";
import { toTerminalTree } from "../display/terminal/terminal_tree.ts";
import { treebankPlot } from "../display/plots/treebank_plot.ts";
import { loadBaseline } from "../evaluation/baselines.ts";
import { evaluate } from "../evaluation/evaluate.ts";
import { parserSystem } from "../evaluation/systems.ts";
import { readConllu } from "../treebanks/read_conllu.ts";
import { resolvePackagePath, writeFileAtomic } from "../io/files.ts";
import { load } from "../parser/load.ts";
import { getCommentValue, type Sentence } from "../syntax/sentence.ts";

const parser = await load();
const { sentences } = await parser.parse("The man my friend saw would have been late.");
console.log(toTerminalTree(sentences[0]));

// A sentence's id, such as `news-4`, names its genre.
const sentencesByGenre = new Map<string, Sentence[]>();
for (const sentence of await readConllu(resolvePackagePath("data/sample.conllu"))) {
  const genre = getCommentValue(sentence, "sent_id")!.replace(/-\d+$/, "");
  sentencesByGenre.set(genre, [...sentencesByGenre.get(genre) ?? [], sentence]);
}
const treebanks = [...sentencesByGenre].map(([name, sentences]) => ({ name, sentences }));
const evaluation = await evaluate({ name: "the sample", treebanks, leftOut: [] }, [
  parserSystem(parser, { workers: 1 }),
  await loadBaseline("spacy_sm_ud"),
  await loadBaseline("spacy_trf_ud"),
]);
console.log(systemTable(evaluation).text);

const plotPath = resolvePackagePath("data/cache/demo.svg");
await writeFileAtomic(plotPath, (await treebankPlot(evaluation)).svg!);
console.log(`
The sample is small, model-written and model-labelled. For scores on real treebanks, run
\`deno task dph download\` and then \`deno task dph evaluate\`.
A plot of these scores beside spaCy's is in ${plotPath}`);
