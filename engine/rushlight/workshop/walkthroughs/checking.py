"""Holding a run to what its walkthrough says."""

from msgspec import Struct

from rushlight.content.text import one_line
from rushlight.game.kernel.registry import Refused
from rushlight.game.kernel.world import World
from rushlight.workshop.walkthroughs.fate import FATED
from rushlight.workshop.walkthroughs.player import Player
from rushlight.workshop.walkthroughs.script import Line, Walkthrough

_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


class Failure(Struct, frozen=True):
    line: int
    command: str
    """The last one played."""
    expected: str
    got: str


class Report(Struct, frozen=True):
    file: str
    commands: int
    assertions: int
    ending: str | None
    failure: Failure | None


def check(walkthrough: Walkthrough, world: World) -> Report:
    """Stops at the first failure, since whatever follows rests on it."""
    checker, lines = Checker(world), walkthrough.lines
    failure = None
    for n, line in enumerate(lines):
        if failure := checker.follow(line, lines[n + 1 : n + 50]):
            break
    failure = failure or checker.unmet()
    commands = sum(line.kind == "command" for line in lines)
    assertions = sum(line.kind not in ("command", "direction") for line in lines)
    ending = checker.player.crawl.state.ending or None
    return Report(walkthrough.file, commands, assertions, ending, failure)


class Checker:
    def __init__(self, world: World) -> None:
        self.player = Player(world)
        self._command = ""
        self._fated_at = 0  # the line that settled the next roll

    def follow(self, line: Line, rest: tuple[Line, ...] = ()) -> Failure | None:
        try:
            if line.kind == "command":
                return self._play(line, rest)
            if line.kind == "direction":
                return self._direct(line)
            if self._mismatch(line) and self.player.has_foes and line.kind != "absent":
                self.player.fight()
            found = self._mismatch(line)
        except Refused as refused:
            found = "the run to go on", str(refused)
        return Failure(line.number, self._command, *found) if found else None

    def unmet(self) -> Failure | None:
        if not (fated := self.player.fate.fated):
            return None
        return Failure(self._fated_at, self._command, FATED[fated], "no roll was made")

    def _direct(self, line: Line) -> Failure | None:
        if line.text in FATED:
            self._fated_at = line.number
        why = self._over() or self.player.direct(line)
        return (
            Failure(line.number, self._command, f"'{line.text}' to be done", why) if why else None
        )

    def _over(self) -> str:
        ending = self.player.crawl.state.ending
        return f"The run has already ended, with '{ending}'." if ending else ""

    def _play(self, line: Line, rest: tuple[Line, ...]) -> Failure | None:
        player, self._command = self.player, line.text
        at = next((n for n, each in enumerate(rest) if each.kind == "command"), len(rest))
        coming = rest[at].text if rest[at:] else ""
        quoted = [each.text for each in rest[:at] if each.kind == "text"]

        def is_foreseen(refusal: str) -> bool:
            return bool(quoted) and _has(refusal, quoted[0])

        refusal = self._over() or player.play(line.text, coming)
        if refusal and player.has_foes and not is_foreseen(refusal):
            player.fight()
            refusal = self._over() or player.play(line.text, coming)
        if refusal and not is_foreseen(refusal):
            return Failure(line.number, line.text, "the command to be accepted", refusal)
        player.told += [refusal] if refusal else []
        if goal := self._short_of(rest[:at]):
            got = f"it stopped in '{player.crawl.state.room}'\n{player.answer}"
            return Failure(line.number, line.text, f"the walk to reach '{goal}'", got)
        return None if player.offers(coming) and player.crawl.state.challenge else self.unmet()

    def _short_of(self, expected: tuple[Line, ...]) -> str:
        """Enemies on the way are beaten, unless a test under the command has the walk stop here."""
        player, fought = self.player, set[str]()
        crawl, tests = player.crawl, [each.test for each in expected if each.test]
        while player.bound_for:
            room = crawl.state.room
            asked = (test for test in tests if any(q[:2] == ("at", room) for q in test.questions))
            if any(map(crawl.holds, asked)):
                return ""
            if room in fought or not player.has_foes:
                break
            fought.add(room)
            player.fight()
            player.walk_on()
        return player.bound_for

    def _mismatch(self, line: Line) -> tuple[str, str] | None:
        """What was expected and what was got."""
        crawl, answer = self.player.crawl, self.player.answer
        if line.kind == "text" and not _has(answer, line.text):
            return line.text, answer or "no answer"
        if line.kind == "absent" and _has(answer, line.text):
            return f"no mention of: {line.text}", answer
        if line.kind == "ending" and (ending := crawl.state.ending) != line.text:
            got = (
                f"the ending '{ending}'" if ending else f"the run goes on, in '{crawl.state.room}'"
            )
            return f"the ending '{line.text}'", got
        if line.test and not crawl.holds(line.test):
            values = [
                f"{name} is {crawl.scope.value(kind, name)!r}" for kind, name in line.test.names
            ]
            return line.text, ", ".join(["false", *values, f"in '{crawl.state.room}'"])
        return None


def _has(answer: str, text: str) -> bool:
    return _plain(text) in _plain(answer)


def _plain(text: str) -> str:
    return " ".join(one_line(text).translate(_STRAIGHT).split())
