"""The flags that choose a suggester."""

import click

from ls_mbcoref.cli.help_sections import section

MODELS = "light, neural, a file from `train`, openai:NAME, package.module:name or an entry point."

suggestion_option = section("Suggestions")
model_option = click.option("--model", default="light", show_default=True, help=MODELS)
project_model_option = click.option("--model", help=f"{MODELS} [default: light, or the project's own]")
adviser_option = click.option(
    "--model", default="light", show_default=True, help=f"The model to ask about doubtful answers: none, {MODELS}"
)
suggestions_option = suggestion_option(
    "--suggestions", metavar="SOURCE", help="Suggest another system's answers or chains instead of a model's."
)
