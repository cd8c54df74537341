// What the browser keeps when a tab is closed.

const PREFIX = "mbcoref:";
const KEPT_MS = 60 * 24 * 60 * 60 * 1000;

/**
 * @template T
 * @typedef {object} Slot
 * @property {() => T | null} read
 * @property {(value: T) => boolean} write Says whether the value was kept.
 * @property {() => void} remove
 */

/**
 * A browser may forbid storage, or have none left. The work then goes on without it.
 * @template T
 * @param {() => T} use
 */
function ifPossible(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @returns {Slot<any>}
 */
export function slot(name) {
  const key = PREFIX + name;
  return {
    read: () => ifPossible(() => JSON.parse(localStorage.getItem(key) ?? "{}").value) ?? null,
    write: (value) => ifPossible(() => localStorage.setItem(key, JSON.stringify({ value, at: Date.now() }))) !== null,
    remove: () => void ifPossible(() => localStorage.removeItem(key)),
  };
}

/** Forgets documents to which the annotator never came back. */
export function clearOldSlots() {
  ifPossible(() => {
    for (const [key, text] of Object.entries(localStorage)) {
      if (key.startsWith(PREFIX) && JSON.parse(text).at < Date.now() - KEPT_MS) localStorage.removeItem(key);
    }
  });
}
