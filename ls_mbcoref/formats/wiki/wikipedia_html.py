"""A wiki page saved as HTML, alone or in Wikimedia Enterprise's JSON records: its summary."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from ls_mbcoref.formats.json_stream import open_json
from ls_mbcoref.formats.wiki.snapshots import snapshot_records
from ls_mbcoref.model.document import Document
from ls_mbcoref.plumbing.encoding import read_text
from ls_mbcoref.plumbing.records import expect, listed, located, optional, required
from ls_mbcoref.problems import Problem
from ls_mbcoref.read_options import ReadOptions
from ls_mbcoref.wikipedia.article import Article, titled_after_file, usable_documents
from ls_mbcoref.wikipedia.markup.html import saved_article


def read(path: Path, options: ReadOptions) -> Iterator[Document]:
    for where, article in _articles(path, options):
        yield from usable_documents(article if article.title else titled_after_file(article, path), where, options)


def _articles(path: Path, options: ReadOptions) -> Iterator[tuple[str, Article]]:
    if path.name.lower().endswith((".tar.gz", ".tgz", ".tar")):
        yield from _enterprise_articles(snapshot_records(path), options)
        return
    with open_json(path, options.encoding) as stream:
        if stream.peek() in ("{", "["):
            yield from _enterprise_articles(stream.records(), options)
            return
    html = read_text(path, options.encoding)
    with located(str(path)):
        article = saved_article(html)
    yield str(path), article


def _enterprise_articles(records: Iterator[tuple[str, Any]], options: ReadOptions) -> Iterator[tuple[str, Article]]:
    for where, value in records:
        with located(where):
            record = expect(value, dict, "an article")
            has_html = (optional(record, "article_body", dict) or {}).get("html")
            article = _enterprise_article(record) if has_html else None
        if article:
            yield f"{where}, page {article.title}", article
        else:
            options.report(Problem("skipped-page", f"{where}, page {record.get('name')}", "has no HTML; skipped"))


def _enterprise_article(record: dict[str, Any]) -> Article:
    article = saved_article(required(required(record, "article_body", dict), "html", str))
    revision = optional(optional(record, "version", dict) or {}, "identifier", int)
    licenses = [optional(expect(each, dict, "a licence"), "identifier", str) for each in listed(record, "license")]
    return replace(
        article,
        title=optional(record, "name", str) or article.title,
        url=optional(record, "url", str) or article.url,
        revision=str(revision) if revision else article.revision,
        license=", ".join(filter(None, licenses)) or article.license,
        kb_id=optional(optional(record, "main_entity", dict) or {}, "identifier", str),
        language=optional(optional(record, "in_language", dict) or {}, "identifier", str),
    )
