import { InputError } from "../syntax/input_error.ts";
import type { Rule } from "./rule.ts";

const MAX_UNARY_CHAIN_LENGTH = 12;

/**
 * Rejects unary rules that derive a category from itself, or that form too long a chain. A
 * category with a gap, written `VP/`, is a different node from the same category without one.
 *
 * @param rules The active rules.
 */
export function rejectUnaryCycles(rules: readonly Rule[]): void {
  const edgesByNode = new Map<string, { target: string; rule: Rule }[]>();
  const variants = rules.flatMap((rule) => rule.isBinary ? [] : rule.variants);
  for (const { rule, parent, head } of variants) {
    const needsGap = head.slash !== undefined && head.slash !== "?";
    const gapTransitions = rule.opensGap
      ? [["", "/"]]
      : needsGap
      ? [["/", rule.slash ? "/" : ""]]
      : [["", ""], ["/", "/"]];
    for (const [childSuffix, parentSuffix] of gapTransitions) {
      const node = head.category + childSuffix;
      if (!edgesByNode.has(node)) edgesByNode.set(node, []);
      edgesByNode.get(node)!.push({ target: parent + parentSuffix, rule });
    }
  }
  const chainLengths = new Map<string, number>();
  const measureLongestChain = (path: string[]): number => {
    let maxLength = 0;
    for (const { target, rule: { id, row } } of edgesByNode.get(path.at(-1)!) ?? []) {
      if (path.includes(target)) {
        const cycle = [...path.slice(path.indexOf(target)), target].join(" to ");
        throw new InputError(`${id}: unary cycle, from ${cycle}`, row.place);
      }
      const remainingLength = chainLengths.get(target) ??
        (path.length > MAX_UNARY_CHAIN_LENGTH ? 0 : measureLongestChain([...path, target]));
      if (path.length + remainingLength > MAX_UNARY_CHAIN_LENGTH) {
        const reason = `${id}: a chain may have at most ${MAX_UNARY_CHAIN_LENGTH} unary rules`;
        throw new InputError(reason, row.place);
      }
      maxLength = Math.max(maxLength, remainingLength + 1);
    }
    chainLengths.set(path.at(-1)!, maxLength);
    return maxLength;
  };
  for (const node of edgesByNode.keys()) measureLongestChain([node]);
}
