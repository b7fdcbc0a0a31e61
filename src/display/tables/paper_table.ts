/** Measured scores beside published ones. */
import type { Baseline } from "../../evaluation/baselines.ts";
import { type Evaluation, EVALUATION_TYPE } from "../../evaluation/evaluate.ts";
import { METRIC_NAMES } from "../../evaluation/metrics/score.ts";
import { PAPER_SCORES, PUBLISHED_SYSTEMS } from "../../evaluation/published_scores.ts";
import { SYSTEM_TYPE } from "../../evaluation/systems.ts";
import { InputError } from "../../syntax/input_error.ts";
import { OptionTypes, validateArgument } from "../../syntax/options.ts";
import { type Cell, createScoreCell, formatCount } from "./cells.ts";
import { describeData, getCaveats, getColumnName, INPUT_NAMES } from "./score_tables.ts";
import { createTableView, type TableView } from "./table.ts";

/**
 * @param evaluations The same systems on dev, on test, or on both.
 * @returns The paper's results table, with each published row above that parser's measured rows.
 */
export function paperTable(evaluations: readonly Evaluation[]): TableView {
  validateArgument("paperTable", "evaluations", evaluations, OptionTypes.arrayOf(EVALUATION_TYPE));
  const getColumn = (treebank: string, split: string): string =>
    treebank === "Total" ? split : `${treebank} ${split}`;
  const cells = [
    ...PAPER_SCORES.map(({ parser, split, treebank, uas }) => (
      { name: parser, source: "published", column: getColumn(treebank, split), uas }
    )),
    ...evaluations.flatMap((evaluation) =>
      evaluation.systems.flatMap((system) =>
        [system.total, ...system.treebanks.filter(({ treebank }) => treebank === "Atis")]
          .map((result) => ({
            name: getColumnName(system),
            source: "measured",
            column: getColumn(result.treebank, describeData(evaluation)),
            uas: result.scores.uas,
          }))
      )
    ),
  ];
  const columns = [...new Set(cells.map((cell) => cell.column))];
  const rows = new Map<string, [string, ...Cell[]]>();
  for (const { name, source, column, uas } of cells) {
    const key = `${name}\t${source}`;
    if (!rows.has(key)) rows.set(key, [name, source, ...columns.map(() => undefined)]);
    rows.get(key)![2 + columns.indexOf(column)] = createScoreCell(uas);
  }
  const parsers = [...new Set(PAPER_SCORES.map(({ parser }) => parser)), ""];
  const getRank = (name: string): number => parsers.findIndex((prefix) => name.startsWith(prefix));
  const sizes = evaluations.map(({ dataset, systems: [{ total }] }) =>
    `${dataset.name} has ${formatCount(total.words)} words`
  );
  return createTableView({
    title: "UAS on gold words, punctuation counted",
    columns: ["Parser", "Figures", ...columns],
    textColumns: 2,
    rows: [...rows.values()].sort(([a], [b]) => getRank(a) - getRank(b)),
    notes: [
      "Published: Ghaly, arXiv:2609.06070, on 7 dev and 13 test files.",
      `Measured: ${sizes.join(", and ")}.`,
      ...new Set(evaluations.flatMap(getCaveats)),
    ],
    provenance: evaluations.flatMap(({ systems }) => systems.map(({ provenance }) => provenance)),
  });
}

/**
 * Sets Stanza's and UDPipe 2's published test scores beside measured ones from the same input.
 * @param evaluation An evaluation on the test split, with punctuation counted. Systems from raw
 * text stand beside Stanza, and systems from gold words beside UDPipe 2.
 * @param metric `uas` or `las`.
 * @returns A row for each system, and a column for each treebank that has a published score.
 */
export function publishedTable(evaluation: Evaluation, metric: "uas" | "las" = "uas"): TableView {
  validateArgument("publishedTable", "evaluation", evaluation, EVALUATION_TYPE);
  validateArgument("publishedTable", "metric", metric, OptionTypes.oneOf(["uas", "las"]));
  const treebanks = listPublishedTreebanks(evaluation);
  if (treebanks.length === 0) {
    throw new InputError(
      `no published score is comparable with ${describeData(evaluation)}: evaluate the whole ` +
        "test split of a treebank such as EWT, with punctuation counted",
    );
  }
  const published = PUBLISHED_SYSTEMS.filter(({ scores }) => treebanks.some((t) => scores[t]));
  const rows = published.flatMap(({ name, input, scores }): Cell[][] => [
    [
      name,
      INPUT_NAMES[input],
      "published",
      ...treebanks.map((t) => createScoreCell(scores[t]?.[metric])),
    ],
    ...evaluation.systems.filter((system) => system.input === input).map((system) => [
      system.name,
      INPUT_NAMES[input],
      "measured",
      ...treebanks.map((name) =>
        createScoreCell(system.treebanks.find((t) => t.treebank === name)!.scores[metric])
      ),
    ]),
  ]);
  return createTableView({
    title: `Test ${METRIC_NAMES[metric]} beside published scores`,
    columns: ["Parser", "Input", "Figures", ...treebanks],
    textColumns: 3,
    rows,
    notes: [
      "Published parsers have one model for each treebank.",
      ...published.map(({ name, release, source }) => `${name}: on UD ${release}, from ${source}.`),
    ],
    provenance: evaluation.systems.map(({ provenance }) => provenance),
  });
}

/**
 * @param evaluation Any evaluation.
 * @returns The names of its treebanks that have a published score under the same protocol.
 */
export function listPublishedTreebanks(
  { dataset, punctuation }: Pick<Evaluation, "dataset" | "punctuation">,
): string[] {
  if (dataset.name !== "test" || punctuation === false) return [];
  return dataset.treebanks.map(({ name }) => name)
    .filter((name) => PUBLISHED_SYSTEMS.some(({ scores }) => Object.hasOwn(scores, name)));
}

/**
 * @param baselines Stored predictions.
 * @returns The versions and the command that produced each.
 */
export function baselineTable(baselines: readonly Baseline[]): TableView {
  validateArgument("baselineTable", "baselines", baselines, OptionTypes.arrayOf(SYSTEM_TYPE));
  return createTableView({
    title: "Stored predictions",
    columns: ["Parser", "Versions", "Command"],
    textColumns: 3,
    rows: baselines.map(({ name, versions = {}, command }) => [
      name,
      Object.entries(versions).map((pair) => pair.join(" ")).join(", "),
      command,
    ]),
  });
}
