// Saves work within a second. Label Studio waits five, misses arrows, and stops after a failed submit.

const DELAY_MS = 600;
const RETRY_MS = 2000;
const KEEPALIVE_BYTES = 60000;

export class Drafts {
  constructor(session) {
    this.session = session;
    this.annotation = session.annotation;
    this.taskId = this.annotation.store.task.id;
    this.saved = this.#serialised();
    const { signal } = session.stopped;
    signal.addEventListener("abort", () => clearTimeout(this.timer));
    window.addEventListener("beforeunload", (event) => this.#beforeUnload(event), { signal });
  }

  noteChange(delay = DELAY_MS) {
    // Label Studio's own saving would put an error dialog over the text whenever the server is away.
    if (this.session.study) this.annotation.pauseAutosave();
    this.timer ??= setTimeout(() => this.#save(), delay);
  }

  #serialised() {
    return JSON.stringify(this.annotation.serializeAnnotation());
  }

  async #save() {
    const work = this.#serialised();
    if (work === this.saved || this.annotation.store.isSubmitting) {
      this.timer = null;
      return work === this.saved || this.noteChange();
    }
    const isSaved = await this.#send();
    this.timer = null;
    if (this.session.stopped.signal.aborted) return;
    if (isSaved) this.saved = work;
    if (!isSaved) this.session.panel.say("The server cannot be reached. Go on, and keep this page open until it is back.", "offline");
    else if (this.session.panel.message.dataset.kind === "offline") this.session.panel.say("");
    this.noteChange(isSaved ? DELAY_MS : RETRY_MS);
  }

  async #send() {
    if (!this.session.study) return (await this.annotation.saveDraft())?.error === undefined;
    const body = JSON.stringify(window.dataManager.lsf.prepareData(this.annotation));
    const request = { method: "POST", body, keepalive: new Blob([body]).size < KEEPALIVE_BYTES };
    return fetch(`/api/tasks/${this.taskId}/drafts`, request).then((reply) => reply.ok, () => false);
  }

  #beforeUnload(event) {
    if (this.#serialised() === this.saved || this.annotation.pk) return;
    this.#send();
    event.preventDefault();
  }
}
