"""Against a real MediaWiki."""

import json
import sqlite3
import zlib
from contextlib import closing
from urllib.parse import quote

import pytest
import requests

from ls_mbcoref.problems import MbcorefError, WrongUsage
from ls_mbcoref.read_options import ReadOptions
from ls_mbcoref.wikipedia.client.live_pages import named_documents
from ls_mbcoref.wikipedia.titles import page_name
from tests.wikipedia.command import anchors, items, take, written
from tests.wikipedia.pages import ITEMS, POETS, STUBS, dump_xml
from tests.wikipedia.servers import free_port


def test_a_title_gives_its_summary_without_boxes_references_lists_or_pronunciation(wiki):
    [document] = take("--wiki-url", wiki, "--wikipedia", "Ida Marsh").documents
    assert document.text == (
        "Ida Jane Marsh (born 1901) was a poet from the town of Velm. She married Otto Brandt, and she taught him "
        "rhyme at Lyceum Nine.\n\nHer ship carried Anna Roe and two herons."
    )
    assert [document.words(mention) for mention in document.mentions] == ["She", "she", "him", "Her"]
    assert document.id == "127.0.0.1:Ida_Marsh"
    assert (document.provenance.license, document.provenance.revision.isdecimal()) == ("Test licence", True)
    assert "Ida Jane Marsh" in requests.get(document.provenance.url, timeout=60).text


def test_entities_are_the_page_and_its_links_with_redirects_followed(wiki):
    [document] = take("--wiki-url", wiki, "--wikipedia", "Ida Marsh").documents
    assert list(items(document).items()) == [
        ("Ida Marsh", "Q1"),
        ("Poet", "Q3"),
        ("Velm", "Q2"),
        ("Otto Brandt", None),
        ("Lyceum Nine", "Q77"),
        ("Mercury", None),  # The item of a disambiguation page is not what the link means.
        ("Anna Roe", None),  # Redirects to a section of her band's page, and she is not the band.
        ("Heron", None),
    ]
    assert anchors(document)["Velm"] == ["the town", "Velm"]
    assert [entity.aliases for entity in document.entities[:3]] == [("Ida Jane Marsh",), ("poet",), ("the town",)]


def test_a_dump_of_the_wiki_gives_the_same_text_and_links(wiki, tmp_path):
    [live] = take("--wiki-url", wiki, "--wikipedia", "Ida Marsh").documents
    offline = take(written(tmp_path / "dump.xml", dump_xml())).documents[0]
    assert offline.text == live.text
    assert anchors(offline) == anchors(live)


def test_a_page_saved_from_the_browser_keeps_its_title_and_revision(wiki, tmp_path):
    [live] = take("--wiki-url", wiki, "--wikipedia", "Ida Marsh").documents
    [saved] = take(written(tmp_path / "saved.html", requests.get(live.provenance.url, timeout=60).text)).documents
    assert (saved.title, saved.text, saved.provenance.revision) == (live.title, live.text, live.provenance.revision)


@pytest.mark.parametrize(
    ("given", "title"),
    [
        ("ida_Marsh", "Ida Marsh"),
        ("  Ida   Marsh ", "Ida Marsh"),
        ("i. Marsh", "Ida Marsh"),
        ("Søren A\u030aberg", "Søren Åberg"),
        ("AC/DC & Co?", "AC/DC & Co?"),
        ("{wiki}/index.php/Ida_Marsh#Career", "Ida Marsh"),
        ("{wiki}/index.php?title=Velm_Town&action=view", "Velm"),
        ("{wiki}/index.php/" + quote("AC/DC_&_Co?"), "AC/DC & Co?"),
        ("{wiki}/index.php?curid=2", "Ida Marsh"),
    ],
)
def test_titles_and_addresses_are_normalised_and_redirected(wiki, given, title):
    assert take("--wiki-url", wiki, "--wikipedia", given.format(wiki=wiki)).titles == [title]


def test_a_permanent_link_gives_that_revision(wiki):
    [current] = take("--wiki-url", wiki, "--wikipedia", "Velm").documents
    link = f"{wiki}/index.php?oldid={current.provenance.revision}"
    assert take("--wiki-url", wiki, "--wikipedia", link).documents == [current]


