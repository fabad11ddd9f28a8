"""Following a plan when the dice are not always kind, and finding the way back to it."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from rushlight.content.expressions import Expression
from rushlight.content.passages import Way
from rushlight.game.encounter import foes
from rushlight.game.encounter.attacking import Attack
from rushlight.game.explore import actions, exits, patrols, rooms
from rushlight.game.items import containers, gear
from rushlight.game.kernel import events
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Choice
from rushlight.game.kernel.state import Ids
from rushlight.game.time import clocks, light
from rushlight.play.frames import Frame
from rushlight.workshop.playtest import judgement
from rushlight.workshop.playtest.paths import first_step
from rushlight.workshop.playtest.policy import Plan, having, listed

CLEAR = Choice("", "Be rid of the enemies here")
_WAITS = 60
_TRIES = 12  # at one step, before going on to the next


class Itinerary:
    def __init__(self, crawl: Crawl, plan: Plan) -> None:
        self._crawl = crawl
        self._plan = plan
        self._owed = list(range(len(plan)))  # the steps still to take, the next one first
        self._missed: list[int] = []
        self._tries: Counter[int] = Counter()
        self._attempt: Ids = ()
        self._detour: Ids = ()
        self._stand_in: Ids = ()  # an action that will do in place of the step in hand
        self._waited = 0  # rounds, for people to come by, which cost no tries
        self._slept_early = False  # the last rest was the player's own idea
        self.laps = 0

    def start_again(self) -> None:
        """Goes back for whatever could not be done the first time."""
        self.laps += 1
        deeds = [n for n, step in enumerate(self._plan) if step.order[0] != "go"]
        # What was done may have been undone since, so later laps try everything again.
        wanted = self._missed if self.laps == 1 else deeds
        self._owed = sorted({*wanted, *deeds[-1:], *range(len(self._plan))[-1:]})
        self._missed = []
        self._tries.clear()

    def minutes_left(self) -> int:
        """How long the rest would take if nothing went wrong."""
        crawl, total = self._crawl, 0
        for room, order, _ in (self._plan[n] for n in self._owed):
            minutes: int | None = 0
            if order[0] == "go":
                minutes = exits.minutes_along(crawl.world, crawl.world.ways[room][order[1]])
            elif order[0] in ("act", "search", "try", "wait"):
                minutes = crawl.world.find(order[1]).minutes if order[0] == "act" else None
            total += crawl.number("round_minutes") if minutes is None else minutes
        return total

    def is_downhill(self) -> bool:
        """Whether all that is left is a few steps with no roll and no enemy."""
        crawl, left = self._crawl, [self._plan[n] for n in self._owed[:7]]
        return 0 < len(left) < 7 and not any(
            foes.here(crawl, room) or (order[0] == "act" and crawl.world.find(order[1]).threats)
            for room, order, _ in left
        )

    def business_here(self) -> tuple[int, bool]:
        """The steps to take before leaving this room, and whether the plan comes back to it."""
        here = [self._plan[n].room == self._crawl.state.room for n in self._owed]
        leaves = here.index(False) if False in here else len(here)
        return max(0, leaves - 1), any(here[leaves:])

    def needs(self) -> frozenset[str]:
        """The items that the steps still to take ask for."""
        return frozenset(id for n in self._owed for id in self._asked_for[n])

    @cached_property
    def _asked_for(self) -> list[set[str]]:
        return [judgement.items_asked_for(self._crawl, *step[:2]) for step in self._plan]

    def observe(self, frame: Frame) -> None:
        """Crosses off the step in hand once it has worked."""
        if self._attempt and self._has_worked(frame, self._attempt):
            self._attempt = self._stand_in = ()
            del self._owed[0]

    def _has_worked(self, frame: Frame, order: Ids) -> bool:
        crawl, verb = self._crawl, order[0]
        if verb == "act":
            clock = crawl.world.find(order[1]).progress
            more = clock and clocks.filled(crawl, clock) and not clocks.is_full(crawl, clock)
            return events.Acted(order[1]) in frame.events and not more
        if verb == "search":
            return f"rooms.{self._plan[self._owed[0]].room}.searched" in crawl.state.done
        if verb == "try":
            return any(isinstance(e, events.Resolved) and e.success for e in frame.events)
        if verb == "parley":
            return not foes.fighters(crawl)
        if verb == "go":
            return any(isinstance(event, events.Moved) for event in frame.events)
        return not frame.error

    def commit(self, choice: Choice) -> None:
        """The player has settled on this, which may or may not be what `aim` advised."""
        self._attempt = ()
        if not self._owed:
            return
        room, order, _ = self._plan[self._owed[0]]
        if room == self._crawl.state.room and choice.order.ids in (
            _as_typed(order),
            self._stand_in,
        ):
            self._attempt = choice.order.ids
        if choice.order.ids == ("rest",):
            self._slept_early = not self._attempt
        if choice.order.ids in (self._attempt, self._detour):
            self._tries[self._owed[0]] += 1

    def wants_light(self) -> bool | None:
        """Whether the next step needs a light or needs none, if it is here and it matters."""
        step = self._plan[self._owed[0]] if self._owed else None
        return step.light if step and step.room == self._crawl.state.room else None

    def heading(self) -> Choice | None:
        """The next step, if it is to leave this room."""
        room, order, _ = self._plan[self._owed[0]] if self._owed else ("", (), None)
        return (
            _typed(self._crawl, order)
            if room == self._crawl.state.room and order[0] == "go"
            else None
        )

    def aim(self, frame: Frame) -> Choice | None:
        """What the plan calls for now, or CLEAR. None when no step is left that can be taken."""
        self._detour = self._stand_in = ()
        while self._owed:
            number = self._owed[0]
            room, order, _ = self._plan[number]
            moot = self._is_moot(room, order) or self._has_slept_already(order)
            hopeful = not moot and (self._tries[number] < _TRIES or self._is_awaited(number))
            if hopeful and (choice := self._toward(frame, number)):
                return choice
            if not moot and self._is_awaited(number):
                return self._instead(frame, _typed(self._crawl, ("wait",)))
            if not (moot or order[0] == "await"):
                self._missed.append(number)
            del self._owed[0]
        return None

    def _is_awaited(self, number: int) -> bool:
        """The plan waits just before this step, for something that may not have come yet."""
        waited = number and self._plan[number - 1][:2] == (self._crawl.state.room, ("wait",))
        return bool(waited) and self._tries[number] < _WAITS

    def _has_slept_already(self, order: Ids) -> bool:
        state = self._crawl.state
        return order[0] == "rest" and self._slept_early and state.wakeful > state.minute

    def _is_moot(self, room: str, order: Ids) -> bool:
        crawl, state = self._crawl, self._crawl.state
        match order:
            case ("go", heading):
                way = crawl.world.ways[room][heading]
                if way.exit.do or state.room == room:
                    return False
                return way.to == state.room or way.to in state.visits
            case ("act", key):
                action = crawl.world.find(key)
                full = action.progress and clocks.is_full(crawl, action.progress)
                return bool(full or (action.once and key in state.done))
            case ("take", id):
                return id in state.items and id not in gear.floor(crawl, room)
            case ("search", *_):
                return f"rooms.{room}.searched" in state.done
            case ("open", id):
                return f"rooms.{room}.features.{id}.opened" in state.done
            case ("examine", id):
                return f"rooms.{room}.features.{id.removeprefix('feature:')}" in state.done
            case ("unpack", id):
                return id in state.items
            case ("attack", enemy):
                return state.room == room and all(foe.enemy != enemy for foe in foes.here(crawl))
            case ("wound", enemy):
                wounded = (f for f in foes.here(crawl, room) if f.enemy == enemy and f.form)
                return any(wounded)
            case ("talk", _) | ("goodbye",):
                return True  # conversations are opened and closed as topics call for them
        return False

    def _toward(self, frame: Frame, number: int) -> Choice | None:
        crawl, (room, order, _) = self._crawl, self._plan[number]
        if order[0] == "go":
            return self._travel(frame, crawl.world.ways[room][order[1]])
        if crawl.state.room != room:
            return self._head_for(frame, room)
        if order[0] in ("attack", "wound"):
            return self._quarry(order[1])
        if order[0] == "await":
            return self._await(*order[1:])
        order = _as_typed(order)
        return self._offered(frame, order) or self._make_possible(frame, number)

    def _await(self, enemy: str, leaves: str = "") -> Choice | None:
        self._waited += 1
        over = patrols.has_walked(self._crawl, enemy, leaves) or self._waited > _WAITS
        return None if over else _typed(self._crawl, ("wait",))

    def _offered(self, frame: Frame, order: Ids) -> Choice | None:
        """The plan knows the unlisted actions, and the answers."""
        known = (
            frame.choices if order[0] != "act" or listed(frame, order) else self._crawl.choices()
        )
        choices = (choice for choice in known if choice.order.ids == order)
        return next((judgement.spoken(self._crawl, choice) for choice in choices), None)

    def _quarry(self, enemy: str) -> Choice | None:
        for foe in sorted(foes.here(self._crawl), key=lambda foe: foe.stamina):
            if foe.enemy == enemy and foes.is_hostile(self._crawl, foe):
                return CLEAR
            if foe.enemy == enemy:
                return Choice(f"attack {enemy}", "", Attack(foe.key))
        return None

    def _head_for(self, frame: Frame, room: str) -> Choice | None:
        way = first_step(self._crawl, room)
        return self._pass(frame, way) if way else None

    def _travel(self, frame: Frame, way: Way) -> Choice | None:
        crawl = self._crawl
        if crawl.state.room != way.room:
            return self._head_for(frame, way.room if way.exit.do else way.to)
        if way.exit.hidden and way.passage not in crawl.state.found:
            if not way.exit.searchable:
                return None
            return self._instead(frame, _typed(self._crawl, ("search",)))
        if rooms.is_passable(crawl, way) or not (other := first_step(crawl, way.to)):
            return self._pass(frame, way)
        return self._pass(frame, other)

    def _pass(self, frame: Frame, way: Way) -> Choice | None:
        """Through a way out of this room, or at whatever blocks it."""
        crawl = self._crawl
        if rooms.is_passable(crawl, way):
            return _typed(self._crawl, ("go", way.direction))
        if other_means := judgement.stand_in(crawl, frame, judgement.way_past(way)):
            return self._instead(frame, other_means)
        if foes.hostile(crawl):
            return CLEAR
        if rooms.is_locked(crawl, way) and containers.may_tamper(crawl, way):
            how = "pick" if "lockpicks" in light.tags(crawl) else "force"
            return self._instead(frame, _typed(self._crawl, ("try", f"{how} {way.direction}")))
        if _turns_on_the_hour(way.exit.when):
            return self._bide(frame)
        return self._instead(frame, next(iter(having(frame.choices, "unpack")), None))

    def _bide(self, frame: Frame) -> Choice | None:
        return self._instead(
            frame, judgement.way_to_wait(self._crawl, frame) or _typed(self._crawl, ("wait",))
        )

    def _is_early(self, order: Ids, person: str) -> bool:
        """Whether the step is worth waiting for. A short cut is not, if there is a long way."""
        crawl = self._crawl
        if order[0] != "act":
            return False
        action = crawl.world.find(order[1])
        tests = (action.when, crawl.adventure.people[person].when if person else None)
        if not any(_turns_on_the_hour(test) and not crawl.holds(test) for test in tests):
            return False
        places = [id for kind, id in sorted(judgement.outcomes(crawl, action)) if kind == "at"]
        return not (places and first_step(crawl, places[0]))

    def _make_possible(self, frame: Frame, number: int) -> Choice | None:
        """The step is not among the choices, so something may stand in its way."""
        crawl, order = self._crawl, _as_typed(self._plan[number].order)
        person = self._person(order)
        if order[0] == "act" and not self._has_only_to_ask(order, person):
            wanted = judgement.outcomes(crawl, crawl.world.find(order[1]))
            if other_means := judgement.stand_in(crawl, frame, wanted):
                self._stand_in = other_means.order.ids
                return other_means
        if foes.fighters(crawl):
            hurried = order[0] in ("search", "examine") and self._tries[number] < 3
            return _typed(self._crawl, order) if hurried else CLEAR
        walks = person and crawl.adventure.people[person].route
        if walks and all(each.id != person for each in rooms.people(crawl)):
            self._tries[number] -= self._waited < _WAITS
            self._waited += 1
            return self._instead(frame, _typed(crawl, ("wait",)))
        if self._is_early(order, person):
            return self._bide(frame)
        if frame.phase == "talking" and (crawl.state.talking != person or crawl.state.replying):
            return _typed(self._crawl, ("goodbye",))
        if person and frame.phase != "talking":
            return self._instead(frame, listed(frame, ("talk", person)))
        if foes.hostile(crawl) and order[0] in ("act", "take"):
            return CLEAR
        if order[0] == "act":
            return self._instead(frame, next(iter(having(frame.choices, "unpack")), None))
        if order[0] == "take" and order[1] not in gear.floor(crawl):
            hidden = order[1] in crawl.place.room.hidden_items
            unsearched = f"rooms.{crawl.state.room}.searched" not in crawl.state.done
            return (
                self._instead(frame, _typed(self._crawl, ("search",)))
                if hidden and unsearched
                else None
            )
        return _typed(self._crawl, order) if self._tries[number] < 2 or order[0] == "try" else None

    def _has_only_to_ask(self, order: Ids, person: str) -> bool:
        """The step is a topic that talking to someone here would bring up."""
        crawl = self._crawl
        at_hand = any(each.id == person for each in rooms.people(crawl))
        free = crawl.state.talking != person and not foes.fighters(crawl)
        return at_hand and free and actions.is_on_offer(crawl, crawl.world.find(order[1]))

    def _person(self, order: Ids) -> str:
        if order[0] == "act" and order[1].startswith("people."):
            return order[1].split(".")[1]
        if order[0] in ("buy", "sell"):
            for person in rooms.people(self._crawl):
                if order[1] in person.sells if order[0] == "buy" else person.buys:
                    return person.id
        return ""

    def _instead(self, frame: Frame, choice: Choice | None) -> Choice | None:
        """A detour, which counts against the step so that it cannot go on for ever."""
        if (
            choice
            and frame.phase == "fight"
            and choice.order.tag not in ("act", "unpack", "search")
        ):
            return CLEAR
        self._detour = choice.order.ids if choice else ()
        return choice


def _as_typed(order: Ids) -> Ids:
    """The plan spells these two more fully than the choices do."""
    return order[:1] if order[0] in ("rest", "search") else order


def _typed(crawl: Crawl, order: Ids) -> Choice:
    words: Iterator[str] = (word.removeprefix("feature:").removeprefix("way:") for word in order)
    if order[0] == "hand":
        words = iter(("put", order[1], "in", order[2].removeprefix("feature:")))
    return Choice(" ".join(words).strip(), "", crawl.registry.command(order))


def _turns_on_the_hour(test: Expression | None) -> bool:
    return test is not None and ("fact", "hour") in test.names
