import type { Grammar } from "./grammar.ts";
import { findIntendedName } from "./misspelling.ts";
import { BOUNDARY_TAG } from "./preferences.ts";
import { isOff, mapRows, splitList } from "./sheets/sheets.ts";
import { createUnknownNameError } from "./unknown_name.ts";

/** The label sets of a model. */
interface ModelLabels {
  upos: readonly string[];
  xpos: readonly string[];
  relations: readonly string[];
}

/**
 * Rejects rows that could never apply with a model: a terminal with a tag that the model does not
 * predict, and a preference's tag or a relation's subtype that is a misspelling of the model's.
 *
 * @param grammar A compiled grammar.
 * @param labels The label sets of the model.
 */
export function checkModelLabels(grammar: Grammar, labels: ModelLabels): void {
  const { terminals } = grammar.lexicon;
  for (const column of ["xpos", "upos"] as const) {
    const knownTags = new Set(labels[column].map((tag) => tag.toUpperCase()));
    mapRows(terminals.map((terminal) => terminal.row), (_, index) => {
      const tag = terminals[index][column].find((tag) => !knownTags.has(tag));
      if (tag === undefined) return;
      const detail = `the model's tags are ${labels[column].join(" ")}`;
      throw createUnknownNameError(`${column.toUpperCase()} tag`, tag, labels[column], detail);
    });
  }
  mapRows(grammar.sheets.rules, (row, index) => {
    const { relations, strandedRelations } = grammar.rules[index];
    for (const relation of isOff(row.weight) ? [] : [...relations, ...strandedRelations]) {
      const name = grammar.relations[relation], prefix = name.slice(0, name.indexOf(":") + 1);
      if (!prefix || labels.relations.includes(name)) continue;
      const subtypes = labels.relations.filter((known) => known.startsWith(prefix))
        .map((known) => known.slice(prefix.length));
      const intended = findIntendedName(name.slice(prefix.length), subtypes);
      if (!intended) continue;
      throw createUnknownNameError("relation", name, [prefix + intended], "the model lacks it");
    }
  });
  // A preference for a tag that only another model has is valid: models share a preferences sheet.
  const readsXpos = terminals.some(({ xpos }) => xpos.length > 0);
  const [tags, otherTags] = readsXpos ? [labels.xpos, labels.upos] : [labels.upos, labels.xpos];
  const knownValues = new Set([...tags, BOUNDARY_TAG].map((tag) => tag.toUpperCase()));
  mapRows(grammar.sheets.preferences, ({ when = "", value }) => {
    for (const tag of /\btag\b/i.test(when) ? splitList(value) : []) {
      if (knownValues.has(tag.toUpperCase())) continue;
      if (!otherTags.includes(tag) && !findIntendedName(tag, tags)) continue;
      const noun = readsXpos ? "XPOS tag" : "UPOS tag";
      throw createUnknownNameError(noun, tag, tags, "the model lacks it");
    }
  });
}
