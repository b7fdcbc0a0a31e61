import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { request, type RequestOptions } from "node:http";
import { text } from "node:stream/consumers";
import { serveSite } from "../../src/playground/server.ts";
import { runTask, withTempDirectory } from "../support/treebank_fixtures.ts";

const site = new Map([["index.html", new TextEncoder().encode("<p>Hello")]]);

Deno.test("the server serves only the site's files, and only to loopback host names", async () => {
  const { url, close } = await serveSite(site, 0), { hostname, port } = new URL(url);
  const sendRequest = async (options: RequestOptions): Promise<string> => {
    const [response] = await once(request({ hostname, port, ...options }).end(), "response");
    return `${response.statusCode} ${await text(response)}`;
  };
  try {
    assert.equal(hostname, "127.0.0.1");
    assert.equal(await sendRequest({ path: "/?a=b" }), "200 <p>Hello");
    assert.equal(
      await sendRequest({ method: "HEAD", headers: { host: "localhost:9000" } }),
      "200 ",
    );
    for (const path of ["/../package.json", "/%2e%2e/deno.json", "/constructor", "/%"]) {
      assert.match(await sendRequest({ path }), /^404 /);
    }
    for (const host of ["dph.invalid", `localhost.dph.invalid:${port}`]) {
      assert.match(await sendRequest({ headers: { host } }), /^403 /);
    }
    assert.match(await sendRequest({ method: "DELETE" }), /^405 /);
    await assert.rejects(serveSite(site, Number(port)), /in use; choose another with --port/);
  } finally {
    await close();
  }
});

Deno.test("dph serve refuses an invalid port, and a directory that holds another site", () =>
  withTempDirectory({ "index.html": "mine" }, async (directory) => {
    const { stderr } = await runTask(["dph", "serve", "--port", "70000"]);
    assert.match(stderr, /70000.*integer from 0 to 65535/);
    const refusal = await runTask(["dph", "serve", "--profile", "fast", "--build", directory]);
    assert.match(refusal.stderr, /index\.html: the file exists and is not part of a playground/);
    assert.equal(readFileSync(`${directory}/index.html`, "utf8"), "mine");
  }));

Deno.test("dph serve --build does not overwrite its own model", () =>
  withTempDirectory({ "site.json": "{}", "model.onnx": "my model" }, async (directory) => {
    const model = `${directory}/model.onnx`;
    const { stderr } = await runTask(["dph", "serve", "--model", model, "--build", directory]);
    assert.match(stderr, /would overwrite the input .*model\.onnx/);
    assert.equal(readFileSync(model, "utf8"), "my model");
  }));
