/** Bundles the page's script. This needs the development dependencies, so the package ships it. */
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, resolve } from "node:path";
import * as esbuild from "esbuild-wasm/esm/browser.js";
import { resolvePackagePath } from "../io/files.ts";

const { resolve: resolvePackage } = createRequire(import.meta.url);

/** Resolves the browser build of each package that the page imports. Any other import is an error. */
const PACKAGE_RESOLVERS: Record<string, () => string> = {
  papaparse: () => resolvePackage("papaparse/papaparse.min.js"),
  "onnxruntime-web/wasm": () =>
    resolve(dirname(resolvePackage("onnxruntime-web/wasm")), "ort.wasm.bundle.min.mjs"),
};

/** @returns The page's script, bundled with all its imports. */
export async function bundlePage(): Promise<Uint8Array> {
  // The browser build of esbuild runs in this process, so Deno needs no --allow-run.
  // It expects `self`, which Node lacks, and it cannot read files by itself.
  (globalThis as { self?: unknown }).self ??= globalThis;
  const wasm = await readFile(resolvePackage("esbuild-wasm/esbuild.wasm"));
  await esbuild.initialize({
    wasmModule: await WebAssembly.compile(new Uint8Array(wasm)),
    worker: false,
  });
  try {
    const { outputFiles } = await esbuild.build({
      entryPoints: [resolvePackagePath("src/playground/page/main.ts")],
      bundle: true,
      format: "esm",
      target: "es2023",
      minify: true,
      write: false,
      logLevel: "silent",
      plugins: [{ name: "files", setup: registerFileLoader }],
    });
    return outputFiles[0].contents;
  } finally {
    await esbuild.stop();
  }
}

function registerFileLoader(build: esbuild.PluginBuild): void {
  build.onResolve({ filter: /./ }, ({ path, importer, kind }) => {
    // Dynamic imports load notebook renderers and Node modules, which the page never calls.
    if (kind === "dynamic-import") return { path, external: true };
    const file = kind === "entry-point"
      ? path
      : path.startsWith(".")
      ? resolve(dirname(importer), path)
      : PACKAGE_RESOLVERS[path]?.();
    if (!file) {
      return {
        errors: [{ text: `${importer} imports ${path}, which is not available in a browser` }],
      };
    }
    return { path: file, namespace: "source" };
  });
  build.onLoad({ filter: /./ }, async ({ path }) => ({
    contents: await readFile(path, "utf8"),
    loader: path.endsWith(".ts") ? "ts" : "js",
  }));
}
