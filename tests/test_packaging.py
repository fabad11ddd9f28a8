"""What an installed copy says of itself."""

import tomllib
from pathlib import Path

import pytest

from rushlight.cli import main

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def test_the_command_gives_the_version(capsys):
    with pytest.raises(SystemExit) as stopped:
        main(["--version"])
    assert stopped.value.code == 0
    assert capsys.readouterr().out == f"rushlight {PROJECT['version']}\n"


def test_the_licence_and_the_credits_travel_together():
    files = [(ROOT / name).read_text(encoding="utf-8") for name in PROJECT["license-files"]]
    shipped = " ".join(" ".join(files).split())
    for words in ("MIT License", "The Rushlight authors", "John Harper", "licenses/by/3.0"):
        assert words in shipped
