// How each interface keeps a pronoun's answer in Label Studio's store.
// An answer is a list of choices, each with a `key` and a `name`; No reference is [NO_REFERENCE].

export const NO_REFERENCE = { key: "no_ref", name: "No reference" };

export const numberOf = (region) => Number(/^m_(\d+)$/.exec(region?.cleanId)?.[1] ?? NaN);
const resultOf = (region, control) => region.results.find((result) => result.from_name.name === control);
const labelsOf = (region, control = "link") => [...(resultOf(region, control)?.mainValue ?? [])];
const placeOf = (region) => ({ start: region.startOffset, end: region.endOffset });
const shownName = (label) => label.value.replaceAll("\u200b", "");

class Task {
  constructor(annotation, text) {
    this.annotation = annotation;
    this.text = text;
    this.link = annotation.names.get("link");
  }

  /** The entities that can be chosen by name or key. */
  choices() {
    return [];
  }

  /** What annotators said, in a review. */
  dispute() {
    return null;
  }

  /** The regions to light up while this pronoun is selected. */
  antecedentRegions() {
    return [];
  }

  setLabels(region, labels) {
    resultOf(region, "link").setValue(labels);
    region.updateSpans();
    if (region.selected) this.link.updateFromResult(labels);
  }

  markNoReference(region, choices) {
    const others = labelsOf(region).filter((label) => label !== NO_REFERENCE.key);
    this.setLabels(region, choices.includes(NO_REFERENCE) ? [NO_REFERENCE.key, ...others] : others);
  }

  addRegion(place, labels) {
    const id = `d_${Math.random().toString(36).slice(2, 10)}`;
    const value = { ...place, text: this.text.words(place), labels };
    this.annotation.deserializeResults([{ id, from_name: "link", to_name: "text", type: "labels", origin: "manual", value }]);
    const region = this.annotation.regions.find((each) => each.cleanId === id);
    region.initRangeAndOffsets();
    region.applyHighlight();
    return region;
  }

  placeChoice(place) {
    return { key: `${place.start}-${place.end}`, name: this.text.words(place), place };
  }
}

class Grounded extends Task {
  prompt = "Choose its entity, or select the words of one that is missing.";
  searchHint = "Search, or name a missing entity ( / )";

  choices() {
    const labels = this.link.tiedChildren;
    const listed = labels.filter((label) => /^e\d+$/.test(label.alias));
    const spareKeys = [..."23456789qwertyiopasdfghjklzxcvbnm"].slice(listed.length);
    const added = this.#slots().filter((slot) => slot.selectedValues().length);
    return [
      ...listed.map((label) => ({ key: label.alias, name: shownName(label), hotkey: label.hotkey, label })),
      ...added.map((slot, i) => ({ key: slot.name, name: slot.selectedValues()[0], hotkey: spareKeys[i], added: true })),
    ];
  }

  answers(regions) {
    const known = new Map([NO_REFERENCE, ...this.choices()].map((choice) => [choice.key, choice]));
    const answer = (labels) => labels.map((label) => known.get(label)).filter(Boolean);
    return regions.map((region) => ({ own: answer(labelsOf(region)), suggested: answer(labelsOf(region, "hint")) }));
  }

  dispute(region) {
    const alias = labelsOf(region, "hint").find((label) => label.startsWith("dispute_"));
    return alias ? shownName(this.annotation.names.get("hint").findLabel(alias)) : null;
  }

  write(region, choices) {
    this.setLabels(region, choices.map((choice) => choice.key));
  }

  fromPlace(place) {
    return this.fromName(this.text.words(place));
  }

  /** The entity of that name, added if need be. A slot that nothing links to is reused when all are taken. */
  fromName(typed) {
    const name = typed.replace(/\s+/g, " ").trim();
    const named = () => this.choices().find((choice) => choice.name.toLowerCase() === name.toLowerCase());
    if (named()) return named();
    const used = new Set(this.annotation.regions.flatMap((region) => [...labelsOf(region), ...labelsOf(region, "hint")]));
    const unused = this.#slots().filter((slot) => !used.has(slot.name));
    const slot = unused.find((each) => !each.selectedValues().length) ?? unused[0];
    if (!slot) throw new RangeError(`A document can take ${this.#slots().length} added entities. Choose one of those.`);
    if (slot.regions.length) slot.remove(slot.regions[0]);
    slot.addText(name);
    return named();
  }

