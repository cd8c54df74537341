"""`export --onto` changes the brackets of what was corrected, and nothing else."""

import codecs
import json
import logging
from dataclasses import replace

import pandas
import pytest
import udapi
from hypothesis import given
from hypothesis import strategies as st

import ls_mbcoref
from ls_mbcoref.formats.conll import conll_reader, corefud_reader
from ls_mbcoref.model.document import AddedEntity, Span
from ls_mbcoref.problems import MbcorefError
from tests.corpus.samples import FERRY, Corrector, changed_cells, conll, conllu
from tests.support import public_data, run, seeded

CAPTAIN, GULLS = "the old captain of a ferry", "Two gulls came from Velm"


@pytest.fixture
def saved(tmp_path):
    def save(content, name="ferry.conllu"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def ferry(saved):
    return Corrector(saved(FERRY))


def assert_valid(path):
    """udapi's strict reader raises, or logs, what it finds wrong."""
    records = []
    handler = logging.Handler(logging.WARNING)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    try:
        document = udapi.Document()
        document.from_conllu_string(path.read_text())
        assert document.coref_entities is not None
    finally:
        logging.getLogger().removeHandler(handler)
    assert not [each.getMessage() for each in records if each.name == "root"]


def test_a_corpus_is_read_with_every_mention_and_lists_only_what_is_linked_to(saved):
    problems = []
    document, _ = ls_mbcoref.read(saved(FERRY), condition="full", on_problem=problems.append)
    (annotation,) = document.annotations
    said = {document.words(each.mention): [*map(document.name_of, each.antecedents)] for each in annotation.answers}
    assert said == {
        **{"Mara": ["Mara Quill"], "her": ["Mara Quill"], CAPTAIN: [CAPTAIN], "him": [CAPTAIN]},
        **{"a ferry": ["a ferry"], "its": ["a ferry"], "They": ["Mara Quill", CAPTAIN]},
        **{"its deck": ["its deck"], GULLS: [GULLS], "Velm": ["Velm"]},
    }
    assert [entity.name for entity in document.entities] == ["Mara Quill", CAPTAIN, "a ferry", "Ines", "Jon"]
    assert {document.words(k): document.words(v) for k, v in document.mention_heads.items()}["its deck"] == "deck"
    assert [each.kind for each in problems] == ["zero-mention", "repeated-mention", "discontinuous-mention"]


CORRECTIONS = {
    "nothing": (lambda c: c, {}, []),
    "relinked, with the type and identity of its new chain": (
        lambda c: c.link("her", "a ferry"),
        {"her": "Entity=(e3-object-1-infstat:giv)"},
        [],
    ),
    "the first of two leaves, and the entity keeps its id": (
        lambda c: c.link("Mara"),
        {"Mara": "Entity=(e22-person-1-infstat:new)"},
        [],
    ),
    "removed": (lambda c: c.remove("her"), {"her": "_"}, []),
    "added": (
        lambda c: c.link("today", "Mara"),
        {"today": "Entity=(e1-person-1-identity:Mara_Quill)|SpaceAfter=No"},
        [],
    ),
    "added around others, with its head from the tree": (
        lambda c: c.link("of a ferry"),
        {"of": "Entity=(e22--3", "ferry": "Entity=e3)e22)e2)|SpaceAfter=No"},
        [],
    ),
    "added where another ends": (
        lambda c: c.link("deck and"),
        {"deck": "Entity=e5)(e22--1", "and": "Entity=e22)"},
        [],
    ),
    "added over a contraction": (lambda c: c.link("du"), {"de": "Entity=(e22--1", "le": "Entity=e22)"}, []),
    "moved, with the same head": (
        lambda c: c.move(CAPTAIN, "old captain"),
        {"the": "_", "old": "Entity=(e2-person-2", "captain": "Entity=e2)", "ferry": "Entity=e3)|SpaceAfter=No"},
        [],
    ),
    "moved, with its bridge": (
        lambda c: c.move("its deck", "deck"),
        {"its": "Entity=(e3-object-1)", "deck": "Bridge=e3<e5:part|Entity=(e5-object-1)"},
        [],
    ),
    "moved, with its gap": (
        lambda c: c.move(GULLS, "gulls came from Velm"),
        {"Two": "_", "gulls": "Entity=(e6[1/2]-animal-1)", "from": "Entity=(e6[2/2]-animal-1"},
        [],
    ),
    "merged, with its zero mention and its place in a group": (
        lambda c: c.link(CAPTAIN, "Velm").link("him", "Velm").link("They", "Mara", "Velm"),
        {
            "the": "Entity=(e7-place-3",
            "ferry": "Entity=e3)e7)|SpaceAfter=No",
            "They": "Entity=(e4-person-1)|SplitAnte=e1<e4,e7<e4",
            "_": "Entity=(e7-place-1)",
            "him": "Entity=(e7-place-1)(e8-person-1)",
        },
        [],
    ),
    "a bridge's antecedent merged": (
        lambda c: c.link("a ferry", "Velm").link("its", "Velm"),
        {
            "a": "Entity=(e7-place-2",
            "ferry": "Entity=e7)e2)|SpaceAfter=No",
            "its": "Bridge=e7<e5:part|Entity=(e5-object-2(e7-place-1)",
        },
        [],
    ),
    "a bridge's ends merged": (
        lambda c: c.link("its deck", "its"),
        {"its": "Entity=(e3-object-2(e3-object-1)", "deck": "Entity=e3)"},
        ["dropped-link"],
    ),
    "a bridge's antecedent removed": (
        lambda c: c.remove("a ferry", "its"),
        {"a": "_", "ferry": "Entity=e2)|SpaceAfter=No", "its": "Entity=(e5-object-2"},
        ["dropped-link"],
    ),
    "a group given another part": (
        lambda c: c.link("They", "Mara", GULLS),
        {"They": "Entity=(e4-person-1)|SplitAnte=e1<e4,e6<e4"},
        [],
    ),
    "a group that is none": (lambda c: c.link("They", GULLS), {"They": "Entity=(e6-animal-1)"}, []),
    "a new group": (
        lambda c: c.link("today", "Velm", "its"),
        {"today": "Entity=(e22--1)|SpaceAfter=No|SplitAnte=e3<e22,e7<e22"},
        [],
    ),
    "a group's part removed": (
        lambda c: c.remove("Mara", "her"),
        {"Mara": "_", "her": "_", "They": "Entity=(e4-person-1)"},
        ["incomplete-split"],
    ),
    "inside a word": (
        lambda c: c.link(Span(c.span("today").start + 2, c.span("today").end)),
        {"today": "Entity=(e22--1)|SpaceAfter=No"},
        ["widened-mention"],
    ),
    "on a speaker's label": (lambda c: c.link("Jon"), {}, ["wordless-mention"]),
    "crossing its own chain": (lambda c: c.link("met the", CAPTAIN), {}, ["unwritten-correction"]),
    "across sentences": (lambda c: c.link(r"today\. Two"), {}, ["unwritten-correction"]),
}


@pytest.mark.parametrize("name", CORRECTIONS)
def test_only_what_was_corrected_differs_and_a_second_export_changes_nothing(ferry, name):
    correct, cells, kinds = CORRECTIONS[name]
    output = correct(ferry).export()
    assert (changed_cells(ferry.path, output), ferry.kinds) == (cells, kinds)
    assert_valid(output)
    ferry.path = output
    assert ferry.export().read_bytes() == output.read_bytes()


@pytest.mark.parametrize(
    ("before", "empty", "after"),
    [
        ("(0) - (0)|(1 1) - (2 2)|(3 3) (0)", "-", "(0) (4 (0)|(1 1)|4) - (2|(5) 2)|(3 3) -"),
        ("(0) - (1|(0) 1) - (2 2)|(3 3) (0)", "", "(0) (4 (1|(0) 1)|4) - (2|(5) 2)|(3 3) -"),
        ("(0) - (1(0) 1) - (2 2)(3 3) (0)", "_", "(0) (4 (1(0) 1)4) - (2(5) 2)(3 3) -"),
    ],
)
@pytest.mark.parametrize("separator", ["\t", "   "])
def test_conll_is_corrected_in_the_manner_of_its_file(saved, before, empty, after, separator):
    empty = empty or ("" if separator == "\t" else "-")
    corrector = Corrector(saved(conll(before, separator, empty), "tale.conll"))
    output = corrector.link("saw her aunt").link("the").remove("herself").export()
    assert output.read_text() == conll(after, separator, empty)


def test_conll_says_that_it_has_no_split_antecedents(saved):
    corrector = Corrector(saved(conll(), "tale.conll"))
    assert changed_cells(corrector.path, corrector.link("herself", "Ada", "her aunt").export()) == {"herself": "(4)"}
    assert corrector.kinds == ["plural-pronoun"]


def test_a_stray_bracket_of_the_original_is_kept_unless_it_would_take_a_new_partner(saved):
    corrector = Corrector(saved(conll("(0) - (0) - - - 0) - (0)"), "tale.conll"))
    assert changed_cells(corrector.path, corrector.link("aunt", "Ada").export()) == {"aunt": "(0)"}
    with pytest.raises(MbcorefError, match=r"tale.conll, document tale: line 7: .* chain 0 would not pair"):
        corrector.link("the harbour pilot", "Ada").export()


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r", 7).replace("\n", "\r\n", 7).rstrip().encode(),
        lambda text: text.encode("cp1252"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    ],
)
def test_line_ends_encoding_and_byte_order_mark_stay(saved, encode):
    output = Corrector(saved(encode(FERRY))).remove("her").export()
    assert output.read_bytes() == encode(FERRY.replace("Entity=(e1-person-1-identity:Mara_Quill,infstat:giv)", "_"))


