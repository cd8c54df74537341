"""What a mention is like, whatever it refers to."""

import numpy as np

from ls_mbcoref.suggest.ranking.lexicon import KIND, MEANING, TAGS
from ls_mbcoref.suggest.ranking.network import Array
from ls_mbcoref.suggest.ranking.words import TaggedWords, last_where, next_where
from ls_mbcoref.text.mentions import PRONOUN_CLASSES, pronoun_class

_FAMILIES = {
    "he": "he him his himself",
    "she": "she her hers herself",
    "it": "it its itself",
    "they": "they them their theirs themselves themself",
    "i": "i me my mine myself",
    "we": "we us our ours ourselves",
    "you": "you your yours yourself yourselves",
    "who": "who whom whose",
    "which": "which",
    "where": "where there",
    "this": "this that",
    "these": "these those both all each",
    "what": "what",
    "as": "as",
}
FAMILIES = (*_FAMILIES, "other")
"""Words that tend to refer alike."""
THIRD_PERSON = frozenset(word for name in FAMILIES[:4] for word in _FAMILIES[name].split())
_FAMILY_OF = {word: number for number, words in enumerate(_FAMILIES.values()) for word in words.split()}
_FORMS = (
    "he his him she her it its they their them i my me we you as that what which who whose this these those one other "
    "others any anyone anything where there all both each most some such many several another few"
)
_FORM_OF = {word: number for number, word in enumerate(_FORMS.split())}
_CLASSES = (*PRONOUN_CLASSES, "other")
_WORDS_BEFORE = (
    ",", "( - ;", "' \"", "such", "well", "known referred described credited", "of", "in at on", "the", "any some",
    "is was are were", "did do does", "said stated says announced", "served worked role career", "after before about",
)  # fmt: skip
_WORDS_AFTER = (
    ",", ". ?", "-", "of", "well", "as", "a an", "the", "is was", "are were", "did do does", "else other",
    "happened happen", "article", "year time day month season period same", "interesting",
)  # fmt: skip
_SCORING_WORDS = ("other else", "interesting", "article")


def families(words: TaggedWords, first: Array) -> Array:
    return np.array([_FAMILY_OF.get(words.keys[at], len(_FAMILIES)) for at in first.tolist()], dtype=np.int64)


def nouns_after(words: TaggedWords, last: Array) -> Array:
    """The noun that each mention would determine ("which *school*"), or 0."""
    stop = next_where(~words.tagged("JNSPM") & ~words.are("other same"))[last + 1] - 1
    return np.where((stop > last) & words.tagged("NS")[stop], stop, 0)


def mention_features(words: TaggedWords, first: Array, last: Array) -> Array:
    family, noun = families(words, first), nouns_after(words, last)
    keys = [words.keys[at] for at in first.tolist()]
    opening, closing = last_where(words.opens)[first], next_where(np.r_[words.opens[1:], True])[last]
    verbs, answered = np.cumsum(words.tagged("VX")), np.bincount(words.turn, words.in_answer)[words.turn[first]]
    shares = np.bincount(family, minlength=len(FAMILIES))
    complements = np.cumsum(words.are("that to"))

    def in_sentence(flags: Array) -> Array:
        counts = np.cumsum(flags)
        return np.asarray(counts[closing] > counts[opening - 1])

    tags = np.eye(len(TAGS))
    columns = [
        np.eye(len(FAMILIES))[family],
        np.eye(len(_FORM_OF) + 1)[[_FORM_OF.get(key, len(_FORM_OF)) for key in keys]],
        np.eye(len(_CLASSES))[[_CLASSES.index(pronoun_class(key)) for key in keys]],
        *(tags[words.tags[at]] for at in (first - 1, first, last + 1, last + 2)),
        *(words.are(choices)[first - 1] for choices in _WORDS_BEFORE),
        *(words.are(choices)[last + 1] for choices in _WORDS_AFTER),
        *(in_sentence(words.are(choices)) for choices in _SCORING_WORDS),
        words.vectors[first - 1, MEANING][:, :12],
        words.vectors[last + 1, MEANING][:, :12],
        words.vectors[noun, KIND] * (noun > 0)[:, None],
        noun > 0,
        words.opens[first],
        words.is_capitalised[first] & ~words.opens[first] & ~words.are("i")[first],
        words.is_capitalised[last + 1],
        words.in_quotation[first],
        words.in_brackets[first],
        words.in_question[first],
        words.in_question[first] & (answered == 0),
        np.log1p(answered) / 3 * words.in_question[first],
        words.turn[first] == 1,
        np.full(len(first), words.turn.any()),
        words.sentence[first] <= 1,
        np.log1p(np.minimum(first, 1000)) / 6,
        np.log1p(np.clip(first - opening, 0, 100)) / 3,
        np.log1p(np.clip(closing - last, 0, 100)) / 3,
        verbs[first] > verbs[opening - 1],
        complements[np.minimum(last + 6, closing)] > complements[last],
        np.tile(shares[:4] / (shares[:4].sum() + 1), (len(first), 1)),
    ]
    return np.column_stack(columns).astype(np.float32)
