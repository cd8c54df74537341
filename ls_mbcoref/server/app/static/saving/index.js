// Keeps an annotator's work and time, and says truly whether they are saved. The rest of the script needs only this file.
import { Assignment } from "./assignment.js";
import { Clock } from "./clock.js";
import { ask, hideBanner, showBanner, statusLine } from "./notices.js";
import { annotator, describeWorkWith, leave, plainFetch, untilAnswered } from "./server.js";
import { clearOldSlots, slot } from "./shelf.js";

const NEXT_TASK = /\/api\/dm\/actions\/?\?.*id=next_task/;
const CLOSING = /\/api\/tasks\/(\d+)\/annotations\/?(\?|$)/;
const DRAFT = /\/api\/(?:tasks\/(\d+)\/drafts|drafts\/(\d+))/;
const TICK_MS = 500;
/** Reading the result takes a while on a long document, so it waits until the next pronoun has been drawn. */
const READ_MS = 50;
const ADMIN_SAVE_MS = 600;
const ADMIN_RETRY_MS = 3000;

/**
 * @typedef {object} ShownTask What saving needs of the editor.
 * @property {number} taskId
 * @property {() => import("./draft.js").Result} result The work as Label Studio would submit it.
 * @property {() => Promise<boolean>} saveDraft Label Studio's own saving, which only the admin's work uses.
 * @property {AbortSignal} signal It is aborted when the editor stops showing this task.
 */

/**
 * The task that the labelling stream was last given.
 * @type {{id: number, clock: Clock, assignment?: Assignment, wasAttached?: boolean} | null}
 */
let current = null;
/** Takes in changes that the editor has made. It is set while the editor shows a task. @type {(() => void) | null} */
let readChanges = null;

/** Call this once, before Label Studio asks for its first task. */
export function watchServer() {
  clearOldSlots();
  describeWorkWith(() => current?.assignment?.fate ?? "");
  window.fetch = (resource, options = {}) => (typeof resource === "string" && carry(resource, options)) || plainFetch(resource, options);
  window.addEventListener("beforeunload", (event) => {
    readChanges?.();
    if (current?.assignment?.isAtRisk) event.preventDefault();
  });
}

/**
 * Call this for each task that the editor shows.
 * @param {ShownTask} shown
 * @returns {{noteChange: () => void, element: HTMLElement}} Call `noteChange` whenever the result may have changed.
 *   `element` belongs in the status bar: it says whether the work is saved, and leads back to the last document.
 */
export function attach(shown) {
  const { signal } = shown;
  const { clock, assignment } = current?.id === shown.taskId ? current : {};
  if (current && clock) current.wasAttached = true;
  const status = assignment?.status ?? statusLine();
  let seen = JSON.stringify(shown.result());
  let timer = 0;

  const read = () => {
    clearTimeout(timer);
    timer = 0;
    const result = shown.result();
    if (JSON.stringify(result) === seen) return;
    seen = JSON.stringify(result);
    if (assignment) assignment.change(result);
    else saveAsAdmin(shown, status);
  };
  const tick = (isOnScreen = !document.hidden) => clock && !assignment?.isClosing && clock.tick(performance.now(), isOnScreen);
  const hide = () => {
    read();
    tick(false);
    assignment?.sendLastWord();
  };

  tick();
  const ticker = setInterval(tick, TICK_MS);
  readChanges = read;
  document.addEventListener("visibilitychange", () => (document.hidden ? hide() : tick()), { signal });
  window.addEventListener("pagehide", hide, { signal });
  signal.addEventListener("abort", () => {
    clearInterval(ticker);
    clearTimeout(timer);
    readChanges = null;
    status.element.remove();
  });
  return { element: status.element, noteChange: () => void (timer ||= setTimeout(read, assignment ? READ_MS : ADMIN_SAVE_MS)) };
}

