/**
 * DPH, a grammar-driven parser. docs/api.md describes each export.
 *
 * @module
 */

// Data and formats
export type { Constraints, Derivation, Document, ParsedSentence } from "./src/syntax/analysis.ts";
export { InputError } from "./src/syntax/input_error.ts";
export { formatRelaxation, type Relaxation } from "./src/syntax/relaxation.ts";
export type { Sentence, Word } from "./src/syntax/sentence.ts";
export type { Tree } from "./src/syntax/tree.ts";
export { parseConllu, toConllu } from "./src/formats/conllu.ts";
export { toCsv } from "./src/formats/csv.ts";
export { parsePtb, toPtb } from "./src/formats/ptb.ts";
export { splitText } from "./src/text/split_text.ts";

// Parsing and grammars
export { load, type LoadOptions } from "./src/parser/load.ts";
export type { ParseOptions, Parser, PipeOptions, TaggedSentence } from "./src/parser/parser.ts";
export type { ParserChanges } from "./src/parser/parser_changes.ts";
export { checkGrammar } from "./src/grammar/lint/check_grammar.ts";
export { parseLayer } from "./src/grammar/sheets/layers.ts";
export type { Layer, Sheets } from "./src/grammar/sheets/schemas.ts";
export { readingDifferences, rerank } from "./src/search/readings.ts";
export { readConstraints, readSpan } from "./src/explain/read_constraints.ts";
export { chartOf } from "./src/explain/span_chart.ts";
export { whyNot } from "./src/explain/why_not.ts";
export { induceGrammar } from "./src/training/induction/induce_grammar.ts";

// Treebanks and evaluation
export { type Dataset, thin } from "./src/treebanks/dataset.ts";
export { downloadTreebanks } from "./src/treebanks/download.ts";
export { loadDataset } from "./src/treebanks/load_dataset.ts";
export { readTreebanks } from "./src/treebanks/read_treebanks.ts";
export { countMatches, type Match, search } from "./src/query/search.ts";
export { ablate, type Ablation } from "./src/evaluation/ablation/ablate.ts";
export {
  eachFeature,
  eachGroup,
  eachMechanism,
  eachRule,
  mostUsedRules,
} from "./src/evaluation/ablation/ablation_lists.ts";
export { measureInteraction } from "./src/evaluation/ablation/interaction.ts";
export { ablationRow } from "./src/evaluation/ablation/measures.ts";
export { minimizeGrammar } from "./src/evaluation/ablation/minimize_grammar.ts";
export { baselineIds, loadBaseline } from "./src/evaluation/baselines.ts";
export { conlluSystem } from "./src/evaluation/conllu_system.ts";
export { analyseErrors, type ArcRow } from "./src/evaluation/errors/analyse_errors.ts";
export { breakdown, confusions } from "./src/evaluation/errors/breakdown.ts";
export { contrast } from "./src/evaluation/errors/contrast.ts";
export { findGaps, scoreGaps } from "./src/evaluation/errors/gaps.ts";
export { ruleUse } from "./src/evaluation/errors/rule_use.ts";
export { selectSentences } from "./src/evaluation/errors/select_sentences.ts";
export {
  evaluate,
  type Evaluation,
  selectSystems,
  selectTreebanks,
} from "./src/evaluation/evaluate.ts";
export { testGrammar } from "./src/evaluation/grammar_tests/test_grammar.ts";
export { ungrammaticalOf } from "./src/evaluation/grammar_tests/ungrammatical_files.ts";
export { pairedTest } from "./src/evaluation/metrics/bootstrap.ts";
export { scoreBrackets } from "./src/evaluation/metrics/brackets.ts";
export { score, scoreRelations } from "./src/evaluation/metrics/score.ts";
export { noGrammarSystem } from "./src/evaluation/no_grammar_system.ts";
export type { Provenance } from "./src/evaluation/provenance.ts";
export { compare, type Comparison, comparisonRow } from "./src/evaluation/runs/compare.ts";
export { recordRun } from "./src/evaluation/runs/record_run.ts";
export { type Edit, parseDataset, reparse, type Run } from "./src/evaluation/runs/run.ts";
export { loadRun, saveRun } from "./src/evaluation/runs/run_files.ts";
export { getRunProvenance, runSystem, type SavedRun } from "./src/evaluation/runs/saved_run.ts";
export { parserSystem, type System } from "./src/evaluation/systems.ts";

// Tables, plots and drawings
export { withProgress } from "./src/display/jupyter_progress.ts";
export { matchView } from "./src/display/match_view.ts";
export { ablationPlot, causePlot, growthPlot } from "./src/display/plots/analysis_plots.ts";
export { learningCurvePlot } from "./src/display/plots/learning_curve_plot.ts";
export { treebankPlot } from "./src/display/plots/treebank_plot.ts";
export { dependencySvg } from "./src/display/svg/dependency_svg.ts";
export { derivationSvg } from "./src/display/svg/derivation_svg.ts";
export { svgView } from "./src/display/svg/svg_view.ts";
export { treeSvg } from "./src/display/svg/tree_svg.ts";
export {
  ablationTable,
  interactionTable,
  minimalGrammarTable,
  relationChangeTable,
  replacementTable,
} from "./src/display/tables/ablation_tables.ts";
export { changedTable, changeTable } from "./src/display/tables/change_tables.ts";
export { downloadTable } from "./src/display/tables/download_table.ts";
export {
  confusionTable,
  contrastTable,
  errorTable,
  marginTable,
  ruleTable,
  suggestionTable,
} from "./src/display/tables/error_tables.ts";
export {
  chartTable,
  derivationTable,
  readingsTable,
  whyNotView,
} from "./src/display/tables/explanation_views.ts";
export { gapRuleTable, gapTable } from "./src/display/tables/gap_tables.ts";
export { grammarCheckView, grammarTestView } from "./src/display/tables/grammar_reports.ts";
export { baselineTable, paperTable, publishedTable } from "./src/display/tables/paper_table.ts";
export {
  comparisonTable,
  differenceTable,
  relationTable,
  systemTable,
} from "./src/display/tables/score_tables.ts";
export { stackTables, type TableView } from "./src/display/tables/table.ts";
export { toTerminalTree } from "./src/display/terminal/terminal_tree.ts";
export type { View } from "./src/display/view.ts";
