import assert from "node:assert/strict";
import { test } from "node:test";

import { meaningOf } from "../../ls_mbcoref/server/app/static/state/keys.js";

const one = (hotkey) => ({ hotkey, more: false });
const more = (hotkey) => ({ hotkey, more: true });
const [shiftKey, ctrlKey, altKey] = [true, true, true];

const CASES = [
  ["US 3", { key: "3", code: "Digit3" }, one("3")],
  ["US Shift+3", { key: "#", code: "Digit3", shiftKey }, more("3")],
  ["Caps Lock", { key: "Q", code: "KeyQ" }, one("q")],
  ["Russian letter", { key: "й", code: "KeyQ" }, one("q")],
  ["Russian Shift+letter", { key: "Ц", code: "KeyW", shiftKey }, more("w")],
  ["Russian Ctrl+Z", { key: "я", code: "KeyZ", ctrlKey }, "undo"],
  ["Russian search", { key: ".", code: "Slash" }, "search"],
  ["Russian Several", { key: "б", code: "Comma" }, "several"],
  ["German Shift+7", { key: "/", code: "Digit7", shiftKey }, more("7")],
  ["German =", { key: "=", code: "Digit0", shiftKey }, "repeat"],
  ["German Ctrl+Z", { key: "z", code: "KeyY", ctrlKey }, "undo"],
  ["German search", { key: "-", code: "Slash" }, "search"],
  ["AZERTY digit", { key: "2", code: "Digit2", shiftKey }, one("2")],
  ["AZERTY digit without Shift", { key: "é", code: "Digit2" }, one("2")],
  ["AZERTY 0", { key: "à", code: "Digit0" }, "none"],
  ["AZERTY a", { key: "a", code: "KeyQ" }, one("a")],
  ["AZERTY comma", { key: ",", code: "KeyM" }, "several"],
  ["Dvorak apostrophe", { key: "'", code: "KeyQ" }, null],
  ["number pad", { key: "4", code: "Numpad4" }, one("4")],
  ["number pad without Num Lock", { key: "ArrowLeft", code: "Numpad4" }, "previous"],
  ["Ctrl+Space", { key: " ", code: "Space", ctrlKey }, null],
  ["AltGr", { key: "@", code: "KeyQ", ctrlKey, altKey }, null],
];

for (const [name, press, expected] of CASES) {
  test(name, () => {
    assert.deepEqual(meaningOf({ shiftKey: false, ...press }), typeof expected === "string" ? { command: expected } : expected);
  });
}
