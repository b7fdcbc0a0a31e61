import assert from "node:assert/strict";
import { findNearestName, getEditDistance } from "../../src/syntax/nearest_name.ts";
import { OptionTypes, validateOptions } from "../../src/syntax/options.ts";

const SCHEMA = {
  nBest: OptionTypes.integer(1, 1000),
  profile: OptionTypes.oneOf(["default", "fast"]),
  layers: OptionTypes.arrayOf(
    OptionTypes.anyOf(OptionTypes.string, OptionTypes.objectOf({ id: OptionTypes.string }, ["id"])),
  ),
};

Deno.test("valid options, and undefined ones, are accepted", () => {
  const valid = [undefined, {}, { nBest: undefined }, { nBest: 1000, layers: ["a", { id: "b" }] }];
  for (const options of valid) assert.equal(validateOptions("load", options, SCHEMA), undefined);
});

Deno.test("an invalid option is reported with its name, the expectation and the value", () => {
  const cases: [options: unknown, code: string, message: RegExp][] = [
    ["fast", "invalid-option", /^load: `options` must be an object .*: received "fast"$/],
    [null, "invalid-option", /received null$/],
    [["fast"], "invalid-option", /received an array$/],
    [Promise.resolve({}), "invalid-option", /is `await` missing/],
    [{ nbest: 3 }, "unknown-option", /unknown option "nbest": .*did you mean "nBest"/],
    [{ lang: "de" }, "unknown-option", /"lang": expected nBest, profile, layers$/],
    [{ lang: undefined }, "unknown-option", /"lang"/],
    [{ toString: 1 }, "unknown-option", /"toString"/],
    [{ nBest: 0 }, "invalid-option", /`nBest` must be an integer from 1 to 1000: received 0$/],
    [{ nBest: "3" }, "invalid-option", /received "3"$/],
    [{ profile: "fats" }, "invalid-option", /"fats": expected default, fast \(did you mean "fast"/],
    [{ layers: "a.csv" }, "invalid-option", /`layers` must be an array/],
    [{ layers: ["a", 1] }, "invalid-option", /`layers\[1\]` must be a string or an object/],
    [{ layers: [{ ID: "a" }] }, "unknown-option", /"layers\[0\]\.ID".*did you mean "id"/],
    [{ layers: [{}] }, "invalid-option", /`layers\[0\]\.id` must be a string: received undefined/],
  ];
  for (const [options, code, message] of cases) {
    assert.throws(() => validateOptions("load", options, SCHEMA), { code, message });
  }
});

Deno.test("the nearest name counts a transposition as one edit, and ignores distant names", () => {
  assert.deepEqual([getEditDistance("form", "from"), getEditDistance("", "abc")], [1, 3]);
  assert.equal(findNearestName("wieghts", ["words", "weight"]), "weight");
  assert.equal(findNearestName("note", ["words", "weight"]), undefined);
});
