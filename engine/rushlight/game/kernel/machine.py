"""The two machines.

In the crawl's, every question put to the player is a state, and `gm` is the time between. The
encounter's says how things stand with the enemies at hand.
"""

from functools import cache
from typing import TYPE_CHECKING, Any

from transitions import Event, Machine

from rushlight.game.kernel.state import State

if TYPE_CHECKING:
    from rushlight.game.kernel.crawl import Crawl

QUESTIONS = (
    "creation",
    "town",
    "crawl",  # the spotlight is on the hero
    "talking",
    "answering",  # a question waits for typed words
    "fight",  # the spotlight is on the hero, with enemies at hand
    "threat",  # the spotlight is on an enemy
    "stakes",
    "assigning",
    "resisting",
    "resting",
    "dying",
)
PHASES = (*QUESTIONS, "gm", "ended")
AT_LEISURE = ("crawl", "talking")
HERO_TURN = (*AT_LEISURE, "fight")
UNDER_WAY = tuple(phase for phase in QUESTIONS if phase not in ("creation", "town"))
# A crawling round, the GM's half included, stays in `crawl` unless something interrupts it.
_GM = ["gm", "crawl"]
_MAY_ROLL = [*HERO_TURN, "threat", "answering", "dying", "town", "gm"]

TRANSITIONS: list[dict[str, Any]] = [
    {"trigger": "hand_over", "source": [q for q in QUESTIONS if q != "crawl"], "dest": "gm"},
    # Who gets the spotlight once the GM is done: the first whose guard holds.
    {"trigger": "spotlight", "source": "crawl", "dest": None, "conditions": "all_quiet"},
    {"trigger": "spotlight", "source": _GM, "dest": "threat", "conditions": "enemy_strikes"},
    {"trigger": "spotlight", "source": _GM, "dest": "fight", "conditions": "enemy_at_hand"},
    {"trigger": "spotlight", "source": _GM, "dest": "talking", "conditions": "in_talk"},
    {"trigger": "spotlight", "source": "gm", "dest": "town", "conditions": "in_town"},
    {"trigger": "spotlight", "source": _GM, "dest": "crawl"},
    {"trigger": "create", "source": ["creation", "gm"], "dest": "creation"},
    {"trigger": "set_stakes", "source": [*_MAY_ROLL, "stakes"], "dest": "stakes"},
    {"trigger": "assign", "source": [*_MAY_ROLL, "stakes"], "dest": "assigning"},
    {
        "trigger": "resist",
        "source": [*_MAY_ROLL, "stakes", "assigning", "resisting"],
        "dest": "resisting",
    },
    {"trigger": "pose", "source": [*HERO_TURN, "threat"], "dest": "answering"},
    {"trigger": "make_camp", "source": [*AT_LEISURE, "resting"], "dest": "resting"},
    {"trigger": "fall", "source": [*_GM, "dying"], "dest": "dying"},
    {"trigger": "finish", "source": _GM, "dest": "ended"},
]


class _Event(Event):
    """Has guards and `after`, and skips the library's queue and its other callbacks, all unused."""

    def trigger(self, model: object, *args: object, **kwargs: object) -> bool:
        attribute = self.machine.model_attribute
        if not (ways := self.transitions.get(getattr(model, attribute))):
            return bool(super().trigger(model))
        for way in ways:
            for guard in way.conditions:
                if not getattr(model, str(guard.func))():
                    break
            else:
                if way.dest:
                    setattr(model, attribute, way.dest)
                for name in way.after:
                    getattr(model, str(name))()
                return True
        return False


class _Machine(Machine):
    event_cls = _Event


@cache
def spotlight_machine() -> Machine:
    """It holds no state, so every run shares it."""
    return _Machine(
        None,
        list(PHASES),
        initial=State.defaults["phase"],
        transitions=TRANSITIONS,
        auto_transitions=False,
        model_attribute="phase",
    )


class Spotlight:
    """The machine's model. Its phase lives in the game state, and so is saved and undone."""

    def __init__(self, crawl: "Crawl") -> None:
        self._crawl = crawl
        self._state = crawl.state

    @property
    def phase(self) -> str:
        return self._state.phase

    @phase.setter
    def phase(self, phase: str) -> None:
        self._state.phase = phase

    def fire(self, trigger: str) -> None:
        """Raises MachineError if the present phase has no such transition."""
        # Most rounds end where they began, by the first transition, which need not be asked.
        if trigger != "spotlight" or self._state.phase != "crawl" or not self.all_quiet():
            spotlight_machine().events[trigger].trigger(self)

    def all_quiet(self) -> bool:
        state = self._state
        return not (state.stance or state.talking)

    def enemy_strikes(self) -> bool:
        return bool(self._state.attacker)

    def enemy_at_hand(self) -> bool:
        return self._crawl.rules.turns.in_fight(self._crawl)

    def in_talk(self) -> bool:
        return bool(self._state.talking)

    def in_town(self) -> bool:
        return not self._state.room


APART = "apart"
OFF_GUARD = ("asleep", "unaware")
STANCES = (APART, *OFF_GUARD, "noticed", "fighting")

ENCOUNTER_TRANSITIONS: list[dict[str, Any]] = [
    {"trigger": "find_asleep", "source": APART, "dest": "asleep"},
    {"trigger": "find_unaware", "source": APART, "dest": "unaware"},
    {"trigger": "notice", "source": [APART, *OFF_GUARD], "dest": "noticed"},
    {"trigger": "engage", "source": list(STANCES[:-1]), "dest": "fighting"},
    {"trigger": "part", "source": list(STANCES[1:]), "dest": APART, "after": "forget_fight"},
]
_MEETINGS = {"asleep": "find_asleep", "unaware": "find_unaware", "noticed": "notice"}


@cache
def encounter_machine() -> Machine:
    """It holds no state, so every run shares it."""
    return _Machine(
        None,
        list(STANCES),
        initial=APART,
        transitions=ENCOUNTER_TRANSITIONS,
        auto_transitions=False,
    )


class Encounter:
    """The encounter machine's model. Nothing else writes `state.stance`."""

    def __init__(self, state: State) -> None:
        self._state = state

    @property
    def state(self) -> str:
        return self._state.stance or APART

    @state.setter
    def state(self, stance: str) -> None:
        self._state.stance = "" if stance == APART else stance

    def _fire(self, trigger: str) -> None:
        """Raises MachineError if the present stance has no such transition."""
        encounter_machine().events[trigger].trigger(self)

    def meet(self, mood: str) -> None:
        self._fire(_MEETINGS.get(mood, "engage"))

    def notice(self) -> None:
        if self.state in OFF_GUARD:
            self._fire("notice")

    def engage(self) -> None:
        if self.state != "fighting":
            self._fire("engage")

    def part(self) -> None:
        self._fire("part")

    def forget_fight(self) -> None:
        self._state.attacker = self._state.engaged = self._state.ground = ""
        self._state.seizures = self._state.lull = 0
