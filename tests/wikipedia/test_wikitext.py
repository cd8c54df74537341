import pytest

from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.wikipedia.markup.wikitext import Namespaces, wikitext_prose
from tests.wikipedia.command import anchors, items, take, written


def summary(wikitext):
    problems = []
    return wikitext_prose(wikitext, Namespaces(), "page", problems.append).text, [each.kind for each in problems]


@pytest.mark.parametrize(
    ("wikitext", "text"),
    [
        ("One\ntwo.\n\nThree.\n== Later ==\nFour.", "One two.\n\nThree."),
        ("One\r\ntwo.\r\n\r\nThree.\r\n== Later == <!-- x -->\r\nFour.", "One two.\n\nThree."),
        ("One\n<!-- a\n== b ==\n-->\ntwo.", "One two."),
        ("{{Infobox|a=\n==b==\n|c={{d|[[e]]}}}}\nOne.", "One."),
        ('One.<ref name="a/b">{{cite|x}} [[y]]</ref><ref name=c /> Two.{{sfn|A|1}}{{efn|Note.}}', "One. Two."),
        ("[[File:a.jpg|thumb|A [[b]] by [http://c.example d]]]One.[[Category:E]][[fr:Un]]", "One."),
        ("[[Tiedosto:a.png|pienoiskuva|Kuva]]Yksi.", "Yksi."),
        ("One.\n{|\n|a\n{|\n|b\n|}\nc\n|}\n* d\n# e\n:''For f, see g.''\nTwo.", "One.\n\nTwo."),
        ("<table><tr><td>a</td></tr></table><gallery>\nb.jpg|c\n</gallery>__NOTOC__One.", "One."),
        ('<div style="float:right">A caption</div>One <small>two</small><br/>three.', "One two three."),
        ("''Ulysses'''s author, '''''Joyce''''', wasn't ''late''.", "Ulysses's author, Joyce, wasn't late."),
        ("''Time''{{'}}s <nowiki>[[a]] ''b''</nowiki> 1&nbsp;&lt;&#32;2 AT&T", "Time's [[a]] ''b'' 1 < 2 AT&T"),
        ("10<sup>&minus;3</sup> of H<sub>2</sub>O on the 4<sup>th</sup>", "10⁻³ of H₂O on the 4th"),
        (r"If <math>x</math> is <math>\frac{1}{2}</math>, stop.", "If x is [formula], stop."),
        ("See [http://a.example the site][http://b.example] and [[:fr:Un|un]].", "See the site and un."),
        ("Velm ({{IPAc-en|v|ɛ|l|m}}; {{respell|VELM}}) is", "Velm is"),
        ("Velm ({{IPAc-en|v}} or locally {{IPA-de|f}}; born 1901) is", "Velm (born 1901) is"),
        ("Velm ({{lang-de|Felm}}, pronounced {{IPA|f}}), a town", "Velm (Felm), a town"),
        ("Velm ([[Dutch language|Dutch]]: {{IPA|f}}) is", "Velm is"),
        ("Velm, pronounced {{IPA|f}}, is", "Velm is"),
        ("It runs {{convert|1500|km|mi}}.", "It runs 1,500 kilometres."),
        ("{{coord|1.5|-2}}\n{{Audio|v.ogg|'''Velm'''}} ({{Audio|v.ogg|listen}}) is", "Velm is"),
        ("Ida ({{née|Roe}}) {{postnom|OBE}} had a {{sclass|Yew|sloop}}", "Ida (née Roe) OBE had a Yew-class sloop"),
        ("a {{convert|5|m|ft|adj=on|sp=us}} pole", "a 5-meter pole"),
        ("is {{convert|5|to|10|km2|abbr=on}} or {{cvt|6|ft|2|in|m}}", "is 5 to 10 km² or 6 ft 2 in"),
        ("is {{convert|2|e6acre|ha|0}} at {{convert|-4|C|F}}", "is 2 million acres at -4 °C"),
        ("{{lang|fr|la [[mer]]}}, {{transl|ar|ALA|baḥr}}, {{langx|de|Meer}}", "la mer, baḥr, Meer"),
        ("{{nihongo|'''Sea'''|海|umi}} is", "Sea (海, umi) is"),
        (
            "({{birth date|1901|2|3}} – {{death date and age|1990|04|05|1901|2|3|df=y}}) x",
            "(February 3, 1901 – 5 April 1990) x",
        ),
        ("{{As of|2010|5}}, {{formatnum:12000}} lived {{circa|1900}}", "As of May 2010, 12,000 lived c. 1900"),
        ("{{nowrap|1=a = b}}{{snd}}{{frac|1|1|2}} {{val|3|e=8|u=m}}", "a = b – 1 1/2 3×10⁸ m"),
        ("{{coord|1|N|2|E|display=title}}It is at {{coord|35|30|N|60|5|E}}.", "It is at 35°30′N 60°5′E."),
    ],
)
def test_markup_becomes_prose(wikitext, text):
    assert summary(wikitext) == (text, [])


