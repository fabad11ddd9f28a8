"""The opening menu: a line in, and the next question or what was chosen out."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct

from rushlight.content.load import load_pack
from rushlight.game.kernel.nouns import Noun, matches, words
from rushlight.journal import Summary, list_saves
from rushlight.journal.disk import DISK
from rushlight.journal.storage import Store
from rushlight.play.start import fresh_seed
from rushlight.sitting.destinations import Destination, known_adventures, known_rules
from rushlight.sitting.roll import Hero, roll, unfound_bones
from rushlight.sitting.sitting import QUIT

_GREETING = "Rushlight. One hero, one torch, and the dark."
_MAX_RUNS = 12
_MAX_HEROES = 50


class NewGame(Struct, frozen=True, tag="new"):
    adventure: Destination
    rules: str
    seed: str = ""
    """For the dice, if it is not to be a fresh one."""


class Resume(Struct, frozen=True, tag="resume"):
    save: Path


class Watch(Struct, frozen=True, tag="watch"):
    save: Path


class Leave(Struct, frozen=True, tag="leave"):
    pass


Chosen = NewGame | Resume | Watch | Leave


class Question(Struct, frozen=True):
    text: str
    options: Sequence[tuple[str, "Chosen | Callable[[], Question | Chosen]"]]
    """Each label with what it leads to. Enter takes the first."""
    headings: Sequence[str] = ()
    """How each label starts, where a front end may set that apart from the rest."""


class Menu:
    """With one adventure or one ruleset to choose from, that question is not asked."""

    def __init__(
        self,
        store: Store = DISK,
        adventures: Callable[[], Sequence[Destination]] = known_adventures,
        rules: Callable[[], Sequence[str]] = known_rules,
        *,
        can_leave: bool = True,
        today: Callable[[], date] = date.today,
    ) -> None:
        """Delves are on offer unless the adventures have been narrowed."""
        self._store, self._today = store, today
        self._adventures = adventures
        self._rules = rules
        self._asked = [self._opening(store, can_leave)]
        self.error: str | None = None

    @property
    def question(self) -> Question:
        return self._asked[-1]

    def send(self, line: str) -> Chosen | None:
        """By number or by words. None while there is still a `question`."""
        self.error, word, options = None, line.strip().lower(), self.question.options
        if word == "back" and len(self._asked) > 1:
            self._asked.pop()
            return None
        if word in (*QUIT, "back"):
            return Leave()
        nouns = [Noun(str(n), label) for n, (label, _) in enumerate(options, 1)]
        found = matches(words(word[:200]), nouns) if word else nouns[:1]
        if len(found) > 1:
            found = [each for each in found if each.name.lower().startswith(word)]
        if len(found) != 1:
            self.error = f"Type a number from 1 to {len(options)}, 'back' or 'quit'."
            return None
        answer = options[int(found[0].id) - 1][1]
        following = answer() if callable(answer) else answer
        if isinstance(following, Question):
            self._asked.append(following)
            return None
        return following

    def as_dict(self) -> dict[str, Any]:
        """The question in the shape of a frame, less what only a run has."""
        choices: list[dict[str, Any]] = [
            {"command": str(n), "label": label}
            for n, (label, _) in enumerate(self.question.options, 1)
        ]
        for choice, heading in zip(choices, self.question.headings, strict=False):
            choice["heading"] = heading
        choices[0]["default"] = True
        text = self.error or self.question.text
        return {"text": text, "phase": "menu", "choices": choices, "error": self.error}

    def _opening(self, store: Store, can_leave: bool) -> Question:
        runs = [run for run in list_saves(store) if not run.fault]
        unfinished = [run for run in runs if not run.outcome]
        options: list[tuple[str, Chosen | Callable[[], Question | Chosen]]] = []
        if unfinished:
            options.append((f"Continue: {_describe(unfinished[0])}", Resume(unfinished[0].path)))
        options.append(("New game", self._which_adventure))
        if self._adventures is known_adventures:
            rules = runs[0].rules if runs else ""
            options.append(("Delve: a dungeon that nobody knows", partial(self._delve, rules)))
            daily = f"The day's delve: the same for everyone on {self._today():%d %B}"
            options.append((daily, partial(self._delve, rules, daily=True)))
        if len(unfinished) > 1:
            options.append(("Continue another run", partial(_which_run, unfinished, Resume)))
        if won := [run for run in runs if run.won]:
            options.append(("Go back to a winner", partial(_which_run, won, Resume)))
        if runs:
            options.append(("Roll of heroes", self._which_hero))
            options.append(("Watch a replay", partial(_which_run, runs, Watch)))
        if can_leave:
            options.append(("Quit", Leave()))
        return Question(_GREETING, options)

    def _delve(self, last_rules: str, *, daily: bool = False) -> Chosen:
        """Under the rules last played, so that there is nothing more to ask."""
        from rushlight.sitting.rumours import first_delve

        known = self._rules()
        rules = last_rules if last_rules in known else known[0]
        if daily:
            seed = f"{self._today():%Y%m%d}"
            return NewGame(first_delve(seed), rules, seed)
        return NewGame(first_delve(fresh_seed(), unfound_bones(self._store)), rules)

    def _which_hero(self) -> Question:
        heroes = roll(self._store)
        if not heroes:
            return Question("Nobody is on the roll yet.", [("New game", self._which_adventure)])
        options = [(hero.line, partial(_about, hero)) for hero in heroes[:_MAX_HEROES]]
        return Question("The roll of heroes. Whose story?", options)

    def _which_adventure(self) -> Question | Chosen:
        places = self._adventures()
        if len(places) == 1:
            return self._which_rules(places[0])
        options = [
            (f"{place.title}. {place.blurb}".strip(), partial(self._which_rules, place))
            for place in places
        ]
        return Question("Which adventure?", options, [f"{place.title}." for place in places])

    def _which_rules(self, place: Destination) -> Question | Chosen:
        ids = self._rules()
        if len(ids) == 1:
            return NewGame(place, ids[0])
        packs = {id: load_pack(id).pack for id in ids}
        options = [(f"{pack.id}: {pack.text}", NewGame(place, id)) for id, pack in packs.items()]
        return Question("Which rules?", options, [f"{pack.id}:" for pack in packs.values()])


def _about(hero: Hero) -> Question:
    options: list[tuple[str, Chosen]] = [("Watch their last run", Watch(hero.save))]
    if hero.can_go_on:
        options.insert(0, ("Play on", Resume(hero.save)))
    told = [f"{hero.name} ({hero.rules}) {hero.fate}.", *(f"- {deed}" for deed in hero.deeds)]
    return Question("\n".join([*told, "What now?"]), options)


def _which_run(runs: list[Summary], then: type[Resume | Watch]) -> Question:
    return Question("Which run?", [(_describe(run), then(run.path)) for run in runs[:_MAX_RUNS]])


def _describe(run: Summary) -> str:
    notes = ", ".join((run.rules, *run.marks, f"{run.last_played:%d %b %H:%M}"))
    where = ", ".join(filter(None, (run.place, run.outcome)))
    return f"{run.hero or 'A new hero'} in {run.adventure}: {where} ({notes})"