def test_gums_fields_follow_a_correction(saved):
    gum = conllu("""
        # global.Entity = GRP-etype-infstat-salience-minspan-identity
        1 Ada 3 Entity=(1-person-new-ss-1,2-Ada_Lund
        2 Lund 1 Entity=1)
        3 rows 0 _
        4 it 3 Entity=(2-object-new-nn-1)
    """)
    corrector = Corrector(saved(gum)).move("Ada Lund", "Lund rows").link("it", "Lund rows")
    assert changed_cells(corrector.path, corrector.export()) == {
        **{"Ada": "_", "Lund": "Entity=(1-person-new-ss-1-Ada_Lund", "rows": "Entity=1)"},
        "it": "Entity=(1-person-new-ss-1-Ada_Lund)",
    }


def test_a_treebank_without_chains_gets_them_and_their_declaration(saved, tmp_path):
    rows = "1 Ada 2 {}\n2 hurt 0 _\n3 herself 2 {}"
    path = saved(conllu("# newdoc id = d\n" + rows.format("_", "_")))
    (document,) = ls_mbcoref.read(path, condition="full")
    answers = tuple(ls_mbcoref.Answer(span, (AddedEntity("Ada"),)) for span in (Span(0, 3), Span(9, 16)))
    annotated = replace(document, annotations=(ls_mbcoref.Annotation("ann", answers, "full"),))
    ls_mbcoref.export(annotated, path, onto=path)
    heading = "# newdoc id = d\n# global.Entity = eid-etype-head-other\n"
    assert path.read_text() == conllu(heading + rows.format("Entity=(e1--1)", "Entity=(e1--1)"))


