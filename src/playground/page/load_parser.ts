import * as runtime from "onnxruntime-web/wasm";
import { Tagger } from "../../model/tagger.ts";
import { Parser } from "../../parser/parser.ts";
import { PROFILES } from "../../parser/profiles.ts";
import { compileMorphology } from "../../morphology/compile_morphology.ts";
import { LARGE_FILE_NAMES, type LargeFileName, type SiteData } from "../site_data.ts";

/** Builds the parser from the site's files, and reports download progress. */
export async function loadParser(
  onProgress: (loadedBytes: number, totalBytes: number) => void,
): Promise<{ site: SiteData; parser: Parser }> {
  const site: SiteData = await (await fetchFile("site.json")).json();
  const totalBytes = Object.values(site.sizes).reduce((sum, size) => sum + size);
  let loadedBytes = 0;
  const fetchBytes = async (name: LargeFileName): Promise<Uint8Array> => {
    const counter = new TransformStream<Uint8Array>({
      transform(chunk, controller): void {
        onProgress(loadedBytes += chunk.length, totalBytes);
        controller.enqueue(chunk);
      },
    });
    const { body } = await fetchFile(name);
    return new Uint8Array(await new Response(body!.pipeThrough(counter)).arrayBuffer());
  };
  const [onnx, json, wasm] = await Promise.all(
    LARGE_FILE_NAMES.map(fetchBytes),
  );
  runtime.env.wasm.wasmBinary = wasm;
  const model = { name: "model.onnx", onnx, json: new TextDecoder().decode(json) };
  const parser = new Parser(
    { tagger: await Tagger.create(runtime, model), morphology: compileMorphology(site.morphology) },
    { sheets: site.sheets, grammar: {}, settings: PROFILES[site.profile].settings },
  );
  return { site, parser };
}

async function fetchFile(name: string): Promise<Response> {
  // Cached files are revalidated, so that a new grammar is never paired with an old model.
  const response = await fetch(name, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: the server answered ${response.status}`);
  return response;
}
