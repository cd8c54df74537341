"""The flags that say which Label Studio to use."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ls_mbcoref.cli.options import option_group

if TYPE_CHECKING:
    from ls_mbcoref.labelstudio.remote.client import Client

dir_option = click.option(
    "--dir",
    "data_dir",
    type=click.Path(path_type=Path, file_okay=False),
    default="mbcoref-data",
    show_default=True,
    help="The hosted server's data folder.",
)


@dataclass
class Connection:
    url: str | None
    api_key: str | None
    data_dir: Path

    @cached_property
    def client(self) -> "Client":
        from ls_mbcoref.labelstudio.remote.client import connect

        return connect(self.url, self.api_key, self.data_dir)


connection_options = option_group(
    "connection",
    Connection,
    click.option("--url", help="A Label Studio to use. [default: $LABEL_STUDIO_URL, else the server of --dir]"),
    click.option("--api-key", help="Its personal access token or legacy token. [default: $LABEL_STUDIO_API_KEY]"),
    dir_option,
)
