"""A curious player, who reads nothing but frames and prefers whatever is untried."""

from collections import Counter
from random import Random

from msgspec import structs

from rushlight.game.explore.improvising import Improvise
from rushlight.game.kernel.events import Acted, Found, Gained, Moved, Unlocked
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Choice
from rushlight.game.kernel.state import Ids
from rushlight.game.story import DEATH
from rushlight.play.frames import Frame
from rushlight.play.game import Game
from rushlight.workshop.playtest.notebook import Notebook, Spot, spot
from rushlight.workshop.playtest.policy import having, listed, usual, vigour

_WORTH_TRYING = (
    *("go", "act", "take", "examine", "open", "talk", "search", "unpack"),
    *("use", "buy", "sell", "rule"),
)
_WORTH_A_LOOK: Ids = ("talk", "")  # stands for whatever may be new in a room
_RETRIES = 4
_PATIENCE = 40  # commands in one room before it is time to leave


class Explorer:
    def __init__(self) -> None:
        # These last from run to run.
        self._all_notes = Notebook()
        self._ever: set[Spot] = set()
        self._regrets: set[Ids] = set()  # actions that lost a run, or gave it up, on the spot

    def begin(self, game: Game, rng: Random) -> None:
        self._rng = rng
        self._lesser = {id for id, each in game.crawl.adventure.endings.items() if each.lesser}
        self._nerve = rng.random()
        self._diligence = rng.uniform(0.3, 1)
        self._hasty = rng.random() < 0.5  # makes straight for where earlier runs left off
        self._notes = Notebook()
        self._tried: Counter[Spot] = Counter()
        self._passed: set[Ids] = set()  # actions that have worked at least once
        self._shut: set[Spot] = set()  # known exits that could not be taken when last there
        self._locked: list[str] = []  # the directions that were locked when this room was described
        self._room, self._stay = "", 0
        self._last: Ids = ()
        self._news = False
        self._refused: set[Ids] = set()  # since the last command that was not

    def finish(self, frame: Frame) -> None:
        ending = frame.ending
        lost = ending and (not ending.win or ending.id in self._lesser) and ending.id != DEATH
        if lost and self._last[:1] == ("act",):
            self._regrets.add(self._last)

    def choose(self, frame: Frame) -> str:
        self._refused = {*self._refused, self._last} if frame.error else set()
        self.observe(frame)
        if left := [c for c in frame.choices if self._refused and c.order.ids not in self._refused]:
            frame = structs.replace(frame, choices=left)
        if frame.phase not in HERO_TURN:
            sure = frame.phase == "dying" or self._rng.random() < 0.9
            return (usual(frame) if sure else self._rng.choice(frame.choices)).command
        choice = self._fight(frame) if frame.phase == "fight" else self._upkeep(frame)
        choice = choice or self.roam(frame)
        # A light is among the choices wherever a dark room lies next door.
        if choice.order.tag == "go" and frame.phase == "crawl":
            choice = next(iter(having(frame.choices, "light")), choice)
        return self.note(choice).command

    # Memory

    def observe(self, frame: Frame) -> None:
        for event in frame.events:
            if isinstance(event, Moved) and self._last[:1] == ("go",):
                for notes in (self._notes, self._all_notes):
                    notes.leads.setdefault(self._room, {})[self._last[1]] = event.room
                self._last = ()
            elif isinstance(event, Acted | Found | Gained | Unlocked):
                self._news = True
                if isinstance(event, Acted):
                    self._passed.add(("act", event.key))
        self._stay = self._stay + 1 if frame.status.room == self._room else 0
        self._room = room = frame.status.room
        if any(line.tone == "exits" for line in frame.lines):
            self._locked = [way.direction for way in frame.scene.exits if way.locked]
        if frame.phase in ("crawl", "fight"):
            orders = [choice.order.ids for choice in self._options(frame)]
            self._notes.offers[room], self._all_notes.offers[room] = orders, orders.copy()
            known = {(room, ("go", heading)) for heading in self._all_notes.leads.get(room, ())}
            self._shut -= known
            self._shut |= {each for each in known if each[1] not in orders}

    def note(self, choice: Choice) -> Choice:
        self._last = choice.order.ids
        self._tried[spot(self._room, choice.order.ids)] += 1
        self._ever.add(spot(self._room, choice.order.ids))
        return choice

    def _is_fresh(self, room: str, order: Ids) -> bool:
        """Whether it is still to be tried in this run."""
        tried = self._tried[spot(room, order)]
        if order[0] == "go":
            return order[1] not in self._notes.leads.get(room, ()) and tried < _RETRIES
        if order[0] == "act":
            unfinished = order not in self._passed and tried < _RETRIES
            return order not in self._regrets and (not tried or unfinished)
        return not tried

    def _is_new(self, room: str, order: Ids) -> bool:
        """Whether no run has tried it."""
        return spot(room, order) not in self._ever

    def _options(self, frame: Frame) -> list[Choice]:
        options = having(frame.choices, *_WORTH_TRYING)
        for heading in self._locked if frame.phase == "crawl" else ():
            for how in () if listed(frame, ("go", heading)) else ("force", "pick"):
                options.append(Choice(f"try {how} {heading}", "", Improvise(f"{how} {heading}")))
        return options

    # Staying alive

    def _upkeep(self, frame: Frame) -> Choice | None:
        choices = frame.choices
        if lights := having(choices, "swap") + having(choices, "light") * frame.status.dark:
            return lights[0]
        if drops := having(choices, "drop"):
            dropped = self._rng.choice(drops)
            self._tried[self._room, ("take", dropped.order.ids[1])] += 1
            return dropped
        if vigour(frame) < 0.4:
            pressed = any(2 * clock.value >= (clock.max or 0) for clock in frame.status.clocks)
            for remedy in having(choices, "use", "first_aid", *(["rest"] if not pressed else [])):
                if self._tried[spot(self._room, remedy.order.ids)] < 2:
                    return remedy
        return None

    def _fight(self, frame: Frame) -> Choice:
        choices, rng, left = frame.choices, self._rng, vigour(frame)
        if frame.status.dark and (lights := having(choices, "light")):
            return lights[0]
        novel = [
            c for c in having(choices, "act", "parley") if self._is_fresh(self._room, c.order.ids)
        ]
        if novel and rng.random() < 0.7:
            return rng.choice(novel)
        if left < 0.35 and (remedies := having(choices, "use")):
            return rng.choice(remedies)
        afraid = left < self._nerve or self._stay > _PATIENCE
        if afraid and (exits := having(choices, "go")):
            return self._onward(frame) or rng.choice(exits)
        if rng.random() < 0.15:
            return rng.choice(choices)
        return next(iter(having(choices, "attack")), usual(frame))

    # Exploring

    def roam(self, frame: Frame) -> Choice:
        """Something untried here, or else a step toward the nearest place that has any."""
        rng, options = self._rng, self._options(frame)
        # A clock that has just moved is worth another go.
        if self._last[:1] == ("act",) and any(line.tone == "clock" for line in frame.lines):
            again = listed(frame, self._last)
            if again and self._tried[spot(self._room, self._last)] < 3 * _RETRIES:
                return again
        fresh = [choice for choice in options if self._is_fresh(self._room, choice.order.ids)]
        deeds = [choice for choice in fresh if choice.order.tag != "go"]
        if new := [choice for choice in fresh if self._is_new(self._room, choice.order.ids)]:
            return rng.choice([choice for choice in new if choice in deeds] or new)
        if self._hasty and frame.phase == "crawl" and (step := self._hurry(frame, deeds)):
            return step
        for chore in having(deeds, "search", "try", "buy", "sell"):
            if rng.random() > self._diligence:
                self._tried[spot(self._room, chore.order.ids)] += 1
                deeds.remove(chore)
        if deeds:
            return rng.choice(deeds)
        if frame.phase == "talking":
            return usual(frame)
        return self._onward(frame) or self._start_afresh(frame, options)

    def _hurry(self, frame: Frame, deeds: list[Choice]) -> Choice | None:
        """Picks up what lies on the way, and stops to act only where the road is shut."""
        if loot := having(deeds, "take"):
            return loot[0]
        actions = having(deeds, "act")
        shut = {each for each in self._shut if each[0] != self._room or not actions}
        order = self._all_notes.toward(self._room, self._is_new, shut)
        return listed(frame, order) or (self._rng.choice(actions) if order and actions else None)

    def _onward(self, frame: Frame) -> Choice | None:
        here = self._room
        if unknown := [c for c in having(frame.choices, "go") if self._is_fresh(here, c.order.ids)]:
            leads = self._all_notes.leads.get(here, {})
            # The way back is never the first to try.
            ahead = [c for c in unknown if leads.get(c.order.ids[1]) not in self._notes.offers]
            new = [choice for choice in ahead if self._is_new(here, choice.order.ids)]
            return self._rng.choice(new or ahead or unknown)
        return listed(frame, self._notes.toward(here, self._is_fresh, self._shut))

    def _start_afresh(self, frame: Frame, options: list[Choice]) -> Choice:
        """All that is known has been tried. What has happened since may have changed it."""
        rng = self._rng
        regretted = [choice for choice in options if choice.order.ids in self._regrets]
        if regretted and rng.random() < 0.3:
            return rng.choice(regretted)
        if not self._news:
            return rng.choice(options if options and rng.random() < 0.9 else frame.choices)
        self._news = False
        for each in [each for each in self._tried if each[1][0] in ("act", "talk", "try", "go")]:
            del self._tried[each]
        for room, orders in self._notes.offers.items():
            orders += [_WORTH_A_LOOK] if room != self._room else []
        return rng.choice(having(options, "go") or frame.choices)
