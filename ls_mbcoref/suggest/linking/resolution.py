"""From the linker's chances to one text's mentions, chains and entities."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property

import numpy as np

from ls_mbcoref.extract.entities.occurrences import occurrences
from ls_mbcoref.extract.mentions import pronoun_class
from ls_mbcoref.model.document import ListedEntity, Span
from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.suggest.linking.clustering import NO_MENTION, Clustering
from ls_mbcoref.suggest.linking.declared import declared_mentions, narrators_places
from ls_mbcoref.suggest.linking.linker import Linker
from ls_mbcoref.suggest.linking.network import Reading

_WORDS_BEFORE_A_NAME = 8
_LIKELY = 0.45
_LIKELY_ENOUGH_IF_PROPOSED = 0.05
"""A doubtful name or noun costs nothing while it is alone, and removing a right one costs the annotator a drag."""


class Resolution:
    """A mention is a row of the `links`. With `keeps_proposed`, each of the document's own is one, likely or not."""

    def __init__(self, linker: Linker, reading: Reading, style: str, *, keeps_proposed: bool = False) -> None:
        self.words = words = reading.words
        self.document = document = words.document
        declared = declared_mentions(words)
        self.links = links = linker.link(reading, style, (*document.mentions, *declared))
        self._rows = dict(zip(map(tuple, links.spans.tolist()), range(len(links.spans)), strict=True))
        self.proposed = dict(zip(document.mentions, self.rows_of(document.mentions), strict=True))
        self.spans = [words.span(first, last) for first, last in links.spans.tolist()]
        for span, row in self.proposed.items():
            self.spans[row] = span
        self.is_pronoun = np.array([self._is_pronoun(row) for row in range(len(self.spans))], dtype=bool)
        self.chance: Array = 1 - links.chances[:, NO_MENTION]
        self.kept = np.zeros(len(self.spans), dtype=bool)
        self._reach = np.full((2, len(words)), [[-1], [len(words)]])
        self._choose(self._possible(declared), keeps_proposed)
        self._bound = self._bind(declared)
        self.clustering = Clustering(links.candidates, links.chances, self.kept, self._bound)

    def rows_of(self, spans: Iterable[Span]) -> list[int]:
        return [self._rows[first, last] for first, last in self.words.covering(spans).tolist()]

    def crosses(self, first: int, last: int) -> bool:
        """Whether a span would overlap a kept mention without lying in it or holding it."""
        ends, starts = self._reach[0, first + 1 : last + 1], self._reach[1, first:last]
        return bool(first < last and (ends.max() > last or starts.min() < first))

    @cached_property
    def members(self) -> dict[int, list[int]]:
        members = defaultdict(list)
        for row in np.flatnonzero(self.kept).tolist():
            members[self.clustering.chain[row]].append(row)
        return members

    @cached_property
    def listed(self) -> dict[int, ListedEntity]:
        """Give each chain its declared entity, or else the listed one that it names most."""
        chain_of = self.clustering.chain
        entities = {chain_of[row]: ListedEntity(index) for row, index in self._bound.items()}
        votes = Counter((chain_of[row], index) for row, index, _ in self._namings)
        by_name = {(chain_of[row], index) for row, index, is_by_name in self._namings if is_by_name}
        for chain, index in sorted(votes, key=lambda pair: (pair not in by_name, -votes[pair], pair)):
            # Two chains with one name are one entity, but "a boat" and "a boat" may well be two.
            if chain not in entities and ((chain, index) in by_name or ListedEntity(index) not in entities.values()):
                entities[chain] = ListedEntity(index)
        return entities

    @cached_property
    def naming(self) -> set[int]:
        """These mentions say by their own words which entity their chain is. The others depend on links."""
        chain_of, listed = self.clustering.chain, self.listed
        named = (row for row, index, _ in self._namings if listed.get(chain_of[row]) == ListedEntity(index))
        telling = (self.most_telling(chain) for chain in self.members if chain not in listed)
        return {*self._bound, *(row for row in (*named, *telling) if not self.is_pronoun[row])}

    @cached_property
    def _namings(self) -> list[tuple[int, int, bool]]:
        """Each is a mention, the listed entity that it names, and whether it does so by a proper name."""
        places = [(index, span) for index, spans in enumerate(occurrences(self.document)) for span in spans]
        return [
            (row, index, self._is_name(row) and self._is_capitalised(span))
            for index, span in (*places, *narrators_places(self.words))
            for row in self._carriers(span)[:1]
            if self.chance[row] > _LIKELY
        ]

    def most_telling(self, chain: int) -> int:
        """Return its first name, or else its first noun, or else its first pronoun."""
        return min(self.members[chain], key=lambda row: (self.is_pronoun[row], not self._is_name(row)))

    def is_declared(self, row: int) -> bool:
        return row in self._bound

    def _possible(self, declared: Iterable[Span]) -> Array:
        """No mention is in a speaker's label or an answer, leaves a bracket open, or cuts a cast's name."""
        words, document, spans = self.words, self.document, self.links.spans
        is_prose = (words.ends <= len(document.passage)) | (words.inside(turn.question for turn in document.turns) >= 0)
        is_possible = np.asarray((is_prose & ~words.in_label)[spans].all(1) & words.are_balanced(spans))
        is_possible[[*self.proposed.values()]] = True
        name = words.inside(sorted(declared))
        goes_on = np.r_[False, (name[1:] == name[:-1]) & (name[1:] >= 0), False]
        return np.asarray(is_possible & ~goes_on[spans[:, 0]] & ~goes_on[spans[:, 1] + 1])

    def _choose(self, is_possible: Array, keeps_proposed: bool) -> None:
        links, proposed = self.links, np.array([*self.proposed.values()], dtype=np.int64)
        for row in proposed.tolist() if keeps_proposed else ():
            self._keep(row)
        for row in np.argsort(-self.chance).tolist():
            if self.chance[row] > _LIKELY and is_possible[row] and not self.crosses(*links.spans[row]):
                self._keep(row)
        # The model may have given a proposed mention other edges.
        taken = set(links.heads[self.kept].tolist())
        for row in proposed[~self.is_pronoun[proposed]].tolist():
            is_free = is_possible[row] and links.heads[row] not in taken and not self.crosses(*links.spans[row])
            if is_free and self.chance[row] > _LIKELY_ENOUGH_IF_PROPOSED:
                self._keep(row)

    def _keep(self, row: int) -> None:
        first, last = self.links.spans[row]
        self.kept[row] = True
        self._reach[0, first], self._reach[1, last] = max(self._reach[0, first], last), min(self._reach[1, last], first)

    def _bind(self, declared: Mapping[Span, int]) -> dict[int, int]:
        """A declared name is a mention, unless a longer one stands for it, as "the Queen" does for "Queen"."""
        bound: dict[int, int] = {}
        for (span, index), own in zip(declared.items(), self.rows_of(declared), strict=True):
            if not (carriers := [] if self.is_pronoun[own] else self._carriers(span)):
                self._keep(own)
            bound |= dict.fromkeys(carriers or [own], index)
        return bound

    def _carriers(self, name: Span) -> list[int]:
        """Find the kept mentions that have their head in a name, or only a word or a title before it."""
        [(first, last)], spans, heads = self.words.covering([name]), self.links.spans, self.links.heads

        def carries(row: int) -> bool:
            start, end = spans[row]
            is_before = start <= first and end == last and (start >= first - 1 or self._is_name(row))
            return bool(self.kept[row] and (is_before or (end >= last and first <= heads[row] <= last)))

        near = range(*np.searchsorted(self._firsts, [first - _WORDS_BEFORE_A_NAME, last + 1]))
        return sorted(filter(carries, near), key=lambda row: (spans[row, 0] > first, spans[row, 1] - spans[row, 0]))

    @cached_property
    def _firsts(self) -> Array:
        return np.ascontiguousarray(self.links.spans[:, 0])

    def _is_pronoun(self, row: int) -> bool:
        first, last = self.links.spans[row]
        is_listed = pronoun_class(self.document.words(self.spans[row]), self.document.language) != "other"
        return bool(is_listed or (first == last and self.links.pronouns[first] > 0))

    def _is_name(self, row: int) -> bool:
        return bool(not self.is_pronoun[row] and self.words.is_name[self.links.heads[row]])

    def _is_capitalised(self, name: Span) -> bool:
        return bool(self.words.is_capitalised[self.words.covering([name])[0, 1]])
