"""The `invite` command."""

import sys

import click

from ls_mbcoref.cli.output import confirmed, note
from ls_mbcoref.cli.source_options import connection_options
from ls_mbcoref.workflows.project import Project
from ls_mbcoref.workflows.sources import Reader


@click.command("invite")
@click.argument("name", required=False)
@click.option("--project", required=True, help="By name or id.")
@click.option("--again", is_flag=True, help="Print the link of someone who is in the project already.")
@click.option("--crowd", is_flag=True, help="Instead of NAME: one link for all the workers of a crowd platform.")
@click.option("--without-gold", is_flag=True, help="With --crowd: make the link although nobody will be tested.")
@click.option("--revoke", is_flag=True, help="End the link and stop everyone who came by it. Their work is kept.")
@click.option("--close", is_flag=True, help="With --crowd: admit no new workers, and let those who are in finish.")
@click.option("--reinstate", is_flag=True, help="Let someone who failed or was stopped go on.")
@connection_options
def invite_command(
    name: str | None,
    project: str,
    again: bool,
    crowd: bool,
    without_gold: bool,
    revoke: bool,
    close: bool,
    reinstate: bool,
    reader: Reader,
) -> None:
    """Print a link that signs an annotator in."""
    found = Project(project, reader=reader)
    if without_gold and not crowd:
        raise click.UsageError("--without-gold goes with --crowd.")
    if close:
        if not crowd or name is not None or revoke or reinstate:
            raise click.UsageError("--close goes with --crowd alone.")
        found.close_crowd()
        click.echo("Closed the crowd's link to new workers. Those who are in can finish; `invite --crowd` reopens it.")
    elif reinstate:
        if name is None or revoke or crowd:
            raise click.UsageError("--reinstate goes with a NAME alone.")
        click.echo(found.reinstate(name))
    elif revoke:
        found.revoke(name, crowd=crowd)
        click.echo(f"Revoked the link of {name or 'the crowd, and stopped everyone who came by it'}.")
    else:
        asked = confirmed if sys.stdin.isatty() else False
        link = found.invite(name, crowd=crowd, without_gold=without_gold, again=again or asked)
        if crowd:
            note("Workers come with ?PROLIFIC_PID=... or ?workerId=..., or are asked for their id.")
            note("For Prolific, give its codes to `study --completion-code` and `--screened-out-code`.")
        click.echo(link)
