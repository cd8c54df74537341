"""The flags that choose a suggester."""

import click

MODELS = "light, neural, a file from `train`, openai:NAME, package.module:name or an entry point."

model_option = click.option("--model", default="light", show_default=True, help=MODELS)
suggestions_option = click.option(
    "--suggestions", metavar="SOURCE", help="Suggest another system's answers or chains instead of a model's."
)