@pytest.mark.parametrize("path", ["/", "/api.php", "/index.php/Main_Page"])
def test_the_api_is_found_from_any_address_of_the_wiki(wiki, path):
    assert take("--wiki-url", wiki + path, "--wikipedia", "Velm").titles == ["Velm"]


def test_pages_that_fail_are_named_and_nothing_is_substituted(wiki, tmp_path):
    faults = {
        "Ida marsh": "no such page",
        "C#": "no such page",
        "Velm|Poet": "no such page",
        "Special:Random": "no such page",
        "wikipedia:fr:Velm": "no such page",
        "Loop": "no such page",
        "Mercury": "disambiguation",
        "Anna Roe": "a section of 'Velm Quartet'",
        "Headless": "no prose",
        f"{wiki}/index.php?oldid=999999": "no page or revision",
        f"{wiki}/about": "not the address of a wiki page",
        f"http://127.0.0.1:{free_port()}/wiki/Velm": "check the address",
    }
    listing = written(tmp_path / "titles.txt", "\r\n".join(["\ufeff# Mine", "Velm", "", *faults, "Poet"]))
    result = take("--wiki-url", wiki, "--wikipedia", listing)
    assert result.titles == ["Velm", "Poet"]
    said = {problem.where: problem.message for problem in result.problems}
    assert said.keys() == faults.keys()
    assert [entry for entry, fault in faults.items() if fault not in said[entry]] == []


def test_a_list_of_titles_is_read_in_the_given_encoding(tmp_path):
    listing = tmp_path / "titles.txt"
    listing.write_text("http://[Жук", encoding="cp1251")
    with pytest.raises(MbcorefError, match="Жук: is not a valid address"):
        list(named_documents(None, [str(listing)], ReadOptions(print, encoding="cp1251")))


def test_it_is_an_error_if_every_page_fails(wiki):
    with pytest.raises(MbcorefError, match=r"Nowhere: .* has no such page"):
        take("--wiki-url", wiki, "--wikipedia", "Nowhere")
    with pytest.raises(MbcorefError, match="none of the 2 pages"):
        take("--wiki-url", wiki, "--wikipedia", "Nowhere", "--wikipedia", "Mercury")


def test_a_page_named_twice_is_taken_once(wiki):
    result = take("--wiki-url", wiki, "--wikipedia", "Velm", "--wikipedia", "Velm Town")
    assert (result.titles, [problem.kind for problem in result.problems]) == (["Velm"], ["repeated-page"])


def test_more_links_than_one_request_takes_are_looked_up_in_batches(stand_in):
    [document] = take("--wiki-url", stand_in.address, "--wikipedia", "Many links").documents
    assert items(document) == {"Many links": None} | {title: ITEMS[title] for title in STUBS + POETS}
    assert [len(each["titles"].split("|")) for each in stand_in.requests if "titles" in each] == [1, 50, 7]


def test_titles_too_long_for_an_address_are_posted(wiki, tmp_path):
    listing = written(tmp_path / "titles.txt", "\n".join(["Velm", *(f"{'Ж' * 100}{number}" for number in range(49))]))
    result = take("--wiki-url", wiki, "--wikipedia", listing)
    assert (result.titles, len(result.problems)) == (["Velm"], 49)


def test_random_pages_through_the_whole_wiki_for_summaries_with_five_pronouns(stand_in):
    result = take("--wiki-url", stand_in.address, "--random", 40)
    assert sorted(set(result.titles) - {"Main Page"}) == sorted(POETS)
    assert len(result.titles) == len(set(result.titles))
    assert [problem.kind for problem in result.problems] == ["short-sample"]
    assert any("rncontinue" in each for each in stand_in.requests)


def test_a_random_draw_is_repeated_and_extended_until_the_seed_changes(wiki):
    def draw(size, *more):
        return take("--wiki-url", wiki, "--min-mentions", 0, "--random", size, *more).titles

    first = draw(4)
    assert len(first) == 4
    assert draw(4, "--refresh") == first
    assert draw(6)[:4] == first
    assert any(draw(4, "--seed", seed) != first for seed in range(1, 6))


