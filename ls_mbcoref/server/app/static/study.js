// Stands between the editor and the server. The editor would hide our messages, and hang after a failed request.
import { element } from "./dom.js";

const WATCHED = /\/api\/(tasks\/\d+\/annotations|dm\/actions\?.*id=next_task)/;
const RETRY_MS = 2000;
const PROXY_FAULTS = [502, 503, 504];

export function watchReplies(showError) {
  const send = window.fetch;
  window.fetch = async (resource, options) => {
    if (!WATCHED.test(String(resource.url ?? resource))) return send(resource, options);
    const reply = await untilAnswered(() => send(resource, options), options?.signal);
    const body = await reply.clone().json().catch(() => ({}));
    if (body.page) {
      window.location.assign(body.page);
      // Never settles, so that the editor does not ask for another document and start its clock.
      return new Promise(() => {});
    }
    if (!reply.ok && body.detail) showError(body.detail);
    return reply;
  };
}

/** Repeating is safe: the server stores a submission once, and hands out the same document until it is done. */
async function untilAnswered(request, signal) {
  const banner = element("div", { class: "mb-message mb-banner", role: "alert" });
  const warn = (event) => event.preventDefault();
  try {
    for (;;) {
      signal?.throwIfAborted();
      const reply = await request().catch(() => null);
      if (reply && !PROXY_FAULTS.includes(reply.status)) return reply;
      banner.textContent = "The server cannot be reached. Keep this page open; it goes on by itself when the server is back.";
      document.body.append(banner);
      window.addEventListener("beforeunload", warn);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  } finally {
    banner.remove();
    window.removeEventListener("beforeunload", warn);
  }
}
