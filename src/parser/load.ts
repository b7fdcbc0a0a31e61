import { dirname, join } from "node:path";
import {
  type GrammarPaths,
  readLayers,
  readSheetFile,
  readSheets,
  resolveGrammarPaths,
} from "../grammar/sheets/sheet_files.ts";
import { applyLayer, type Layer, SHEET_NAMES, type Sheets } from "../grammar/sheets/sheets.ts";
import { resolvePackagePath } from "../io/files.ts";
import { limitHeapGrowth } from "../io/heap_limit.ts";
import { type Backend, BACKENDS } from "../model/backends.ts";
import { getMetadataPath, loadModel } from "../model/load_model.ts";
import { compileMorphology } from "../morphology/compile_morphology.ts";
import { InputError } from "../syntax/input_error.ts";
import {
  type OptionSchema,
  type OptionType,
  OptionTypes,
  validateOptions,
} from "../syntax/options.ts";
import { needsModel, TAG_SOURCES, type TagSource } from "./given_tags.ts";
import { reportSheetMistakes } from "./grammar_checks.ts";
import { createParseWorkers } from "./parse_workers.ts";
import { Parser } from "./parser.ts";
import { describeChanges, LAYER_TYPE } from "./parser_changes.ts";
import { PROFILE_NAMES, type ProfileName, PROFILES } from "./profiles.ts";

/** A layer: its rows, or the path of a sheet or of a directory of sheets. */
export type LayerSource = string | Layer;

/** Options for `load`. */
export interface LoadOptions {
  profile?: ProfileName;
  /** Another grammar: a directory of sheets, or a rules sheet. */
  rules?: string;
  /** Layers to apply over the grammar, in order. */
  layers?: readonly LayerSource[];
  /** Rule ids and groups to leave out. */
  without?: readonly string[];
  /** Another ONNX model, with its `.json` file beside it. */
  model?: string;
  /** What runs the model. `native` is faster, and needs the package `onnxruntime-node`. */
  backend?: Backend;
  /** `given` keeps the UPOS and XPOS of the input, and parses from them. */
  tags?: TagSource;
}

const LAYER_SOURCE_TYPE = OptionTypes.anyOf(OptionTypes.string, LAYER_TYPE);

/** The type of the `layer` option of an asynchronous function: what `resolveLayers` takes. */
export const LAYER_SOURCES_TYPE: OptionType = OptionTypes.anyOf(
  LAYER_SOURCE_TYPE,
  OptionTypes.arrayOf(LAYER_SOURCE_TYPE),
);

/** The options of `load`. */
export const LOAD_SCHEMA: OptionSchema<LoadOptions> = {
  profile: OptionTypes.oneOf(PROFILE_NAMES),
  rules: OptionTypes.string,
  layers: OptionTypes.arrayOf(LAYER_SOURCE_TYPE),
  without: OptionTypes.arrayOf(OptionTypes.string),
  model: OptionTypes.string,
  backend: OptionTypes.oneOf(BACKENDS),
  tags: OptionTypes.oneOf(TAG_SOURCES),
};

const MORPHOLOGY_SHEET_NAMES = ["lemmas", "inflection"];

/**
 * Loads a parser. In a Deno notebook, its results draw themselves.
 *
 * ```ts
 * const parser = await load({ profile: "fast" });
 * const { sentences } = await parser.parse("The man my friend saw left.");
 * ```
 *
 * @param options The profile, and changes to its grammar or model.
 * @returns The parser.
 */
