"""A One Page Dungeon export, as its JSON has it. One cell is five feet, and +y is south."""

import json
from enum import IntEnum
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from rushlight.content.files import MAX_BYTES, decode
from rushlight.errors import RushlightError

MAX_RECTS = 20_000
MAX_FLOOR = 1_000_000

_HOW = "Export the dungeon as JSON from One Page Dungeon, and name that file."
_Place = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]
_Spot = Annotated[float, Meta(ge=-1_000_000, le=1_000_000)]
_Size = Annotated[int, Meta(ge=1)]
_Step = Annotated[int, Meta(ge=-1, le=1)]


class Kind(IntEnum):
    """The types of door."""

    OPEN = 0
    DOOR = 1
    ARCH = 2
    ENTRANCE = 3
    PORTCULLIS = 4
    GREAT = 5
    SECRET = 6
    STEEL = 7
    DESCENT = 8
    STEPS = 9


class Spot(Struct, frozen=True):
    x: _Spot
    y: _Spot


class Step(Struct, frozen=True):
    x: _Step
    y: _Step


class Rect(Struct, frozen=True):
    x: _Place
    y: _Place
    w: _Size
    h: _Size
    rotunda: bool = False
    ending: bool = False


class Door(Struct, frozen=True):
    x: _Place
    y: _Place
    dir: Step
    type: int = Kind.DOOR.value

    def __post_init__(self) -> None:
        if abs(self.dir.x) + abs(self.dir.y) != 1:
            raise ValueError("A door's `dir` must be one step north, south, east or west")


class Note(Struct, frozen=True):
    text: str
    pos: Spot


class Export(Struct, frozen=True):
    rects: list[Rect]
    doors: list[Door]
    title: str = ""
    story: str = ""
    notes: list[Note] = []
    columns: list[Spot] = []
    water: list[Spot] = []


def read_export(path: Path) -> Export:
    data = _parse(path)
    if not isinstance(data, dict) or not {"rects", "doors"} <= data.keys():
        raise RushlightError(
            f"{path}: This is JSON, but not a One Page Dungeon export, "
            f"which is an object with `rects` and `doors`. {_HOW}"
        )
    try:
        export = msgspec.convert(data, Export, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        fault = str(error).replace(" - at `$.", " at `")
        raise RushlightError(f"{path}: This export is damaged. {fault}.") from None
    if not export.rects:
        raise RushlightError(f"{path}: This export has no rooms: `rects` is empty.")
    if max(len(export.rects), len(export.doors), len(export.notes)) > MAX_RECTS:
        raise RushlightError(
            f"{path}: This passes the limit of {MAX_RECTS:,} rectangles, doors or notes."
        )
    if sum(rect.w * rect.h for rect in export.rects) > MAX_FLOOR:
        raise RushlightError(f"{path}: This passes the limit of {MAX_FLOOR:,} cells of floor.")
    return export


def _parse(path: Path) -> Any:
    if path.is_dir():
        raise RushlightError(f"{path}: This is a folder. Name one .json file.")
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise RushlightError(f"{path}: Cannot read this: {error.strerror}.") from None
    if len(raw) > MAX_BYTES:
        raise RushlightError(f"{path}: This passes the limit of 32 MB.")
    text = decode(raw)
    if not text.strip():
        raise RushlightError(f"{path}: This file is empty. {_HOW}")
    if text.lstrip().startswith(("```", "~~~")):
        raise RushlightError(f"{path}: This is in a Markdown code fence. Remove the fence's lines.")
    try:
        return json.loads(text, strict=False, object_hook=_without_nulls)
    except json.JSONDecodeError as error:
        place = f"{path}:{error.lineno}:{error.colno}"
        raise RushlightError(f"{place}: This is not JSON ({error.msg}). {_HOW}") from None
    except (RecursionError, ValueError):
        raise RushlightError(
            f"{path}: This JSON is nested too deeply, or has too long a number. {_HOW}"
        ) from None


def _without_nulls(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value is not None}
