// Comparing what was typed with names and with the text.

/** Letters that Unicode does not split into a base and an accent. @type {Record<string, string>} */
const PLAIN_LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ς: "σ", "’": "'" };
/** Accents, and Hebrew and Arabic vowel points. Other marks, as in Hindi or Thai, spell the word. */
const ACCENTS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g;

/**
 * Without case and accents, so that "muller" finds "Müller".
 * @param {string} text
 */
export function folded(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(ACCENTS, "");
  return bare.replace(/[^ -~]/g, (letter) => PLAIN_LETTERS[letter] ?? letter).replace(/\s/g, " ");
}
