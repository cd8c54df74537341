// Keys and clicks. They are taken before Label Studio sees them, so nothing can delete, copy or move a pronoun.
import { NO_REFERENCE, numberOf } from "./tasks.js";

const CLEAR_KEYS = ["backspace", "delete", "1"];
const SUBMIT_BUTTONS = '[data-testid="bottombar-submit-button"], [data-testid="bottombar-update-button"]';

export function listen(session) {
  const options = { capture: true, signal: session.stopped.signal };
  window.addEventListener("keydown", (event) => onKey(session, event), options);
  window.addEventListener("mousedown", (event) => onMouseDown(session, event), options);
  window.addEventListener("mouseup", (event) => onMouseUp(session, event), options);
  window.addEventListener("click", (event) => onClick(session, event), options);
}

function consume(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Shift changes `key`, so a digit is known by its place on the keyboard. */
function hotkeyOf(event) {
  return /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1] ?? event.key.toLowerCase();
}

function onKey(session, event) {
  const isCommand = event.ctrlKey || event.metaKey;
  if (isCommand && event.key === "Enter") return session.check() || consume(event);
  if (event.target === session.panel.search.input) return session.panel.search.onKey(event);
  if (event.target.closest?.("input, textarea, select, [contenteditable], [role=dialog]")) return;
  if (isCommand && ["z", " "].includes(event.key.toLowerCase())) return; // Undo, redo and skip are Label Studio's.
  if (["Enter", " "].includes(event.key) && event.target.closest?.("button, a, summary")) return;
  event.stopImmediatePropagation();
  const action = isCommand || event.altKey ? null : actionOf(session, event);
  if (action) {
    event.preventDefault();
    if (!event.repeat || event.key.startsWith("Arrow")) action();
  }
}

function actionOf(session, event) {
  const named = {
    ArrowLeft: () => session.step(-1),
    ArrowRight: () => session.step(1),
    Enter: () => session.confirm(),
    " ": () => session.advance(),
    "/": () => session.panel.search.open(false),
    "+": () => session.panel.search.open(true),
    "=": () => session.repeat(),
    "?": () => session.panel.toggleHelp(),
  }[event.key];
  if (named) return named;
  const hotkey = hotkeyOf(event);
  if (CLEAR_KEYS.includes(hotkey)) return () => session.clear();
  const choice = hotkey === "0" ? NO_REFERENCE : session.task.choices().find((each) => each.hotkey === hotkey);
  return choice && (() => session.choose(() => choice, event.shiftKey));
}

function onMouseDown(session, event) {
  session.isSelecting = event.button === 0 && !!event.target.closest(".mbcoref .doc");
  session.hasSelected = false;
  if (!session.isSelecting) return;
  event.stopImmediatePropagation();
  // Shift would extend from the last click, and here it means "one more antecedent".
  if (event.shiftKey) window.getSelection().removeAllRanges();
}

function onMouseUp(session, event) {
  if (!session.isSelecting) return;
  session.isSelecting = false;
  event.stopImmediatePropagation();
  const place = session.text.selection();
  if (!place) return;
  window.getSelection().removeAllRanges();
  // A slip of the mouse on a pronoun is a click on it. Only the span task may point at a pronoun.
  const slipped = session.pronouns.find(({ region }) => region.startOffset === place.start && region.endOffset === place.end);
  if (slipped && (!session.task.pointsAtPronouns || slipped === session.current || event.detail > 1)) {
    session.select(slipped);
  } else {
    session.choose(() => session.task.fromPlace(place), event.shiftKey);
  }
  session.hasSelected = true;
}

function onClick(session, event) {
  const { target } = event;
  if (target.closest(SUBMIT_BUTTONS)) {
    return session.check() || consume(event);
  }
  if (target.closest(".mbcoref .doc")) {
    consume(event);
    if (!session.hasSelected) onTextClick(session, event);
  } else if (target.closest(".mbcoref .lsf-label")) {
    consume(event);
    const labels = [...session.root.querySelector(".lsf-labels").querySelectorAll(".lsf-label")];
    const label = session.task.link.tiedChildren[labels.indexOf(target.closest(".lsf-label"))];
    const choice = [NO_REFERENCE, ...session.task.choices()].find((each) => each.key === label.alias);
    if (choice) session.choose(() => choice, event.shiftKey);
    else if (label.isEmpty) session.clear();
  }
}

function onTextClick(session, event) {
  const regions = session.annotation.regions.filter((region) => region._spans?.some((span) => span.contains(event.target)));
  const pronoun = session.pronouns.find(({ region }) => regions.includes(region));
  const entity = regions.find((region) => Number.isNaN(numberOf(region)));
  if (pronoun) session.select(pronoun);
  else if (entity && session.task.fromRegion) session.choose(() => session.task.fromRegion(entity), event.shiftKey);
}