def test_a_draw_that_finds_nothing_ends(wiki, monkeypatch):
    monkeypatch.setattr("ls_mbcoref.wikipedia.client.live_pages.MOST_MISSES_IN_A_ROW", 5)
    with pytest.raises(MbcorefError, match="no document with at least 99 mentions"):
        take("--wiki-url", wiki, "--random", 2, "--min-mentions", 99)


def test_files_without_documents_do_not_turn_a_sample_into_a_draw(stand_in, tmp_path):
    with pytest.raises(MbcorefError, match="found no document"):
        take(written(tmp_path / "a.wiki", "#REDIRECT [[B]]"), "--random", 1, "--wiki-url", stand_in.address)
    assert stand_in.requests == []


def test_a_second_run_needs_no_request_unless_refreshed(stand_in):
    arguments = ["--wiki-url", stand_in.address, "--wikipedia", "Ida Marsh"]
    first = take(*arguments).documents
    asked = len(stand_in.requests)
    assert (take(*arguments).documents, len(stand_in.requests)) == (first, asked)
    assert (take(*arguments, "--refresh").documents, len(stand_in.requests)) == (first, 2 * asked)


def test_a_damaged_cache_costs_only_a_warning(wiki, tmp_path):
    (tmp_path / "wikipedia-2").mkdir()
    written(tmp_path / "wikipedia-2" / "cache.db", "not a database" * 100)
    result = take("--wiki-url", wiki, "--wikipedia", "Velm", "--cache", tmp_path)
    assert (result.titles, [problem.kind for problem in result.problems]) == (["Velm"], ["unusable-cache"])


def test_replies_expire_and_draws_do_not(stand_in, monkeypatch):
    monkeypatch.setattr("ls_mbcoref.wikipedia.client.cache.LIFETIME_SECONDS", -1)
    arguments = ["--wiki-url", stand_in.address, "--min-mentions", 0, "--random", 2]
    first = take(*arguments).titles
    stand_in.requests.clear()
    assert take(*arguments).titles == first
    assert {each.get("page") for each in stand_in.requests} >= set(first)
    assert not any(each.get("list") == "random" for each in stand_in.requests)


def test_the_draws_in_the_first_versions_cache_are_kept(wiki, tmp_path):
    drawn = POETS[:3]
    with closing(sqlite3.connect(tmp_path / "wikipedia-1.sqlite")) as database, database:
        database.execute("CREATE TABLE entries (key TEXT PRIMARY KEY, stored REAL, value BLOB)")
        row = (f"draw {wiki}/api.php 7", zlib.compress(json.dumps([drawn]).encode()))
        database.execute("INSERT INTO entries VALUES (?, 0, ?)", row)
    assert take("--wiki-url", wiki, "--random", 3, "--seed", 7, "--cache", tmp_path).titles == drawn


def test_a_damaged_cache_of_the_first_version_is_ignored(wiki, tmp_path):
    written(tmp_path / "wikipedia-1.sqlite", "not a database" * 100)
    result = take("--wiki-url", wiki, "--wikipedia", "Velm", "--cache", tmp_path)
    assert (result.titles, result.problems) == (["Velm"], [])


@pytest.mark.parametrize(
    ("given", "wiki_address", "title"),
    [
        ("https://de.m.wikipedia.org/wiki/K%C3%B6ln", "https://de.wikipedia.org", "Köln"),
        ("en.wikipedia.org/wiki/C++", "https://en.wikipedia.org", "C++"),
        ("https://example.org/w/index.php?title=A_b", "https://example.org/w", "A b"),
        ("https://example.org/wiki/index.php/A/b", "https://example.org/wiki", "A/b"),
        ("Star Wars: Andor", None, "Star Wars: Andor"),
    ],
)
def test_an_address_names_its_own_wiki(given, wiki_address, title):
    name = page_name(given)
    assert (name.wiki, name.title) == (wiki_address, title)


@pytest.mark.parametrize("flags", [["--language", "klingon"], ["--language", "a/b"], ["--quac-entities", "no"]])
def test_flags_that_make_no_sense_are_refused(flags):
    with pytest.raises(WrongUsage, match=flags[0]):
        take(*flags)
