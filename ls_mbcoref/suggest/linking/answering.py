"""The linker's answers to each task."""

from collections.abc import Iterator

import numpy as np

from ls_mbcoref.extract.entities.occurrences import cast_places, occurrences
from ls_mbcoref.extract.mentions import pronoun_class
from ls_mbcoref.model.chains import EntityMaker
from ls_mbcoref.model.document import AddedEntity, Answer, Antecedent, Condition, Document, ListedEntity, Span, TextSpan
from ls_mbcoref.model.names import name_from
from ls_mbcoref.model.suggester import PAIR_REACH
from ls_mbcoref.suggest.linking.clustering import OPENS_CHAIN
from ls_mbcoref.suggest.linking.linker import EVERY_ENTITY, Linker
from ls_mbcoref.suggest.linking.network import Reading
from ls_mbcoref.suggest.linking.resolution import Resolution
from ls_mbcoref.suggest.ranking.calibration import log_odds

_SURE_LINK = 0.85
"""An answer follows an earlier mention's if the two corefer with this chance."""
_BEFORE_ITS_NAME = 0.5
"""This is the chance that a chain's first mention stands for what the chain names later."""
_SLOPE, _SHIFT_OF_LINKS, _SHIFT_OF_PRONOUNS = 0.66, 0.2, -0.2
"""They temper the log odds, so that confident answers hold for a linker that had not seen the language."""
_ALWAYS_REFERRING = ("possessive", "reflexive")
"""Some corpora leave these out, which is no reason to be sure that they have no reference."""
_WORTH_TELLING, _WORTH_TELLING_FROM_AFAR = 0.02, 0.3
_MENTIONS_FOLLOWED = 600


def answers_to(linker: Linker, reading: Reading, condition: Condition) -> list[Answer]:
    return _full_answers(linker, reading) if condition == "full" else _pronoun_answers(linker, reading, condition)


def _full_answers(linker: Linker, reading: Reading) -> list[Answer]:
    """Answer the document's mentions, and those that it lacks."""
    style = linker.style_for(reading.words.document.language)
    found, maker = Resolution(linker, reading, style), EntityMaker(reading.words.document)
    document, clustering = found.document, found.clustering
    answers = {
        span: Answer(span, confidence=_confidence(1 - found.chance[row])) for span, row in found.proposed.items()
    }
    for chain, rows in found.members.items():
        entity = found.listed.get(chain) or maker.fresh(document.words(found.spans[found.most_telling(chain)]))
        for row, latest in zip(rows, [None, *rows], strict=False):
            leader = clustering.antecedent[row] if clustering.antecedent[row] >= 0 else latest
            mention, follows = found.spans[row], None if leader is None else found.spans[leader]
            follows = follows if follows and follows < mention and not found.is_declared(row) else None
            answers[mention] = Answer(
                mention, (entity,), confidence=_confidence(clustering.confidence[row]), follows=follows
            )
    if style in linker.incomplete:
        for mention, chance in _left_unmarked(found, Resolution(linker, reading, EVERY_ENTITY)):
            answers[mention] = Answer(mention, (maker.fresh(document.words(mention)),), confidence=_confidence(chance))
    return [answers[mention] for mention in sorted(answers)]


def _left_unmarked(found: Resolution, everything: Resolution) -> Iterator[tuple[Span, float]]:
    """Yield the things that the language's own corpus does not mark, each with the chance that it is a new entity."""
    heads, spans = set(found.links.heads[found.kept].tolist()), {found.spans[row] for row in np.flatnonzero(found.kept)}
    links = everything.links
    for row in np.flatnonzero(everything.kept).tolist():
        is_new = links.heads[row] not in heads and everything.spans[row] not in spans
        if is_new and not found.crosses(*links.spans[row]):
            yield everything.spans[row], float(links.chances[row, OPENS_CHAIN])


def _pronoun_answers(linker: Linker, reading: Reading, condition: Condition) -> list[Answer]:
    """Answer the document's mentions with the entities that their chains name."""
    style = linker.style_for(reading.words.document.language)
    answers = list(_named(Resolution(linker, reading, style, keeps_proposed=True), condition))
    if style not in linker.incomplete:
        return answers
    of_things = _named(Resolution(linker, reading, EVERY_ENTITY, keeps_proposed=True), condition)
    return [own if own.antecedents else other for own, other in zip(answers, of_things, strict=True)]


