/**
 * The path language of the `context` column: tests on a word's position in its dependency tree.
 *
 * A context is a list of paths joined by `&`. Each must reach a word, or must not if it starts with
 * `!`. A path is a sequence of steps: `<obj` moves to the head of a word whose relation is `obj`,
 * `>aux|cop` moves to a dependent with one of those relations, a name follows a named path, and
 * `[NNS|they]` requires a tag or a word.
 */
import { InputError, type SourceLocation } from "../syntax/input_error.ts";
import type { Word } from "../syntax/sentence.ts";

/** A sentence with a linked list of dependents for each word. All links are indexes, or -1. */
export interface DependencyIndex {
  words: readonly Word[];
  /** The `toWordKey` form of each word. */
  keys: readonly string[];
  firstChild: readonly number[];
  nextSibling: readonly number[];
}

/** Returns the index of the word that a path reaches from word `index`, or -1. */
type PathFollower = (tree: DependencyIndex, index: number) => number;

/** A compiled path. */
export interface CompiledPath {
  follow: PathFollower;
  /** An upper bound on the number of words that `follow` visits. */
  maxVisits: number;
}

/** Tests whether the word at `index` satisfies a context. */
export type ContextPredicate = (tree: DependencyIndex, index: number) => boolean;

/** Only the fallback gives a word more dependents, and visiting all would take quadratic time. */
const MAX_DEPENDENTS = 40;
const MAX_STEPS = 20;
/** Allows three `>` steps, and stops named paths from growing exponentially by citing each other. */
const MAX_VISITS = 200_000;
const STEP = /\s*(?:([<>])([a-z:|]+|\*)|\[([^[\]]+)\]|([a-z][a-z_]*))\s*/y;

/**
 * Links each word to its dependents, from left to right.
 *
 * @param words The words of a sentence. Their heads need not form a tree.
 * @param keys The `toWordKey` form of each word.
 * @returns The index that paths are followed in.
 */
export function indexDependents(words: readonly Word[], keys: readonly string[]): DependencyIndex {
  const firstChild = words.map(() => -1);
  const nextSibling = firstChild.slice();
  for (let index = words.length - 1; index >= 0; index--) {
    const headIndex = words[index].head - 1;
    if (headIndex < 0 || headIndex >= words.length) continue;
    nextSibling[index] = firstChild[headIndex];
    firstChild[headIndex] = index;
  }
  return { words, keys, firstChild, nextSibling };
}

/**
 * Compiles a context.
 *
 * @param source The text of a `context` cell.
 * @param namedPaths The paths that `source` may use by name.
 * @param location The row to name in a syntax error.
 * @returns The predicate.
 */
export function compileContext(
  source: string,
  namedPaths: ReadonlyMap<string, CompiledPath>,
  location: SourceLocation,
): ContextPredicate {
  const conditions = source.split("&").map((part) => ({
    isNegated: part.trim().startsWith("!"),
    path: compilePath(part.trim().replace(/^!/, ""), namedPaths, location),
  }));
  return (tree, index) => {
    for (const { path, isNegated } of conditions) {
      if ((path.follow(tree, index) >= 0) === isNegated) return false;
    }
    return true;
  };
}

/**
 * Compiles one path.
 *
 * @param source The path's steps.
 * @param namedPaths The paths that `source` may use by name.
 * @param location The row to name in a syntax error.
 * @returns The compiled path.
 */
export function compilePath(
  source: string,
  namedPaths: ReadonlyMap<string, CompiledPath>,
  location: SourceLocation,
): CompiledPath {
  let maxVisits = 1;
  const steps = parseSteps(source, location);
  const follow = steps.reduceRight<PathFollower>((rest, [, direction, relations, filter, name]) => {
    maxVisits = 1 + maxVisits * (direction === ">" ? MAX_DEPENDENTS : 1);
    if (direction === "<") return createHeadStep(compileRelationTest(relations), rest);
    if (direction === ">") return createDependentStep(compileRelationTest(relations), rest);
    if (filter) return createFilterStep(filter.split("|").map((item) => item.trim()), rest);
    const path = namedPaths.get(name);
    if (!path) throw new InputError(`unknown path "${name}": no earlier row defines it`, location);
    maxVisits += path.maxVisits;
    return (tree, index) => {
      const reached = path.follow(tree, index);
      return reached < 0 ? -1 : rest(tree, reached);
    };
  }, (_, index) => index);
  if (maxVisits > MAX_VISITS) {
    throw new InputError(
      `the path can visit more than ${MAX_VISITS} words: use fewer > steps or named paths`,
      location,
    );
  }
  return { follow, maxVisits };
}

/**
 * Combines two paths as ordered alternatives.
 *
 * @param first The path to try first.
 * @param second The path to follow if `first` reaches no word.
 * @returns The combined path.
 */
export function combinePaths(first: CompiledPath, second: CompiledPath): CompiledPath {
  const follow: PathFollower = (tree, index) => {
    const reached = first.follow(tree, index);
    return reached >= 0 ? reached : second.follow(tree, index);
  };
  return { follow, maxVisits: first.maxVisits + second.maxVisits };
}

function parseSteps(source: string, location: SourceLocation): RegExpExecArray[] {
  const steps: RegExpExecArray[] = [];
  STEP.lastIndex = 0;
  do {
    const remainder = source.slice(STEP.lastIndex);
    const step = STEP.exec(source);
    if (!step) {
      throw new InputError(
        `expected <relation, >relation, [tag or word] or a path name, found "${remainder}"`,
        location,
      );
    }
    if (steps.push(step) > MAX_STEPS) {
      throw new InputError(`the path exceeds the limit of ${MAX_STEPS} steps`, location);
    }
  } while (STEP.lastIndex < source.length);
  return steps;
}

/** A relation matches its subtypes too: `nsubj` matches `nsubj:pass`. */
function compileRelationTest(source: string): (relation: string) => boolean {
  if (source === "*") return () => true;
  const names = source.split("|");
  return (relation) => {
    for (const name of names) {
      if (relation === name) return true;
      if (relation.length > name.length && relation[name.length] === ":") {
        if (relation.startsWith(name)) return true;
      }
    }
    return false;
  };
}

function createHeadStep(matches: (relation: string) => boolean, rest: PathFollower): PathFollower {
  return (tree, index) => {
    const { head, deprel } = tree.words[index];
    return head > 0 && head <= tree.words.length && matches(deprel) ? rest(tree, head - 1) : -1;
  };
}

function createDependentStep(
  matches: (relation: string) => boolean,
  rest: PathFollower,
): PathFollower {
  return (tree, index) => {
    let child = tree.firstChild[index];
    for (let visitCount = 0; child >= 0 && visitCount < MAX_DEPENDENTS; visitCount++) {
      const reached = matches(tree.words[child].deprel) ? rest(tree, child) : -1;
      if (reached >= 0) return reached;
      child = tree.nextSibling[child];
    }
    return -1;
  };
}

function createFilterStep(tagsAndKeys: readonly string[], rest: PathFollower): PathFollower {
  const allowed = new Set(tagsAndKeys);
  return (tree, index) => {
    const { xpos, upos } = tree.words[index];
    return allowed.has(xpos) || allowed.has(upos) || allowed.has(tree.keys[index])
      ? rest(tree, index)
      : -1;
  };
}
