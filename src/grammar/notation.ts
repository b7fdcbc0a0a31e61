/** Parses the text of a rule, such as `S -> NP[=agr] VP^[~finite =agr]`. See docs/notation.md. */
import { InputError } from "../syntax/input_error.ts";
import { toWordKey } from "../syntax/word_key.ts";

/**
 * On a child, `+a|b` requires one of the features and `-a` forbids it. `~a` and `~-a` are their
 * soft forms, and `=a` requires agreement in an attribute.
 */
export interface FeatureMark {
  sign: "+" | "-" | "~" | "~-" | "=";
  /** Feature names, or normalized words in double quotes. */
  names: string[];
}

/** One category with its features. `slash` is the category of a gap, or `?` for an optional gap. */
export interface Term {
  category: string;
  marks: FeatureMark[];
  slash?: string;
}

/** The syntax tree of a rule. Each child is a list of alternatives. */
export interface ParsedRule {
  parent: Term;
  head: Term[];
  dependent?: Term[];
  headIsLeft: boolean;
}

/** The arrow between a rule's parent and its children, also as spreadsheets autocorrect it. */
export const ARROW = /-+>|→|⟶|=>/;
const CATEGORY_NAME = /[\p{L}\p{N}_$*][\p{L}\p{N}_$*.-]*/uy;
const FEATURE_MARK = /(~-|[-+~=]?)(?:["“”]([^"“”]+)["“”]|([\p{L}\p{N}_][\p{L}\p{N}_|.-]*))/uy;
const MAX_RULE_LENGTH = 2000;
const MAX_NESTING_DEPTH = 10;

/**
 * Parses a rule.
 *
 * @param text The `rule` cell.
 * @returns The parent, and the alternatives of the head and of the dependent.
 */
export function parseRule(text: string): ParsedRule {
  const sides = text.split(ARROW);
  if (sides.length !== 2) throw new InputError(`expected one arrow, as in "S -> NP VP^"`);
  const parent = parseTerm(sides[0]);
  const parser = new TermParser(sides[1]);
  const children: { terms: Term[]; isHead: boolean }[] = [];
  while (!parser.isAtEnd()) {
    const previousCount = parser.headMarkCount, terms = parser.parseAlternatives();
    children.push({ terms, isHead: parser.headMarkCount > previousCount });
  }
  if (children.length < 1 || children.length > 2) {
    throw new InputError(`a rule must have one or two children: found ${children.length}`);
  }
  const [left, right] = children;
  if (!right) return { parent, head: left.terms, headIsLeft: true };
  if (!left.isHead && !right.isHead) throw new InputError("no head: mark one child with ^");
  if (left.isHead && right.isHead) throw new InputError("two heads: mark only one child with ^");
  const [head, dependent] = left.isHead ? [left, right] : [right, left];
  return { parent, head: head.terms, dependent: dependent.terms, headIsLeft: left.isHead };
}

/**
 * Parses one category with its features.
 *
 * @param text A term such as `N[+plural]`. The category is optional, as in `[+plural]`.
 * @returns The term. An omitted category is the empty string.
 */
export function parseTerm(text: string): Term {
  const parser = new TermParser(text);
  const terms = parser.isAtEnd() || parser.isNext("[")
    ? parser.parseSuffixes([{ category: "", marks: [] }])
    : parser.parseAlternatives();
  if (terms.length > 1 || parser.headMarkCount > 0 || !parser.isAtEnd()) {
    throw new InputError(`expected one category with no head mark: found "${text.trim()}"`);
  }
  return terms[0];
}

/**
 * Parses the category and features that a terminal or a lexicon row assigns to a word.
 *
 * @param cell The `category` or `entry` cell.
 * @returns The term, which has no slash and no `*`.
 */
export function parseWordTerm(cell: string | undefined): Term {
  const term = parseTerm(cell ?? "");
  if (term.slash || term.category.includes("*")) {
    throw new InputError(`the category of a word may have no slash or *: found "${cell}"`);
  }
  if (term.marks.some(({ sign }) => sign === "=")) {
    throw new InputError(`agreement (=) is only allowed in a rule: use + in "${cell}"`);
  }
  return term;
}

/** A recursive-descent parser for the terms on one side of a rule. */
class TermParser {
  headMarkCount = 0;
  #offset = 0;
  #depth = 0;

  constructor(readonly text: string) {
    if (text.length > MAX_RULE_LENGTH) {
      throw new InputError(
        `a rule may have at most ${MAX_RULE_LENGTH} characters: found ${text.length}`,
      );
    }
  }

  isAtEnd(): boolean {
    this.#skipWhitespace();
    return this.#offset === this.text.length;
  }

  isNext(symbol: string): boolean {
    this.#skipWhitespace();
    return this.text.startsWith(symbol, this.#offset);
  }

  parseAlternatives(): Term[] {
    const terms: Term[] = [];
    do {
      if (this.#consume("(")) {
        if (++this.#depth > MAX_NESTING_DEPTH) {
          this.#throwExpected(`at most ${MAX_NESTING_DEPTH} nested brackets`);
        }
        const nested = this.parseAlternatives();
        if (!this.#consume(")")) this.#throwExpected('")"');
        this.#depth--;
        terms.push(...this.parseSuffixes(nested));
      } else {
        const [category] = this.#expectMatch(CATEGORY_NAME, "a category");
        terms.push(...this.parseSuffixes([{ category, marks: [] }]));
      }
    } while (this.#consume("|"));
    return terms;
  }

  /** Parses a head mark, feature lists and a slash, in any order, and adds them to each term. */
  parseSuffixes(terms: Term[]): Term[] {
    const marks: FeatureMark[] = [];
    let slash: string | undefined;
    while (true) {
      if (this.#consume("^")) this.headMarkCount++;
      else if (this.#consume("[")) {
        while (!this.#consume("]")) if (!this.#consume(",")) marks.push(this.#parseMark());
      } else if (slash === undefined && this.#consume("/")) {
        slash = this.#consume("?")
          ? "?"
          : this.#expectMatch(CATEGORY_NAME, "a category or ? after the slash")[0];
      } else break;
    }
    return terms.map((term) => ({
      category: term.category,
      marks: [...term.marks, ...marks],
      slash: term.slash ?? slash,
    }));
  }

  #parseMark(): FeatureMark {
    const [text, sign, words, names] = this.#expectMatch(FEATURE_MARK, 'a feature or "]"');
    if (!sign && !words) throw new InputError(`the feature ${text} needs a sign: +, -, ~ or =`);
    const items = (words ?? names).split("|").map((item) => item.trim()).filter(Boolean);
    if (items.some((item) => /\s|\p{L}[,;]/u.test(item))) {
      throw new InputError(`${text} tests one word: separate alternative words with |`);
    }
    return {
      sign: (sign || "+") as FeatureMark["sign"],
      names: words ? items.map((word) => `"${toWordKey(word)}"`) : items,
    };
  }

  #skipWhitespace(): void {
    while (/\s/.test(this.text[this.#offset] ?? "")) this.#offset++;
  }

  #consume(symbol: string): boolean {
    const isNext = this.isNext(symbol);
    if (isNext) this.#offset += symbol.length;
    return isNext;
  }

  #expectMatch(pattern: RegExp, expected: string): RegExpExecArray {
    this.#skipWhitespace();
    pattern.lastIndex = this.#offset;
    const match = pattern.exec(this.text) ?? this.#throwExpected(expected);
    this.#offset += match[0].length;
    return match;
  }

  #throwExpected(expected: string): never {
    const remainder = this.text.slice(this.#offset, this.#offset + 20).trim();
    throw new InputError(`expected ${expected} ${remainder ? `at "${remainder}"` : "at the end"}`);
  }
}
