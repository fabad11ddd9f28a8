"""A curious player, who reads nothing but frames and prefers whatever is untried."""

import re
from collections import Counter, deque
from random import Random

from rushlight.game.events import Acted, Found, Gained, Moved, Unlocked
from rushlight.game.machine import HERO_TURN
from rushlight.game.playbook import Choice
from rushlight.game.state import Command
from rushlight.play.frames import Frame
from rushlight.play.game import Game
from rushlight.workshop.playtest.policy import having, usual, vigour

_WORTH_TRYING = frozenset(("act", "take", "examine", "open", "talk", "search", "unpack", "try"))
_EVER_AT_HAND = frozenset(("use", "buy", "sell", "rule"))
_LOCKED = re.compile(r"(?:: |, )([^,()]+) \([^)]*\blocked\b")
_RETRIES = 4
_PATIENCE = 40  # commands in one room before it is time to leave


class Explorer:
    def __init__(self) -> None:
        self._regrets: set[Command] = set()  # actions that lost an earlier run on the spot

    def begin(self, game: Game, whim: Random) -> None:
        self._whim = whim
        self._tried: Counter[tuple[str, Command]] = Counter()
        self._tries: Counter[Command] = Counter()
        self._passed: set[Command] = set()  # actions that have worked at least once
        self._leads: dict[str, dict[str, str]] = {}  # room, direction, where it came out
        self._waiting: dict[str, list[Command]] = {}  # what was on offer when last there
        self._nerve = whim.random()
        self._room, self._stay = "", 0
        self._last: Command = ()
        self._locked: list[str] = []  # the directions that this room's description calls locked
        self._news = 0

    def finish(self, frame: Frame) -> None:
        lost = frame.ending and not frame.ending.win and frame.ending.id != "death"
        if lost and self._last[:1] == ("act",):
            self._regrets.add(self._last)

    def choose(self, frame: Frame) -> str:
        self.observe(frame)
        if frame.phase not in HERO_TURN:
            return self._answer(frame).command
        choice = self._fight(frame) if frame.phase == "fight" else self._upkeep(frame)
        choice = choice or self.roam(frame)
        # A light is among the choices wherever a dark room lies next door.
        if choice.order[0] == "go" and frame.phase == "crawl":
            choice = next(iter(having(frame.choices, "light")), choice)
        return self.note(choice).command

    # Memory

    def observe(self, frame: Frame) -> None:
        for event in frame.events:
            if isinstance(event, Moved) and self._last[:1] == ("go",):
                self._leads.setdefault(self._room, {})[self._last[1]] = event.room
                self._last = ()
            elif isinstance(event, Acted | Found | Gained | Unlocked):
                self._news += 1
                if isinstance(event, Acted):
                    self._passed.add(("act", event.key))
        self._stay = self._stay + 1 if frame.status.room == self._room else 0
        self._room = frame.status.room
        for line in frame.lines:
            if line.tone == "exits":
                self._locked = _LOCKED.findall(line.text)
        if frame.phase in ("crawl", "fight"):
            self._waiting[self._room] = [choice.order for choice in self._options(frame)]

    def note(self, choice: Choice) -> Choice:
        self._last = choice.order
        self._tried[self._spot(self._room, choice.order)] += 1
        self._tries[choice.order] += 1
        return choice

    def _spot(self, room: str, order: Command) -> tuple[str, Command]:
        """An action is the same one wherever it is offered."""
        return ("" if order[0] == "act" or order[0] in _EVER_AT_HAND else room), order

    def _is_fresh(self, room: str, order: Command) -> bool:
        if order[0] == "go":
            return order[1] not in self._leads.get(room, ()) and self._tried[room, order] < _RETRIES
        tried = self._tried[self._spot(room, order)]
        if order[0] == "act":
            unfinished = order not in self._passed and tried < _RETRIES
            return order not in self._regrets and (not tried or unfinished)
        return not tried and ("", ("drop", *order[1:])) not in self._tried

    def _options(self, frame: Frame) -> list[Choice]:
        options = having(frame.choices, "go", *_WORTH_TRYING, *_EVER_AT_HAND)
        if frame.phase == "crawl":
            usable = [choice.order[1] for choice in having(options, "go")]
            for heading in self._locked:
                for how in () if heading in usable else ("force", "pick"):
                    options.append(Choice(f"try {how} {heading}", "", ("try", f"{how} {heading}")))
        return options

    # Choosing

    def _answer(self, frame: Frame) -> Choice:
        if frame.phase == "dying" or self._whim.random() < 0.9:
            return usual(frame)
        return self._whim.choice(frame.choices)

    def _upkeep(self, frame: Frame) -> Choice | None:
        choices = frame.choices
        if lights := having(choices, "swap") + having(choices, "light") * frame.status.dark:
            return lights[0]
        if drops := having(choices, "drop"):
            dropped = self._whim.choice(drops)
            self._tried["", dropped.order] += 1
            return dropped
        if vigour(frame) < 0.4:
            for remedy in having(choices, "use", "first_aid", "rest"):
                if self._tries[remedy.order] < 2:
                    return remedy
        return None

    def _fight(self, frame: Frame) -> Choice:
        choices, whim = frame.choices, self._whim
        if frame.status.dark and (lights := having(choices, "light")):
            return lights[0]
        novel = [c for c in having(choices, "act", "parley") if self._is_fresh(self._room, c.order)]
        if novel and whim.random() < 0.7:
            return whim.choice(novel)
        afraid = vigour(frame) < self._nerve or self._stay > _PATIENCE
        if afraid and (exits := having(choices, "go")):
            return self._onward(exits) or whim.choice(exits)
        attacks = having(choices, "attack")
        return attacks[0] if attacks and whim.random() < 0.8 else whim.choice(choices)

    def roam(self, frame: Frame) -> Choice:
        """Something untried here, or else a step toward the nearest place that has any."""
        whim, options = self._whim, self._options(frame)
        fresh = [choice for choice in options if self._is_fresh(self._room, choice.order)]
        # A clock that has just moved is worth another go.
        if self._last[:1] == ("act",) and any(line.tone == "clock" for line in frame.lines):
            again = [choice for choice in options if choice.order == self._last]
            if again and self._tries[self._last] < 3 * _RETRIES:
                return again[0]
        deeds = [choice for choice in fresh if choice.order[0] != "go"]
        if frame.phase == "talking":
            return whim.choice(deeds) if deeds else usual(frame)
        if fresh:
            return whim.choice(deeds if deeds and whim.random() < 0.9 else fresh)
        return self._onward(having(options, "go")) or self._start_afresh(frame, options)

    def _onward(self, exits: list[Choice]) -> Choice | None:
        here = self._room
        if unknown := [choice for choice in exits if self._is_fresh(here, choice.order)]:
            return self._whim.choice(unknown)
        leads = self._leads.get(here, {})
        first = {leads[c.order[1]]: c for c in exits if leads.get(c.order[1], here) != here}
        frontier = deque(first)
        while frontier:
            room = frontier.popleft()
            waiting = self._waiting.get(room)
            if waiting and any(self._is_fresh(room, order) for order in waiting):
                return first[room]
            for beyond in self._leads.get(room, {}).values():
                if beyond not in first and beyond != here:
                    first[beyond] = first[room]
                    frontier.append(beyond)
        return None

    def _start_afresh(self, frame: Frame, options: list[Choice]) -> Choice:
        """All that is known has been tried. What has happened since may have changed it."""
        regretted = [choice for choice in options if choice.order in self._regrets]
        if regretted and self._whim.random() < 0.3:
            return self._whim.choice(regretted)
        if not self._news:
            return self._whim.choice(frame.choices)
        self._news = 0
        for spot in [spot for spot in self._tried if spot[1][0] in ("act", "talk", "try", "go")]:
            del self._tried[spot]
        for room, orders in self._waiting.items():
            if room != self._room:
                orders.append(("talk", ""))  # stands for whatever may be new there
        return self._whim.choice(having(options, "go") or frame.choices)
