import type { Derivation, ScoreParts } from "../syntax/analysis.ts";

/**
 * @param derivation A derivation.
 * @returns Its steps in the order of projection, which is post-order.
 */
export function listDerivationSteps(derivation: Derivation): Derivation[] {
  const steps: Derivation[] = [], stack = [derivation];
  for (let step = stack.pop(); step; step = stack.pop()) {
    steps.push(step);
    stack.push(...step.children);
  }
  return steps.reverse();
}

/**
 * @param derivation A derivation.
 * @returns Each part of its score, summed over its steps.
 */
export function sumScoreParts(derivation: Derivation): ScoreParts {
  const total = { ...derivation.parts };
  for (const { parts } of listDerivationSteps(derivation).slice(0, -1)) {
    for (const name of Object.keys(total) as (keyof ScoreParts)[]) total[name] += parts[name];
  }
  return total;
}
