import assert from "node:assert/strict";
import { test } from "node:test";

import { folded } from "../../ls_mbcoref/server/app/static/state/folding.js";

test("case and accents make no difference", () => {
  const pairs = { Müller: "muller", "Jose\u0301": "jose", Łódź: "lodz", Straße: "strasse", İzmir: "izmir", "O’Neil": "o'neil" };
  for (const [name, typed] of Object.entries(pairs)) assert.equal(folded(name), typed);
});

test("marks that spell a word are kept", () => {
  assert.notEqual(folded("राम"), folded("रोम"));
});