def test_an_unknown_template_is_reported_only_where_it_stood_in_prose():
    assert summary("{{Towns of Norland}}\nOne.") == ("One.", [])
    assert summary("One{{mystery|x}} two ({{age|1969}} years ago).") == ("One two.", ["unknown-template"])


@pytest.mark.parametrize("broken", ["{{Infobox\n| a = b\nOne.", "[[File:a.jpg|A caption\nOne.", "[[One."])
def test_unclosed_markup_is_reported_and_the_prose_kept(broken):
    assert summary(broken + "\n== Later ==\nTwo.") == ("One.", ["broken-markup"])


def test_links_become_entities_at_their_places(tmp_path):
    wikitext = (
        "'''Velm''' ({{IPA|x}}) has [[heron]]s, [[st_Mary's#Tower|''a'' church]], [[AT&amp;T]], [[d:Q9|Old Oak]], "
        "{{ill|Felm|de}}, {{HMS|Ash|1901}}, [[wikt:word|words]], [[Velm#Past|a past]] and [[V: The Battle]]."
    )
    [document] = take(written(tmp_path / "velm.wiki", wikitext)).documents
    assert anchors(document) == {
        "Velm": ["Velm"],
        "Heron": ["herons"],
        "St Mary's": ["a church"],
        "AT&T": ["AT&T"],
        "Old Oak": ["Old Oak"],
        "Felm": ["Felm"],
        "HMS Ash (1901)": ["HMS Ash"],
        "V: The Battle": ["V: The Battle"],
    }
    assert items(document)["Old Oak"] == "Q9"


@pytest.mark.parametrize(
    ("name", "title"), [("ida_marsh-roe", "Ida Marsh-Roe"), ("Ida-Marsh", "Ida Marsh"), ("Ida_(poet).en", "Ida (poet)")]
)
def test_the_title_comes_from_the_file_name_and_the_bold_name(tmp_path, name, title):
    assert take(written(tmp_path / f"{name}.wiki", "'''Ida Marsh-Roe''' wrote.")).titles == [title]


@pytest.mark.parametrize(
    ("wikitext", "reason"),
    [
        ("#WEITERLEITUNG [[Velm]]", "redirect to 'Velm'"),
        ("It is many things.\n== A ==\n{{Place name disambiguation}}", "disambiguation"),
        ("'''Velm''' may refer to:\n* [[A]]", "disambiguation"),
        ("", "no prose"),
    ],
)
def test_a_page_that_is_no_article_is_named(tmp_path, wikitext, reason):
    result = take(written(tmp_path / "a.wiki", wikitext))
    assert result.documents == [] and reason in result.problems[0].message


def test_nesting_past_the_limit_is_refused(tmp_path):
    with pytest.raises(MbcorefError, match=r"a\.wiki: .*nested deeper"):
        take(written(tmp_path / "a.wiki", "{{a|" * 100_000))


@pytest.mark.parametrize("filing", ["\n[[Luokka:Kylät]]", "\n[[Rummad:Kêrioù|Velm]] [[Rummad:B]]", "[[Rummad:A]]\n"])
def test_a_category_is_left_out_in_any_language(filing):
    assert summary("One [[Star Trek:Voyager|ship]]." + filing) == ("One ship.", [])


def test_french_templates_give_their_words():
    wikitext = "Née le {{date|2|5|1801}}, le {{date-|3 juin}}, au {{s-|XIX}}, sur {{unité|4|km|2}} : {{citation|oui}}."
    assert summary(wikitext)[0] == "Née le 2 mai 1801, le 3 juin, au XIXe siècle, sur 4 km² : « oui »."


def test_a_page_whose_sentence_needs_an_unknown_template_is_left_out(tmp_path):
    result = take(written(tmp_path / "Velm.wiki", "'''Velm''' wurde am {{Tagesangabe|4|5}} gegründet."))
    assert result.documents == []
    assert ["{{Tagesangabe}}" in problem.message for problem in result.problems] == [True]
