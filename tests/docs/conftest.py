from pathlib import Path

import pytest


@pytest.fixture
def at_the_hosted_server(hosted, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mbcoref-data").symlink_to(hosted.folder)
    return hosted