  search(query, pronoun, addOnly) {
    const wanted = query.toLowerCase();
    const rank = ({ name }) => (name.toLowerCase() === wanted ? 0 : ` ${name.toLowerCase()}`.includes(` ${wanted}`) ? 1 : 2);
    const matches = this.choices().filter(({ name }) => name.toLowerCase().includes(wanted));
    const options = matches.sort((a, b) => rank(a) - rank(b)).map((choice) => ({ label: choice.name, choose: () => choice }));
    if (matches.some((choice) => rank(choice) === 0)) return options;
    const add = { label: `Add “${query}” as a new entity`, choose: () => this.fromName(query) };
    return addOnly ? [add, ...options] : [...options.slice(0, 7), add];
  }

  #slots() {
    return [...this.annotation.names.values()].filter((tag) => /^new_[A-Z]$/.test(tag.name));
  }
}

class FreeSpan extends Task {
  prompt = "Drag over the words that it refers to.";
  searchHint = "Or type the words ( / )";
  pointsAtPronouns = true;

  answers(regions) {
    const spans = this.#spans();
    return regions.map((region) => {
      const { drawn = [], suggested = [] } = spans.get(region.cleanId) ?? {};
      const choices = (found, marker) => [
        ...(labelsOf(region).includes(marker) ? [NO_REFERENCE] : []),
        ...found.map((span) => this.placeChoice(placeOf(span))),
      ];
      return { own: choices(drawn, "no_ref"), suggested: choices(suggested, "suggested_no_ref") };
    });
  }

  dispute(region) {
    return /⚖.*/s.exec(shownName(this.link.findLabel(region.cleanId)))?.[0] ?? null;
  }

  antecedentRegions(region) {
    const { drawn = [], suggested = [] } = this.#spans().get(region.cleanId) ?? {};
    return drawn.length || labelsOf(region).includes("no_ref") ? drawn : suggested;
  }

  write(region, choices) {
    for (const span of this.#spans().get(region.cleanId)?.drawn ?? []) span.deleteRegion();
    for (const { place } of choices) if (place) this.addRegion(place, [region.cleanId]);
    this.markNoReference(region, choices);
  }

  fromPlace(place) {
    return this.placeChoice(place);
  }

  search(query, pronoun) {
    return this.text.find(query, pronoun.startOffset).map((place) => {
      const before = this.text.words({ start: Math.max(place.start - 25, 0), end: place.start });
      const after = this.text.words({ start: place.end, end: place.end + 25 });
      return { label: `…${before}[${this.text.words(place)}]${after}…`, choose: () => this.placeChoice(place) };
    });
  }

  #spans() {
    const spans = new Map();
    for (const region of this.annotation.regions.filter((each) => Number.isNaN(numberOf(each)))) {
      for (const owner of labelsOf(region)) {
        if (!spans.has(owner)) spans.set(owner, { drawn: [], suggested: [] });
        spans.get(owner)[region.cleanId.startsWith("s_") ? "suggested" : "drawn"].push(region);
      }
    }
    return spans;
  }
}

class Relations extends FreeSpan {
  prompt = "Click its entity, or select the words of one that is missing.";
  pointsAtPronouns = false;

  answers(regions) {
    return regions.map((region) => {
      const choices = (isSuggested, marker) => [
        ...(labelsOf(region).includes(marker) ? [NO_REFERENCE] : []),
        ...this.#arrows(region, isSuggested).map((arrow) => this.fromRegion(arrow.node1 === region ? arrow.node2 : arrow.node1)),
      ];
      return { own: choices(false, "no_ref"), suggested: choices(true, "suggested_no_ref") };
    });
  }

  dispute() {
    return null;
  }

  antecedentRegions() {
    return [];
  }

  write(region, choices) {
    const store = this.annotation.relationStore;
    for (const arrow of [...this.#arrows(region, false), ...this.#arrows(region, true)]) store.deleteRelation(arrow);
    for (const { place } of choices) if (place) store.addRelation(region, this.#target(place) ?? this.addRegion(place, ["added"]));
    this.markNoReference(region, choices);
  }

  fromRegion(region) {
    return this.placeChoice(placeOf(region));
  }

  /** Words inside an entity's name mean that entity. */
  #target({ start, end }) {
    const covers = (region) => region.startOffset <= start && end <= region.endOffset;
    return this.annotation.regions.find((region) => Number.isNaN(numberOf(region)) && covers(region));
  }

  #arrows(region, isSuggested) {
    return this.annotation.relationStore.findRelations(region).filter((arrow) => !!arrow.labels?.includes("suggested") === isSuggested);
  }
}

export const TASKS = { grounded: Grounded, span: FreeSpan, relations: Relations };
