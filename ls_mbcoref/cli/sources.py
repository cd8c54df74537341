"""Only until score_command.py imports from source_options.py."""

from ls_mbcoref.cli.source_options import reader_options
from ls_mbcoref.workflows.sources import PROJECT_PREFIX, Reader

__all__ = ["PROJECT_PREFIX", "Reader", "reader_options"]
