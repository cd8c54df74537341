import bz2
import gzip

import pytest

from ls_mbcoref.formats.wiki import dump_reader
from ls_mbcoref.model.document import Provenance
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.read_options import ReadOptions
from tests.wikipedia.command import anchors, take, written
from tests.wikipedia.pages import PAGES, POETS, dump_xml


@pytest.fixture
def path(tmp_path):
    return written(tmp_path / "dump.xml", dump_xml())


def test_articles_keep_their_address_and_revision_and_the_rest_is_accounted_for(path):
    result = take(path)
    assert result.documents[0].provenance == Provenance("wikipedia", "https://wiki.example.org/wiki/Ida_Marsh", "1001")
    assert [(each.where.removeprefix(str(path)), each.message[:33]) for each in result.problems] == [
        (", page Mercury", "is a disambiguation page, not an "),
        (", page Headless", "has no prose before its first hea"),
        ("", "passed over redirects: 5, pages t"),
    ]
    assert len(result.documents) == len(PAGES) - 2 - 5 - 2


def test_a_redirect_that_comes_after_its_link_is_followed(path):
    assert anchors(take(path).documents[0])["Velm"] == ["the town", "Velm"]


@pytest.mark.parametrize(
    "pack",
    [
        gzip.compress,
        lambda data: bz2.compress(data[:500]) + bz2.compress(data[500:]),
        lambda data: data.decode().encode("utf-16"),
    ],
    ids=["gzip", "multistream bzip2", "UTF-16"],
)
def test_compression_and_encoding_are_found_by_content(path, pack):
    plain = take(path).documents
    path.write_bytes(pack(path.read_bytes()))
    assert take(path).documents == plain


def test_the_latest_revision_is_read_whatever_the_order(tmp_path):
    revisions = "".join(
        f"<revision><id>{year}</id><timestamp>{year}-01-01</timestamp><text>Of {year}.</text></revision>"
        for year in (2001, 2003, 2002)
    )
    xml = f"<mediawiki><page><title>A</title>{revisions}</page></mediawiki>"
    [document] = take(written(tmp_path / "a.xml", xml)).documents
    assert (document.text, document.provenance.revision) == ("Of 2003.", "2003")


def test_the_dumps_own_namespaces_are_used(tmp_path):
    names = '<namespaces><namespace key="14">Luokka</namespace><namespace key="12">Ohje</namespace></namespaces>'
    xml = dump_xml({"A": "Yksi [[Ohje:B|ohje]].[[Luokka:C]]"}).replace("</siteinfo>", names + "</siteinfo>")
    [document] = take(written(tmp_path / "a.xml", xml)).documents
    assert (document.text, anchors(document)) == ("Yksi ohje.", {"A": []})


def test_documents_come_before_the_end_of_the_dump_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr("ls_mbcoref.wikipedia.dump_index.LOOKAHEAD_CHARACTERS", 100)
    assert next(dump_reader.read(written(tmp_path / "a.xml", dump_xml()[:-200]), ReadOptions())).title == "Ida Marsh"


def test_a_short_lookahead_loses_and_repeats_nothing(path, monkeypatch):
    titles = take(path).titles
    monkeypatch.setattr("ls_mbcoref.wikipedia.dump_index.LOOKAHEAD_CHARACTERS", 100)
    assert take(path).titles == titles


def test_one_broken_page_does_not_stop_the_rest(tmp_path):
    result = take(written(tmp_path / "a.xml", dump_xml({"A": "{{a|" * 200, "B": "Fine."})))
    assert result.titles == ["B"] and "nested deeper" in result.problems[0].message


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'<!DOCTYPE m [<!ENTITY a "b">]><mediawiki>&a;</mediawiki>', "has a DOCTYPE"),
        (b"<html></html>", "not a MediaWiki dump"),
        (b"<mediawiki><page>", "cut short"),
        (b"", "cut short"),
        (b"<mediawiki></page>", "not well-formed"),
        (b'<?xml version="1.0" encoding="none"?><mediawiki/>', "encoding"),
        (b"<mediawiki>" + b"<a>" * 200, "nested deeper"),
        (bz2.compress(dump_xml().encode())[:-30], "damaged or cut short"),
        (gzip.compress(b"<mediawiki><page><revision><text>" + b"a" * 3_000_000), "over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_dump_is_refused_in_one_line(tmp_path, monkeypatch, content, message):
    monkeypatch.setattr("ls_mbcoref.limits.MAX_RECORD_CHARACTERS", 1_000_000)
    (tmp_path / "a.xml").write_bytes(content)
    with pytest.raises(MbcorefError, match=rf"a\.xml.*{message}"):
        take(tmp_path / "a.xml")


def test_a_sample_holds_only_articles_with_enough_mentions(path):
    result = take(path, "--random", 50)
    assert sorted(result.titles) == sorted(POETS)
    assert result.problems[-1].kind == "short-sample"


def test_a_sample_depends_on_the_seed_and_not_on_the_order(path, tmp_path):
    first = take(path, "--random", 4).titles
    backwards = written(tmp_path / "b.xml", dump_xml(dict(reversed(PAGES.items()))))
    assert take(backwards, "--random", 4).titles == first == take(path, "--random", 6).titles[:4]
    assert take(path, "--random", 4, "--seed", 1).titles != first


def test_min_mentions_filters_without_a_sample(path):
    assert take(path, "--min-mentions", 4).titles[:2] == ["Ida Marsh", "List of poets"]