/** Asks whether to skip. Skip in the editor only if this resolves to true. */
export async function confirmSkip() {
  if (document.querySelector("dialog[open]")) return false;
  if (current?.assignment?.maySkip === false) {
    return !!(await ask("This document cannot be skipped", "Where you are unsure, give your best reading.", "Keep working"));
  }
  if (current?.assignment?.terms.reopened) {
    return !!(await ask("Drop your changes?", "The document stays as you submitted it.", "Keep working", "Drop the changes"));
  }
  const text = annotator
    ? "Your answers to it will not count, but a problem that you reported is sent. You can go back to it, unless someone else takes it first."
    : "Your answers to it will not count. The task list keeps them, and lets you cancel the skip.";
  return !!(await ask("Skip this document?", text, "Keep working", "Skip"));
}

/**
 * Takes over a request of Label Studio's, or returns null to leave it alone.
 * @param {string} address
 * @param {RequestInit} options
 * @returns {Promise<Response> | null}
 */
function carry(address, options) {
  if (NEXT_TASK.test(address)) return nextTask(address, options);
  if (options.method === "POST" && Number(CLOSING.exec(address)?.[1]) === current?.id) return close(address, options);
  const draft = annotator && DRAFT.exec(address);
  if (draft) {
    // The editor's autosave says nothing to the annotator, and would save without a lineage.
    const id = Number(draft[1] ?? draft[2]);
    if (id === current?.id && !readChanges) current.assignment?.change(JSON.parse(String(options.body)).result);
    return Promise.resolve(Response.json({ id }));
  }
  return annotator && address.includes("/api/") ? untilAnswered(address, () => options).then(({ reply }) => reply) : null;
}

/**
 * @param {string} address
 * @param {RequestInit} options
 */
async function nextTask(address, options) {
  const { reply, body } = await untilAnswered(address, () => options);
  if (body.page) return leave(body.page);
  if (!reply.ok) return reply;
  const task = await reply.json();
  const terms = task.data?.mbcoref?.study?.saving;
  const seconds = terms?.seconds ?? task.drafts?.[0]?.lead_time ?? 0;
  const clock = new Clock(seconds, slot(`time:${terms?.key ?? `${task.id}:${task.created_at}`}`));
  current = { id: task.id, clock, assignment: terms && new Assignment(task, terms, clock) };
  const result = current.assignment?.draft.unsent?.result;
  if (result) task.drafts = [{ id: task.id, result, annotation: null, created_at: new Date().toISOString() }];
  return Response.json(task);
}

/**
 * Submits or skips, with our time in place of the editor's, which starts again at each reload.
 * @param {string} address
 * @param {RequestInit} options
 */
async function close(address, options) {
  const { clock, assignment, wasAttached } = /** @type {NonNullable<typeof current>} */ (current);
  clock.tick(performance.now(), false);
  const fields = JSON.parse(String(options.body));
  // Our clock stands still if the rest of the script has stepped aside, and the plain interface was used.
  fields.lead_time = clock.seconds = wasAttached ? clock.seconds : fields.lead_time;
  const { reply, body } = await (assignment?.close(address, fields) ?? untilAnswered(address, () => ({ ...options, body: JSON.stringify(fields) })));
  if (reply.ok) {
    current = readChanges = null;
    clock.discard();
  } else if (body.detail) {
    showBanner(body.detail, { label: "Reload", act: () => leave() });
  }
  return body.page ? leave(body.page) : reply;
}

/**
 * @param {ShownTask} shown
 * @param {{show: (text: string) => void}} status
 */
async function saveAsAdmin(shown, status) {
  const failure = "Your latest answers are not saved, since the server cannot be reached or you are signed out.";
  status.show("Not saved yet");
  while (!shown.signal.aborted && !(await shown.saveDraft())) {
    showBanner(failure);
    await new Promise((resolve) => setTimeout(resolve, ADMIN_RETRY_MS));
  }
  hideBanner(failure);
  if (!shown.signal.aborted) status.show("Saved");
}
