/** A recursive-descent parser for the supported subset of Grew's request language. */
import { InputError } from "../syntax/input_error.ts";
import {
  type Clause,
  type EdgeClause,
  type FeatureConstraint,
  getNodeNames,
  type Request,
} from "./request.ts";
import { BUILT_IN_FEATURES, WRONG_VALUES } from "./word_features.ts";

/** White space and `%` comments. */
const TRIVIA = /(?:\s|%.*)*/y;
const NODE_NAME = /[A-Za-z_]\w*/y;
const FEATURE_NAME = /\w+/y;
/** Covers rule ids (`verb-pp`), subtyped labels (`acl:relcl`) and Penn tags (`PRP$`). */
const BARE_VALUE = /[\p{L}\p{M}\p{N}_:$.-]+/uy;
const QUOTED_VALUE = /"(?:[^"\\\n]|\\.)*"/y;

/** Valid Grew outside the subset, recognized at the offset where parsing failed. */
const UNSUPPORTED_SYNTAX: [RegExp, string][] = [
  [/^global\b/, "a global block"],
  [/^(?:commands|rule)\b/, "a rewriting rule"],
  [/^->>/, "transitive dominance (->>)"],
  [/^\.\w/, "a feature comparison (X.lemma = Y.lemma)"],
  [/^:/, "a named edge (e: X -> Y)"],
  [/^\$/, "a non-injective node (X$)"],
  [/^\(/, "a distance constraint (length or delta)"],
  [/^\|\s*\[/, "a disjunction of feature structures ([…]|[…])"],
  [/^\//, 'a /…/ regular expression (write re"…")'],
  [/^>/, "the operator > or >> (swap the nodes, and write < or <<)"],
];

/**
 * Parses a Grew request.
 *
 * @param source The request, such as `pattern { V -[obj]-> O } without { V < O }`.
 * @returns Its syntax tree.
 * @throws {InputError} If the syntax is invalid or unsupported. The message has line and column.
 */
export function parseRequest(source: string): Request {
  return new RequestParser(source).readRequest();
}

class RequestParser {
  readonly #source: string;
  /** The offset of the next token. Trivia is always skipped eagerly. */
  #offset = 0;
  #isAfterLineBreak = false;

  constructor(source: string) {
    this.#source = source;
    this.#advanceTo(0);
  }

  readRequest(): Request {
    const request: Request = { pattern: [], filters: [] };
    do {
      const keyword = this.#accept(/(?:pattern|without|with)\b/y) ??
        this.#throwExpected("pattern { … }, with { … } or without { … }");
      const clauses = this.#readBlock();
      if (keyword === "pattern") request.pattern.push(...clauses);
      else request.filters.push({ isNegated: keyword === "without", clauses });
    } while (this.#offset < this.#source.length);
    return request;
  }

  #readBlock(): Clause[] {
    this.#expect("{");
    const clauses: Clause[] = [];
    while (!this.#accept("}")) {
      if (this.#accept(";")) continue;
      clauses.push(this.#readClause());
      if (!this.#isAfterLineBreak && !this.#peek(/[;}]/y)) {
        this.#throwExpected('";", a line break or "}"');
      }
    }
    return clauses;
  }

  #readClause(): Clause {
    const start = this.#offset;
    const name = this.#accept("*") ? undefined : this.#readNodeName('a node name or "}"');
    if (this.#peek(/->(?!>)|-\[/y)) {
      const edge = this.#readEdge(name);
      if (getNodeNames(edge).length === 0) this.#throwError("an edge needs a named node", start);
      return edge;
    }
    if (name === undefined) this.#throwExpected('"->" or "-[" after "*"');
    if (this.#accept("[")) return { kind: "node", name, constraints: this.#readWordConstraints() };
    const operator = this.#accept(/<<?/y) ??
      this.#throwExpected(`"[", "->", "-[", "<" or "<<" after ${name}`);
    const right = this.#readNodeName("a node name");
    return { kind: "order", left: name, right, isAdjacent: operator === "<" };
  }

  #readNodeName(expected: string): string {
    return this.#accept(NODE_NAME) ?? this.#throwExpected(expected);
  }

  #readWordConstraints(): FeatureConstraint[] {
    const constraints: FeatureConstraint[] = [];
    if (this.#accept("]")) return constraints;
    do constraints.push(this.#readConstraint("word").constraint); while (this.#accept(","));
    this.#expect("]", '"," or "]"');
    return constraints;
  }

  #readEdge(head: string | undefined): EdgeClause {
    const constraints: FeatureConstraint[] = [];
    let namesRoot = false;
    if (!this.#accept("->")) {
      this.#expect("-[");
      if (this.#peek(/!|\w+\s*(?:=|<>)/y)) {
        do {
          const { constraint, literals } = this.#readConstraint("label");
          constraints.push(constraint);
          namesRoot ||= constraint.feature === "1" && literals.includes("root");
        } while (this.#accept(","));
      } else {
        const isNegated = this.#accept("^") !== undefined;
        const { test, literals } = this.#readValues(isNegated);
        constraints.push({ feature: "label", test });
        namesRoot = !isNegated && literals.includes("root");
      }
      this.#expect("]->");
    }
    const dependent = this.#accept("*") ? undefined : this.#readNodeName('a node name or "*"');
    return { kind: "edge", head, dependent, constraints, namesRoot };
  }

  /** `literals` are the values that the constraint explicitly allows. */
  #readConstraint(target: "word" | "label"): { constraint: FeatureConstraint; literals: string[] } {
    const mustBeAbsent = this.#accept("!") !== undefined, start = this.#offset;
    const feature = this.#accept(FEATURE_NAME) ?? this.#throwExpected("a feature name");
    this.#validateFeature(target, feature, start);
    const operator = mustBeAbsent ? undefined : this.#accept(/=|<>/y);
    if (!operator || operator === "=" && this.#accept("*")) {
      const test = (value: string | undefined): boolean => (value === undefined) === mustBeAbsent;
      return { constraint: { feature, test }, literals: [] };
    }
    const { test, literals } = this.#readValues(operator === "<>");
    const invalid = feature === "wrong" && literals.find((value) => !WRONG_VALUES.includes(value));
    if (invalid) {
      this.#throwError(`wrong must be ${WRONG_VALUES.join(" or ")}: received ${invalid}`, start);
    }
    return { constraint: { feature, test }, literals: operator === "=" ? literals : [] };
  }

  /** FEATS and MISC names are capitalized, so any other unknown name could never match. */
  #validateFeature(target: "word" | "label", feature: string, offset: number): void {
    if (target === "label") {
      if (feature === "1" || feature === "2") return;
      this.#throwError(`unknown edge feature ${feature}: expected 1 (type) or 2 (subtype)`, offset);
    }
    if (BUILT_IN_FEATURES.includes(feature)) return;
    if (/^[A-Z]/.test(feature) && !/^(?:[ux]?pos|lemma|wrong|deprel)$/i.test(feature)) return;
    this.#throwError(
      `unknown feature ${feature}: expected ${BUILT_IN_FEATURES.join(", ")}, ` +
        "or a capitalized name from FEATS or MISC. A relation is an edge label: * -[obj]-> X",
      offset,
    );
  }

  /** Reads `a|"b"|re"c"`. Negated or not, the test fails on an undefined feature, as in Grew. */
  #readValues(isNegated: boolean): { test: FeatureConstraint["test"]; literals: string[] } {
    const literals: string[] = [], regexes: RegExp[] = [];
    do {
      if (this.#accept(/re(?=")/y)) regexes.push(this.#readRegex());
      else if (this.#peek(/"/y)) literals.push(this.#readQuoted().replace(/\\(["\\])/g, "$1"));
      else literals.push(this.#accept(BARE_VALUE) ?? this.#throwExpected('a value or a "string"'));
    } while (this.#accept("|"));
    const test = (value: string | undefined): boolean =>
      value !== undefined &&
      (literals.includes(value) || regexes.some((regex) => regex.test(value))) !== isNegated;
    return { test, literals };
  }

  #readQuoted(): string {
    const quoted = this.#accept(QUOTED_VALUE) ??
      this.#throwError("the string has no closing quote");
    return quoted.slice(1, -1).normalize("NFC");
  }

  #readRegex(): RegExp {
    const start = this.#offset, body = this.#readQuoted();
    // These are operators in Grew's OCaml syntax and literals in JavaScript's.
    const [ambiguous] = body.match(/\\./g)?.filter((escape) => "|()".includes(escape[1])) ?? [];
    if (ambiguous) {
      const character = ambiguous[1];
      this.#throwError(
        `${ambiguous} is ambiguous: write ${character} for the operator, ` +
          `or [${character}] for the character`,
        start,
      );
    }
    try {
      // Unicode mode rejects identity escapes such as \" and \', which Grew allows.
      const pattern = body.replace(
        /\\([^\w\\^$.*+?[\]{}/])/gu,
        (_, character: string) => `\\u{${character.codePointAt(0)!.toString(16)}}`,
      );
      return new RegExp(`^(?:${new RegExp(pattern, "u").source})$`, "u");
    } catch (error) {
      this.#throwError((error as SyntaxError).message, start);
    }
  }

  #peek(token: string | RegExp): string | undefined {
    if (typeof token === "string") {
      return this.#source.startsWith(token, this.#offset) ? token : undefined;
    }
    token.lastIndex = this.#offset;
    return token.exec(this.#source)?.[0];
  }

  #accept(token: string | RegExp): string | undefined {
    const text = this.#peek(token);
    if (text !== undefined) this.#advanceTo(this.#offset + text.length);
    return text;
  }

  #expect(token: string, expected = `"${token}"`): void {
    if (!this.#accept(token)) this.#throwExpected(expected);
  }

  #advanceTo(offset: number): void {
    this.#offset = offset;
    const trivia = this.#peek(TRIVIA)!;
    this.#isAfterLineBreak = /[\r\n]/.test(trivia);
    this.#offset += trivia.length;
  }

  #throwExpected(expected: string): never {
    const rest = this.#source.slice(this.#offset);
    const unsupported = UNSUPPORTED_SYNTAX.find(([syntax]) => syntax.test(rest));
    if (unsupported) this.#throwError(`${unsupported[1]} is not supported`);
    const found = rest ? JSON.stringify(rest.match(/^\S{1,20}/)![0]) : "the end of the request";
    this.#throwError(`expected ${expected}, found ${found}`);
  }

  #throwError(reason: string, offset = this.#offset): never {
    const lines = this.#source.slice(0, offset).split(/\r\n?|\n/);
    const position = `line ${lines.length}, column ${lines.at(-1)!.length + 1}`;
    throw new InputError(`invalid request at ${position}: ${reason}`);
  }
}
