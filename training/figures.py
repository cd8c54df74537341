"""The model card's figures."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, astuple

from ls_mbcoref.model.document import Document, ListedEntity
from ls_mbcoref.problems import raise_problem
from ls_mbcoref.suggest.evaluation import DEFAULT_FOLDS, evaluate_model
from ls_mbcoref.suggest.own_model import OwnModel
from ls_mbcoref.suggest.result_types import SettingScores
from training.corpora import Corpora


def print_figures(model: OwnModel, corpora: Corpora) -> None:
    released = [(name.split("-")[0], each) for name, documents in corpora.released.items() for each in documents]
    gum = [("gum", each.unanchored) for each in corpora.gum_test]
    print(model.version, f"threshold {model.threshold}")
    for documents, folds in ((released, DEFAULT_FOLDS), (gum, None)):
        for setting in evaluate_model(documents, model, folds, raise_problem).by_setting:
            _print_setting(setting)
    print(f"gap: {_gap_scores(model, [each for each in corpora.gap_test if not model.has_seen(each)])}", flush=True)


def _print_setting(setting: SettingScores) -> None:
    low, high = setting.exact_match_interval or (0, 1)
    print(
        f"{setting.source} {setting.condition}: {setting.documents} documents, {setting.answers} answers, exact match "
        f"{setting.exact_match} [{low:.3f}, {high:.3f}], F1 {setting.f1}, set match {setting.set_match}, "
        f"mean confidence {setting.confidence}, {asdict(setting.default_threshold)}"
    )
    print("   ", {name: scores.exact_match for name, scores in setting.baselines.items()})
    print("   ", {each.pronoun_class: (each.answers, each.exact_match) for each in setting.by_class})
    print("   ", [astuple(each) for each in setting.by_threshold])


def _gap_scores(model: OwnModel, documents: Sequence[Document]) -> str:
    """GAP's own measure is F1 over the two decisions, whether each name is the pronoun's antecedent."""
    counts: Counter[tuple[str, bool, bool]] = Counter()
    for document in documents:
        gender = "feminine" if document.words(document.mentions[0]).lower() in ("she", "her", "hers") else "masculine"
        right = {each for answer in document.annotations[0].answers for each in answer.antecedents}
        chosen = {each for each in model.suggest(document).answers[0].antecedents if type(each) is ListedEntity}
        for each in right | chosen:
            counts.update((part, each in right, each in chosen) for part in ("all", gender))

    def f1(part: str) -> float:
        hits = 2 * counts[part, True, True]
        return hits / (hits + counts[part, True, False] + counts[part, False, True])

    scores = ", ".join(f"{part} {f1(part):.3f}" for part in ("all", "masculine", "feminine"))
    return f"{len(documents)} snippets, F1 {scores}"
