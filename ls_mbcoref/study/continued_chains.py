"""Keeping a work's chains together when its parts are merged, or given an entity table, one by one.

Either may rename a chain in one part, while the next part still continues it under the name that its annotator gave it.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ls_mbcoref.chains.reconciling import paired_by_head
from ls_mbcoref.model.continuing import EarlierChains, continued, is_continued
from ls_mbcoref.model.document import ADJUDICATED, AddedEntity, Annotation, Antecedent, Document
from ls_mbcoref.model.grouping import EntityNamer, entities_in, relinked
from ls_mbcoref.text.parts import offset_of


def with_chains_continued(before: Sequence[Document], after: Sequence[Document]) -> list[Document]:
    """`after` has each document of `before` with the same annotators, or with one annotation merged from theirs."""
    works: dict[str, list[int]] = defaultdict(list)
    for place, document in enumerate(after):
        if document.provenance.parent_id and any(each.condition == "full" for each in document.annotations):
            works[document.provenance.parent_id].append(place)
    result = list(after)
    for places in works.values():
        renamer = _WorkRenamer([after[place] for place in places])
        for place in sorted(places, key=lambda each: offset_of(after[each])):
            result[place] = renamer.renamed(before[place], after[place])
    return result


class _WorkRenamer:
    """Gives each chain one name throughout the work, which no other chain has."""

    def __init__(self, parts: Sequence[Document]) -> None:
        self._namer = EntityNamer(parts[0], (entity.name for part in parts for entity in part.entities))
        self._earlier: dict[str, EarlierChains[str]] = defaultdict(EarlierChains)
        """For each annotator, the names that their chains now have."""

    def renamed(self, old: Document, new: Document) -> Document:
        # A reviewer's continued names mostly come from the annotators, who know best what they meant.
        all_work = sorted(old.annotations, key=lambda each: ADJUDICATED in each.flags)
        is_merged = len(new.annotations) < len(old.annotations)
        sources = [all_work] if is_merged else [[each] for each in old.annotations]
        annotations = [self._renamed(*each) for each in zip(new.annotations, sources, strict=True)]
        for annotation, its_sources in zip(annotations, sources, strict=True):
            for source in its_sources:
                names = {own: new.name_of(became) for own, became in _successors(new, source, annotation).items()}
                self._earlier[source.annotator].add(old, source, names)
        return replace(new, annotations=tuple(annotations))

    def _renamed(self, annotation: Annotation, sources: Sequence[Annotation]) -> Annotation:
        if annotation.condition != "full":
            return annotation
        users = [(set(entities_in(each)), self._earlier[each.annotator]) for each in sources]

        def in_the_work(entity: AddedEntity) -> AddedEntity:
            if not is_continued(entity):
                return self._namer.kept(entity)
            names = (earlier.continued_by(entity) for entities, earlier in users if entity in entities)
            return continued(AddedEntity(next(filter(None, names), entity.name)))

        added = (each for each in entities_in(annotation) if isinstance(each, AddedEntity))
        return relinked(annotation, {each: in_the_work(each) for each in added})


def _successors(document: Document, source: Annotation, result: Annotation) -> dict[Antecedent, Antecedent]:
    """For each entity of `source`, the one that most of its mentions have in `result`."""
    linked = [[each for each in side.answers if len(each.antecedents) == 1] for side in (result, source)]
    places = paired_by_head(document, [[each.mention for each in side] for side in linked], first_leads=True)
    became = {places[each.mention]: each.antecedents[0] for each in linked[0]}
    votes = Counter(
        (each.antecedents[0], became[places[each.mention]]) for each in linked[1] if places[each.mention] in became
    )
    return dict(pair for pair, _ in reversed(votes.most_common()))