def test_parts_are_corrected_one_by_one_and_what_nobody_answered_stays(ferry):
    del ferry.link("her", "a ferry").link("Mara").answers[ferry.span("Velm")]
    first, second = ls_mbcoref.split(ferry.corrected()[0], 55)
    her, mara = {"her": "Entity=(e3-object-1-infstat:giv)"}, {"Mara": "Entity=(e22-person-1-infstat:new)"}
    assert changed_cells(ferry.path, ferry.export([second])) == her
    assert changed_cells(ferry.path, ferry.export([first, replace(second, annotations=())])) == mara
    assert set(ferry.kinds) == {"missing-parts", "unfinished-parts"}


def test_a_cut_document_that_nobody_began_is_counted_without_a_warning(ferry, tmp_path):
    run("import", ferry.path, "--task", "full", "--with-annotations", "--part-size", 100, "-o", tmp_path / "tasks.json")
    assert len(json.loads((tmp_path / "tasks.json").read_text())) > 2
    exported = run("export", tmp_path / "tasks.json", "--onto", ferry.path, "--strict")
    assert exported.stdout == FERRY
    assert "not yet submitted by anybody: 2" in exported.stderr


def test_an_entity_table_merges_chains_in_all_parts(ferry, tmp_path):
    tasks, table, output = tmp_path / "tasks.json", tmp_path / "table.csv", tmp_path / "out.conllu"
    run("import", ferry.path, "--task", "full", "--with-annotations", "--part-size", 100, "-o", tasks)
    run("entities", tasks, "-o", table)
    rows = pandas.read_csv(table, dtype=str)
    rows.loc[rows.name == "a ferry", "merge_into"] = "Mara Quill"
    rows.to_csv(table, index=False)
    run("export", tasks, "--onto", ferry.path, "--entity-table", table, "-o", output)
    assert changed_cells(ferry.path, output) == {
        "a": "Entity=(e1-person-2-identity:Mara_Quill",
        "ferry": "Entity=e1)e2)|SpaceAfter=No",
        "its": "Bridge=e1<e5:part|Entity=(e5-object-2(e1-person-1-identity:Mara_Quill)",
    }


