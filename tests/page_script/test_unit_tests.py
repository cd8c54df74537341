"""Runs the page script's own unit tests, the `*.test.js` beside this file."""

import subprocess
from pathlib import Path

import pytest

from tests.support import program


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name)
def test_passes_in_node(path):
    run = subprocess.run([program("node"), "--test", path], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
