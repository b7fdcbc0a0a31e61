/** Imports a build of ONNX Runtime. Both are large, so they are imported only when needed. */
import { createRequire } from "node:module";
import { InputError } from "../syntax/input_error.ts";
import type { OnnxRuntime } from "./tagger.ts";

export const BACKENDS = ["wasm", "native"] as const;
export type Backend = typeof BACKENDS[number];

const NATIVE_PACKAGE = "onnxruntime-node";
const NATIVE_VERSION = "1.31.1";

/**
 * @param backend `wasm` is always installed. `native` needs the optional `onnxruntime-node`.
 * @returns The runtime.
 * @throws {InputError} With the code `missing-backend`, if the package is not installed.
 */
export async function importRuntime(backend: Backend): Promise<OnnxRuntime> {
  if (backend === "wasm") return await import("onnxruntime-web");
  // Deno would resolve, and download, the target of an `import` before the program starts.
  const require = createRequire(import.meta.url);
  try {
    return require(NATIVE_PACKAGE);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "MODULE_NOT_FOUND") throw error;
    const specifier = `${NATIVE_PACKAGE}@${NATIVE_VERSION}`;
    throw new InputError(
      `the native backend needs the package ${NATIVE_PACKAGE} (about 300 MB): run ` +
        `\`npm install --ignore-scripts ${specifier}\` where DPH is installed, or ` +
        `\`deno add npm:${specifier}\` in a checkout or a Deno project`,
      undefined,
      { code: "missing-backend", value: backend },
    );
  }
}
