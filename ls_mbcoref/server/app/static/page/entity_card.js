// What is known of one entity.
import { element } from "./dom.js";

/** @import {Entity} from "../state/sheet.js" */

/** @param {Entity} entity */
export const summaryOf = ({ about }) => [about?.type, about?.description].filter(Boolean).join(" · ");

export class EntityCard {
  element = element("div", { class: "mb-card" });
  /** @type {Entity | undefined} */
  #shown;

  /**
   * @param {Entity | undefined} entity
   * @param {boolean} isPinned
   */
  show(entity, isPinned) {
    this.element.toggleAttribute("data-pinned", isPinned);
    if (entity === this.#shown) return;
    this.#shown = entity;
    const { id, url, aliases } = entity?.about ?? {};
    const isWebLink = url && /^https?:\/\//.test(url);
    const facts = [
      entity && summaryOf(entity),
      aliases?.length ? `Also: ${aliases.join(", ")}` : "",
      id && isWebLink ? element("a", { href: url, target: "_blank", rel: "noopener noreferrer" }, `${id} ↗`) : id,
    ].flatMap((fact) => (fact ? [element("div", {}, fact)] : []));
    this.element.replaceChildren(...(entity && facts.length ? [element("strong", {}, entity.name), ...facts] : []));
  }
}
