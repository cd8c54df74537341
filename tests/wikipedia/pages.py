"""An invented wiki, for the real MediaWiki and for dumps."""

from xml.sax.saxutils import escape

POETS = [f"Poet {number}" for number in range(12)]
STUBS = [f"Stub {number}" for number in range(45)]
_LIFE = "She wrote about [[Velm]], and it made her famous. They say that she never left it."

PAGES = {
    "Ida Marsh": """<div class="hatnote">For the painter, see [[Ida Marsh (painter)]].</div>
{| class="infobox"
|-
| Born in [[Boxville]]
|}
'''Ida Jane Marsh''' (<span class="IPA">/ˈaɪdə/</span>; born 1901) was a [[poet]] from [[Velm Town|the town]] of \
[[Velm]].<ref>A [[Cited Book]], p. 3.</ref> She married [[Otto Brandt]], and she taught him \
[https://example.org/x rhyme] at [https://www.wikidata.org/wiki/Q77 Lyceum Nine].

* A listed [[Thing]]

Her [[Mercury|ship]] carried [[Anna Roe]] and two [[heron]]s.

== Career ==
In 1930 Marsh joined the [[Velm Quartet|quartet]] with [[Søren Åberg]]. They toured [[Norland]] until he left.

== Death ==
She was buried at [[Far Chapel]] beside [[It (novel)|It]], her favourite book.
[[Category:Poets]]""",
    "Velm": "'''Velm''' is a town.",
    "Velm Town": "#REDIRECT [[Velm]]",
    "I. Marsh": "#REDIRECT [[Ida Marsh]]",
    "Poet": "A '''poet''' writes.",
    "Velm Quartet": "The '''Velm Quartet''' sings.\n== Members ==\nAnna Roe.",
    "Anna Roe": "#REDIRECT [[Velm Quartet#Members]]",
    "Loop": "#REDIRECT [[Pool]]",
    "Pool": "#REDIRECT [[Loop]]",
    "C": "'''C''' is a letter.",
    "Søren Åberg": "'''Søren Åberg''' is a singer.",
    "AC/DC & Co?": "'''AC/DC & Co?''' is a shop.",
    "Mercury": f"'''Mercury''' may be many things. {_LIFE}\n{{{{disambiguation}}}}",
    "List of poets": f"This lists poets. {_LIFE}",
    "Headless": "== History ==\nIt starts late.",
    "Many links": "It names " + ", ".join(f"[[{title}]]" for title in STUBS + POETS) + ".",
    "Template:Disambiguation": "",
    "Talk:Velm": f"Let us talk. {_LIFE}",
    **{title: f"'''{title}''' is a poet. {_LIFE}" for title in POETS},
    **{title: f"'''{title}''' is short." for title in STUBS},
}
ITEMS = {"Ida Marsh": "Q1", "Velm": "Q2", "Poet": "Q3", "Velm Quartet": "Q4", "Mercury": "Q5", "Søren Åberg": "Q6"}
ITEMS |= {title: f"Q{100 + number}" for number, title in enumerate(STUBS + POETS)}


def dump_xml(pages=PAGES):
    namespaces = {"Talk": 1, "Template": 10}
    body = "".join(
        f"<page><title>{escape(title)}</title><ns>{namespaces.get(title.partition(':')[0], 0)}</ns><id>{number}</id>"
        f"<revision><id>{number + 1000}</id><timestamp>2020-01-01T00:00:00Z</timestamp>"
        "<contributor><username>Writer</username><id>7</id></contributor><model>wikitext</model>"
        f'<format>text/x-wiki</format><text xml:space="preserve">{escape(text)}</text></revision></page>\n'
        for number, (title, text) in enumerate(pages.items(), 1)
    )
    return (
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/" version="0.10"><siteinfo>'
        "<base>https://wiki.example.org/wiki/Main_Page</base><case>first-letter</case>"
        f"</siteinfo>\n{body}</mediawiki>\n"
    )
