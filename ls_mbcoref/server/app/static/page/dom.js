/**
 * Strings among `children` become text nodes, so users' text stays text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * The mouse does not focus it, which leaves the selection in the text and keeps Enter and Space for the pronouns.
 * @param {string} label
 * @param {(event: MouseEvent) => void} act
 * @param {Record<string, string>} [attributes]
 * @param {string} [hotkey]
 */
export function button(label, act, attributes = {}, hotkey = "") {
  const made = element("button", { type: "button", ...attributes }, element("span", {}, label));
  if (hotkey) {
    made.append(element("kbd", { "aria-hidden": "true" }, hotkey));
    made.setAttribute("aria-keyshortcuts", hotkey);
  }
  made.addEventListener("mousedown", (event) => event.preventDefault());
  made.addEventListener("click", act);
  return made;
}

/**
 * An equal value is left alone, so that the browser has nothing to draw and a screen reader nothing to repeat.
 * @param {Node} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent === text) return;
  // A new node would make the browser try all of the XML's :has() rules again.
  if (target.firstChild) target.firstChild.nodeValue = text;
  else target.textContent = text;
}

/**
 * @param {Element} target
 * @param {string} name
 * @param {string | boolean} value
 */
export function setAttribute(target, name, value) {
  if (target.getAttribute(name) !== String(value)) target.setAttribute(name, String(value));
}
