"""Describes what programs depend on, as JSON: the flags, the Python names and the shape of `--json`."""

import dataclasses
import enum
import inspect
import json
import typing
from pathlib import Path

import click

import ls_mbcoref
from ls_mbcoref.cli import cli
from ml_backend.cli import backend_command
from ml_backend.model import CoreferenceBackend

RELEASE = Path(__file__).parent / "release-1"
UNSTATED = "unstated"
"""The default of a keyword that a function takes through `**keywords: Unpack[...]`."""
JSON_COMMANDS = {
    "agreement": "agreement study.jsonl",
    "agreement on spans": "agreement spans.jsonl",
    "time": "time study.jsonl spans.jsonl",
    "time with a tab left open": "time study.jsonl idle.jsonl",
    "score": "score towns.jsonl towns.jsonl",
    "evaluate": "evaluate study.jsonl spans.jsonl",
    "evaluate in folds": "evaluate towns.jsonl --folds 2",
    "train": "train towns.jsonl -o trained.npz",
}


def recorded(name):
    return json.loads((RELEASE / name).read_text())


def flags():
    """For each command, every spelling of every flag, and the arguments by position."""
    context = click.Context(cli)
    commands = {f"ls-mbcoref {name}": cli.get_command(context, name) for name in cli.list_commands(context)}
    commands |= {"ls-mbcoref": cli, "ls-mbcoref-backend": backend_command}
    return {name: flags_of(command) for name, command in commands.items()}


def flags_of(command):
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    options = [each for each in command.params if isinstance(each, click.Option)]
    return {f"argument {place}": _flag(each) for place, each in enumerate(arguments, 1)} | {
        spelling: _flag(each) for each in options for spelling in (*each.opts, *each.secondary_opts)
    }


def _flag(parameter):
    about = parameter.to_info_dict()
    default = about["default"]
    described = {
        "type": about["type"]["param_type"],
        "default": default if isinstance(default, bool | int | float | None) else str(default),
        "required": about["required"],
        "repeats": about["multiple"] or about["nargs"] == -1,
    }
    limits = {key: about["type"].get(key) for key in ("min", "max")} | {"envvar": about["envvar"]}
    choices = {"choices": list(about["type"]["choices"])} if "choices" in about["type"] else {}
    return described | {key: value for key, value in limits.items() if value is not None} | choices


def python_names():
    """The parameters of every public function, class and method. A dataclass's are its fields, in order."""
    described = {}
    public = {name: getattr(ls_mbcoref, name) for name in ls_mbcoref.__all__}
    for name, value in (public | {"CoreferenceBackend": CoreferenceBackend}).items():
        described[name] = parameters(value)
        if inspect.isclass(value):
            ours = [each for each in value.__mro__ if each.__module__.startswith(("ls_mbcoref", "ml_backend"))]
            fields = {field.name for field in dataclasses.fields(value)} if dataclasses.is_dataclass(value) else set()
            for member in sorted({key for each in ours for key in vars(each) if not key.startswith("_")} - fields):
                described[f"{name}.{member}"] = parameters(getattr(value, member))
    return described


def parameters(value):
    """None for what is not called, such as a property."""
    try:
        signature = inspect.signature(value).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        {"name": each.name, "kind": each.kind.name.lower()}
        | ({} if each.default is each.empty else {"default": _default(each.default)})
        for each in signature
    ] + [
        {"name": name, "kind": "keyword_only", "default": UNSTATED}
        for each in signature
        if typing.get_origin(each.annotation) is typing.Unpack
        for name in sorted(typing.get_args(each.annotation)[0].__optional_keys__)
    ]


def _default(value):
    return value.__name__ if inspect.isfunction(value) else repr(value.value if isinstance(value, enum.Enum) else value)


def shape(value, path="$"):
    """Every path into a JSON value, with the types found there. A list's items share a path."""
    kind = {dict: "object", list: "array", str: "string", bool: "boolean", int: "integer", float: "number"}
    found = {path: {kind.get(type(value), "null")}}
    items = [("[]", each) for each in value] if isinstance(value, list) else []
    keys = [(f".{key}", each) for key, each in value.items()] if isinstance(value, dict) else []
    for step, each in items + keys:
        for inner, kinds in shape(each, path + step).items():
            found.setdefault(inner, set()).update(kinds)
    return {each: sorted(kinds) for each, kinds in found.items()}


def lost_paths(old, new):
    """The paths of the shape `old` that are gone or have another type. A whole number is a number too."""
    return [
        path
        for path, kinds in old.items()
        if path not in new or not set(new[path]) <= {*kinds, *(["integer"] if "number" in kinds else [])}
    ]


def answers(documents):
    """For each mention of the only annotation: where it is, its antecedents and their confidence."""
    return [
        [each.mention.start, [document.name_of(one) for one in each.antecedents], round(each.confidence, 4)]
        for document in documents
        for each in document.annotations[0].answers
    ]
