"""Every listed and added entity of a corpus with its uses, and which of them are probably one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ls_mbcoref.extract.entities.aliases import personal_name
from ls_mbcoref.model.answers import entity_list
from ls_mbcoref.model.document import Document, Entity, ListedEntity
from ls_mbcoref.quality.curation import EntityRow, listed_keys, table_entries, work_id
from ls_mbcoref.text import english
from ls_mbcoref.text.tokens import name_key

_DETERMINERS = english.ARTICLES | {"my", "your", "his", "her", "its", "our", "their", "this", "that", "these", "those"}
_MISSPELT_LENGTHS = range(5, 61)
"""Shorter names that differ in a letter are mostly different names: Tom and Tim."""


@dataclass
class _Tally:
    row: EntityRow
    aliases: tuple[str, ...]
    key_by_name: str
    has_namesake: bool = False
    is_in_text: bool = False
    annotators: dict[str, None] = field(default_factory=dict)


def census(documents: Iterable[Document]) -> list[EntityRow]:
    """The parts of a work, and copies of a document, share their rows. The most used of each work come first."""
    works: dict[str, dict[str, _Tally]] = defaultdict(dict)
    for document in documents:
        _count(document, works[work_id(document)])
    rows = []
    for work in works.values():
        tallies = list(work.values())
        _shorten_keys(tallies)
        _propose_merges(tallies)
        for tally in sorted(tallies, key=lambda each: -each.row.uses):
            tally.row.annotators = "; ".join(tally.annotators)
            rows.append(tally.row)
    return rows


def _count(document: Document, work: dict[str, _Tally]) -> None:
    def tally_of(key: str, key_by_name: str, entity: Entity, kind: str) -> _Tally:
        if key not in work:
            row = EntityRow(work_id(document), key, kind, entity.name, entity.kb_id or "")
            work[key] = _Tally(row, entity.aliases, key_by_name)
        return work[key]

    listed = []
    for index, entity in enumerate(document.entities):
        by_name, by_id = listed_keys(document, index)
        is_namesake = not entity.kb_id and (entity.id or entity_list(document).is_shared(entity.name))
        listed.append(tally_of(by_id if is_namesake else by_name, by_name, entity, "listed"))
    lowered = document.text.lower()
    for annotation in document.annotations:
        entries = table_entries(document, annotation)
        for answer in annotation.answers:
            used = {entries[each]: each for each in reversed(answer.antecedents) if each in entries}
            for entry, antecedent in reversed(used.items()):
                if isinstance(entry, ListedEntity):
                    tally = listed[entry.index]
                elif (name := document.name_of(antecedent)).strip():
                    tally = tally_of(entry, entry, Entity(name), "added")
                else:
                    continue
                if not tally.row.uses:
                    tally.row.example = document.in_context(answer.mention)
                    tally.is_in_text = _stands_in(tally.row.name.lower(), lowered)
                tally.row.uses += 1
                tally.annotators[annotation.annotator] = None


def _shorten_keys(tallies: list[_Tally]) -> None:
    """Only now is it known which entities of the parts have a namesake somewhere in the work."""
    holders = Counter(tally.key_by_name for tally in tallies)
    for tally in tallies:
        tally.has_namesake = holders[tally.key_by_name] > 1
        tally.row.key = tally.row.key if tally.has_namesake else tally.key_by_name


def _propose_merges(tallies: list[_Tally]) -> None:
    """An entity that was used is compared with those that deserve more to remain, by signs and not pair by pair."""

    def merit(tally: _Tally) -> tuple[object, ...]:
        row = tally.row
        return row.kind == "listed", bool(row.kb_id), tally.is_in_text, len(_words(row.name)), row.uses, len(row.name)

    holders: dict[tuple[str, str], list[_Tally]] = defaultdict(list)
    for tally in sorted(tallies, key=merit, reverse=True):
        row, words = tally.row, _words(tally.row.name)
        for reason, sign in _sought_signs(words) if row.uses else ():
            found = holders.get((reason, sign), [])
            is_clear = len(found) == 1 or (found and reason == "same words" and found[1].row.kind == "added")
            if is_clear and _may_be_one(tally, found[0]) and not (reason == "spelled like" and _is_a_word(tally)):
                row.proposed_merge, row.proposal_reason = found[0].row.key, f"{reason}: {found[0].row.name}"
                break
        if not row.proposed_merge:
            for held in set(_offered_signs(tally, words)):
                holders[held].append(tally)


def _is_a_word(tally: _Tally) -> bool:
    """What the text itself has in lower case is no misspelt name: "matter" is not "Hatter"."""
    return tally.is_in_text and tally.row.name.split()[-1].islower()


def _sought_signs(words: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    phrase = " ".join(words)
    yield from (("same words", phrase), ("short for", phrase))
    yield from (("spelled like", each) for each in _with_a_slip(phrase))


def _offered_signs(tally: _Tally, words: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    phrase, person = " ".join(words), personal_name(tally.row.name)
    yield "same words", phrase
    yield from (("short for", " ".join(_words(each))) for each in (*tally.aliases, *person[:1], *person[-1:]))
    yield from (("spelled like", each) for each in _with_a_slip(phrase))


def _with_a_slip(phrase: str) -> list[str]:
    """Two phrases have one of these in common if a letter is missing, wrong or swapped with the next."""
    if len(phrase) not in _MISSPELT_LENGTHS:
        return []
    return [phrase, *(phrase[:place] + phrase[place + 1 :] for place in range(len(phrase)))]


def _may_be_one(one: _Tally, other: _Tally) -> bool:
    """Mr. and Mrs. Hale, or Henry II and Henry III, differ by a letter too."""
    ours, theirs = ({each for each in _words(tally.row.name) if _tells_apart(each)} for tally in (one, other))
    if one.row.kind == other.row.kind == "listed" and one.row.name.lower() == other.row.name.lower():
        return False
    return (ours == theirs or not (ours and theirs)) and not (one.row.kb_id and one.row.kb_id != other.row.kb_id)


def _tells_apart(word: str) -> bool:
    return word in english.TITLES or word in english.NAME_SUFFIXES or not word.isalpha() or len(word) == 1


def _words(name: str) -> tuple[str, ...]:
    words = tuple(word for word in name_key(name) if word[0].isalnum())
    return words[1:] if len(words) > 1 and words[0] in _DETERMINERS else words or (name,)


def _stands_in(name: str, text: str) -> bool:
    place = text.find(name)
    return place >= 0 and not text[place + len(name) : place + len(name) + 1].isalnum()
