"""A player who has been told the way, and looks after the hero. Their tactics are given them.

They read the sheet, the adventure and the odds on the choices, and never the dice to come.
"""

from collections import Counter
from random import Random

from msgspec import structs

from rushlight.game.encounter import foes
from rushlight.game.kernel.events import Met, Moved, Rested
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Choice
from rushlight.play.frames import Frame
from rushlight.play.game import Game
from rushlight.workshop.playtest import judgement, upkeep
from rushlight.workshop.playtest.exploring import Explorer
from rushlight.workshop.playtest.itinerary import CLEAR, Itinerary
from rushlight.workshop.playtest.policy import Bearing, Plan, Tactics, usual

_FETCHING = ("take", "buy", "unpack")
_CASTING_ABOUT = 40  # commands spent exploring, before trying the plan again
_HABIT = 6  # times that one chore is done in one place at one time, before it is given up


class Guided:
    def __init__(self, plan: Plan, tactics: Tactics, whim: float = 0) -> None:
        """`whim` is the share of turns on which it takes any choice at all."""
        self._tactics, self._whim = tactics, whim
        self._plan = plan
        self._explorer = Explorer()

    def begin(self, game: Game, rng: Random) -> None:
        self._crawl = crawl = game.crawl
        self._rng = rng
        self._tactics.begin()
        self._explorer.begin(game, rng)
        self._itinerary = Itinerary(crawl, self._plan)
        fetched = (step.order[1] for step in self._plan if step.order[0] in _FETCHING)
        own = (id for id in crawl.adventure.items if id not in crawl.world.library.items)
        self._needed = frozenset((*fetched, *own))
        self._dropped: set[str] = set()
        self._chores: Counter[tuple[str, int, str]] = Counter()
        self._adrift = self._chases = 0
        self._fled, self._said = False, ""
        self._refused: set[str] = set()
        self._may_retreat = True  # once between sleeps, since only sleep makes it worth while

    def finish(self, frame: Frame) -> None:
        self._explorer.finish(frame)

    def choose(self, frame: Frame) -> str:
        self._observe(frame)
        # What the adventure has just refused is not tried again until something else is done.
        self._refused = {*self._refused, self._said} if frame.error else set()
        if self._refused and (left := [c for c in frame.choices if c.command not in self._refused]):
            frame = structs.replace(frame, choices=left)
        self._said = self._answer(frame)
        return self._said

    def _answer(self, frame: Frame) -> str:
        if self._whim and self._rng.random() < self._whim:
            choice = self._explorer.note(self._rng.choice(self._harmless(frame)))
            self._itinerary.commit(choice)
        elif frame.phase == "answering":
            return str(self._crawl.world.find(self._crawl.state.answering).answers[0])
        elif frame.phase in (*HERO_TURN, "threat"):
            choice = self._explorer.note(self._act(frame))
            self._itinerary.commit(choice)
            self._fled = choice.order.tag == "go" and self._crawl.state.stance == "fighting"
        elif frame.phase == "resting":
            choice = upkeep.make_camp(self._crawl, frame)
        elif frame.phase in ("stakes", "assigning", "resisting"):
            choice = self._tactics.at_roll(self._crawl, frame)
        else:
            choice = usual(frame)
        return choice.command

    def _observe(self, frame: Frame) -> None:
        self._explorer.observe(frame)
        self._itinerary.observe(frame)
        self._may_retreat |= Rested() in frame.events
        if any(isinstance(event, Moved) for event in frame.events):
            followed = self._fled and any(isinstance(event, Met) for event in frame.events)
            self._chases = self._chases + 1 if followed else 0

    def _act(self, frame: Frame) -> Choice:
        crawl = self._crawl
        if frame.phase == "threat":
            return self._fight(frame, self._itinerary.heading())
        if frame.phase == "fight":
            return self._fight(frame, self._aim(frame))
        if win := judgement.winning(crawl, frame):
            return win
        if frame.phase == "crawl" and (first := self._see_to_light(frame)):
            return first
        aim = self._aim(frame)
        if frame.phase == "talking":
            trading = aim.order.tag in ("buy", "sell", "act")
            return aim if trading or aim in frame.choices else usual(frame)
        helpless = foes.hostile(crawl)
        choice = (
            self._tactics.with_the_helpless(
                crawl, frame, Bearing(aim, needs=self._itinerary.needs())
            )
            if helpless
            else None
        )
        choice = choice or self._upkeep(frame, aim) or aim
        return self._roam(frame) if choice is CLEAR else choice

    def _fight(self, frame: Frame, aim: Choice | None) -> Choice:
        may_retreat = self._may_retreat and aim is CLEAR and upkeep.could_mend(self._crawl, frame)
        needs = self._itinerary.needs()
        bearing = Bearing(aim, *self._itinerary.business_here(), self._chases, may_retreat, needs)
        choice = self._tactics.in_fight(self._crawl, frame, bearing)
        self._may_retreat &= not (may_retreat and choice.order.tag == "go")
        return choice

    def _see_to_light(self, frame: Frame) -> Choice | None:
        """Nothing in the plan can be judged missing until the light is as it should be."""
        if (wanted := self._itinerary.wants_light()) is not None:
            return self._chore(upkeep.set_light(self._crawl, wanted))
        if not frame.status.dark:
            return None
        light = upkeep.tend_light(self._crawl, frame, self._itinerary.heading())
        return self._chore(self._sleep(frame)) or self._chore(light)

    def _aim(self, frame: Frame) -> Choice:
        if self._adrift >= _CASTING_ABOUT:
            self._itinerary.start_again()
            self._adrift = 0
        aim = self._itinerary.aim(frame)
        if aim is None and not self._itinerary.laps:
            self._itinerary.start_again()
            aim = self._itinerary.aim(frame)
        if aim is None:
            self._adrift += 1
        return aim or self._roam(frame)

    def _roam(self, frame: Frame) -> Choice:
        return self._explorer.roam(structs.replace(frame, choices=self._harmless(frame)))

    def _harmless(self, frame: Frame) -> list[Choice]:
        """The choices that do not throw the adventure away."""
        crawl = self._crawl
        ruinous = [
            c for c, a in judgement.offered(crawl, frame) if judgement.is_ruinous(crawl, a.do)
        ]
        return [choice for choice in frame.choices if choice not in ruinous] or frame.choices

    def _upkeep(self, frame: Frame, aim: Choice) -> Choice | None:
        crawl = self._crawl
        wanted = self._itinerary.wants_light()
        light = upkeep.tend_light(crawl, frame, aim) if wanted is not False else None
        if wanted and light and light.order.tag == "douse":
            light = None
        return (
            self._chore(upkeep.tend_pack(crawl, frame, self._needed, self._dropped))
            or self._chore(upkeep.tend_wounds(crawl, frame, self._needed))
            or self._errand(frame)
            or self._chore(self._sleep(frame))
            or self._chore(light)
        )

    def _errand(self, frame: Frame) -> Choice | None:
        choice = judgement.errand(self._crawl, frame, self._needed)
        return self._chore(choice, most=1)

    def _sleep(self, frame: Frame) -> Choice | None:
        return upkeep.bide_time(self._crawl, frame, self._itinerary)

    def _chore(self, choice: Choice | None, most: int = _HABIT) -> Choice | None:
        """Lets it through unless it has been done over and over to no purpose."""
        if choice:
            state = self._crawl.state
            spot = (state.room, state.visits[state.room], choice.command)
            self._chores[spot] += 1
            if self._chores[spot] <= most:
                return choice
        return None
