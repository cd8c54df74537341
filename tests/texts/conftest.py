import pytest

from ls_mbcoref.formats import read_documents
from ls_mbcoref.read_options import ReadOptions


@pytest.fixture
def problems():
    return []


@pytest.fixture
def write(tmp_path):
    def written(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return written


@pytest.fixture
def read(write, problems):
    """Write a file and read it back, whatever its format turns out to be."""

    def documents(name, content, **options):
        return list(read_documents(write(name, content), ReadOptions(report=problems.append, **options)))

    return documents
