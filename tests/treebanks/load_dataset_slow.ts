import assert from "node:assert/strict";
import { loadDataset } from "../../src/treebanks/load_dataset.ts";
import { withLoopbackServer } from "../support/loopback_server.ts";
import { withTempDirectory } from "../support/treebank_fixtures.ts";

Deno.test("with no treebanks and no network, loadDataset gives the sample and says so", () =>
  withTempDirectory({}, (root) =>
    withLoopbackServer(() => "", async (source) => {
      const { name, leftOut } = await loadDataset("treebanks", "dev", { root, source });
      assert.equal(name, "sample");
      assert.match(leftOut[0].reason, /cannot be reached, so the sample is used/);
    })));
