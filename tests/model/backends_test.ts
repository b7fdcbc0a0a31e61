import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { load } from "../../src/parser/load.ts";
import { SAMPLE } from "../support/parser_fixtures.ts";

const isNativeInstalled = existsSync("node_modules/onnxruntime-node");

Deno.test("without its package, the native backend says what to install", {
  ignore: isNativeInstalled,
}, () =>
  assert.rejects(load({ profile: "fast", backend: "native" }), {
    code: "missing-backend",
    message: /npm install .*onnxruntime-node@.*deno add npm:onnxruntime-node@/,
  }));

Deno.test("the native backend gives the heads of WebAssembly on the sample", {
  ignore: !isNativeInstalled || Deno.permissions.querySync({ name: "ffi" }).state !== "granted",
}, async () => {
  const listHeads = async (backend: "wasm" | "native"): Promise<number[]> =>
    (await (await load({ profile: "fast", backend })).parse(SAMPLE)).sentences
      .flatMap(({ words }) => words.map((word) => word.head));
  assert.deepEqual(await listHeads("native"), await listHeads("wasm"));
});
