import signal
from functools import partial

import pytest

from tabletop import Table

# A shell's background job ignores Ctrl-C, and so would every program that a test starts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def own_saves_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("RUSHLIGHT_SAVES", str(tmp_path / "saves"))
    monkeypatch.setenv("RUSHLIGHT_HOME", str(tmp_path / "home"))


@pytest.fixture(params=["straight", "resumed"])
def sit(request):
    """Sits down at a Table. Each scenario runs twice, once through serialisation."""
    return partial(Table, resumed=request.param == "resumed")
