/** Finds the morphological features in which a rule's two children agree. */
import { groupBy } from "../../syntax/group_by.ts";
import type { Row } from "../../grammar/sheets/sheets.ts";
import type { Word } from "../../syntax/sentence.ts";
import type { Attachment } from "./binarize.ts";

/** Agreement is tested only with this many arcs whose two words both have the feature. */
const MIN_PAIR_COUNT = 15;
/** Cohen's kappa: 1 for perfect agreement, and 0 for the rate that chance gives. */
const MIN_KAPPA = 0.8;

/**
 * @param attachments The arcs that one rule accounts for.
 * @returns The names of the UD features, such as `Gender`, in which head and dependent agree.
 */
export function findAgreeingFeatures(attachments: readonly Attachment[]): string[] {
  const comparisons = attachments.flatMap(({ head, dependent }) => {
    const dependentFeatures = parseFeatures(dependent);
    return [...parseFeatures(head)].filter(([name]) => dependentFeatures.has(name))
      .map(([name, headValues]) => ({
        name,
        headValues,
        dependentValues: dependentFeatures.get(name)!,
      }));
  });
  return [...groupBy(comparisons, ({ name }) => name)].filter(([, pairs]) => {
    if (pairs.length < MIN_PAIR_COUNT) return false;
    const observed = pairs.filter((pair) => overlaps(pair.headValues, pair.dependentValues));
    const byChance = computeChanceAgreement(
      pairs.map((pair) => pair.headValues),
      pairs.map((pair) => pair.dependentValues),
    );
    return byChance < 1 &&
      (observed.length / pairs.length - byChance) / (1 - byChance) >= MIN_KAPPA;
  }).map(([name]) => name).sort();
}

/**
 * @param name A UD feature or one of its values, such as `Number[psor]`.
 * @returns A name that the rule notation accepts, such as `number-psor`.
 */
export function toNotationName(name: string): string {
  return name.toLowerCase().match(/[a-z0-9]+/g)?.join("-") ?? "other";
}

/**
 * @param featureNames UD features that some rule agrees in.
 * @param words The treebank's words.
 * @returns A row of the features sheet for each value that those features have.
 */
export function buildAgreementRows(
  featureNames: ReadonlySet<string>,
  words: readonly Word[],
): Row<"features">[] {
  const rows = new Map<string, Row<"features">>();
  for (const word of words) {
    for (const [name, values] of parseFeatures(word)) {
      for (const value of featureNames.has(name) ? values : []) {
        const feature = toNotationName(`${name} ${value}`);
        rows.set(feature, { feature, attribute: toNotationName(name), feats: `${name}=${value}` });
      }
    }
  }
  return [...rows.keys()].sort().map((feature) => rows.get(feature)!);
}

function parseFeatures({ feats }: Word): Map<string, string[]> {
  const items = feats.split("|").map((item) => item.split("=")).filter(({ length }) =>
    length === 2
  );
  return new Map(items.map(([name, values]) => [name, values.split(",")]));
}

function overlaps(a: readonly string[], b: readonly string[]): boolean {
  return a.some((value) => b.includes(value));
}

/** Returns the probability that a random head and a random dependent share a value. */
function computeChanceAgreement(heads: string[][], dependents: string[][]): number {
  const dependentGroups = [...groupBy(dependents, String).values()];
  let count = 0;
  for (const headGroup of groupBy(heads, String).values()) {
    for (const group of dependentGroups) {
      if (overlaps(headGroup[0], group[0])) count += headGroup.length * group.length;
    }
  }
  return count / (heads.length * dependents.length);
}
