/** Reads a JSON list of words from stdin, and prints their features for the Python trainer. */
import process from "node:process";
import { json } from "node:stream/consumers";
import {
  BUCKET_COUNT,
  extractWordFeatures,
  type FeatureSet,
} from "../../src/model/word_features.ts";

const featureSet = process.argv[2] as FeatureSet;
const words = await json(process.stdin) as string[];
console.log(
  JSON.stringify({
    size: BUCKET_COUNT,
    words: words.map((word) => extractWordFeatures(word, featureSet)),
  }),
);