def test_removing_a_mention_that_was_never_shown_is_reported(ferry):
    document, her = ferry.corrected()[0], ferry.span("her")
    annotation = replace(
        document.annotations[0], answers=tuple(a for a in document.annotations[0].answers if a.mention != her)
    )
    document = replace(document, mentions=tuple(annotation.by_mention), annotations=(annotation,))
    assert (changed_cells(ferry.path, ferry.export([document])), ferry.kinds) == ({"her": "_"}, ["unshown-mention"])


def test_a_folder_is_corrected_in_place_or_copied_and_the_command_says_what_it_did(saved, tmp_path):
    ferry, tale = saved(FERRY, "in/ferry.conllu"), saved(conll(), "in/more/tale.conll")
    twin = saved(conll("(7) - - - - - - - (7)"), "in/more/a-twin.conll")
    saved("Notes.", "in/notes.txt")
    documents = [*Corrector(ferry).remove("her").corrected(), *Corrector(tale).remove("herself").corrected()]
    ls_mbcoref.write([*documents, replace(documents[1], id="other")], tmp_path / "done.jsonl", format="jsonl")
    export = ("export", tmp_path / "done.jsonl", "--onto", tmp_path / "in", "-o")
    said = run(*export, tmp_path / "out").stderr
    assert "Mentions changed: 2, in 2 of the original's 4 documents; not in the sources: 1\n" in said
    assert "document other: " in said
    assert changed_cells(ferry, tmp_path / "out/ferry.conllu") == {"her": "_"}
    assert changed_cells(tale, tmp_path / "out/more/tale.conll") == {"herself": "-"}
    assert changed_cells(twin, tmp_path / "out/more/a-twin.conll") == {}
    run(*export, tmp_path / "in")
    assert ferry.read_bytes() == (tmp_path / "out/ferry.conllu").read_bytes()
    assert "must name a folder" in run(*export, "-", fails=True).stderr
    assert "lies inside" in run(*export, tmp_path / "in/out", fails=True).stderr


def test_a_document_that_is_named_after_its_file_is_found_in_a_copy(saved):
    content = conll().replace("(tale); part 000", "")
    corrector = Corrector(saved(content, "tale.conll")).remove("herself")
    corrector.path = saved(content, "copy.conll")
    assert changed_cells(corrector.path, corrector.export()) == {"herself": "-"}


def test_what_cannot_be_written_onto_is_refused_and_the_original_is_unchanged(ferry, saved, tmp_path):
    def refusal(documents, original, *flags):
        ls_mbcoref.write(documents, tmp_path / "done.jsonl", format="jsonl")
        before = original.read_bytes()
        said = run("export", tmp_path / "done.jsonl", "--onto", original, "-o", original, *flags, fails=True).stderr
        assert original.read_bytes() == before
        return said

    corrected = ferry.remove("her").corrected()
    edited = saved(FERRY.replace("\tmended\t", "\tbought\t"), "edited.conllu")
    assert "pier: has 'Noor bought her café' where the annotated text has 'Noor mended" in refusal(corrected, edited)
    assert "holds none of the documents" in refusal(corrected, saved(conll(), "tale.conll"))
    assert "needs CorefUD" in refusal(corrected, saved("Ada rows.", "ada.txt"))
    assert "leave out --format" in refusal(corrected, ferry.path, "--format", "conll")
    assert "import the corpus with --task full" in refusal(ls_mbcoref.read(ferry.path), ferry.path)


