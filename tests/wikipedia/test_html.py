import pytest

from ls_mbcoref.formats.wiki import wikipedia_html
from ls_mbcoref.model.document import Provenance
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.read_options import ReadOptions
from tests.wikipedia.command import anchors, take, written

PARSOID = """<html about="https://en.wikipedia.org/wiki/Special:Redirect/revision/42"><head><title>Velm</title>
<link rel="dc:isVersionOf" href="//en.wikipedia.org/wiki/Velm"/></head><body><section data-mw-section-id="0">
<figure><figcaption><p>A caption</p></figcaption></figure><table class="infobox"><tr><td><p>A box</p></td></tr></table>
<p><b>Velm</b> (<span class="IPA-label">German:</span> <span class="IPA">[fɛlm]</span>
<span class="ext-phonos">ⓘ</span>; <a title="Help:Pronunciation respelling key"><i>VELM</i></a>) lies on the
<a rel="mw:WikiLink" href="./%C3%96re_(river)#Mouth">Öre</a><sup class="mw-ref"><a href="#n">[1]</a></sup> near
<a rel="mw:WikiLink" class="new" href="./Low_Moor?action=edit&amp;redlink=1" title="Low Moor (missing)">a moor</a>
<span style="display: none">hidden</span>of 3 km<sup>2</sup>, says <a rel="mw:ExtLink" href="/wiki/X">a guide</a>.</p>
</section><section data-mw-section-id="1"><h2>Past</h2><p>Later.</p></section></body></html>"""


def test_parsoid_html_gives_prose_links_and_provenance(tmp_path):
    [document] = take(written(tmp_path / "a.html", PARSOID)).documents
    assert document.text == "Velm lies on the Öre near a moor of 3 km², says a guide."
    assert anchors(document) == {"Velm": ["Velm"], "Öre (river)": ["Öre"], "Low Moor": ["a moor"]}
    assert document.id == "en.wikipedia.org:Velm"
    assert document.provenance == Provenance("wikipedia", "https://en.wikipedia.org/wiki/Velm", "42", "CC BY-SA")


def test_enterprise_records_bring_their_item_and_licence(tmp_path):
    record = {"article_body": {"html": PARSOID}, "main_entity": {"identifier": "Q2"}, "license": [{"identifier": "L"}]}
    [document] = wikipedia_html.read(written(tmp_path / "a.ndjson", record), ReadOptions())
    assert (document.title, document.entities[0].kb_id, document.provenance.license) == ("Velm", "Q2", "L")


def test_nesting_past_the_limit_is_refused(tmp_path):
    with pytest.raises(MbcorefError, match=r"a\.html: .*nested deeper"):
        take(written(tmp_path / "a.html", "<p>" + "<span>" * 5000 + "x"))
