// Attaches a Session to whichever of our tasks Label Studio's editor is showing.
import { Session } from "./session.js";
import { watchReplies } from "./study.js";

const POLL_MS = 100;
let session = null;
let brokenAnnotation = null;

function follow() {
  const annotation = window.Htx?.annotationStore?.selected;
  const root = document.querySelector(".mbcoref");
  try {
    if (session && (session.annotation !== annotation || session.root !== root)) detach();
    if (!session && root && annotation && annotation !== brokenAnnotation && Session.isReady(annotation, root)) {
      session = new Session(annotation, root);
      session.start();
    }
    session?.refresh();
  } catch (error) {
    // The plain interface is complete, so step aside for this document.
    console.error("ls-mbcoref:", error);
    brokenAnnotation = annotation;
    detach();
  }
}

function detach() {
  session?.stop();
  session = null;
}

watchReplies((message) => session?.panel.say(message, "error"));
setInterval(follow, POLL_MS);
