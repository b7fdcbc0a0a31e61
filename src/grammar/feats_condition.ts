import { InputError } from "../syntax/input_error.ts";

/** Tests the FEATS column of a word. */
export type FeatsCondition = (feats: string) => boolean;

const ITEM = /^([A-Z][A-Za-z\d]*(?:\[[a-z\d]+\])?)=(_|[A-Z\d][A-Za-z\d]*(?:,[A-Z\d][A-Za-z\d]*)*)$/;

/**
 * Compiles a `feats` cell such as `VerbForm=Fin|Mood=Ind,Sub`.
 *
 * @param cell Items that must all hold. A comma separates alternative values, and the value `_`
 * requires that the word has no such feature.
 * @returns The condition.
 */
export function compileFeatsCondition(cell: string): FeatsCondition {
  const items = cell.replace(/\s*([=,])\s*/g, "$1").split(/[|\s]+/).filter(Boolean).map((item) => {
    const [, name, values] = ITEM.exec(item) ?? [];
    if (!name) throw new InputError(`expected a feature such as Number=Sing: found "${item}"`);
    return { prefix: `${name}=`, expectedValues: values.split(",") };
  });
  return (feats) => {
    const actualItems = feats.split("|");
    return items.every(({ prefix, expectedValues }) => {
      const values = actualItems.find((item) => item.startsWith(prefix))?.slice(prefix.length);
      return (values ?? "_").split(",").some((value) => expectedValues.includes(value));
    });
  };
}