export async function load(options: LoadOptions = {}): Promise<Parser> {
  // A notebook cell that loads a parser is run many times, and each run discards the last parser.
  limitHeapGrowth();
  const { sheets, paths, layers } = await loadSheets(options);
  const { profile = "default", backend = "wasm", tags = "predicted", rules, without } = options,
    { settings } = PROFILES[profile];
  const morphology = compileMorphology({
    lemmas: sheets.lemmas,
    inflection: await readSheetFile(paths, "inflection"),
  });
  const modelPath = needsModel(settings, tags) ? getModelPath(options) : undefined;
  if (modelPath === undefined && options.model !== undefined) {
    const reason = `load: \`model\` has no effect, because the ${profile} profile uses only a ` +
      "model's tags, and the tags are given";
    throw new InputError(reason, undefined, { code: "invalid-option", value: "model" });
  }
  const model = modelPath === undefined ? undefined : await loadModel(modelPath, backend);
  const edits = [
    ...rules === undefined ? [] : [`rules ${rules}`],
    ...options.model === undefined ? [] : [`model ${options.model}`],
    ...describeChanges({ layer: layers, without }),
    ...tags === "given" ? ["given tags"] : [],
  ];
  const parser = new Parser(
    {
      tagger: model?.tagger,
      modelFiles: model?.files,
      morphology,
      workers: createParseWorkers(model),
      limitHeapGrowth,
    },
    { sheets, grammar: { without }, settings, tags },
    { profile, backend, tags, modelPath, edits },
  );
  reportSheetMistakes(parser);
  return parser;
}

/**
 * Reads the sheets that `load` would compile.
 *
 * @param options The options of `load`.
 * @returns The sheets with the layers applied, the grammar's paths, and the layers.
 */
export async function loadSheets(
  options: LoadOptions = {},
): Promise<{ sheets: Sheets; paths: GrammarPaths; layers: Layer[] }> {
  validateOptions("load", options, LOAD_SCHEMA);
  const { weighting } = PROFILES[options.profile ?? "default"].settings;
  const paths = await getGrammarPaths(options);
  const names = SHEET_NAMES.filter((name) => name !== "preferences" || weighting.preferences);
  const baseSheets = await readSheets(paths, names);
  const layers = await resolveLayers(options.layers);
  return { sheets: layers.reduce<Sheets>(applyLayer, baseSheets), paths, layers };
}

/**
 * Reads the layers that are given as paths. `Parser.with` takes the result as its `layer`.
 *
 * @param sources One layer or several, each as rows or as a path.
 * @returns The rows of each sheet, in order.
 */
export async function resolveLayers(
  sources: LayerSource | readonly LayerSource[] = [],
): Promise<Layer[]> {
  const layers: Layer[] = [];
  for (const source of [sources].flat()) {
    layers.push(...typeof source === "string" ? await readLayers(source) : [source]);
  }
  return layers;
}

/**
 * Lists the files that define a parser, for `assertOutputIsNotInput`.
 *
 * @param options The options of `load`.
 * @returns The paths of its sheets, layers and model files. Some of them may not exist.
 */
export async function listParserFiles(options: LoadOptions = {}): Promise<string[]> {
  const { rules, directory } = await getGrammarPaths(options);
  const sheetPaths = [dirname(rules), directory].flatMap((parent) =>
    [...SHEET_NAMES, ...MORPHOLOGY_SHEET_NAMES].map((name) => join(parent, `${name}.csv`))
  );
  const layerPaths = options.layers?.filter((source) => typeof source === "string") ?? [];
  const layerRows = (await resolveLayers(layerPaths)).flatMap(Object.values).flat();
  const modelPath = getModelPath(options);
  return [
    rules,
    ...sheetPaths,
    ...new Set([...layerPaths, ...layerRows.flatMap((row) => row.place?.file ?? [])]),
    modelPath,
    getMetadataPath(modelPath),
  ];
}

function getGrammarPaths({ profile = "default", rules }: LoadOptions): Promise<GrammarPaths> {
  const profileGrammar = resolvePackagePath(PROFILES[profile].grammar);
  return resolveGrammarPaths(rules ?? profileGrammar, profileGrammar);
}

function getModelPath({ profile = "default", model }: LoadOptions): string {
  return model ?? resolvePackagePath(PROFILES[profile].model);
}
