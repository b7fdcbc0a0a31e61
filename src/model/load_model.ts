/** Reads models from files. Parsers that load the same model share one session. */
import { Buffer } from "node:buffer";
import { readFile } from "node:fs/promises";
import { readText, toFileError } from "../io/files.ts";
import { type Backend, importRuntime } from "./backends.ts";
import { type ModelFiles, Tagger } from "./tagger.ts";

/** A model that is ready to run, with what a worker needs to load it again. */
export interface LoadedModel {
  files: ModelFiles;
  backend: Backend;
  tagger: Tagger;
}

/** The references are weak, so a model that no parser uses is collected and its session released. */
let loadedModels: WeakRef<LoadedModel>[] = [];
/** Loads run one after another, so that concurrent loads of one model also share it. */
let lastLoad: Promise<unknown> = Promise.resolve();

/**
 * @param onnxPath The path of a model's ONNX file.
 * @returns The path of the JSON file that holds its labels and vocabulary.
 */
export function getMetadataPath(onnxPath: string): string {
  return onnxPath.replace(/(\.onnx)?$/i, ".json");
}

/**
 * @param path The path of the ONNX file.
 * @returns The model's two files.
 */
export async function readModelFiles(path: string): Promise<ModelFiles> {
  const onnx = await readFile(path).catch((error) =>
    Promise.reject(toFileError(error, "read", path))
  );
  return { name: path, onnx, json: await readText(getMetadataPath(path)) };
}

/**
 * Loads a model, or reuses a loaded one whose files have the same content.
 *
 * @param path The path of the ONNX file.
 * @param backend The build of ONNX Runtime to run it on.
 * @returns The model.
 */
export function loadModel(path: string, backend: Backend): Promise<LoadedModel> {
  const model = lastLoad.then(async () => findOrCreateModel(await readModelFiles(path), backend));
  lastLoad = model.then(() => {}, () => {});
  return model;
}

async function findOrCreateModel(files: ModelFiles, backend: Backend): Promise<LoadedModel> {
  loadedModels = loadedModels.filter((reference) => reference.deref());
  const existing = loadedModels.map((reference) => reference.deref()!).find((model) =>
    model.backend === backend && model.files.json === files.json &&
    Buffer.compare(model.files.onnx, files.onnx) === 0
  );
  if (existing) return existing;
  const model = {
    files,
    backend,
    tagger: await Tagger.create(await importRuntime(backend), files),
  };
  loadedModels.push(new WeakRef(model));
  return model;
}
