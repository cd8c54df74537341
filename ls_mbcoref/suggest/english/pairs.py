"""The earlier nodes to which each node may link, and what each such pair is like."""

import numpy as np

from ls_mbcoref.plumbing.dense_network import Array
from ls_mbcoref.suggest.english.node_features import NodeFeatures
from ls_mbcoref.suggest.english.nodes import FIRST_SPEAKER_NODE, NARRATOR_NODE, READER_NODE, NodeKind, Nodes
from ls_mbcoref.suggest.feature_table import FeatureTable
from ls_mbcoref.suggest.pronoun_families import is_among

CANDIDATES = 40
_NEAREST, _FURTHER_OF_A_SORT, _FURTHER_NAMESAKES = 18, 8, 4
_TURNS = ("same_voice", "same_speaker", "previous_speaker", *(f"exchanges_back_{count}" for count in range(4)))


def candidate_nodes(nodes: Nodes, features: NodeFeatures) -> Array:
    """Return [node, CANDIDATES], the latest first and then -1: the nearest nodes, and further ones that may matter."""
    own, voicing = np.arange(len(nodes)), nodes.voicing
    horizon = own - _NEAREST
    is_person, is_voice = (features.person > 0.5) & nodes.is_mention, nodes.kind == NodeKind.QUOTATION
    is_in_talk = is_voice | is_among(features.family, "i", "you", "we")
    is_narrated = voicing.quotation[nodes.head] < 0
    of_its_sort = np.select(
        [is_in_talk[:, None], is_person[:, None], is_among(features.family, "they")[:, None]],
        [
            np.column_stack([
                _latest(sort, horizon, _FURTHER_OF_A_SORT // 2) for sort in (is_voice, is_person & is_narrated)
            ]),
            _latest(is_person & ~is_in_talk, horizon, _FURTHER_OF_A_SORT),
            _latest(features.is_plural, horizon, _FURTHER_OF_A_SORT),
        ],
        _latest(features.is_phrase & ~is_person, horizon, _FURTHER_OF_A_SORT),
    )  # fmt: skip
    speakers = np.column_stack(
        [voicing.speaker, voicing.previous_speaker, voicing.earlier_speaker, voicing.next_speaker]
    )
    speakers = np.where(speakers < 0, -1, speakers + FIRST_SPEAKER_NODE)[nodes.head]
    voices = np.column_stack([speakers, np.broadcast_to([NARRATOR_NODE, READER_NODE], (len(nodes), 2))])
    others = np.column_stack([_sharing_words(features), features.named_speaker])
    found = np.column_stack([
        own[:, None] - 1 - np.arange(_NEAREST),
        of_its_sort,
        _namesakes(features.key, horizon),
        _latest(features.is_name, horizon, 4),
        np.where(is_in_talk[:, None], voices, others),
    ])  # fmt: skip
    found = -np.sort(-np.where((found < own[:, None]) & (own >= nodes.roles)[:, None], found, -1).clip(-1), axis=1)
    found[:, 1:][found[:, 1:] == found[:, :-1]] = -1
    return np.asarray(-np.sort(-found, axis=1))


def _latest(is_of_sort: Array, before: Array, count: int) -> Array:
    members = np.r_[-1, np.flatnonzero(is_of_sort)]
    return np.asarray(members[(np.searchsorted(members, before)[:, None] - 1 - np.arange(count)).clip(0)])


def _namesakes(key: Array, before: Array) -> Array:
    ordered = np.sort(key * len(key) + np.arange(len(key)))
    at = np.searchsorted(ordered, key * len(key) + before.clip(0))[:, None] - 1 - np.arange(_FURTHER_NAMESAKES)
    return np.where((at >= 0) & (ordered[at.clip(0)] // len(key) == key[:, None]), ordered[at.clip(0)] % len(key), -1)


def _sharing_words(features: NodeFeatures) -> Array:
    """For each phrase find the latest with the same content, the latest names with its words, and its acronym."""
    found = np.full((len(features.key), 5), -1)
    latest: dict[object, int] = {}
    for node in np.flatnonzero(features.is_phrase).tolist():
        content, initials, acronym = (
            int(each[node]) for each in (features.content, features.initials, features.acronym)
        )
        names = features.wordings[node][-3:] if features.is_name[node] else []
        asked = [(content, int(features.key[node])), acronym or None, *names]
        found[node, : len(asked)] = [latest.get(each, -1) for each in asked]
        latest |= dict.fromkeys([asked[0], *([initials, *names] if names else [])], node)
    return found


def pair_features(nodes: Nodes, features: NodeFeatures, rows: Array, candidates: Array) -> FeatureTable:
    """`candidates` are those of the nodes in `rows`. The values are [row, CANDIDATES, feature]."""
    own = rows[:, None]
    table = _wording(nodes, features, own, candidates) | _agreement(features, own, candidates)
    table |= _distance(nodes, own, candidates) | _voices(nodes, own, candidates)
    # Two who talk swap "I" and "you" with each turn, which a small network does not find out by itself.
    sides = features.side[own] * features.side[candidates]
    table |= {f"sides_with_{name}": sides * table[name] for name in _TURNS}
    return FeatureTable.of(dict(zip(table, np.broadcast_arrays(*table.values()), strict=True)), axis=2)


def _wording(nodes: Nodes, features: NodeFeatures, own: Array, other: Array) -> dict[str, Array]:
    ours, theirs = features.content[own], features.content[other]
    shared, same_key = ours & theirs, features.key[own] == features.key[other]
    is_related, same_word_after = shared != 0, _same_word(nodes, nodes.last + 1, own, other)
    return {
        "same_key": same_key, "nearest_with_key": same_key / np.maximum(np.cumsum(same_key, axis=1), 1),
        "same_content": same_key & is_related & (ours == theirs), "shares_words": is_related,
        "says_less": is_related & (shared == ours), "says_more": is_related & (shared == theirs),
        "modifiers_differ": same_key & (shared != ours) & (shared != theirs),
        "is_acronym": (features.acronym[own] == features.initials[other]) & (features.acronym[own] > 0),
        "names_the_speaker": features.named_speaker[own] == other,
        "same_word_before": _same_word(nodes, nodes.first - 1, own, other),
        "same_word_after": same_word_after,
        "same_words_after": same_word_after & _same_word(nodes, nodes.last + 2, own, other),
        "same_first_word": _same_word(nodes, nodes.first, own, other),
        "similarity": (features.meaning[other] @ features.meaning[own[:, 0], :, None])[:, :, 0],
    }  # fmt: skip


def _same_word(nodes: Nodes, at: Array, own: Array, other: Array) -> Array:
    numbers = nodes.words.numbered[at]
    return np.asarray(numbers[own] == numbers[other])


def _agreement(features: NodeFeatures, own: Array, other: Array) -> dict[str, Array]:
    male, female = features.gender.T
    clash = male[own] * female[other] + female[own] * male[other]
    same_number = features.is_plural[own] == features.is_plural[other]
    same_animacy = 1 - np.abs(features.person[own] - features.person[other])
    is_third = ~is_among(features.family, "i", "you", "we")
    fit = same_number * same_animacy * (1 - clash).clip(0) * (is_third[own] == is_third[other])
    subject_fit = fit * features.is_subject[other]
    return {
        "gender_match": male[own] * male[other] + female[own] * female[other], "gender_clash": clash,
        "same_number": same_number, "same_animacy": same_animacy, "fit": fit,
        "nearest_that_fits": fit / (1 + np.cumsum(fit, axis=1) - fit),
        "nearest_subject_that_fits": subject_fit / (1 + np.cumsum(subject_fit, axis=1) - subject_fit),
        "rivals": np.log1p(np.cumsum(fit, axis=1) - fit) / 2,
    }  # fmt: skip


def _distance(nodes: Nodes, own: Array, other: Array) -> dict[str, Array]:
    words, first, last = nodes.words, nodes.first, nodes.last
    since, until = np.minimum(last[own], last[other]), np.maximum(first[own], first[other])
    gap, is_in_text = (until - since - 1).clip(0, 1000), other >= nodes.roles

    def between(flags: Array) -> Array:
        counts = np.cumsum(flags)
        return np.where(is_in_text, counts[until - 1] - counts[since], 100).clip(0, 100)

    sentences = np.where(is_in_text, np.abs(words.sentence[nodes.head[own]] - words.sentence[nodes.head[other]]), 30)
    verbs, paragraph = between(words.tagged("VX")), nodes.voicing.paragraph[nodes.head]
    return {
        "log_gap": np.where(is_in_text, np.log1p(gap) / 4, 0), "adjacent": (gap == 0) & is_in_text,
        "log_nodes_between": np.where(is_in_text, np.log((own - other).clip(1, 300)) / 3, 0),
        "comes_later": first[other] > last[own], "overlaps": (until <= since) & is_in_text,
        "same_sentence": sentences == 0, "last_sentence": sentences == 1,
        "log_sentences": np.log1p(sentences.clip(0, 30)) / 2, "same_paragraph": paragraph[own] == paragraph[other],
        "no_verb_between": verbs == 0, "one_verb_between": verbs == 1,
        "no_comma_between": between(words.are(", ; :")) == 0,
        "only_a_mark_between": (gap == 1) & words.are(", ( : —")[until - 1],
        "only_and_between": (gap <= 2) & words.are("and or")[until - 1],
        "copula_between": (between(words.are("is was are were be been am s re m became")) == 1) & (gap <= 3),
        "copula_nearby": (between(words.are("is was are were")) == 1) & (verbs == 1) & (sentences == 0),
    }  # fmt: skip


def _voices(nodes: Nodes, own: Array, other: Array) -> dict[str, Array]:
    voicing, head = nodes.voicing, nodes.head
    quotation, speaker = voicing.quotation[head], voicing.speaker[head]
    speaker[FIRST_SPEAKER_NODE : nodes.roles] = np.arange(len(voicing.speakers))
    is_quoted, is_spoken = quotation[own] >= 0, speaker[other] >= 0
    opening, closing = (np.r_[each, 0][quotation[own]] for each in (voicing.openings, voicing.closings))
    is_outside = is_quoted & (quotation[other] < 0) & (other >= nodes.roles)
    is_after, is_before = is_outside & (nodes.first[other] > closing), is_outside & (nodes.last[other] < opening)
    quotations, exchanges = (
        np.where(is_quoted & (other >= nodes.roles), counts[head[own]] - counts[head[other]], -1)
        for counts in (voicing.quotations_begun, voicing.exchanges_begun)
    )
    sentence, narration = nodes.words.sentence, voicing.narration[head]
    return {
        "same_voice": (quotation[own] == quotation[other]) & (speaker[own] == speaker[other]),
        "follows_the_quotation": np.where(is_after, 1 / np.sqrt((nodes.first[other] - closing).clip(1)), 0),
        "precedes_the_quotation": np.where(is_before, 1 / np.sqrt((opening - nodes.last[other]).clip(1)), 0),
        "in_the_closing_sentence": is_after & (sentence[head[other]] == sentence[closing]),
        "in_the_opening_sentence": is_before & (sentence[head[other]] == sentence[opening - 1]),
        "log_narration_between": np.log1p(np.abs(narration[own] - narration[other]).clip(0, 300)) / 4,
        **{f"quotations_back_{count}": quotations == count for count in (1, 2)},
        **{f"exchanges_back_{count}": exchanges == count for count in (0, 1, 2, 3)},
        "same_speech": (voicing.speech[head[own]] == voicing.speech[head[other]]) & is_spoken,
        "same_speaker": is_spoken & (speaker[own] == speaker[other]),
        "previous_speaker": is_spoken & (voicing.previous_speaker[head[own]] == speaker[other]),
        "earlier_speaker": is_spoken & (voicing.earlier_speaker[head[own]] == speaker[other]),
        "next_speaker": is_spoken & (voicing.next_speaker[head[own]] == speaker[other]),
        "was_addressing_us": (speaker[own] >= 0) & (voicing.previous_speaker[head[other]] == speaker[own]),
    }  # fmt: skip