def test_a_task_opens_with_the_corpus_which_stands_until_somebody_submits(ferry, tmp_path):
    tasks_file = tmp_path / "tasks.json"
    run("import", ferry.path, "--task", "full", "--with-annotations", "-o", tasks_file)
    assert run("export", tasks_file, "--onto", ferry.path).stdout == FERRY
    tasks = json.loads(tasks_file.read_text())
    assert not any("annotations" in task for task in tasks)
    assert ls_mbcoref.from_tasks(tasks)[0].annotations[0].flags == ("unchecked",)
    result = tasks[1]["predictions"][0]["result"]
    next(item for item in result if (item["from_name"], item["value"]["text"]) == ("link", "her"))["value"][
        "labels"
    ] = ["no_ref"]
    tasks[1]["annotations"] = [{"result": result, "completed_by": 2}]
    documents = ls_mbcoref.from_tasks(tasks)
    assert [[each.annotator for each in one.annotations] for one in documents] == [["corpus"], ["annotator-2"]]
    assert changed_cells(ferry.path, ferry.export(documents)) == {"her": "Entity=(e21-object-2"}


def test_a_task_that_nobody_submitted_does_not_undo_a_later_edit_of_the_original(ferry, tmp_path):
    run("import", ferry.path, "--task", "full", "--with-annotations", "-o", tmp_path / "tasks.json")
    edited = ferry.remove("her").export()
    exported = run("export", tmp_path / "tasks.json", "--onto", edited)
    assert exported.stdout == edited.read_text()
    assert "in 0 of the original's 2 documents; not yet submitted by anybody: 2" in exported.stderr


@pytest.mark.parametrize(
    "name",
    ["gum/GUM_bio_byron.conllu", "gum/GUM_interview_cyclone.ontogum.conll", "litbank/158_emma_brat.conll"],
)
def test_a_public_file_goes_through_tasks_unchanged(name, tmp_path):
    original, tasks, output = public_data(name), tmp_path / "tasks.json", tmp_path / "output"
    run("import", original, "--task", "full", "--with-annotations", "-o", tasks)
    submitted = [{**each, "annotations": each["predictions"]} for each in json.loads(tasks.read_text())]
    tasks.write_text(json.dumps(submitted))
    assert "not yet" not in run("export", tasks, "--onto", original, "-o", output).stderr
    assert output.read_bytes() == original.read_bytes()
    run("export", tasks, "--join", "--format", "corefud", "-o", tmp_path / "ours.conllu")
    assert ls_mbcoref.score(original, tmp_path / "ours.conllu").average.f1 == 1


@pytest.mark.parametrize("name", ["ferry.conllu", "tale.conll"])
@seeded(30)
@given(st.data())
def test_random_corrections_are_read_back_or_reported(saved, name, data):
    is_corefud = name.endswith("u")
    plain = FERRY.replace("(e8-person-1)", "") if is_corefud else conll("(0) - (1(0) 1) - (2 2)(3 3) (0)")
    corrector = Corrector(saved(plain, name))
    text = corrector.document.text
    words = [corrector.span(each) for each in text.replace(".", " ").split() if each.isalpha()]
    for _ in range(data.draw(st.integers(1, 8))):
        if not (mentions := [span for span, antecedents in corrector.answers.items() if antecedents]):
            break
        old, first = data.draw(st.sampled_from(mentions)), data.draw(st.integers(0, len(words) - 1))
        new = Span(words[first].start, words[min(first + data.draw(st.integers(0, 2)), len(words) - 1)].end)
        others = data.draw(st.lists(st.sampled_from(mentions), max_size=2))
        match data.draw(st.sampled_from(["link", "add", "remove", "move"])):
            case "link":
                corrector.link(old, *others)
            case "add":
                corrector.link(new, *others)
            case "remove":
                corrector.remove(old)
            case "move":
                corrector.move(old, new)
    output = corrector.export()
    reader, problems = corefud_reader if is_corefud else conll_reader, []
    list(reader.read_chains(output, problems.append))
    assert {each.kind for each in problems} <= {"zero-mention"}
    if is_corefud:
        assert_valid(output)
    if "unwritten-correction" not in corrector.kinds and any(corrector.answers.values()):
        assert partition(Corrector(output).answers) == partition(corrector.answers)


def partition(answers):
    chains = {}
    for span, antecedents in answers.items():
        chains.setdefault(frozenset(antecedents), set()).add(span)
    return {frozenset(spans) for antecedents, spans in chains.items() if antecedents}
