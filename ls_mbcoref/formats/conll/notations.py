"""The ways in which the last column of CoNLL-U holds chains: CorefUD's, early GUM's and Stanza's, and the unknown."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from ls_mbcoref.formats.conll.brackets import BracketPairer
from ls_mbcoref.formats.conll.treebank import Treebank, TreebankWord
from ls_mbcoref.problems import MbcorefError, Problem

BRACKET = re.compile(r"(\(?)([^()]+)(\)?)")
_STANZA = re.compile(r"(start|middle|end|unit)-(?:repr-)?(id\d+)")
_TYPE_FIRST = re.compile(r"Entity=\([A-Za-z]+-\d")
_CHAIN_KEY = re.compile(r"coref|cluster|chain|^mention|anteced|anaphor|^entity", re.IGNORECASE)
_MAY_HOLD_CHAINS = re.compile(rf"{_CHAIN_KEY.pattern}|mention|entity|\(\d|\d\)", re.IGNORECASE)
_BARE_BRACKET = re.compile(r"\(\d+\)?|\d+\)")
_COMMENT_KEY = re.compile(r"coref|cluster|chain", re.IGNORECASE)


class EntityFields:
    """The fields of an opening bracket, which `global.Entity` names: `eid-etype-head-other`, `entity-GRP-identity`."""

    def __init__(self, declared: str | None, text: str, where: str) -> None:
        usual = "entity-GRP-identity" if not declared and _TYPE_FIRST.search(text) else "eid-etype-head-other"
        self.names = (declared or usual).split("-")
        ids = [self.names.index(name) for name in ("eid", "GRP", "grp", "id") if name in self.names]
        if not ids:
            raise MbcorefError(f"{where}: global.Entity should have a field `eid` or `GRP`, but is {declared!r:.80}")
        self._id = ids[0]

    def label(self, content: str) -> str:
        """A closing bracket may repeat the opening one's fields, or hold the id alone."""
        values = content.split("-", len(self.names) - 1)
        return values[min(self._id, len(values) - 1)]

    def of(self, content: str) -> dict[str, str]:
        return dict(zip(self.names, content.split("-", len(self.names) - 1), strict=False))

    def content(self, label: str, values: Mapping[str, str]) -> str:
        """This undoes `of`, with another label. Empty fields at the end are left out."""
        written = [label if place == self._id else values.get(name, "") for place, name in enumerate(self.names)]
        return "-".join(written).rstrip("-")


def pair_brackets(words: list[TreebankWord], fields: EntityFields, brackets: BracketPairer) -> None:
    has_entity = any("(" in word.attribute("Entity") for word in words)
    for index, word in enumerate(words):
        if has_entity:
            found = [(a, fields.label(each), each, z) for a, each, z in BRACKET.findall(word.attribute("Entity"))]
        else:
            marks = _STANZA.findall(word.attribute("coref_chains"))
            # A mention that ends here was opened before any that starts here.
            marks.sort(key=lambda mark: mark[0] != "end")
            found = [(place in ("start", "unit"), label, "", place in ("end", "unit")) for place, label in marks]
        for opens, label, content, closes in found:
            if opens:
                brackets.open(label, index, word.line, content)
            if closes:
                brackets.close(label, index, word.line)


def split_antecedents(words: list[TreebankWord], fields: EntityFields) -> dict[str, tuple[str, ...]]:
    parts: dict[str, dict[str, None]] = {}
    for word in words:
        for link in (word.attribute("SplitAnte") or word.attribute("Split")).split(","):
            part, sign, whole = link.partition("<")
            if sign:
                parts.setdefault(fields.label(whole), {})[fields.label(part)] = None
    return {whole: tuple(its_parts) for whole, its_parts in parts.items()}


def unread_chains(treebank: Treebank, has_chains: bool, path: Path) -> Iterator[Problem]:
    """Name, once each, whatever looks like chains and was not read."""
    misplaced = [line for misc, line in treebank.contraction_lines if "Entity=" in misc]
    lines = {"Entity on a multiword token": misplaced[0]} if misplaced else {}
    for word in () if has_chains else treebank.words:
        for item in word.misc.split("|") if _MAY_HOLD_CHAINS.search(word.misc) else ():
            key, _, value = item.partition("=")
            if _BARE_BRACKET.fullmatch(item):
                lines.setdefault("bare brackets", word.line)
            elif (_CHAIN_KEY.search(key) or _BARE_BRACKET.fullmatch(value)) and not (key == "Entity" and "(" in value):
                lines.setdefault(key[:40], word.line)
    if treebank.words and not has_chains:
        lines |= {f"# {key[:40]}": treebank.words[0].line for key in treebank.comments if _COMMENT_KEY.search(key)}
    for notation, line in lines.items():
        message = f"{notation} looks like chains in a notation that is not read; convert it to CorefUD's `Entity`"
        yield Problem("unread-chains", f"{path}, line {line}", message)
