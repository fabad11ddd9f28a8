"""Parsed TOML that is kept between starts never changes what is read."""

import pytest

from rushlight.content import parsed
from rushlight.content.files import Files, bundled_adventures, read_files

PADDING = f"# {'x' * 20_000}\n"


def parse(folder, text):
    with parsed.kept_in(folder):
        return parsed.parse_all(Files({"a.toml": PADDING + text}, "somewhere"))["a.toml"]


@pytest.mark.parametrize("id", bundled_adventures())
def test_what_is_recalled_is_what_would_be_parsed(id, tmp_path, monkeypatch):
    files = read_files(bundled_adventures()[id])
    fresh = parsed.parse_all(files)
    with parsed.kept_in(tmp_path):
        parsed.parse_all(files)
        monkeypatch.setattr(parsed, "parse_toml", None)
        assert repr(parsed.parse_all(files)) == repr(fresh)


def test_an_edit_replaces_what_was_kept(tmp_path):
    parse(tmp_path, "n = 1")
    assert parse(tmp_path, "n = 2").data == {"n": 2}
    assert len([*tmp_path.iterdir()]) == 1


@pytest.mark.parametrize("text", ["n = 1979-05-27", "n = inf", "n = nan", "n = 1.0", "n = 'open"])
def test_odd_values_and_errors_read_the_same_again(text, tmp_path):
    assert repr(parse(tmp_path, text)) == repr(parse(tmp_path, text))


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-3], lambda b: b[:-3] + b"2}}"])
def test_a_damaged_file_is_passed_over_and_mended(damage, tmp_path):
    parse(tmp_path, "n = 1")
    (kept,) = tmp_path.iterdir()
    kept.write_bytes(damage(sound := kept.read_bytes()))
    assert parse(tmp_path, "n = 1").data == {"n": 1}
    assert kept.read_bytes() == sound


def test_a_folder_that_cannot_be_written_does_no_harm(tmp_path):
    (tmp_path / "file").touch()
    assert parse(tmp_path / "file" / "kept", "n = 1").data == {"n": 1}
