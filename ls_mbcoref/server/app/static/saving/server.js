// Requests that outlast a lost connection or a sign-out. Label Studio's own would hang, or go to its sign-in form.
import { hideBanner, showBanner } from "./notices.js";

const RETRY_MS = 2000;
const PATIENCE_MS = 60_000;
const PROXY_FAULTS = [502, 503, 504];
const OFFLINE = "The server cannot be reached. This page goes on by itself when it is back.";

/** The browser's own `fetch`, which `watchServer` replaces. */
export const plainFetch = window.fetch.bind(window);
/** The user id of the annotator to whom the page was served. The admin's page has none. */
export const annotator = document.querySelector('meta[name="mbcoref-annotator"]')?.getAttribute("content") ?? null;

/**
 * @typedef {object} Body What our server may add to a reply.
 * @property {string} [detail] A refusal in words.
 * @property {string} [reason] A refusal's kind.
 * @property {string} [stamp] That of the work which the server has instead.
 * @property {string} [page] Where to go next.
 * @typedef {{reply: Response, body: Body}} Answer
 */

/** What becomes of the answers while the server takes none. */
let fateOfWork = () => "";
/** @type {string | null} */
let trouble = null;

export const isInTrouble = () => trouble !== null;

/** @param {() => string} describe */
export function describeWorkWith(describe) {
  fateOfWork = describe;
}

/**
 * Says whose page is asking, since another tab may have signed someone else in.
 * @param {RequestInit} options
 */
export function signed(options) {
  const headers = new Headers(options.headers);
  if (annotator) headers.set("Mbcoref-Annotator", annotator);
  return { ...options, headers };
}

/**
 * Repeating is safe: the server stores a submission once, and hands out the same document until it is done.
 * @param {string} address
 * @param {() => RequestInit} request It is called for each attempt, so that the newest work is sent.
 * @returns {Promise<Answer>}
 */
export async function untilAnswered(address, request) {
  for (;;) {
    const options = request();
    options.signal?.throwIfAborted();
    const answer = await attempt(address, options).catch(() => null);
    options.signal?.throwIfAborted();
    if (answer?.reply.status === 401 && annotator) {
      setTrouble(answer.body.detail ?? "You are signed out.");
    } else if (!answer || PROXY_FAULTS.includes(answer.reply.status)) {
      setTrouble(OFFLINE);
    } else {
      setTrouble(null);
      return answer;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/**
 * @param {string} address
 * @param {RequestInit} options
 * @returns {Promise<Answer>}
 */
async function attempt(address, options) {
  const reply = await plainFetch(address, signed({ ...options, signal: options.signal ?? AbortSignal.timeout(PATIENCE_MS) }));
  // Our server's success is always JSON. A page in its place, such as a network's sign-in, counts as no answer.
  const body = await reply.clone().json().catch((error) => (reply.ok ? Promise.reject(error) : {}));
  return { reply, body: body ?? {} };
}

/** @param {string | null} cause */
function setTrouble(cause) {
  const text = cause && `${cause} ${fateOfWork()}`.trim();
  if (text) showBanner(text);
  else if (trouble) hideBanner(trouble);
  trouble = text;
}

/**
 * Never settles, so that the editor neither says "saved" nor asks for another document.
 * @param {string} [address] Without it, the page is loaded afresh.
 * @returns {Promise<never>}
 */
export function leave(address) {
  if (address) window.location.assign(address);
  else window.location.reload();
  return new Promise(() => {});
}
