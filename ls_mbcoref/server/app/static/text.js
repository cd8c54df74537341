// Places in the shown text. Offsets are code points, as in Label Studio's results.

const WORD = /[\p{L}\p{N}\p{M}]/u;

export class ShownText {
  constructor(text, element) {
    this.characters = [...text];
    this.element = element;
  }

  words({ start, end }) {
    return this.characters.slice(start, end).join("");
  }

  /** What the mouse has selected, trimmed and widened to whole words. */
  selection() {
    const selection = window.getSelection();
    if (selection.isCollapsed || !selection.getRangeAt(0).intersectsNode(this.element)) return null;
    const range = selection.getRangeAt(0);
    let start = this.#offset(range.startContainer, range.startOffset);
    let end = this.#offset(range.endContainer, range.endOffset);
    while (start < end && /\s/.test(this.characters[start])) start++;
    while (start < end && /\s/.test(this.characters[end - 1])) end--;
    if (start === end) return null;
    while (this.#insideWord(start)) start--;
    while (this.#insideWord(end)) end++;
    return { start, end };
  }

  /** Where `query` begins a word: those before `place`, nearest first, then those after. */
  find(query, place) {
    const wanted = [...query].map((character) => character.toLowerCase());
    const found = [];
    for (let start = 0; start + wanted.length <= this.characters.length; start++) {
      if (this.#insideWord(start) || wanted.some((each, i) => this.characters[start + i].toLowerCase() !== each)) continue;
      let end = start + wanted.length;
      while (this.#insideWord(end)) end++;
      found.push({ start, end });
    }
    return [...found.filter((each) => each.start < place).reverse(), ...found.filter((each) => each.start > place)];
  }

  #insideWord(offset) {
    // Scripts without spaces have no word edges to widen to.
    const spaced = (character) => WORD.test(character ?? "") && !/[\u0e00-\u0eff\u3040-\u9fff]/.test(character);
    return spaced(this.characters[offset - 1]) && spaced(this.characters[offset]);
  }

  #offset(node, offset) {
    const before = document.createRange();
    before.selectNodeContents(this.element);
    const side = before.comparePoint(node, offset);
    if (side !== 0) return side < 0 ? 0 : this.characters.length;
    before.setEnd(node, offset);
    return [...before.toString()].length + before.cloneContents().querySelectorAll("br").length;
  }
}
