"""The `import` command."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path

import click

from ls_mbcoref.cli.output import counted, note, with_progress
from ls_mbcoref.cli.sources import Reader, reader_options
from ls_mbcoref.cli.text_options import TextFlags, text_options
from ls_mbcoref.cli.wikipedia_options import WikipediaFlags, wikipedia_options
from ls_mbcoref.labelstudio.tasks.interfaces import INTERFACES
from ls_mbcoref.labelstudio.tasks.interfaces.base import InterfaceName
from ls_mbcoref.labelstudio.tasks.payloads import TaskRecipe, write_tasks
from ls_mbcoref.model.document import Document
from ls_mbcoref.plumbing.files import atomic_write
from ls_mbcoref.problems import MbcorefError


@click.command("import")
@click.argument("sources", nargs=-1, metavar="[SOURCE]...")
@click.option("--project", help="The project to create or extend, by name or id.")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write a tasks file instead.")
@click.option("--task", type=click.Choice(list(INTERFACES)), help="[default: the project's, else grounded]")
@click.option("--with-annotations", is_flag=True, help="Bring existing answers along.")
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Take only the first N documents.")
@click.option("--suggest", is_flag=True, help="Pre-fill the answers of which the model is sure.")
@click.option("--model", help="The suggester: light, neural or a file from `train`. [default: light]")
@click.option(
    "--threshold", type=click.FloatRange(0, 1), help="The least confidence to pre-fill. [default: the model's]"
)
@click.option("--suggest-everywhere", is_flag=True, help="Also in documents that are annotated twice.")
@wikipedia_options
@text_options
@reader_options
def import_command(
    sources: tuple[str, ...],
    project: str | None,
    output: Path | None,
    task: InterfaceName | None,
    with_annotations: bool,
    limit: int | None,
    suggest: bool,
    model: str | None,
    threshold: float | None,
    suggest_everywhere: bool,
    wikipedia: WikipediaFlags,
    texts: TextFlags,
    reader: Reader,
) -> None:
    """Turn documents into Label Studio tasks. Running it again adds only what is new."""
    if not sources and not wikipedia.names_documents:
        raise click.UsageError("Name a file or folder to read, or use --wikipedia or --random.")
    if (project is None) == (output is None):
        raise click.UsageError("Give either --project or -o.")
    recipe = TaskRecipe(task or "grounded", with_annotations, threshold=threshold)
    if suggest or suggest_everywhere or model or threshold is not None:
        from ls_mbcoref.suggest import load_suggester

        recipe = replace(recipe, suggester=load_suggester(model or "light"))
    documents = islice(wikipedia.documents(reader.read_all(sources), reader.options), limit)
    prepared = with_progress(texts.prepare(documents, reader.options), "Importing")
    if project is not None:
        _into_project(project, task, prepared, recipe, suggest_everywhere, reader)
    elif output is not None:
        with atomic_write(output) as file:
            written = write_tasks(recipe.tasks(prepared, reader.report), file)
            if not written:
                raise MbcorefError("The sources hold no documents, so no file was written")
        note(f"Wrote {counted(written, 'task')} for {recipe.interface}.xml to {output}")


def _into_project(
    name: str,
    task: InterfaceName | None,
    documents: Iterable[Document],
    recipe: TaskRecipe,
    everywhere: bool,
    reader: Reader,
) -> None:
    from ls_mbcoref.labelstudio.remote.hosted import HostedStudy, is_hosted
    from ls_mbcoref.labelstudio.remote.importer import import_documents
    from ls_mbcoref.labelstudio.remote.overlap import apply_overlap
    from ls_mbcoref.labelstudio.remote.projects import find_project

    client = reader.connection.client
    existing = find_project(client, name)
    protocol = HostedStudy(client, existing).protocol() if existing and is_hosted(client) else None
    imported = import_documents(client, name, documents, recipe, reader.report, task)
    project = imported.project
    if protocol and protocol.double:
        apply_overlap(client, project, protocol, blind=not everywhere)
    click.echo(
        f"Added {counted(imported.added, 'task')} to {project.title!r}, which now has {imported.total:,}: "
        f"{client.url}/projects/{project.id}/data"
    )
