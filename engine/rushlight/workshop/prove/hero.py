"""Making a route's moves in the real game, with all the lights, fights and prompts between."""

from typing import NamedTuple

from rushlight.game.encounter import foes
from rushlight.game.explore import rooms
from rushlight.game.kernel import events
from rushlight.game.kernel.crawl import Settings
from rushlight.game.kernel.ledger import Changes
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Choice
from rushlight.game.kernel.state import Foe, Ids
from rushlight.game.time import light
from rushlight.game.time.torches import TORCH
from rushlight.play.game import Game
from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.favour import Faces, Favour, Recording
from rushlight.workshop.prove.planner import Leg
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.scene import Outcome

_PATIENCE = 400
_WORK_A_COMMAND = 5
_WAITS_FOR_A_BLOW = 2


class StuckError(Exception):
    """The real game would not let the move be made."""


class NoLightError(Exception):
    """The move needs a light, and the hero has none left."""


class Style(NamedTuple):
    seed: str
    thrifty: bool
    """A light burns only while it is needed."""
    bold: bool
    """Enemies who have noticed the hero are fought, and not run from."""


class Effort(NamedTuple):
    face: float = 1
    push: bool = False


class _Played(NamedTuple):
    line: str
    dice: list[Faces | None]
    before: Changes


class Hero:
    def __init__(self, puzzle: Puzzle, style: Style, opening: Outcome, budget: Budget) -> None:
        self._puzzle = puzzle
        self._style = style
        self._budget = budget
        self._favour = Favour()
        self._favour.expect(opening.throws)
        self._game = Game(puzzle.world, Settings(style.seed, quick=True), dice=self._favour)
        self.crawl = self._favour.crawl = self._game.crawl
        self._played: list[_Played] = []
        self._effort = Effort()
        self._note("")
        self._answer_prompts()

    def recording(self) -> Recording:
        lines = tuple(each.line for each in self._played[1:])
        return Recording(self._style.seed, lines, tuple(d for p in self._played for d in p.dice))

    def mark(self) -> int:
        return len(self._played)

    def back_to(self, mark: int) -> None:
        before: Changes = {}
        while len(self._played) > mark:
            before |= self._played.pop().before
        self._game.restore(before)

    def make(self, leg: Leg, effort: Effort) -> None:
        """Raises StuckError. The run may end before the move is reached."""
        self._effort = Effort()
        self._favour.expect(())
        state, (verb, *about) = self.crawl.state, leg.move.order
        if self._style.bold and state.stance in ("noticed", "fighting"):
            self._clear_room(everything=False)
        if state.ending:
            return
        if state.room != leg.room:
            raise StuckError
        self._arrange_light(leg)
        if state.talking and state.talking != leg.move.person:
            self._insist(("goodbye",))
        if leg.move.person and not state.talking:
            self._insist(("talk", leg.move.person))
        self._effort = effort
        self._favour.expect(leg.outcome.throws, about[0] if verb == "event" else "", effort.face)
        match verb:
            case "attack" | "wound":
                self._attack(about[0], to_the_death=verb == "attack")
            case "event" | "outlast":
                self._wait_for(about[0], leg)
            case "rest":
                self._insist(("rest",), then=("rule", about[0]))
            case "act" if self.crawl.world.find(about[0]).reaction:
                self._react(leg)
            case _:
                self._insist(("search",) if verb == "search" else leg.move.order)

    # Commands

    def _note(self, line: str) -> None:
        turn = self._game.turn
        assert turn
        dice = [thrown.faces if thrown.given else None for thrown in turn.dice]
        self._played.append(_Played(line, dice, turn.before))

    def _send(self, order: Ids) -> bool:
        """Whether the game took it, as typed by a player."""
        if self.crawl.state.ending:
            return True
        self._budget.spend(_WORK_A_COMMAND)
        line = _chosen(self.crawl.choices(), order) or _typed(order)
        if not line or self._game.send(line).error:
            return False
        self._note(line)
        if self._game.turn and self._game.turn.commands[0][: len(order)] != order:
            self.back_to(self.mark() - 1)
            return False
        return True

    def _do(self, order: Ids, then: Ids = ()) -> bool:
        done = self._send(order) and (not then or self._send(then))
        if done:
            self._answer_prompts()
        return done

    def _insist(self, order: Ids, then: Ids = ()) -> None:
        if not self._do(order, then):
            self._clear_room(everything=True)
            if not self._do(order, then):
                raise StuckError

    def _answer_prompts(self) -> None:
        for _ in range(_PATIENCE):
            frame = self._game.frame
            if frame.ending or frame.phase in HERO_TURN:
                return
            if not (self._effort.push and frame.phase == "stakes" and self._send(("push",))):
                usual = next((choice for choice in frame.choices if choice.default), None)
                if not self._send((usual or frame.choices[0]).order.ids):
                    break
        raise StuckError

    # Fights

    def _clear_room(self, *, everything: bool) -> None:
        """Defeats the enemies that make no difference to the puzzle."""
        crawl, wants = self.crawl, self._puzzle.wants
        for _ in range(_PATIENCE):
            standing = foes.hostile(crawl) if everything else foes.fighters(crawl)
            idle = [f for f in standing if ("foes", f.enemy, crawl.state.room) not in wants]
            if crawl.state.ending or not idle:
                return
            self._strike(min(idle, key=lambda foe: foe.stamina))
        raise StuckError

    def _attack(self, kind: str, *, to_the_death: bool) -> None:
        crawl = self.crawl
        slain = crawl.state.slain.get(kind, 0)
        for _ in range(_PATIENCE if to_the_death else 1):
            if crawl.state.ending or crawl.state.slain.get(kind, 0) > slain:
                return
            targets = [foe for foe in foes.here(crawl) if foe.enemy == kind]
            if not targets:
                raise StuckError
            self._strike(min(targets, key=lambda foe: foe.stamina))

    def _strike(self, foe: Foe) -> None:
        if not self._do(("attack", foe.key)):
            raise StuckError

    def _react(self, leg: Leg) -> None:
        """Blunders about until a blow comes, and picks a fight if none does."""
        crawl = self.crawl
        for n in range(_PATIENCE // 20):
            self._favour.expect(leg.outcome.throws, face=self._effort.face)
            if self._do(leg.move.order):
                return
            self._favour.expect((), face=0)
            self._answer_prompts()
            targets = foes.fighters(crawl) or foes.here(crawl)
            calm = n >= _WAITS_FOR_A_BLOW and targets and crawl.state.stance != "fighting"
            self._send(("attack", targets[0].key) if calm else ("wait",))
        raise StuckError

    # Light and time

    def _arrange_light(self, leg: Leg) -> None:
        crawl, wanted = self.crawl, leg.outcome.lit
        if leg.move.sight and not light.is_dark(crawl) and leg.move.order[0] != "search":
            return
        if wanted is None and not self._style.thrifty:
            wanted = light.is_dark(crawl) or None
        elif wanted is None:
            self._gather_lights()
            wanted = False if leg.move.order[0] in ("go", "wait", "rest", "event") else None
        if wanted is False and light.in_hand(crawl):
            self._do(("douse",))
        lacking = light.is_dark(crawl) if leg.move.sight else not light.in_hand(crawl)
        if wanted and lacking and not self._kindle() and leg.outcome.lit:
            raise NoLightError

    def _kindle(self) -> bool:
        state, items = self.crawl.state, self.crawl.world.items
        carried = [id for id in sorted(state.items) if items[id].burns]
        carried.sort(key=lambda id: (id not in state.stubs, ("items", id) in self._puzzle.wants))
        return any(self._do(("light", id)) for id in (*carried, TORCH))

    def _gather_lights(self) -> None:
        crawl = self.crawl
        for id in () if foes.fighters(crawl) else rooms.within_reach(crawl):
            if crawl.world.items[id].burns and id not in self._puzzle.drops:
                self._do(("take", id))

    def _wait_for(self, what: str, leg: Leg) -> None:
        """An event, a stroke of fortune, or the end of a condition."""
        crawl = self.crawl
        for _ in range(_PATIENCE):
            mark = self.mark()
            self._clear_room(everything=False)
            if not self._send(("wait",)):
                break
            came = events.Happened(what) in crawl.events or any(
                what == "boon" and isinstance(e, events.EventRolled) and e.outcome == "critical"
                for e in crawl.events
            )
            self._answer_prompts()
            if leg.move.order[0] == "outlast":
                came = all(condition.id != what for condition in crawl.traits.conditions())
            if came or mark == self.mark():
                return
        raise StuckError


def _chosen(choices: list[Choice], order: Ids) -> str:
    """The command of the choice, or its number if an earlier choice has the same command."""
    choice = next((each for each in choices if each.order.ids == order), None)
    if choice is None:
        return ""
    first = next(each for each in choices if each.command == choice.command)
    if first is choice or not choice.listed:
        return choice.command
    return str([each for each in choices if each.listed].index(choice) + 1)


def _typed(order: Ids) -> str:
    """What a player would type for something that is not among the choices."""
    if order[0] in ("act", "rule", "push"):
        return ""
    words = (word.removeprefix("feature:").removeprefix("way:") for word in order)
    return " ".join(words).replace("#", " ").strip()
