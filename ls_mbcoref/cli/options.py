"""Only until score_command.py imports from flags.py."""

from ls_mbcoref.cli.flags import json_option

__all__ = ["json_option"]
