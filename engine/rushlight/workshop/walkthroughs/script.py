"""Reading a walkthrough file. Every line is checked against the adventure before any is played."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from rushlight.content.expressions import (
    FACTS,
    Expression,
    NameKind,
    compile_expression,
    subjects,
)
from rushlight.content.files import decode
from rushlight.content.findings import ContentError, Finding, file_error
from rushlight.content.grammar import ExpressionError
from rushlight.content.text import listing, one_line, suggest
from rushlight.content.trials import Event
from rushlight.game import story
from rushlight.game.kernel.world import World

FOLDER = "walkthroughs"
MAX_BYTES = 1024 * 1024

Kind = Literal["command", "text", "absent", "test", "ending", "direction"]
_MARKS: dict[str, Kind] = {
    ">": "command",
    "?": "test",
    "~": "absent",
    "=": "ending",
    "!": "direction",
}
# Each direction, with the section that its id is from and whether a number may follow.
DIRECTIONS = {
    "fail": ("", False),
    "critical": ("", False),
    "fumble": ("", False),
    "die": ("", False),
    "attacked": ("enemy", False),
    "hit": ("enemy", False),
    "exchange": ("", False),
    "dark": ("", False),
    "light": ("", False),
    "event": ("event", False),
    "give": ("item", True),
    "row": ("table", True),
    "ivory": ("", True),
    "pass": ("", True),
}


class Line(NamedTuple):
    number: int
    kind: Kind
    text: str
    """Less its mark. For a direction, its first word."""
    test: Expression | None = None
    id: str = ""
    amount: int = 1


class Walkthrough(NamedTuple):
    file: str
    lines: tuple[Line, ...]


def files_in(folder: Path) -> list[Path]:
    found = (path for path in sorted(folder.glob("*")) if path.suffix.lower() == ".txt")
    return [path for path in found if not path.name.startswith(".") and not path.is_dir()]


def read(path: Path, world: World) -> Walkthrough:
    """Raises ContentError with every mistake in the file."""
    if not path.is_file():
        raise file_error(path, "There is no such file.")
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise file_error(path, f"This cannot be read: {error.strerror}.") from None
    if len(data) > MAX_BYTES:
        raise file_error(path, "This passes the limit of 1 MB a walkthrough.")
    return parse(decode(data), str(path), world)


def parse(text: str, file: str, world: World) -> Walkthrough:
    if "\0" in text:
        raise file_error(file, "This is not a text file.")
    lines, findings = [], []
    for number, written in enumerate(text.split("\n"), 1):
        said = written.strip()
        if not said or said.startswith("#"):
            continue
        kind = _MARKS.get(said[0], "text")
        rest = said.removeprefix("\\") if kind == "text" else said[1:].strip()
        try:
            lines.append(_checked(Line(number, kind, rest), world))
        except ExpressionError as error:
            column = len(written.rstrip()) - len(rest) + error.at + 1
            findings.append(Finding(file, number, column, "error", str(error), error.hint, written))
    if findings:
        raise ContentError(findings)
    if all(line.kind not in ("command", "direction") for line in lines):
        raise file_error(file, "This walkthrough has no commands.", "Start each with '> '.")
    return Walkthrough(file, tuple(lines))


def events(world: World) -> Iterator[Event]:
    for listed in world.event_lists.values():
        yield from listed.events.values()


def _checked(line: Line, world: World) -> Line:
    if not line.text:
        raise ExpressionError("Something must follow this mark.")
    match line.kind:
        case "test":
            return line._replace(test=_test(line.text, world))
        case "ending":
            _known(line.text, "ending", {*world.adventure.endings, *story.BUILT_IN})
        case "direction":
            return _direction(line, world)
    return line._replace(text=one_line(line.text))


def _known(id: str, what: str, known: Collection[str], at: int = 0) -> None:
    if id not in known:
        raise ExpressionError(f"The {what} '{id}' is not defined.", at, suggest(id, known))


def _test(text: str, world: World) -> Expression:
    names: dict[str, tuple[NameKind, type]] = {name: ("fact", t) for name, t in FACTS.items()}
    names |= {name: ("var", type(start)) for name, start in world.adventure.vars.items()}
    test = compile_expression(text, names, bool, dice=False)
    named = ((*each, at) for asked, of, at in test.questions for each in subjects(asked, of))
    for section, id, at in named:
        if section == "exits":
            exits = [f"{room}.{word}" for room, ways in world.ways.items() for word in ways]
            _known(id, "exit", exits, at)
        elif section != "tags":
            _known(
                id,
                "id",
                getattr(world if hasattr(world, section) else world.adventure, section),
                at,
            )
    return test


def _direction(line: Line, world: World) -> Line:
    word, *rest = line.text.split()
    if (word := word.lower()) not in DIRECTIONS:
        hint = suggest(word, DIRECTIONS, f"Write {listing(list(DIRECTIONS), 'or')}.")
        raise ExpressionError(f"There is no direction '{word}'.", 0, hint)
    (what, counts), id, count = DIRECTIONS[word], "", 1
    if what not in ("", "enemy") and not rest:
        raise ExpressionError(f"'{word}' needs the id of the {what}.")
    if what and rest:
        id = rest.pop(0)
        known: dict[str, Collection[str]] = {
            "item": world.items,
            "table": world.tables,
            "enemy": world.enemies,
            "event": {each.id for each in events(world)},
        }
        _known(id, what, known[what], line.text.rfind(id))
    if counts and rest and rest[0].isascii() and rest[0].isdigit() and len(rest[0]) < 7:
        count = int(rest.pop(0))
    if rest:
        raise ExpressionError(f"'{rest[0]}' does not belong here.", line.text.rfind(rest[0]))
    if what == "table" and not 1 <= count <= (rows := len(world.tables[id].rows)):
        raise ExpressionError(f"The rows of '{id}' go from 1 to {rows}.", len(line.text) - 1)
    return line._replace(text=word, id=id, amount=count)
