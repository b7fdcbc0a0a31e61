import assert from "node:assert/strict";
import { clusterCosts } from "../../src/training/cluster_costs.ts";

const createCluster = (parameter: number, cost: number, curvature = 1) => ({
  parameters: [parameter],
  cost,
  curvature,
});

Deno.test("the nearest costs of a group merge at their mean, weighted by curvature", () => {
  const group = [createCluster(0, 10, 3), createCluster(1, -10), createCluster(2, 14)];
  assert.deepEqual(clusterCosts([group], 2), [
    createCluster(1, -10),
    { parameters: [0, 2], cost: 11, curvature: 4 },
  ]);
});

Deno.test("costs of different groups do not merge, so the least salient one is removed", () => {
  const groups = [[createCluster(0, 10)], [createCluster(1, 9)], [createCluster(2, 5, 8)]];
  assert.deepEqual(clusterCosts(groups, 2), [createCluster(0, 10), createCluster(2, 5, 8)]);
  assert.deepEqual(clusterCosts(groups, 3), groups.flat());
});
