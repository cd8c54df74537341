"""Page titles and page addresses."""

import re
import unicodedata
from dataclasses import dataclass
from urllib.parse import parse_qs, quote, unquote, urlsplit

from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.wikipedia.markup.linked_prose import printable


def name_set(names: str) -> frozenset[str]:
    return frozenset(names.split(", "))


# Without a wiki's own list, these stand in: MediaWiki's names, and those of the largest Wikipedias.
MEDIA_NAMESPACES = name_set(
    "file, image, category, datei, bild, kategorie, fichier, catégorie, archivo, imagen, categoría, immagine, "
    "categoria, ficheiro, arquivo, imagem, bestand, afbeelding, categorie, plik, kategoria, fil, kategori, файл, "
    "категория, 文件, 分类, ファイル, luokka, tiedosto, kuva, kategória, fájl, kép, soubor, súbor, fitxer, fișier, "
    "dosya, berkas, категорія, категорија, датотека, κατηγορία, αρχείο, קטגוריה, קובץ, تصنيف, ملف, رده, پرونده, "
    "分類, 檔案, カテゴリ, 画像, 분류, 파일, thể loại, tập tin, หมวดหมู่, ไฟล์, श्रेणी, चित्र, "
    "kategorija, kategooria, kategorio, flokkur"
)
NAMESPACES = MEDIA_NAMESPACES | name_set(
    "media, special, talk, user, project, wikipedia, wp, mediawiki, template, help, portal, draft, module, book, mos, "
    "hilfe, aide, ayuda, aiuto"
)
_SISTER_PROJECTS = name_set(
    "w, wikt, wiktionary, s, wikisource, q, wikiquote, b, wikibooks, n, wikinews, v, wikiversity, voy, wikivoyage, c, "
    "commons, m, meta, mw, d, wikidata, species, wikispecies, doi"
)
_LANGUAGE_PREFIX = re.compile(r"(?:[a-z]{2,3}(?:-[a-z]{2,9}){0,2}|simple):")
_LIST = re.compile(
    r"(?:Lists? of|Index of .* articles|Outline of|Glossary of|Timeline of|Liste|Lijst van|Lista|Anexo:|Список)(?:\b|$)"
)
_WIKIDATA_ITEM = re.compile(
    r"(?::?(?:d|wikidata):|(?:https?:)?//(?:www\.|m\.)?wikidata\.org/(?:wiki|entity)/)"
    r"(?:Special:EntityPage/)?(Q\d+)(?:[#?].*)?",
    re.IGNORECASE,
)
_PAGE_PATH = re.compile(r"(.*?)/(?:wiki(?!/index\.php)|index\.php)(?:/(.*))?")


def clean_title(title: str) -> str:
    """Give the title MediaWiki's spacing. The case is left alone, because it depends on the wiki."""
    return " ".join(unicodedata.normalize("NFC", printable(title)).replace("_", " ").split())


def capitalised(title: str) -> str:
    first = title[:1].upper()
    return first + title[1:] if len(first) == 1 else title


def prefix_of(title: str) -> str:
    prefix, colon, _ = title.partition(":")
    return prefix.strip().lower() if colon else ""


def is_other_language(title: str) -> bool:
    return bool(_LANGUAGE_PREFIX.match(title)) and prefix_of(title) not in _SISTER_PROJECTS


def is_article(title: str, namespaces: frozenset[str]) -> bool:
    prefix = prefix_of(title).removesuffix(" talk")
    # A space after the colon marks a subtitle, as in "V: The Final Battle".
    elsewhere = (prefix in _SISTER_PROJECTS or is_other_language(title)) and ": " not in title
    return bool(title) and prefix not in namespaces and not elsewhere


def is_list(title: str) -> bool:
    return bool(_LIST.match(title))


def is_pronunciation_help(title: str) -> bool:
    """Transcriptions link to their key."""
    return title.startswith(("Help:IPA", "Help:Pronunciation", "Wikipedia:IPA", "Wikipedia:Pronunciation"))


def wikidata_item(target: str) -> str | None:
    """Return the item that an interwiki link or an address names."""
    match = _WIKIDATA_ITEM.fullmatch(target)
    return match[1].upper() if match else None


def page_url(pattern: str, title: str) -> str:
    """`pattern` has `$1` in the place of the title."""
    return pattern.replace("$1", quote(title.replace(" ", "_"), safe="/:(),!*;@$"))


def host_of(url: str | None) -> str:
    try:
        return urlsplit(url or "").hostname or ""
    except ValueError:
        return ""


def is_wikipedia(url: str | None) -> bool:
    return host_of(url).endswith(".wikipedia.org")


@dataclass(frozen=True)
class PageName:
    """A page as the user named it. `wiki` is None where the name does not say."""

    given: str
    wiki: str | None = None
    title: str = ""
    page_id: str | None = None
    revision: str | None = None


def page_name(given: str) -> PageName:
    """Parse a title or the address of a page."""
    url = f"https://{given}" if re.match(r"[a-z.-]+\.wikipedia\.org/", given) else given
    if not re.match("https?://", url, re.IGNORECASE):
        return PageName(given, title=clean_title(given))
    if not host_of(url):
        raise MbcorefError("is not a valid address")
    parts = urlsplit(url)
    query = {key: values[0] for key, values in parse_qs(parts.query).items()}
    path = _PAGE_PATH.fullmatch(parts.path)
    root = path[1] if path else ""
    title = query.get("title") or unquote((path[2] or "") if path else "")
    if not (title or "curid" in query or "oldid" in query):
        raise MbcorefError("is not the address of a wiki page; give the page's title and --wiki-url")
    wiki = f"{parts.scheme}://{parts.netloc.replace('.m.wikipedia.org', '.wikipedia.org')}{root}"
    return PageName(given, wiki, clean_title(title), query.get("curid"), query.get("oldid"))
