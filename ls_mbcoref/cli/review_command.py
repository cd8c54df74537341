"""The `review` command."""

from pathlib import Path

import click

from ls_mbcoref.cli.gold_options import GoldFlags, gold_options
from ls_mbcoref.cli.output import counted
from ls_mbcoref.cli.sources import PROJECT_PREFIX, Reader, named_sources, reader_options, source_arguments
from ls_mbcoref.labelstudio.remote.importer import import_documents
from ls_mbcoref.labelstudio.remote.projects import require_project
from ls_mbcoref.labelstudio.tasks.payloads import TaskRecipe, write_tasks
from ls_mbcoref.plumbing.files import atomic_write
from ls_mbcoref.problems import MbcorefError
from ls_mbcoref.study.adjudication import combined, disputed, review_title


@click.command("review")
@source_arguments
@click.option("--into", metavar="PROJECT", help="The review project. [default: the source's name and ' review']")
@click.option("-o", "--output", type=click.Path(path_type=Path), help="Write a tasks file instead.")
@gold_options
@reader_options
def review_command(
    sources: tuple[str, ...],
    projects: tuple[str, ...],
    into: str | None,
    output: Path | None,
    gold: GoldFlags,
    reader: Reader,
) -> None:
    """Build a project of the disputed documents, with the agreed answers filled in. Running it again adds new ones."""
    names = named_sources(sources, projects)
    documents = list(disputed(combined(gold.screened(reader.read_all(names), reader))))
    if not documents:
        click.echo("Nothing to review: no document has two annotations that differ.")
        return
    conditions = {annotation.condition for document in documents for annotation in document.annotations}
    if len(conditions) > 1:
        raise MbcorefError("The sources mix grounded and span annotations; review each by itself")
    recipe = TaskRecipe(conditions.pop(), review=True)
    if output:
        with atomic_write(output) as file:
            write_tasks(recipe.tasks(documents, reader.report), file)
        return
    client, source = reader.connection.client, names[0].removeprefix(PROJECT_PREFIX)
    title = into or review_title(Path(source).stem if source == names[0] else require_project(client, source).title)
    imported = import_documents(client, title, documents, recipe, reader.report, recipe.interface)
    click.echo(
        f"Added {counted(imported.added, 'disputed document')} to {imported.project.title!r}: "
        f"{client.url}/projects/{imported.project.id}/data?labeling=1"
    )
