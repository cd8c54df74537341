"""Groups of flags that several commands share, each handed to the command as one object."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any

import click

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

output_option = click.option(
    "-o", "--output", type=click.Path(path_type=Path), default="-", help="The file to write. [default: standard output]"
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def option_group(name: str, holder: Any, *options: Decorator) -> Decorator:
    """Add `options` to a command, which gets them as the argument `name`: an instance of the dataclass `holder`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def grouped(**arguments: Any) -> Any:
            values = {each.name: arguments.pop(each.name) for each in fields(holder) if each.name in arguments}
            return command(**arguments, **{name: holder(**values)})

        decorated: Command = grouped
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate
