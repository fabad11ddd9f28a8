import codecs
import os

import pytest

from content.samples import HALL, RICH, only
from rushlight.content.files import MAX_BYTES, MAX_FILES, read_files
from rushlight.content.findings import ContentError
from rushlight.content.load import load_adventure


def refusal(path):
    with pytest.raises(ContentError) as caught:
        load_adventure(path)
    return only(caught.value.findings)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (b"", "cp1252"),
    ],
)
def test_every_common_encoding_reads_as_the_clean_file(tmp_path, mark, encoding, newline):
    file = tmp_path / "a.toml"
    file.write_bytes(mark + RICH.replace("\n", newline).encode(encoding))
    assert read_files(file).texts == {"a.toml": RICH}


def test_one_bad_byte_does_not_spoil_a_file_marked_as_utf8(tmp_path):
    file = tmp_path / "a.toml"
    file.write_bytes(codecs.BOM_UTF8 + RICH.encode() + b"# \xe9")
    assert load_adventure(file).title == "The Café Mill – “closed”"


def test_a_folder_is_merged_less_hidden_and_other_files(tmp_path):
    for name, text in {
        "a.toml": HALL + 'exits.north = "loft"',
        "more/B.TOML": "[rooms.loft]",
        ".#a.toml": "not toml",
        ".git/x.toml": "not toml",
        "notes.txt": "not toml",
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert list(load_adventure(tmp_path).rooms) == ["hall", "loft"]


def test_control_characters_never_reach_the_model(tmp_path):
    file = tmp_path / "a.toml"
    file.write_text(HALL + 'name = "a\x1b[1mb\\u001b[0mc\\u202e"', encoding="utf-8")
    assert load_adventure(file).rooms["hall"].name == "a[1mb[0mc"


@pytest.mark.parametrize("name", ["nowhere", "", "a\0b", "x" * 5000])
def test_a_missing_adventure_is_named(name):
    assert "no such file" in refusal(name).message


def test_an_empty_folder(tmp_path):
    assert "no .toml file" in refusal(tmp_path).message


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_without_waiting_on_it(tmp_path):
    os.mkfifo(tmp_path / "a.toml")
    assert "not a file" in refusal(tmp_path / "a.toml").message


def test_the_size_limit(tmp_path):
    with (tmp_path / "a.toml").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    assert "32 MB" in refusal(tmp_path).message


def test_the_file_limit(tmp_path):
    (tmp_path / "a.toml").write_text(HALL, encoding="utf-8")
    for n in range(MAX_FILES - 1):
        (tmp_path / f"{n}.toml").touch()
    assert load_adventure(tmp_path).id == "test"
    (tmp_path / "last.toml").touch()
    assert "1,000 files" in refusal(tmp_path).message
