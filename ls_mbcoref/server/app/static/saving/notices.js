// How saving speaks to the annotator: a banner, a question, and a line that says whether the work is saved.

/** @typedef {{label: string, act: () => void}} Offer */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {Offer} offer */
const button = ({ label, act }) => make("button", { type: "button", onclick: act }, label);

/** @type {HTMLElement | null} */
let banner = null;

/**
 * @param {string} text
 * @param {Offer[]} offers
 */
export function showBanner(text, ...offers) {
  if (banner?.firstChild?.textContent === text) return; // A screen reader would read it out again.
  hideBanner();
  banner = make("div", { className: "mb-banner", role: "alert" }, make("span", {}, text), ...offers.map(button));
  document.body.append(banner);
}

/** @param {string | null} [text] If it is given, another banner stays. */
export function hideBanner(text = null) {
  if (text !== null && banner?.firstChild?.textContent !== text) return;
  banner?.remove();
  banner = null;
}

/**
 * Resolves to the place of the chosen answer. The first is the safe one, which Enter and Escape give.
 * @param {string} title
 * @param {string} text
 * @param {string[]} answers
 * @returns {Promise<number>}
 */
export function ask(title, text, ...answers) {
  const dialog = make("dialog", { className: "mb-question", ariaLabel: title }, make("h2", {}, title), make("p", {}, text));
  dialog.append(...answers.map((label, place) => button({ label, act: () => dialog.close(String(place)) })));
  dialog.addEventListener("keydown", (event) => {
    event.stopPropagation();
    // The key that was meant for a pronoun, as the question came up, must not answer it.
    if (event.repeat || event.ctrlKey || event.metaKey) event.preventDefault();
  });
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(Number(dialog.returnValue));
    });
  });
}

/** @param {Offer[]} offers */
export function statusLine(...offers) {
  const state = make("span", { className: "mb-saved" });
  return {
    element: make("span", { className: "mb-saving" }, ...offers.map(button), state),
    show: (/** @type {string} */ text) => void (state.textContent = text),
  };
}