def _named(found: Resolution, condition: Condition) -> Iterator[Answer]:
    links, clustering = found.links, found.clustering
    chains, asked = np.array(clustering.chain), set(found.proposed.values())
    sureness = np.zeros(len(chains))
    """It is the chance that a mention's links lead to one that names its entity."""
    for row in np.flatnonzero(found.kept).tolist():
        others = links.candidates[row]
        through = links.chances[row, :OPENS_CHAIN] @ (sureness[others] * (chains[others] == chains[row]))
        sureness[row] = 1 if row in found.naming else _BEFORE_ITS_NAME if chains[row] == row else through
    for mention, row in found.proposed.items():
        leader = clustering.antecedent[row]
        follows = leader in asked and clustering.confidence[row] >= _SURE_LINK and found.spans[leader] < mention
        antecedent, document = _antecedent(found, row, condition), found.document
        may_be_none = pronoun_class(document.words(mention), document.language) not in _ALWAYS_REFERRING
        yield Answer(
            mention,
            (antecedent,) if antecedent else (),
            confidence=_confidence(
                sureness[row] if antecedent else (1 - found.chance[row]) * may_be_none, _SHIFT_OF_PRONOUNS
            ),
            follows=found.spans[leader] if follows and condition == "grounded" and not found.is_declared(row) else None,
        )


def _antecedent(found: Resolution, row: int, condition: Condition) -> Antecedent | None:
    chain = found.clustering.chain[row]
    if condition != "span" and chain in found.listed:
        return found.listed[chain]
    if found.is_pronoun[telling := found.most_telling(chain)] or telling == row:
        return None
    if condition != "span":
        return AddedEntity(name_from(found.document.words(found.spans[telling])))
    earlier = (each for each in reversed(found.members[chain]) if each < row and not found.is_pronoun[each])
    span = found.spans[next(earlier, telling)]
    return TextSpan(found.document.words(span), span)


def _confidence(chance: float, shift: float = _SHIFT_OF_LINKS) -> float:
    return round(float(1 / (1 + np.exp(-_SLOPE * log_odds(np.array(chance)) - shift))), 4)


def by_names_alone(document: Document, condition: Condition) -> Iterator[Answer]:
    """Answer in a language that the linker cannot read. Only the cast's names are sure."""
    listed = {span: index for index, spans in enumerate(occurrences(document)) for span in spans}
    cast, maker = cast_places(document), EntityMaker(document)
    for mention in document.mentions:
        if condition != "full":
            yield Answer(mention, confidence=0.0)
        elif (index := cast.get(mention, listed.get(mention))) is None:
            yield Answer(mention, (maker.fresh(document.words(mention)),), confidence=0.0)
        else:
            yield Answer(mention, (ListedEntity(index),), confidence=float(mention in cast))


def coreference(linker: Linker, reading: Reading) -> dict[Span, dict[Span, float]]:
    """Answer as a `PairScorer`. A mention corefers with an earlier one as often as its antecedent does."""
    words, mentions = reading.words, reading.words.document.mentions
    style = linker.style_for(words.document.language)
    links = linker.link(reading, EVERY_ENTITY if style in linker.incomplete else style, mentions, are_sure=True)
    number_of = {(first, last): number for number, (first, last) in enumerate(words.covering(mentions).tolist())}
    numbers = np.array([number_of.get(span, len(mentions)) for span in map(tuple, links.spans.tolist())])
    # The latest mentions' chances with each other are kept in a ring.
    size, likely = min(len(numbers), _MENTIONS_FOLLOWED), {}
    together, held = np.zeros((size, size), dtype=np.float32), np.full(size, len(mentions))
    for row, number in enumerate(numbers.tolist()):
        others, place = links.candidates[row], row % size
        chances = (links.chances[row, :OPENS_CHAIN] * (others > row - size)) @ together[others % size]
        chances[place], held[place] = 1, number
        together[place] = together[:, place] = chances
        least = np.where(held < number - PAIR_REACH, _WORTH_TELLING_FROM_AFAR, _WORTH_TELLING)
        if number < len(mentions):
            told = np.flatnonzero((held < number) & (chances > least))
            likely[mentions[number]] = {mentions[held[at]]: float(chances[at]) for at in told}
    return likely
