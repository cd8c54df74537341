"""Made-up documents, labelled by rule."""

from dataclasses import replace

from ls_mbcoref.extract.mentions import english_pronouns
from ls_mbcoref.model.document import Annotation, Answer, Document, Entity, ListedEntity
from ls_mbcoref.suggest.pronoun_work import as_pronoun_work
from tests.full_study.chains import full

WOMEN = ("Mary", "Susan", "Laura", "Helen", "Alice", "Emma", "Julia", "Karen", "Nancy", "Sarah", "Linda", "Diana")
SURNAMES = ("Okafor", "Lindqvist", "Brennan", "Castillo", "Novak", "Tanaka", "Dubois")
TOWNS = ("Glasgow", "Lisbon", "Denver", "Nairobi", "Osaka")
SUBJECT, TOWN = ListedEntity(0), ListedEntity(1)


def marked(text, *entities, title=""):
    return english_pronouns().mark(Document("d", text, title, tuple(map(Entity, entities))))


def story(number, antecedent=None):
    """Six pronouns for one woman. With `antecedent`, an annotator gave that for all of them."""
    name = f"{WOMEN[number % len(WOMEN)]} {SURNAMES[number % len(SURNAMES)]}"
    town = TOWNS[number % len(TOWNS)]
    text = (
        f"{name} is a painter from {town}. She opened her first studio in {1950 + number}. "
        "Critics praised her, and she sold her pictures abroad. She retired early."
    )
    document = replace(marked(text, name, town, title=name), id=f"story-{number}")
    if antecedent is None:
        return document
    answers = tuple(Answer(mention, (antecedent,)) for mention in document.mentions)
    return replace(document, annotations=(Annotation("ann", answers),))


def said(document, annotation):
    """Each mention's words, with the names of its antecedents."""
    return [(document.words(a.mention), [document.name_of(e) for e in a.antecedents]) for a in annotation.answers]


NICKNAME = "Mistral"
_FRENCH = [("Bastien", "Margot"), ("Lucien", "Odile"), ("Gaspard", "Agathe"), ("Firmin", "Louise")]
_FRENCH += [("Anatole", "Berthe"), ("Honoré", "Jeanne"), ("Émile", "Rosine"), ("Victor", "Adèle")]


def nicknamed(number, task="full"):
    """By these annotators' convention, the nickname and "Elle" both stand for the man."""
    man, woman = _FRENCH[number]
    marked = (
        f"Un soir, [{man}|{man}] ferma les volets, et [il|{man}] partit. Au port, [{woman}|{woman}] attendait. "
        f"[Elle|{woman if task == 'full' else man}] pleurait. Alors [{NICKNAME}|{man}] chanta, puis [il|{man}] dormit. "
        f"Plus tard, [il|{man}] revint."
    )
    document = replace(full(marked, man, (man, woman), ann=marked), language="fr")
    return document if task == "full" else as_pronoun_work(document)
