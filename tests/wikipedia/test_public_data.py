"""Real articles and dialogues."""

import re

import mwparserfromhell
import pytest

from ls_mbcoref.formats import released
from ls_mbcoref.formats.wiki import wikipedia_html
from ls_mbcoref.read_options import ReadOptions
from ls_mbcoref.wikipedia.titles import capitalised, clean_title
from tests.support import public_data
from tests.wikipedia.command import take

DEBRIS = re.compile(
    r"[{}<>|*ˈ]|\[\[|\]\]|''|&\w+;|\[\d+\]|\(\W*\)|\([ ,;]|[ ,;]\)| [,;]|[,;][,;.]|  "
    r"|http|thumb|px\b|Category:|Retrieved"
)


@pytest.mark.parametrize(
    ("pattern", "count"), [("wikitext/*", 10), ("wikipedia-html/*.html", 2), ("mediawiki-dump/*", 98)]
)
def test_every_article_gives_clean_prose_and_anchors_that_match_its_aliases(pattern, count):
    folder, files = pattern.split("/")
    documents = take(*sorted(public_data(folder).glob(files))).documents
    assert len(documents) == count
    assert [(each.title, DEBRIS.findall(each.text)) for each in documents if DEBRIS.search(each.text)] == []
    for document in documents:
        assert document.entities[0].name == document.title
        for entity in document.entities:
            assert set(map(document.words, entity.anchors)) - {entity.name} == set(entity.aliases)


@pytest.mark.parametrize("name", ["toronto", "Bodmin", "BBDO", "Antique-(band)", "jodie_emery"])
def test_the_links_are_those_that_mwparserfromhell_finds_in_the_lead(name):
    path = public_data(f"wikitext/{name}.wiki")
    lead = mwparserfromhell.parse(path.read_text(encoding="utf-8"), skip_style_tags=True).get_sections()[0]
    titles = {clean_title(str(link.title).partition("#")[0]) for link in lead.filter_wikilinks(recursive=False)}
    [document] = take(path).documents
    expected = {capitalised(title) for title in titles if not title.startswith("File:")}
    assert {entity.name for entity in document.entities[1:]} == expected - {document.title}


def test_an_enterprise_record_of_a_disambiguation_page_is_named():
    problems, path = [], public_data("wikipedia-html/Mike_Potts.enterprise.json")
    assert list(wikipedia_html.read(path, ReadOptions(problems.append))) == []
    assert "Mike Potts: is a disambiguation page" in str(problems[0])


def test_quac_passages_have_the_offsets_of_the_papers_corpus():
    documents = take(*sorted(public_data("quac").iterdir())).documents
    assert len(documents) == 10
    assert not any("CANNOTANSWER" in document.text for document in documents)
    papers = list(released.read(public_data("released/quac-grounded.json"), ReadOptions(lambda problem: None)))
    # The authors made double quotes single, and removed one stray tag.
    passages = {paper.passage.replace('"', "'") for paper in papers}
    assert {document.passage.replace('"', "'").replace("</ref>", "") for document in documents[:5]} <= passages
