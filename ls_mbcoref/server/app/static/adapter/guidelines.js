// Opens the instructions when they hold guidelines that this browser has not shown yet.
// Label Studio does that only on the way from its task list, which annotators never take.
import { openDialog } from "./chrome.js";

const POLL_MS = 300;

export function showNewGuidelines() {
  if (!new URLSearchParams(window.location.search).has("labeling")) return;
  const timer = setInterval(() => {
    const button = [...document.querySelectorAll("button")].find((each) => each.textContent === "Instructions");
    const project = /** @type {any} */ (window).DM?.project;
    if (!button || !project?.id) return;
    clearInterval(timer);
    const key = `mbcoref-guidelines-${project.id}`;
    if (!project.show_instruction || localStorage.getItem(key) === project.expert_instruction) return;
    if (!openDialog()) button.click();
    localStorage.setItem(key, project.expert_instruction);
  }, POLL_MS);
}
