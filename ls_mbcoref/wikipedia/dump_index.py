"""A dump's articles with their links' redirects followed. What must be remembered is kept on disk."""

import sqlite3
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.wikipedia.article import LinkTarget
from ls_mbcoref.wikipedia.dump import Dump, DumpPage

LOOKAHEAD_CHARACTERS = 32_000_000
"""A redirect may come after the links to it. Reading a whole dump first would hold back the first document by hours."""
_LONGEST_CHAIN = 5


class DumpIndex:
    def __init__(self, dump: Dump, database: sqlite3.Connection) -> None:
        self._dump, self._database = dump, database
        self.passed_over: Counter[str] = Counter()
        database.executescript("""
            PRAGMA journal_mode = OFF;
            PRAGMA cache_size = -512;
            CREATE TABLE redirects (title TEXT PRIMARY KEY, target TEXT) WITHOUT ROWID;
            CREATE TABLE waiting (title TEXT, revision TEXT, wikitext TEXT);
        """)

    def articles(self) -> Iterator[DumpPage]:
        """Yield the articles in the dump's order, each once the redirects in the stretch around it are known."""
        waiting = 0
        for page in self._scan():
            self._database.execute("INSERT INTO waiting VALUES (?, ?, ?)", (page.title, page.revision, page.wikitext))
            waiting += len(page.wikitext)
            if waiting > LOOKAHEAD_CHARACTERS:
                yield from self._release()
                waiting = 0
        yield from self._release()

    def find(self, titles: Collection[str]) -> Iterator[tuple[str, DumpPage]]:
        """Yield the articles that these titles name, with the title that named each."""
        missing = set(titles)
        # The second pass is for titles that the first showed to be redirects.
        for is_second_pass in (False, True):
            wanted: dict[str, list[str]] = {}
            for title in missing:
                target = self.resolve(title).title
                if not is_second_pass or target != self._dump.normalised(title):
                    wanted.setdefault(target, []).append(title)
            for page in self._scan() if wanted else ():
                for title in wanted.pop(page.title, ()):
                    missing.remove(title)
                    yield title, page

    def resolve(self, title: str) -> LinkTarget:
        title = self._dump.normalised(title)
        for _ in range(_LONGEST_CHAIN):
            row = self._database.execute("SELECT target FROM redirects WHERE title = ?", (title,)).fetchone()
            if row is None:
                break
            title = row[0]
        return LinkTarget(title)

    def _scan(self) -> Iterator[DumpPage]:
        for page in self._dump.pages():
            if not page.is_article:
                self.passed_over["pages that are not articles"] += 1
            elif page.redirect is None:
                yield page
            else:
                self.passed_over["redirects"] += 1
                # A redirect to a section names a part of the article's subject, such as a member of a band.
                if page.redirect and "#" not in page.redirect:
                    row = (page.title, self._dump.normalised(page.redirect))
                    self._database.execute("INSERT OR REPLACE INTO redirects VALUES (?, ?)", row)

    def _release(self) -> Iterator[DumpPage]:
        for row in self._database.execute("SELECT * FROM waiting ORDER BY rowid"):
            yield DumpPage(*row)
        self._database.execute("DELETE FROM waiting")


@contextmanager
def dump_index(dump: Dump) -> Iterator[DumpIndex]:
    # With no name, SQLite makes a temporary file that cannot outlive the process.
    database = sqlite3.connect("", check_same_thread=False)
    try:
        yield DumpIndex(dump, database)
    except sqlite3.OperationalError as error:
        raise MbcorefError(f"{dump.path}: could not be indexed ({error}); free some space in $TMPDIR") from None
    finally:
        database.close()
