/** The page that `dph reproduce` writes. */
import type { Baseline } from "../evaluation/baselines.ts";
import { type Evaluation, selectSystems } from "../evaluation/evaluate.ts";
import { renderHtmlReport, type Section } from "./html_report.ts";
import { treebankPlot } from "./plots/treebank_plot.ts";
import { baselineTable, paperTable, publishedTable } from "./tables/paper_table.ts";
import { comparisonTable, differenceTable } from "./tables/score_tables.ts";

/** The results that the report shows. */
export interface PaperResults {
  /** The same systems on each split, from gold words. */
  evaluations: readonly Evaluation[];
  /** DPH on the test treebanks that have published scores, from raw text and from gold words. */
  published?: Evaluation;
  baselines: readonly Baseline[];
}

/** The systems that the paper scored, which a comparison under UD's conventions leaves out. */
const PAPER_SYSTEM_NAMES = ["DPH paper", "spaCy sm", "spaCy trf"];

/**
 * @param results The evaluations, and the stored baselines in them.
 * @returns A self-contained HTML page.
 */
export async function renderPaperReport(results: PaperResults): Promise<string> {
  const { evaluations, published, baselines } = results;
  const names = evaluations[0].systems.map(({ name }) => name);
  const paperNames = names.filter((name) => PAPER_SYSTEM_NAMES.includes(name) || name === "Stanza");
  const udEvaluations = evaluations.map((evaluation) =>
    selectSystems(evaluation, names.filter((name) => !PAPER_SYSTEM_NAMES.includes(name)))
  );
  const paperPlots = evaluations.map((evaluation) =>
    treebankPlot(selectSystems(evaluation, paperNames), { published: true })
  );
  const publishedSection: Section | undefined = published && {
    heading: "Beside published scores",
    parts: [
      "Stanza's authors report scores from raw text, and UDPipe's from gold words. Each stands " +
      "above DPH under the same protocol. They are from other releases of the treebanks.",
      publishedTable(published, "uas"),
      publishedTable(published, "las"),
    ],
  };
  return renderHtmlReport("Reproducing the DPH paper", [
    {
      heading: "Results",
      parts: [
        "UAS is the percentage of words that get the correct head. Totals weight each treebank " +
        "by its words. DPH paper is the paper's method, with newly written rules and a new tagger.",
        paperTable(evaluations),
      ],
    },
    { heading: "The paper's comparison, by treebank", parts: await Promise.all(paperPlots) },
    {
      heading: "Limits of that comparison",
      parts: [
        "spaCy's English models do not follow Universal Dependencies: prepositions and copulas " +
        "are heads there. The paper scored them unconverted, so most of their gap is convention, " +
        "not error. The rows marked UD are converted by rule, and keep each sentence whole. The " +
        "conversion is imperfect, and spaCy was not trained on these treebanks.",
        "Stanza's default model was trained on EWT, GUM, GUMReddit and the test files of PUD and " +
        "Pronouns, but not on Atis, CHILDES, LinES, ParTUT or ESLSpok. DPH's models train on " +
        "those five. EWT and GUM are the like-for-like treebanks.",
      ],
    },
    {
      heading: "Under the same conventions",
      parts: [
        "The model with no grammar is DPH default's own model, decoded as the best-scoring " +
        "tree. Its difference from DPH default is what the grammar adds or costs.",
        ...await Promise.all(udEvaluations.map((evaluation) => treebankPlot(evaluation))),
        ...udEvaluations.map((evaluation) => differenceTable(evaluation)),
      ],
    },
    ...publishedSection ? [publishedSection] : [],
    {
      heading: "Every score",
      parts: [
        ...evaluations.map((evaluation) => comparisonTable(evaluation, "uas")),
        ...udEvaluations.map((evaluation) => comparisonTable(evaluation, "las")),
        baselineTable(baselines),
      ],
    },
  ]);
}
