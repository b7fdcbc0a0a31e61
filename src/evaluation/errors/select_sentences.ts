/** Restricts a dataset or a run to the sentences that match a Grew request. */
import { compileQuery } from "../../query/compile_query.ts";
import { createTargets, listCorpusEntries } from "../../query/corpus.ts";
import { InputError } from "../../syntax/input_error.ts";
import { OptionTypes, validateArgument } from "../../syntax/options.ts";
import { type Dataset, DATASET_TYPE, filterDataset } from "../../treebanks/dataset.ts";
import { addRunSerializer } from "../runs/run_format.ts";
import { ANY_RUN_TYPE, type AnyRun } from "../runs/saved_run.ts";

/**
 * Selects the sentences whose gold tree matches a request.
 *
 * ```ts
 * const relatives = selectSentences(run, "pattern { N -[acl:relcl]-> V }");
 * ```
 *
 * @param source A dataset, a run or a saved run. `rule` and `wrong` need a run.
 * @param request A request in the supported subset of Grew.
 * @returns A value of the same kind, whose dataset's name includes the request.
 * @throws {InputError} If no sentence matches, because no score is defined then.
 */
export function selectSentences<Source extends Dataset | AnyRun>(
  source: Source,
  request: string,
): Source {
  const sourceType = OptionTypes.anyOf(DATASET_TYPE, ANY_RUN_TYPE);
  validateArgument("selectSentences", "source", source, sourceType);
  const query = compileQuery(request), targets = createTargets(listCorpusEntries(source), query);
  const isSelected = targets.map((target) => query.test(target));
  const dataset = "dataset" in source ? source.dataset : source as Dataset;
  if (!isSelected.includes(true)) {
    throw new InputError(`no sentence of ${dataset.name} matches the request`);
  }
  let sentenceIndex = 0;
  const name = `${dataset.name} where ${request.trim().replace(/\s*[\r\n]\s*/g, "; ")}`;
  const subset = filterDataset(dataset, () => isSelected[sentenceIndex++], name);
  if (!("dataset" in source)) return subset as Source;
  const select = (items: readonly unknown[]): unknown[] => items.filter((_, i) => isSelected[i]);
  return addRunSerializer({
    ...source as AnyRun,
    dataset: subset,
    sentences: select(source.sentences),
    ..."diagnosis" in source && Array.isArray(source.diagnosis) &&
      { diagnosis: select(source.diagnosis) },
  } as AnyRun) as Source;
}
