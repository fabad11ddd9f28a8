"""Making a route's moves in the real game, with all the lights, fights and prompts between."""

from typing import NamedTuple

from rushlight.content.trials import Action
from rushlight.game.encounter import foes, immunity, intents
from rushlight.game.explore import answering, patrols, rooms
from rushlight.game.kernel import events
from rushlight.game.kernel.crawl import Crawl, Settings
from rushlight.game.kernel.ledger import Changes
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Choice
from rushlight.game.kernel.state import HERO, Foe, Ids
from rushlight.game.kernel.triggers import Owner
from rushlight.game.time import light
from rushlight.game.time.torches import TORCH
from rushlight.play.game import Game
from rushlight.workshop.prove.budget import Budget
from rushlight.workshop.prove.dice import Faces, KindDice, Recording
from rushlight.workshop.prove.ops import How, Leg
from rushlight.workshop.prove.puzzle import Puzzle

_PATIENCE = 400
_WORK_A_COMMAND = 5
_WAITS_FOR_A_BLOW = 2
_FUTILE_BLOWS = 6
_LOW_LIGHT = 12
_GUESSES = ("nothing", "something", "anything at all")
# The game spells these more fully than the puzzle does.
_LOOSELY_TYPED = ("examine", "hand")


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
    def __init__(self, puzzle: Puzzle, style: Style, opening: How, budget: Budget) -> None:
        self._puzzle = puzzle
        self._style = style
        self._budget = budget
        self._dice = KindDice()
        self._dice.expect(opening.throws)
        self._game = Game(
            puzzle.world, Settings(style.seed, quick=True, unfolded=True), dice=self._dice
        )
        self.crawl = self._dice.crawl = self._game.crawl
        self._played: list[_Played] = []
        self._effort = Effort()
        self._parried = False
        self.refusal = ""
        """The first that the game has given since this was last emptied."""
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
        self._dice.expect(())
        state, (verb, *about) = self.crawl.state, leg.move.order
        if self._style.bold and state.stance in ("noticed", "fighting"):
            self._clear_room(everything=False)
        if state.ending:
            return
        if state.room != leg.room:
            raise StuckError
        self._arrange_light(leg)
        for id in leg.how.aside:
            self._insist(("drop", id))
        self._dice.expect(leg.how.throws)
        self._lead_in(leg.move.lead_in)
        self._effort = effort
        throws = self._dice.unthrown
        self._dice.expect(throws, about[0] if verb == "event" else "", effort.face)
        self._carry_out(leg)

    def _carry_out(self, leg: Leg) -> None:
        verb, *about = leg.move.order
        match verb:
            case "wound" if self._is_short_of_a_form(leg):
                self._wear_down(about[0], leg)
            case "await":
                self._await(*about)
            case "attack" | "wound":
                self._attack(about[0], to_the_death=verb == "attack")
            case "event" | "outlast" | "meet":
                self._wait_for(about[0], leg)
            case "wait" if about:
                self._wait_for(about[0], leg)
            case "rest":
                self._insist(("rest",), then=("rule", about[0]))
            case "kindle":
                self._do(("douse",))
                if not self._kindle():
                    raise NoLightError
            case "act" if self.crawl.world.find(about[0]).reaction:
                self._react(leg)
            case _:
                self._insist(("search",) if verb == "search" else leg.move.order)

    def wait(self) -> bool:
        """Lets a round go by, and says whether the run goes on."""
        self._dice.expect(())
        self.leave_the_subject()
        return self._do(("wait",)) and not self.crawl.state.ending

    def leave_the_subject(self) -> None:
        if self.crawl.state.talking and self.crawl.state.replying:
            self._insist(("goodbye",))

    def _lead_in(self, orders: tuple[Ids, ...]) -> None:
        state = self.crawl.state
        goes_on = orders[:1] == (("talk", state.talking),) and "talk" not in self.crawl.world.heard
        if goes_on and not state.replying:
            orders = orders[1:]
        elif state.talking:
            self._insist(("goodbye",))
        for order in orders:
            self._insist(order)

    # Commands

    def _note(self, line: str) -> None:
        turn = self._game.turn
        assert turn
        dice = [thrown.faces if thrown.given else None for thrown in turn.dice]
        self._played.append(_Played(line, dice, turn.before))

    def _send(self, order: Ids) -> bool:
        """Whether the game took it, as typed by a player."""
        state = self.crawl.state
        # A greeting may have ended the talk already.
        if state.ending or (order == ("goodbye",) and not state.talking):
            return True
        self._budget.spend(_WORK_A_COMMAND)
        choices = self.crawl.choices()
        if order[0] in ("act", "guess") and (action := self.crawl.world.find(order[1])).answers:
            return self._answer(
                _chosen(choices, ("act", order[1])), action, right=order[0] == "act"
            )
        line = _chosen(choices, order) or _typed(order)
        if not self._type(line):
            return False
        if (
            order[0] not in _LOOSELY_TYPED
            and self._game.turn
            and self._game.turn.commands[0][: len(order)] != order
        ):
            self.back_to(self.mark() - 1)
            return False
        return True

    def _type(self, line: str) -> bool:
        if not line:
            return False
        if error := self._game.send(line).error:
            self.refusal = self.refusal or error
            return False
        self._note(line)
        return True

    def _answer(self, line: str, action: Action, *, right: bool) -> bool:
        wrong = (words for words in _GUESSES if not answering.is_right(action, words))
        return self._type(line) and self._type(action.answers[0] if right else next(wrong))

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
            idle = [foe for foe in idle if immunity.can_be_harmed(crawl, foe)]
            if crawl.state.ending or not idle:
                return
            if not self._foil():
                self._strike(min(idle, key=lambda foe: foe.stamina))
        raise StuckError

    def _attack(self, kind: str, *, to_the_death: bool) -> None:
        crawl = self.crawl
        slain, futile = crawl.state.slain.get(kind, 0), 0
        for _ in range(_PATIENCE if to_the_death else 1):
            if crawl.state.ending or crawl.state.slain.get(kind, 0) > slain:
                return
            targets = foes.of_kind(crawl, kind)
            futile = futile + 1 if targets and not immunity.can_be_harmed(crawl, targets[0]) else 0
            if not targets or futile > _FUTILE_BLOWS:
                raise StuckError
            if not (to_the_death and self._foil()):
                self._strike(min(targets, key=lambda foe: foe.stamina))

    def _is_short_of_a_form(self, leg: Leg) -> bool:
        forms = (key for key in leg.position if key[:3] == ("formed", leg.move.order[1], leg.room))
        return not all(has_reached(self.crawl, *key[1:]) for key in forms)

    def _wear_down(self, kind: str, leg: Leg) -> None:
        for _ in range(_PATIENCE // 10):
            self._attack(kind, to_the_death=False)
            if self.crawl.state.ending or not self._is_short_of_a_form(leg):
                return
        raise StuckError

    def _await(self, kind: str, leaves: str = "") -> None:
        for _ in range(_PATIENCE):
            if patrols.has_walked(self.crawl, kind, leaves):
                return
            self._clear_room(everything=False)
            if not self.wait():
                break
        raise StuckError

    def _foil(self) -> bool:
        """A move that is ignored lands whatever the dice, so one that would hurt is answered.

        An answer with no blow is not given twice running, or the fight might never end.
        """
        foe, move = intents.pending(self.crawl) or (None, None)
        if not (foe and move and move.harm) or self._parried:
            self._parried = False
            return False
        orders = (choice.order.ids for choice in self.crawl.choices())
        answers = [move.answers[ids[1]] for ids in orders if ids[0] == "answer_move"]
        best = max(answers, key=lambda each: (bool(each.blow), not each.do), default=None)
        self._parried = bool(best and not best.blow)
        return best is not None and self._do(("answer_move", best.id))

    def _strike(self, foe: Foe) -> None:
        weapon = immunity.weapon_for(self.crawl, foe)
        if not (weapon and self._do(("attack", foe.key, weapon))) and not self._do(
            ("attack", foe.key)
        ):
            raise StuckError

    def _react(self, leg: Leg) -> None:
        """Blunders about until a blow comes, and picks a fight if none does."""
        crawl = self.crawl
        for n in range(_PATIENCE // 20):
            self._dice.expect(leg.how.throws, face=self._effort.face)
            if self._do(leg.move.order):
                return
            self._dice.expect((), face=0)
            self._answer_prompts()
            targets = foes.fighters(crawl) or foes.here(crawl)
            calm = n >= _WAITS_FOR_A_BLOW and targets and crawl.state.stance != "fighting"
            self._send(("attack", targets[0].key) if calm else ("wait",))
        raise StuckError

    # Light and time

    def _arrange_light(self, leg: Leg) -> None:
        crawl, wanted = self.crawl, leg.how.lit
        if wanted is None and leg.move.to and self._must_bring_a_light(leg.move.to):
            if light.in_hand(crawl) and light.minutes_left(crawl) <= _LOW_LIGHT:
                self._do(("swap", light.in_hand(crawl)[0]))
            if not light.in_hand(crawl):
                self._kindle()
            return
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
        if wanted and lacking and not self._kindle() and leg.how.lit:
            raise NoLightError

    def _must_bring_a_light(self, room: str) -> bool:
        return self._puzzle.translator.triggers.may_refuse_light(room, self._lacks)

    def _lacks(self, owner: Owner) -> bool:
        world, state, id = self.crawl.world, self.crawl.state, getattr(owner, "id", "")
        return (
            (owner is world.items.get(id) and id not in state.items)
            or (owner is world.conditions.get(id) and f"{HERO}.{id}" not in state.conditions)
            or (owner is world.abilities.get(id) and id not in state.abilities)
            or (owner is world.companions.get(id) and id not in state.party)
        )

    def _kindle(self) -> bool:
        state, items = self.crawl.state, self.crawl.world.items
        carried = [id for id in sorted(state.items) if items[id].burns]
        carried.sort(key=lambda id: (id not in state.stubs, ("items", id) in self._puzzle.wants))
        return any(self._do(("light", id)) for id in (*carried, TORCH))

    def _gather_lights(self) -> None:
        crawl = self.crawl
        for id in () if foes.fighters(crawl) else rooms.within_reach(crawl):
            if crawl.world.items[id].burns and ("items", id) not in self._puzzle.wants:
                self._do(("take", id))

    def _wait_for(self, what: str, leg: Leg) -> None:
        """An event, a person, a stroke of fortune, a tick of a clock, or the end of a condition."""
        crawl, filled = self.crawl, self.crawl.state.clocks.get(what, 0)
        for _ in range(_PATIENCE):
            mark = self.mark()
            self._clear_room(everything=False)
            if not self._send(("wait",)):
                break
            came = events.Happened(what) in crawl.events or events.Came(what) in crawl.events
            came |= any(
                what == "boon" and isinstance(e, events.EventRolled) and e.outcome == "critical"
                for e in crawl.events
            )
            self._answer_prompts()
            if leg.move.order[0] == "outlast":
                came = all(condition.id != what for condition in crawl.traits.conditions())
            elif leg.move.order[0] == "wait":
                came = crawl.state.clocks.get(what, 0) != filled
            if came or mark == self.mark():
                return
        raise StuckError


def has_reached(crawl: Crawl, kind: str, room: str, form: str) -> bool:
    """Whether one of that kind there has that form, or one written after it."""
    forms = list(crawl.world.enemies[kind].forms)
    return any(f.form in forms[forms.index(form) :] for f in foes.of_kind(crawl, kind, room))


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
    verb, *words = (word.rpartition(":")[2] for word in order)
    if verb == "attack" and words[1:]:
        words.insert(1, "with")
    line = f"put {words[0]} in {words[1]}" if verb == "hand" else " ".join((verb, *words))
    return line.replace("#", " ").strip()
