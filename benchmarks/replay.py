"""Actions per pronoun when released answers are replayed in Chromium. `python -m benchmarks.replay [SETTING...]`

An action is a click, a key or a drag. Typing a name and scrolling are not counted, nor is Submit.
"""

import random
import sys
from typing import Any

from playwright.sync_api import Browser

from benchmarks.replaying import chromium
from benchmarks.setting import started
from ls_mbcoref import Document
from ls_mbcoref.model.answers import answer_keys, spelled_out
from ls_mbcoref.model.antecedents import in_condition
from tests.harness.documents import exported, released, saved
from tests.harness.editor import Editor, ScriptedEditor, new_page
from tests.harness.servers import Hosted, Stock

SETTINGS = ("plain-grounded", "plain-span", "script-grounded", "script-span", "script-light", "script-neural")


def sample(condition: str, count: int) -> list[Document]:
    """The dialogue with the most pronouns, then a seeded draw: half Wikipedia in all, rounded up."""
    wiki, quac = released(f"wiki-{condition}"), sorted(released(f"quac-{condition}"), key=lambda d: -len(d.mentions))
    chance = random.Random(0)
    return [quac[0], *chance.sample(quac[1:], count // 2 - 1), *chance.sample(wiki, count - count // 2)]


def unseen_model(name: str, documents: list[Document], server: Any) -> str:
    """Trained from scratch on the released corpus without any document of these titles."""
    from ls_mbcoref.suggest import load_suggester
    from ls_mbcoref.suggest.adaptation import adapt

    titles = {document.title for document in documents}
    others = [
        each for source in ("wiki", "quac") for each in released(f"{source}-grounded") if each.title not in titles
    ]
    adapt(others, load_suggester(name).from_scratch()).model.save(server.folder / "unseen.model")
    return str(server.folder / "unseen.model")


def replay(setting: str, browser: Browser) -> None:
    mode, variant = setting.split("-")
    condition = "span" if variant == "span" else "grounded"
    documents = sample(condition, 5 if mode == "plain" else 10)
    with started(Stock if mode == "plain" else Hosted) as server:
        flags = ["--model", unseen_model(variant, documents, server)] if variant != condition else []
        project = server.project(saved(server.folder, documents), "--task", condition, *flags)
        if mode == "plain":
            editor = Editor(new_page(browser, server, server.admin_session()))
            editor.open(f"{server.url}/projects/{project}/data?labeling=1")
        else:
            editor = ScriptedEditor(new_page(browser, server)).open(server.invite("Replay", project))
        for document in documents:
            editor.ready(document.title).replay(document, document.annotations[0], condition)
            assert editor.submit().ok
        editor.page.context.close()
        pronouns = equal = 0
        for document, back in zip(documents, exported(server, project), strict=True):
            for answer in in_condition(document, document.annotations[0], condition).answers:
                given = back.annotations[0].by_mention.get(answer.mention)
                pronouns += 1
                if given is not None and len(set(answer_keys([(back, given), (document, answer)]))) == 1:
                    equal += 1
                else:
                    print(f"  {spelled_out(document, answer)} became {given and spelled_out(back, given)}")
    print(f"{setting}: {editor.actions / pronouns:.2f} actions each for {pronouns} pronouns; {equal} exported as given")


def main() -> None:
    with chromium() as browser:
        for setting in sys.argv[1:] or SETTINGS:
            replay(setting, browser)


if __name__ == "__main__":
    main()
