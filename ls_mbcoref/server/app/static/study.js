// Reads the server's replies to the editor, which would replace our messages with its own.

const WATCHED = /\/api\/(tasks\/\d+\/annotations|dm\/actions\?.*id=next_task)/;

export function watchReplies(showError) {
  const send = window.fetch;
  window.fetch = async (resource, options) => {
    if (!WATCHED.test(String(resource.url ?? resource))) return send(resource, options);
    let reply;
    try {
      reply = await send(resource, options);
    } catch (error) {
      showError("Not submitted: the server cannot be reached. Keep this page open and try again.");
      throw error;
    }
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
