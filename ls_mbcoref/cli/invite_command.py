"""The `invite` command."""

import click

from ls_mbcoref.cli.connection import Connection, connection_options
from ls_mbcoref.cli.output import note
from ls_mbcoref.labelstudio.remote.hosted import HostedStudy
from ls_mbcoref.labelstudio.remote.projects import require_project


@click.command("invite")
@click.argument("name", required=False)
@click.option("--project", required=True, help="By name or id.")
@click.option("--crowd", is_flag=True, help="Instead of NAME: one link for all the workers of a crowd platform.")
@click.option("--revoke", is_flag=True, help="End the link. Work done so far is kept.")
@click.option("--reinstate", is_flag=True, help="Let someone who failed a gold test go on.")
@connection_options
def invite_command(
    name: str | None, project: str, crowd: bool, revoke: bool, reinstate: bool, connection: Connection
) -> None:
    """Print a link that signs an annotator in. Running it again prints the same link."""
    if (name is not None) == crowd:
        raise click.UsageError("Give either NAME or --crowd.")
    if reinstate and (revoke or crowd):
        raise click.UsageError("--reinstate goes with a NAME alone.")
    study = HostedStudy.of(connection.client, require_project(connection.client, project), "inviting")
    reply = study.invite(name, "revoke" if revoke else "reinstate" if reinstate else "invite")
    if revoke:
        click.echo(f"Revoked the link of {name or 'the crowd'}.")
        return
    if reply.get("failed"):
        note(f"Warning: {name} failed a gold test and gets no more documents; --reinstate lets them go on.")
    if crowd:
        note("Workers come with ?PROLIFIC_PID=... or ?workerId=..., or are asked for their id.")
    click.echo(reply["link"])
