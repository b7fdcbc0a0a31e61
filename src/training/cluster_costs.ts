/** Merges parameters with similar costs, so that one row of a sheet can list several values. */

/** Parameters that share one cost. */
export interface CostCluster {
  parameters: number[];
  cost: number;
  /** Changing the cost by `x` adds about `curvature * x ** 2` to the training loss. */
  curvature: number;
}

/** Replaces `count` adjacent clusters, from `index`, with `result`. */
interface Reduction {
  loss: number;
  index: number;
  count: number;
  result: CostCluster[];
}

/**
 * Reduces the number of clusters by Ward's method. Each step merges two clusters of one group, or
 * removes one cluster, whichever adds the least loss.
 *
 * @param groups The clusters, in groups within which they may merge.
 * @param maxCount The number of clusters to keep.
 * @returns The remaining clusters of all groups.
 */
export function clusterCosts(
  groups: readonly (readonly CostCluster[])[],
  maxCount: number,
): CostCluster[] {
  const sorted = groups.map((group) => [...group].sort((a, b) => a.cost - b.cost));
  const reductions = sorted.map(findBestReduction);
  for (let excess = sorted.flat().length - maxCount; excess > 0; excess--) {
    let best = 0;
    reductions.forEach(({ loss }, group) => {
      if (loss < reductions[best].loss) best = group;
    });
    const { index, count, result } = reductions[best];
    sorted[best].splice(index, count, ...result);
    reductions[best] = findBestReduction(sorted[best]);
  }
  return sorted.flat();
}

/** `clusters` must be sorted by cost, so that the best merge is of two adjacent ones. */
function findBestReduction(clusters: readonly CostCluster[]): Reduction {
  let best: Reduction = { loss: Infinity, index: 0, count: 0, result: [] };
  clusters.forEach((left, index) => {
    const removalLoss = left.curvature * left.cost ** 2, right = clusters[index + 1];
    if (removalLoss < best.loss) best = { loss: removalLoss, index, count: 1, result: [] };
    if (!right) return;
    const curvature = left.curvature + right.curvature;
    const loss = (left.cost - right.cost) ** 2 * left.curvature * right.curvature / curvature;
    if (loss >= best.loss) return;
    const cost = (left.cost * left.curvature + right.cost * right.curvature) / curvature;
    const parameters = [...left.parameters, ...right.parameters];
    best = { loss, index, count: 2, result: [{ parameters, cost, curvature }] };
  });
  return best;
}
