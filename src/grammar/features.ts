/** Features as bits, and the tests and changes that rules apply to them. */
import { InputError } from "../syntax/input_error.ts";
import type { FeatureMark } from "./notation.ts";
import { mapRows, type Row } from "./sheets/sheets.ts";
import { createUnknownNameError } from "./unknown_name.ts";

/**
 * A test on a phrase's features. A failed hard test (`+`, `-`) blocks the rule, and a failed soft
 * test (`~`, `~-`) is a clash.
 */
export interface FeatureTest {
  sign: "+" | "-" | "~" | "~-";
  mask: bigint;
}

/** The bits that a parent or a lexicon row clears, and then sets, in the inherited features. */
export interface FeatureChange {
  clear: bigint;
  set: bigint;
}

const MAX_FEATURES = 4000;
const NAMES_CACHE_SIZE = 20_000;

/**
 * Assigns one bit to each feature. An attribute is a set of mutually exclusive features, such as
 * the values of `agr`. A feature with no attribute is its own attribute.
 */
export class FeatureTable {
  readonly #bitByName = new Map<string, bigint>();
  readonly #names: string[] = [];
  readonly #maskByAttribute = new Map<string, bigint>();
  readonly #attributeByFeature = new Map<string, string>();
  readonly #unquotedNamesCache = new Map<bigint, string[]>();

  /** @param rows The features sheet. */
  constructor(rows: readonly Row<"features">[]) {
    mapRows(rows, ({ feature, attribute }) => {
      if (!feature) throw new InputError("the feature cell is empty");
      if (this.#bitByName.has(feature)) throw new InputError(`duplicate feature "${feature}"`);
      const bit = this.#declareFeature(feature);
      if (!attribute) return;
      this.#maskByAttribute.set(attribute, (this.#maskByAttribute.get(attribute) ?? 0n) | bit);
      this.#attributeByFeature.set(feature, attribute);
    });
  }

  /**
   * Declares each feature that a `+` mark assigns.
   *
   * @param marks The marks of a parent, a terminal or a lexicon entry.
   */
  declareFeatures(marks: readonly FeatureMark[]): void {
    for (const { sign, names } of marks) {
      if (sign === "+") names.forEach((name) => this.#declareFeature(name));
    }
  }

  /**
   * @param wordKey A normalized word.
   * @returns The bit that the test `"word"` reads, or 0 if no rule tests for the word.
   */
  getWordFeature(wordKey: string): bigint {
    return this.#bitByName.get(`"${wordKey}"`) ?? 0n;
  }

  /**
   * @param marks The marks of a child.
   * @returns A test for each mark other than `=`.
   */
  compileTests(marks: readonly FeatureMark[]): FeatureTest[] {
    return marks.flatMap(({ sign, names }) =>
      sign === "=" ? [] : { sign, mask: this.getMask(names) }
    );
  }

  /**
   * @param marks The marks of a child or a parent.
   * @returns The mask of each attribute that is marked `=`.
   */
  compileSharedMasks(marks: readonly FeatureMark[]): bigint[] {
    return marks.flatMap(({ sign, names }) => sign === "=" ? this.getMask(names) : []);
  }

  /**
   * @param marks The marks of a parent, a terminal or a lexicon entry.
   * @returns The change. Assigning a feature clears the other values of its attribute.
   */
  compileChange(marks: readonly FeatureMark[]): FeatureChange {
    let clear = 0n, set = 0n;
    for (const { sign, names } of marks) {
      if (sign[0] === "~") throw new InputError("a soft test (~) is only allowed on a child");
      if (sign === "-") clear |= this.getMask(names);
      if (sign !== "+") continue;
      set |= this.getMask(names);
      clear |= this.getMask(names.map((name) => this.#attributeByFeature.get(name) ?? name));
    }
    return { clear, set };
  }

  /**
   * @param features A feature mask.
   * @returns The names of its features, in declaration order.
   */
  getNames(features: bigint): string[] {
    const digits = features.toString(2), names: string[] = [];
    for (let index = digits.length - 1; index >= 0; index--) {
      index = digits.lastIndexOf("1", index);
      if (index >= 0) names.push(this.#names[digits.length - 1 - index]);
    }
    return names;
  }

  /**
   * @param features The features of a phrase.
   * @returns A new array of their names, without the quoted words that rules test for.
   */
  getUnquotedNames(features: bigint): string[] {
    let names = this.#unquotedNamesCache.get(features);
    if (!names) {
      if (this.#unquotedNamesCache.size === NAMES_CACHE_SIZE) this.#unquotedNamesCache.clear();
      names = this.getNames(features).filter((name) => !name.startsWith('"'));
      this.#unquotedNamesCache.set(features, names);
    }
    return names.slice();
  }

  /**
   * @param mask A feature mask that is not empty.
   * @returns The name of the attribute of its first feature.
   */
  getAttributeName(mask: bigint): string {
    const [name] = this.getNames(mask);
    return this.#attributeByFeature.get(name) ?? name;
  }

  /**
   * @param names Features, attributes or quoted words. A quoted word is declared on first use.
   * @returns The union of their bits.
   */
  getMask(names: readonly string[]): bigint {
    let mask = 0n;
    for (const name of names) {
      const bits = name.startsWith('"')
        ? this.#declareFeature(name)
        : this.#bitByName.get(name) ?? this.#maskByAttribute.get(name);
      if (bits === undefined) {
        const known = [...this.#names, ...this.#maskByAttribute.keys()];
        const detail = "no rule, terminal or lexicon row assigns it";
        throw createUnknownNameError("feature", name, known.filter((n) => n[0] !== '"'), detail);
      }
      mask |= bits;
    }
    return mask;
  }

  #declareFeature(name: string): bigint {
    if (this.#maskByAttribute.has(name)) return this.#maskByAttribute.get(name)!;
    if (!this.#bitByName.has(name)) {
      if (this.#bitByName.size === MAX_FEATURES) {
        throw new InputError(
          `a grammar may have at most ${MAX_FEATURES} features and quoted words`,
        );
      }
      this.#bitByName.set(name, 1n << BigInt(this.#names.push(name) - 1));
    }
    return this.#bitByName.get(name)!;
  }
}

/**
 * @param test A feature test.
 * @returns Whether failing it is a clash, which does not block the rule.
 */
export function isSoftTest({ sign }: FeatureTest): boolean {
  return sign === "~" || sign === "~-";
}

/**
 * @param features The features of a phrase.
 * @param test A feature test.
 * @returns Whether the features pass it.
 */
export function passesTest(features: bigint, { sign, mask }: FeatureTest): boolean {
  return ((features & mask) === 0n) === (sign === "-" || sign === "~-");
}

/**
 * @param features The inherited features.
 * @param change The bits to clear and to set.
 * @returns The features after the change.
 */
export function applyFeatureChange(features: bigint, { clear, set }: FeatureChange): bigint {
  return features & ~clear | set;
}

/**
 * @param masks Feature masks.
 * @returns Their bitwise union.
 */
export function unionMasks(masks: readonly bigint[]): bigint {
  return masks.reduce((union, mask) => union | mask, 0n);
}
