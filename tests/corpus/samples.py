"""Small corpora with every kind of mention, and an annotator who corrects them by their words."""

import re
from dataclasses import replace

import ls_mbcoref
from ls_mbcoref.model.document import AddedEntity, Answer, Span


def conllu(table):
    """From comments, blank lines, and rows of id, form, head and misc."""

    def line(row):
        if not row or row.startswith("#"):
            return row
        number, form, head, misc = row.split()
        return "\t".join((number, form, form.lower(), "X", "_", "_", head, "_" if head == "_" else "dep", "_", misc))

    return "".join(f"{line(row.strip())}\n" for row in table.strip().splitlines()) + "\n"


FERRY = conllu("""
    # newdoc id = ferry
    # global.Entity = eid-etype-head-other
    # sent_id = ferry-1
    # speaker = Ines
    1 Mara 2 Entity=(e1-person-1-identity:Mara_Quill,infstat:new)
    2 met 0 _
    3 the 5 Entity=(e2-person-3
    4 old 5 _
    5 captain 2 _
    6 of 8 _
    7 a 8 Entity=(e3-object-2
    8 ferry 5 Entity=e3)e2)|SpaceAfter=No
    9 . 2 _

    # sent_id = ferry-2
    # speaker = Jon
    1 They 2 Entity=(e4-person-1)|SplitAnte=e1<e4,e2<e4
    2 painted 0 _
    3 its 4 Bridge=e3<e5:part|Entity=(e5-object-2(e3-object-1)
    4 deck 2 Entity=e5)
    5 and 6 _
    5.1 _ _ Entity=(e2-person-1)
    6 thanked 2 _
    7 her 6 Entity=(e1-person-1-identity:Mara_Quill,infstat:giv)
    8 today 6 SpaceAfter=No
    9 . 2 _

    # sent_id = ferry-3
    # speaker = Jon
    1 Two 2 Entity=(e6[1/2]-animal-2
    2 gulls 3 Entity=e6[1/2])
    3 came 0 _
    4 from 5 Entity=(e6[2/2]-animal-2
    5 Velm 2 Entity=(e7-place-1)e6[2/2])
    6-7 du _ _
    6 de 8 _
    7 le 8 _
    8 nord 3 _
    9 to 10 _
    10 him 3 Entity=(e2-person-1)(e8-person-1)

    # newdoc id = pier
    # global.Entity = eid-etype-head-other
    # sent_id = pier-1
    1 Noor 2 Entity=(e20-person-1)
    2 mended 0 _
    3 her 4 Entity=(e21-object-2(e20-person-1)
    4 café 2 Entity=e21)
""")


def conll(cells="(0) - (1|(0) 1) - (2 2)|(3 3) (0)", separator="\t", empty="-"):
    words = ("Ada", "saw", "her", "aunt", "-LRB-", "the", "harbour", "pilot", "herself")
    rows = [
        separator.join(("tale", "0", str(number), word, "NN", empty if cell == "-" else cell))
        for number, (word, cell) in enumerate(zip(words, cells.split(), strict=True))
    ]
    return "\n".join(["#begin document (tale); part 000", *rows, "", "#end document", ""])


class Corrector:
    """Changes the corpus's answers to the first document of a file."""

    def __init__(self, path, **keywords):
        self.path, self.problems = path, []
        self.document, *self._others = ls_mbcoref.read(path, condition="full", on_problem=lambda _: None, **keywords)
        self.answers = {each.mention: each.antecedents for each in self.document.annotations[0].answers}

    def span(self, words):
        return words if isinstance(words, Span) else Span(*re.search(rf"\b{words}\b", self.document.text).span())

    def link(self, words, *others):
        """Give a mention, old or new, the entities of these others, or else an entity of its own."""
        entities = tuple(entity for other in others for entity in self.answers[self.span(other)])
        self.answers[self.span(words)] = entities or (AddedEntity(f"new {self.span(words)}"),)
        return self

    def remove(self, *mentions):
        self.answers |= {self.span(each): () for each in mentions}
        return self

    def move(self, old, new):
        return self.link(new, old).remove(old)

    def corrected(self):
        answers = tuple(Answer(*each) for each in sorted(self.answers.items(), key=lambda each: each[0]))
        annotation = replace(self.document.annotations[0], annotator="ann", answers=answers)
        return [replace(self.document, annotations=(annotation,)), *self._others]

    def export(self, documents=None):
        output = self.path.with_name(f"out-{self.path.name}")
        ls_mbcoref.export(documents or self.corrected(), output, onto=self.path, on_problem=self.problems.append)
        return output

    @property
    def kinds(self):
        return [problem.kind for problem in self.problems]


def changed_cells(original, output):
    """The last cell of each line that differs, by its word. Nothing else may differ."""
    changed = {}
    for old, new in zip(*(each.read_bytes().split(b"\n") for each in (original, output)), strict=True):
        if old != new:
            *before, _ = old.decode().split("\t")
            *after, cell = new.decode().split("\t")
            assert before == after
            changed[before[1 if len(before) == 9 else 3]] = cell
    return changed
