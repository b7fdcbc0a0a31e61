import assert from "node:assert/strict";
import { compileGrammar } from "../../src/grammar/grammar.ts";
import { applyLayer, parseLayer, type Sheets, toSheet } from "../../src/grammar/sheets/sheets.ts";
import {
  applyEdits,
  buildWithEdits,
  type Cells,
  type Edits,
  NO_EDITS,
  parseEdits,
  serializeEdits,
  setCells,
  toLayer,
} from "../../src/playground/edits.ts";
import { parseSheetTexts } from "../support/tiny_parser.ts";

const RULES = `id;group;rule;relation;weight
  root;clause;ROOT -> S^;;
  subject;clause;S -> NP VP^;nsubj;
  object;verb;VP -> V^ NP;obj;-1
  noun;nominal;NP -> N^;;`;
const base = parseSheetTexts({ rules: RULES });

function createEdits(rows: Record<string, Cells>, groupsOff: string[] = []): Edits {
  return Object.entries(rows).reduce(
    (edits, [id, cells]) => setCells(base, edits, { sheet: "rules", id }, cells),
    { ...NO_EDITS, groupsOff },
  );
}

function listActiveRules(sheets: Sheets): string[] {
  return compileGrammar(sheets).activeRules.map(({ row, cost }) =>
    `${row.rule} ${row.relation ?? ""} ${cost}`
  ).sort();
}

Deno.test("an edit stores only changed cells, and is removed when they are restored", () => {
  const edits = createEdits({ object: { rule: " VP -> V^ NP ", weight: "2" } });
  assert.deepEqual(edits.rows, [{ sheet: "rules", id: "object", cells: { weight: "2" } }]);
  assert.deepEqual(setCells(base, edits, edits.rows[0], { weight: "-1" }), NO_EDITS);
});

Deno.test("edits apply to a newer grammar, and one whose row is gone is an error", () => {
  const edits = createEdits({ object: { weight: "2" }, noun: { weight: "1" } }, ["gone"]);
  const newer = parseSheetTexts({
    rules: RULES.replace("obj;", "iobj;").replace("noun;", "bare;"),
  });
  const { result, errors } = buildWithEdits(newer, edits, listActiveRules);
  assert.ok(result.includes("VP -> V^ NP iobj -2000"));
  assert.deepEqual(errors.map(({ id }) => id), ["noun"]);
  assert.match(errors[0].message, /^rules\.csv, row 6: noun: the rule cell is empty/);
});

Deno.test("each invalid edit is excluded with its row, and the others apply", () => {
  const edits = createEdits({
    empty: { weight: "1" },
    unknown: { rule: "VP -> Verb^" },
    good: { rule: "VP -> V^" },
    subject: { relation: "subject" },
  });
  const { result, errors } = buildWithEdits(base, edits, listActiveRules);
  assert.deepEqual(result, [...listActiveRules(base), "VP -> V^  0"].sort());
  assert.deepEqual(errors.map(({ message }) => message.split(":", 2).join(":")).sort(), [
    "rules.csv, row 3: subject",
    "rules.csv, row 6: empty",
    "rules.csv, row 7: unknown",
  ]);
});

Deno.test("an edit that breaks another row is the one excluded", () => {
  const edits = createEdits({ noun: { rule: "Nominal -> N^" }, object: { weight: "2" } });
  const { result, errors: [error, ...others] } = buildWithEdits(base, edits, listActiveRules);
  assert.deepEqual([error.id, others], ["noun", []]);
  assert.match(error.message, /row 3: subject: unknown category NP/);
  assert.ok(result.includes("VP -> V^ NP obj -2000"));
});

Deno.test("the layer gives the same grammar as the edits", () => {
  for (
    const edits of [
      createEdits({ object: { weight: "" }, mine: { rule: "VP -> V^", weight: "-0.5" } }),
      createEdits({ object: { rule: "VP -> V^", relation: "" } }),
      createEdits({ subject: { relation: "obl" } }, ["verb"]),
    ]
  ) {
    const layer = parseLayer(toSheet("rules", toLayer(base, edits).rules), "my-rules.csv");
    assert.deepEqual(
      listActiveRules(applyLayer(base, layer)),
      listActiveRules(applyEdits(base, edits)),
    );
    assert.notDeepEqual(listActiveRules(applyEdits(base, edits)), listActiveRules(base));
  }
});

Deno.test("stored edits round-trip, and another format is rejected", () => {
  const edits = createEdits({ object: { rule: "not a rule", weight: "" } }, ["verb"]);
  assert.deepEqual(parseEdits(serializeEdits(edits)), edits);
  const newer = serializeEdits(edits).replace('"format":1', '"format":2');
  for (const text of [newer, "", "null", '{"format":1,"rows":[{}],"groupsOff":[]}']) {
    assert.equal(parseEdits(text), undefined);
  }
});

Deno.test("edits that release 0.1.0 stored still apply", () => {
  const stored = '{"format":1,"rows":[{"sheet":"rules","id":"object","cells":{"weight":"2"}},' +
    '{"sheet":"rules","id":"my-rule-1","cells":{}}],"groupsOff":["gone"]}';
  const { result, errors } = buildWithEdits(base, parseEdits(stored)!, listActiveRules);
  assert.deepEqual(errors, []);
  assert.ok(result.includes("VP -> V^ NP obj -2000"));
});

Deno.test("a blank new row is no error, and is in no download", () => {
  const edits = createEdits({ blank: { rule: " " } });
  assert.equal(edits.rows.length, 1);
  assert.deepEqual(buildWithEdits(base, edits, listActiveRules).errors, []);
  assert.equal(applyEdits(base, edits).rules.length, base.rules.length);
  assert.deepEqual(toLayer(base, edits).rules, []);
});
