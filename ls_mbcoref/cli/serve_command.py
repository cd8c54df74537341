"""The `serve` and `demo` commands."""

import signal
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Thread

import click

from ls_mbcoref.cli.flags import dir_option
from ls_mbcoref.cli.model_flags import MODELS
from ls_mbcoref.cli.output import note
from ls_mbcoref.cli.source_options import grouped_options
from ls_mbcoref.labelstudio.remote.client import Client
from ls_mbcoref.labelstudio.remote.data_folder import DataFolder
from ls_mbcoref.labelstudio.remote.hosted import admin_login_link
from ls_mbcoref.problems import require_extra
from ls_mbcoref.server.demo import set_up_demo
from ls_mbcoref.server.launcher import ServerOptions, running


@dataclass
class ServeFlags:
    data_dir: Path
    port: int
    no_browser: bool
    host: str
    public_url: str | None
    workers: int
    suggest: bool
    model: str | None


serve_options = grouped_options(
    "flags",
    ServeFlags,
    ServeFlags.__annotations__,
    dir_option,
    click.option("--port", type=click.IntRange(0, 65535), default=8080, show_default=True, help="0 takes a free one."),
    click.option("--no-browser", is_flag=True, help="Do not open the browser."),
    click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on."),
    click.option("--public-url", help="The address that annotators use, such as that of an HTTPS proxy."),
    click.option("--workers", type=click.IntRange(min=1), default=1, show_default=True, help="Server processes."),
    click.option("--suggest", is_flag=True, help="Start the ML backend and connect it to every project."),
    click.option("--model", help=f"Its suggester: {MODELS} [default: light]"),
)


@click.command("serve")
@serve_options
def serve_command(flags: ServeFlags) -> None:
    """Start the hosted Label Studio, until Ctrl-C."""
    _serve(flags, admin_login_link)


@click.command("demo")
@serve_options
def demo_command(flags: ServeFlags) -> None:
    """Start Label Studio with sample projects, and open the browser on the first document."""

    def prepare(client: Client) -> str:
        links = set_up_demo(flags.data_dir)
        for title, link in links.items():
            click.echo(f"{title}: {link}")
        note(f"These links sign in as an annotator. To be the admin, open {client.url}/logout")
        return next(iter(links.values()))

    _serve(flags, prepare)


def _serve(flags: ServeFlags, first_page: Callable[[Client], str]) -> None:
    require_extra("server", "label_studio", "gunicorn")
    folder = DataFolder(flags.data_dir)
    suggester = flags.model or ("light" if flags.suggest else None)
    options = ServerOptions(folder, flags.host, flags.port, flags.public_url, flags.workers, suggester)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    is_new = not folder.credentials_file.exists()
    note("Starting Label Studio" + (". The first start sets up its database and takes a minute." if is_new else ""))
    with suppress(KeyboardInterrupt), running(options) as server:
        page = first_page(Client(*folder.running_server()))
        note(f"The admin's study page is at {server.url}/mbcoref/")
        note(f"The admin's e-mail, password and token are in {folder.credentials_file}")
        click.echo(f"Ready: {server.url}")
        if not flags.no_browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=(page,), daemon=True).start()
        server.wait(note)
