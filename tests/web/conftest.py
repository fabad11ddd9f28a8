"""The runtime and the browser. Without them tests skip, unless RUSHLIGHT_REQUIRE_BROWSER is set."""

import os

import pytest

from browsing import chromium, find_chromium
from rushlight.errors import RushlightError
from rushlight.web.publishing.runtime import runtime


def lacking(what):
    if os.environ.get("RUSHLIGHT_REQUIRE_BROWSER"):
        pytest.fail(f"The page's tests may not be skipped here, and they need {what}")
    pytest.skip(f"a test of the published page: it needs {what}")


@pytest.fixture(scope="session")
def fetched():
    try:
        return runtime()
    except RushlightError as error:
        lacking(f"the runtime. {error}")


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        lacking("Chromium, on PATH or named in CHROMIUM.")
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def axe(pytestconfig):
    path = pytestconfig.rootpath / "node_modules" / "axe-core" / "axe.min.js"
    if not path.is_file():
        lacking("axe-core: run 'npm ci'.")
    return path.read_text(encoding="utf-8")
