"""Samples of every format version that has been written. Add to them; never regenerate them."""

from dataclasses import replace
from pathlib import Path

import pytest

import ls_mbcoref
from ls_mbcoref.problems import raise_problem
from tests.harness.documents import FERRY, names


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.json*")), ids=lambda path: path.name)
def test_a_stored_sample_opens_whole(path):
    documents = ls_mbcoref.read(path, on_problem=raise_problem)
    assert documents
    for document in documents:
        assert (replace(document, annotations=()), names(document)) == (replace(FERRY, annotations=()), names(FERRY))
