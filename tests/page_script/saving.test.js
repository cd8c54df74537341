import assert from "node:assert/strict";
import { test } from "node:test";

import { Clock } from "../../ls_mbcoref/server/app/static/saving/clock.js";
import { Draft } from "../../ls_mbcoref/server/app/static/saving/draft.js";

function shelf(hasRoom = true) {
  let kept = null;
  return { read: () => kept, write: (value) => hasRoom && ((kept = value), true), remove: () => (kept = null) };
}

test("work that was not sent comes back in the next tab, and work that arrived does not", () => {
  const slot = shelf();
  const closed = new Draft("s", slot);
  const [first, second] = [closed.change(["one"]), closed.change(["two"])];
  for (const stamp of first.lineage) assert.deepEqual(new Draft(stamp, slot).unsent, second);
  assert.equal(new Draft(second.lineage.at(-1), slot).unsent, null);
  assert.equal(slot.read(), null);
});

test("a change made while another is on its way stays unsent, and late confirmations change nothing", () => {
  const slot = shelf();
  const draft = new Draft("s", slot);
  const [first, second, third] = [1, 2, 3].map((number) => draft.change([number]));
  draft.confirm(second);
  draft.confirm(first);
  assert.deepEqual(draft.unsent, { lineage: third.lineage.slice(2), result: [3] });
  draft.confirm(third);
  assert.deepEqual([draft.unsent, slot.read(), draft.lineage], [null, null, third.lineage.slice(3)]);
});

test("shelved work does not replace newer work from elsewhere unless the annotator says so", () => {
  const slot = shelf();
  new Draft("s", slot).change(["here"]);
  const draft = new Draft("elsewhere", slot);
  assert.deepEqual([draft.unsent, draft.rival.result], [null, ["here"]]);
  draft.overrule(draft.rival.result);
  assert.deepEqual(new Draft("elsewhere", slot).unsent.result, ["here"]);
});

test("with no server, an older tab leaves a newer tab's work on the shelf", () => {
  const slot = shelf();
  const [older, newer] = [new Draft("s", slot), new Draft("s", slot)];
  newer.change(["new"]);
  older.change(["old"]);
  assert.deepEqual([older.isOvertaken, older.isShelved, newer.isOvertaken], [true, false, false]);
  older.discard();
  assert.deepEqual(slot.read().result, ["new"]);
  older.overrule(["old"]);
  assert.deepEqual([older.isOvertaken, newer.isOvertaken, slot.read().result], [false, true, ["old"]]);
});

test("work is not called kept where the browser has no room", () => {
  const draft = new Draft("s", shelf(false));
  draft.change(["one"]);
  assert.deepEqual([draft.isShelved, draft.unsent.result], [false, ["one"]]);
});

test("the clock holds across tabs, and leaves out a hidden tab, a closed one and sleep", () => {
  const slot = shelf();
  const first = new Clock(10, slot);
  for (const [second, isOnScreen] of [[0, true], [5, false], [20, true], [21, true], [9000, true], [9001, false]]) {
    first.tick(second * 1000, isOnScreen);
  }
  assert.equal(first.seconds, 17);
  assert.equal(new Clock(10, slot).seconds, 17);
  assert.equal(new Clock(40, slot).seconds, 40);
});

test("two windows side by side count once", () => {
  const slot = shelf();
  const clocks = [new Clock(0, slot), new Clock(0, slot)];
  for (let second = 0; second <= 10; second++) for (const clock of clocks) clock.tick(second * 1000, true);
  assert.deepEqual(clocks.map((clock) => clock.seconds), [10, 10]);
});
