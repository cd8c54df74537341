"""What the admin can fill in. The workflows check the values, as they do for the command line."""

from typing import Any

from django import forms

from ls_mbcoref.formats import WRITERS
from ls_mbcoref.study.protocol import read_pass_mark

_FORMAT_NAMES = {
    "released": "The paper's JSON",
    "jsonl": "JSONL, with everything",
    "csv": "CSV, a row for each link",
    "conll": "CoNLL-2012",
    "corefud": "CorefUD",
    "jsonlines": "jsonlines, for fastcoref and maverick",
    "webanno": "WebAnno TSV, for INCEpTION",
    "xmi": "CAS XMI, for INCEpTION",
    "cas-json": "CAS JSON, for INCEpTION",
}


class PageForm(forms.Form):
    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, label_suffix="", **keywords)


class ExportForm(forms.Form):
    format = forms.ChoiceField(choices=[(name, _FORMAT_NAMES.get(name, name)) for name in WRITERS])
    merge = forms.BooleanField(required=False)
    join = forms.BooleanField(required=False)
    include_flagged = forms.BooleanField(required=False)


class _MarkField(forms.Field):
    def to_python(self, value: object) -> float | str:
        return read_pass_mark("" if value is None else str(value))


class ProtocolForm(PageForm):
    """Each field is named after the setting that it changes."""

    double = forms.FloatField(label="Share annotated by several", help_text="0 to 1")
    annotators = forms.IntegerField(label="Annotators of each of those")
    seed = forms.IntegerField(label="Seed", help_text="decides which those are")
    quota = forms.IntegerField(label="Documents for one annotator", help_text="0 is no limit")
    minutes = forms.FloatField(label="Minutes for a document", help_text="0 is no limit")
    abandon_minutes = forms.FloatField(label="Idle minutes until it goes back")
    gold_every = forms.IntegerField(label="One test in every")
    pass_mark = _MarkField(label="Pass mark", help_text="auto, or 0 to 1")
    when_gold_runs_out = forms.ChoiceField(
        label="When someone has had every test", choices=[("stop", "they stop"), ("continue", "they go on untested")]
    )
    max_entrants = forms.IntegerField(label="Crowd workers at most", help_text="0 is no limit")
    completion_code = forms.CharField(label="Completion code", required=False, help_text="empty is one each")
    screened_out_code = forms.CharField(label="Code for those who fail", required=False)
    entry_test = forms.NullBooleanField(label="Begin with a test", required=False, widget=forms.Select)
    confirm_suggestions = forms.BooleanField(label="Suggestions must be confirmed", required=False)
    reopen = forms.BooleanField(label="The last document can be reopened", required=False)

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        unset = [(None, "a crowd, if the mark is auto")] if self.initial.get("entry_test") is None else []
        self.fields["entry_test"].widget.choices = [*unset, (True, "everyone"), (False, "nobody")]
        for field in self.fields.values():
            field.show_hidden_initial = True  # So that an old tab does not undo a change that was made elsewhere.
