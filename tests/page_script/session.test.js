import assert from "node:assert/strict";
import { test } from "node:test";

import { NO_REFERENCE, Refusal } from "../../ls_mbcoref/server/app/static/state/sheet.js";
import { given, sessionOf } from "./sheets.js";

test("an answer moves the cursor to the next open pronoun, round the end, and off after the last", () => {
  const session = sessionOf();
  session.select(1);
  const cursors = ["e0", NO_REFERENCE, "e1"].map((key) => (session.choose(key), session.cursor));
  assert.deepEqual([cursors, given(session)], [[2, 0, null], ["e1", "e0", "no_ref"]]);
  assert.throws(() => session.choose("e0"), Refusal);
  session.step(-1);
  assert.equal(session.cursor, 0);
});

test("Several keeps the cursor until Done, and a second click takes an entity out", () => {
  const session = sessionOf();
  session.toggleSeveral();
  for (const key of ["e0", "e1", "e2", "e1"]) session.choose(key);
  assert.equal(session.cursor, 0);
  session.toggleSeveral();
  session.choose("e2");
  assert.deepEqual(given(session), ["e0+e2", "e2", ""]);
});

test("Several with nothing chosen leaves the answer and the cursor", () => {
  const session = sessionOf();
  session.choose("e0");
  session.select(0);
  session.toggleSeveral();
  session.toggleSeveral();
  assert.deepEqual([session.cursor, given(session)[0]], [0, "e0"]);
});

test("changing an answer with Shift replaces the old entity", () => {
  const session = sessionOf();
  session.choose("e2");
  session.step(-1);
  session.choose("e0", true);
  session.choose("e1");
  assert.deepEqual([given(session)[0], session.cursor], ["e0+e1", 1]);
});

test("No reference ends an answer of several and stands alone", () => {
  const session = sessionOf();
  session.toggleSeveral();
  session.choose("e0");
  session.choose(NO_REFERENCE);
  assert.deepEqual([given(session)[0], session.now.several], ["no_ref", null]);
});

test("an undo takes the cursor back to its pronoun, wherever it has gone since", () => {
  const session = sessionOf();
  session.choose("e0");
  session.choose("e1");
  session.select(0);
  session.undo();
  assert.deepEqual([session.cursor, given(session)], [1, ["e0", "", ""]]);
  session.redo();
  assert.deepEqual(given(session), ["e0", "e1", ""]);
  session.undo();
  session.choose("e2");
  assert.deepEqual([given(session), session.canRedo], [["e0", "e2", ""], false]);
});

test("adding an entity and answering with it are one step, and a reset can be undone", () => {
  const session = sessionOf();
  session.chooseName("  the   rain ");
  session.reset();
  assert.deepEqual([session.work.added, session.cursor], [{}, 0]);
  session.undo();
  assert.deepEqual(session.work.added, { new_A: "the rain" });
  session.undo();
  session.repeat();
  assert.deepEqual([session.work.added, given(session)], [{}, ["", "", ""]]);
});

test("a known name is not added again, and a refused one changes nothing", () => {
  const session = sessionOf();
  for (const name of ["zoe\u0308", "sky", "sea"]) session.chooseName(name);
  session.select(0);
  const before = session.now;
  assert.throws(() => session.chooseName("land"), /can take 2 added/);
  assert.equal(session.now, before);
  assert.deepEqual(given(session), ["e2", "new_A", "new_B"]);
});

test("an added entity is renamed, merged or removed with all its uses", () => {
  const session = sessionOf({ suggested: { 2: ["new_A"] } });
  session.choose("e0", true);
  session.chooseName("sky");
  session.chooseName("Sky");
  session.rename("new_A", "cloud");
  assert.deepEqual([session.work.added, given(session)], [{ new_A: "cloud" }, ["e0+new_A", "new_A", ""]]);
  session.rename("new_A", "ada");
  assert.deepEqual([session.work.added, given(session)], [{}, ["e0", "e0", ""]]);
  session.undo();
  session.remove("new_A");
  assert.deepEqual(session.open, [0, 1, 2]);
  assert.notEqual(session.cursor, null);
});

test("suggestions are passed over unless they must be confirmed", () => {
  const suggested = { 0: ["e0"], 1: ["e1"], 2: [NO_REFERENCE] };
  sessionOf({ suggested }).checkFinished();
  const session = sessionOf({ suggested, mustConfirm: true });
  session.confirm();
  assert.throws(() => session.checkFinished(), /2 pronouns still need/);
  assert.deepEqual([session.cursor, given(session)[0]], [1, "e0"]);
});

test("a doubt outlives a change of answer, and a whole note is one step", () => {
  const session = sessionOf();
  session.toggleUnsure();
  for (const note of ["o", "or", "or Ben"]) session.setNote(note);
  session.choose("e0");
  assert.deepEqual(session.work.answers[0], { own: ["e0"], suggested: [], unsure: true, note: "or Ben" });
  session.undo();
  session.undo();
  assert.deepEqual([session.answer.unsure, session.answer.note], [true, ""]);
});

test("after the last answer, Unsure means that answer", () => {
  const session = sessionOf();
  for (const key of ["e0", "e1", "e2"]) session.choose(key);
  session.toggleUnsure();
  assert.deepEqual(session.work.answers.map(({ unsure }) => unsure), [false, false, true]);
});

test("a span may be in the title or the text, but not in both", () => {
  const session = sessionOf({ kind: "span", text: "Old Ada\nAda said she left." });
  assert.throws(() => session.choosePlace({ start: 4, end: 11 }), /not in both/);
  session.choosePlace({ start: 0, end: 7 });
  assert.deepEqual(given(session), ["0-7"]);
});
