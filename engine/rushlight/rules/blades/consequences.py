"""What a roll is about to cost, and the ways of answering it: resistance, armour, or neither."""

from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from rushlight.content import effects
from rushlight.content.text import capital, listing
from rushlight.game.hero import party
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.memo import Worked, remembered
from rushlight.game.kernel.registry import BAD, CLEAN, PARTIAL, Odds
from rushlight.game.kernel.state import HERO, LIMITED, Challenge, Peril, Roll
from rushlight.game.rolls import attempts, challenges
from rushlight.game.rolls.dominance import unbeaten
from rushlight.game.time import clocks
from rushlight.rules.blades import harm, load, odds, stress
from rushlight.rules.blades.experience import ATTRIBUTES

LESS_EFFECT = Peril("It does less than you hoped", tag="reduced effect")
SLOW_GOING = Peril("It is slow going", tag="an extra round")
PROTECTOR = "protector:"
"""Among a thrown roll's options, this comes before whoever has stepped in."""
MAX_LISTED = 7

# Rough worth in stress, used only to pick the default and to order the choices.
_HARM = (0.0, 1.6, 3.6, 9.0, 200.0)
_BREAKING = {"trauma": 9.0, "retirement": 200.0, "collapse": 5.0}
_CONDITION, _TICK, _FULL_CLOCK, _TROUBLE, _SETBACK = 1.2, 0.8, 3.0, 0.8, 0.3
_FRESH = 0.6
_DOOM = 12.0  # the whole of a clock that ends the run
_ARMOUR, _LOAD, _LAST_LOAD = 1.7, 0.5, 1.5


@remembered
def _side_cost(crawl: Crawl, peril: Peril, level: int) -> str:
    """All but harm and failure."""
    if peril in (LESS_EFFECT, SLOW_GOING):
        return peril.tag
    parts = []
    if peril.condition and not (peril.foe and level == LIMITED):
        parts.append(challenges.cost(crawl, Peril("", condition=peril.condition), level))
    secret = peril.tick and clocks.is_secret(crawl, crawl.adventure.clocks[peril.tick])
    if peril.tick and not secret and not clocks.is_full(crawl, peril.tick):
        parts.append(challenges.cost(crawl, Peril("", tick=peril.tick), level))
    if peril.tag and level > LIMITED:
        parts.append(challenges.cost(crawl, Peril("", tag=peril.tag), level))
    written = crawl.world.find(peril.source) if peril.source else None
    if secret or (written and (written.reduced if level == LIMITED else written.do)):
        parts.append("a slight complication" if level == LIMITED else "a complication")
    return " and ".join(parts)


@remembered
def cost(crawl: Crawl, peril: Peril, level: int, who: str) -> str:
    """What a consequence does at a level, in a few words."""
    parts = ["failure"] * peril.fail
    if level and peril.harm:
        row = harm.row_for(harm.track(crawl, peril.victim or who), harm.slots(crawl), level)
        parts.append(_harm_words(crawl, peril, level, row))
    parts.append(_side_cost(crawl, peril, level) if level else "")
    return " and ".join(filter(None, parts))


def _harm_words(crawl: Crawl, peril: Peril, level: int, row: int) -> str:
    victim = f" to {party.name(crawl, peril.victim)}" if peril.victim else ""
    return f"{harm.NAMES[row]} harm{victim}" + (
        f" (moved up from {harm.NAMES[level]})" if row > level else ""
    )


def _weigh_ticks(crawl: Crawl, id: str, level: int) -> float:
    """A hidden clock is weighed blind, so that the default gives nothing away."""
    clock, ticks = crawl.adventure.clocks[id], crawl.formula("ticks", level=level)
    if clocks.is_secret(crawl, clock):
        return _TICK * ticks
    room = clock.segments - clocks.filled(crawl, id)
    if any(isinstance(effect, effects.End) for effect in clock.full):
        return _HARM[harm.FATAL] if ticks >= room else _DOOM * ticks / max(1, room)
    return _TICK * ticks + _FULL_CLOCK * (ticks >= room > 0)


class Answer(NamedTuple):
    """Consequences by their place in the list. One may take several boxes of armour."""

    armoured: tuple[int, ...] = ()
    resisted: tuple[int, ...] = ()

    @property
    def command(self) -> str:
        parts = [
            f"{word} {' '.join('abcdefghijklmnop'[n] for n in chosen)}"
            for word, chosen in zip(("armour", "resist"), self, strict=True)
            if chosen
        ]
        return " ".join(parts) or "accept"


class Consequences:
    """The consequences on the table, and what each answer to them would mean."""

    def __init__(self, crawl: Crawl, challenge: Challenge, roll: Roll) -> None:
        self._crawl = crawl
        self.challenge, self.roll = challenge, roll
        # The threats that land come first, and only they have levels.
        self.perils, self.who = self.challenge.perils[: len(self.roll.levels)], self.challenge.who
        for option in roll.options:
            if option.startswith(PROTECTOR):
                self.who = option.removeprefix(PROTECTOR)
        self._attributes = [self._resisted_with(peril) for peril in self.perils]
        self._by_armour = max(0, crawl.number("armour_levels"))
        self._by_resisting = max(0, crawl.number("resist_levels"))
        self._room = stress.left(crawl, self.who)
        pairs = list(enumerate(zip(self.perils, self.roll.levels, strict=True)))
        biting = [n for n, (p, level) in pairs if p.harm or _side_cost(crawl, p, level)]
        self.resistible = [n for n in biting if stress.is_allowed(crawl, self.action(n), self.who)]
        if stress.is_spent(crawl, self.who):
            self.resistible = []
        self.blows = [n for n in biting if self.perils[n].harm and not self.perils[n].victim]
        armoured = self.blows and stress.is_allowed(crawl, "use-armour", self.who)
        self.boxes = load.armour_boxes(crawl, self.who) if armoured else []
        self._spreads: dict[tuple[str, ...], odds.Spread] = {(): {0: 1.0}}
        self.levels = Worked(self._levels).__getitem__
        self.label = Worked(self._label).__getitem__
        self._rows = Worked(self._placed).__getitem__
        self._bite = Worked(self._biting).__getitem__
        self._price = Worked(self._priced).__getitem__

    def _resisted_with(self, peril: Peril) -> str:
        key = "harm" if peril.harm else peril.condition or self.challenge.approach
        found = self._crawl.lookup("resist_with", key, "prowess")
        return found if found in ATTRIBUTES else "prowess"

    def attribute(self, n: int) -> str:
        return self._attributes[n]

    def action(self, n: int) -> str:
        return f"resist-{self._attributes[n]}"

    def _levels(self, answer: Answer) -> tuple[int, ...]:
        return tuple(
            max(
                0,
                level
                - self._by_armour * answer.armoured.count(n)
                - self._by_resisting * (n in answer.resisted),
            )
            for n, level in enumerate(self.roll.levels)
        )

    def _stress(self, actions: tuple[str, ...]) -> odds.Spread:
        if actions not in self._spreads:
            self._spreads[actions] = (
                odds.added(self._stress(actions[:1]), self._stress(actions[1:]))
                if actions[1:]
                else odds.stress_spread(self._crawl, actions[0], self.who)
            )
        return self._spreads[actions]

    def _priced(self, answer: Answer) -> tuple[float, float]:
        """The stress on average, and the chance that it fills the track."""
        spread = self._stress(tuple(sorted(map(self.action, answer.resisted))))
        breaks = sum(p for n, p in spread.items() if 0 < self._room <= n)
        return sum(n * p for n, p in spread.items()), breaks

    def chances(self, answer: Answer) -> Odds | None:
        """Resistance always works. What is rolled is its price: none, some stress, or the last."""
        if not answer.resisted:
            return None
        spread = self._stress(tuple(sorted(map(self.action, answer.resisted))))
        free, breaks = sum(p for n, p in spread.items() if n <= 0), self._price(answer)[1]
        return {CLEAN: free, PARTIAL: max(0.0, 1 - free - breaks), BAD: breaks}

    def _placed(self, answer: Answer) -> list[tuple[Peril, int, int]]:
        """Each consequence with its level, and the row that its harm would reach."""
        crawl, tracks, rows = self._crawl, dict[str, list[int]](), []
        for peril, level in zip(self.perils, self.levels(answer), strict=True):
            row, who = 0, peril.victim or self.who
            if peril.harm and level:
                marked = tracks.setdefault(who, list(harm.track(crawl, who)))
                if (row := harm.row_for(marked, harm.slots(crawl), level)) < harm.FATAL:
                    marked[row - 1] += 1
            rows.append((peril, level, row))
        return rows

    def weight(self, answer: Answer) -> float:
        crawl, (mean, breaks) = self._crawl, self._price(answer)
        # Stress is cheap while the track is empty, and dear as it fills.
        rate = _FRESH + crawl.stat("stress", self.who) / stress.boxes(crawl)
        weight = mean * rate + breaks * _BREAKING[stress.breaking(crawl, self.who)]
        boxes = self.boxes[: len(answer.armoured)]
        if spent := sum(box.load for box in boxes):
            # The last of the load is wanted for torches.
            weight += _LOAD * spent + _LAST_LOAD * max(0, 2 - load.unmarked(crawl) + spent)
        weight += _ARMOUR * len(boxes)
        return weight + sum(
            _HARM[row] + self._weigh_rest(peril, level) for peril, level, row in self._rows(answer)
        )

    def _weigh_rest(self, peril: Peril, level: int) -> float:
        crawl = self._crawl
        if not level or not _side_cost(crawl, peril, level):
            return 0
        if peril in (LESS_EFFECT, SLOW_GOING):
            return _SETBACK
        weight = _CONDITION * bool(peril.condition) * (level > LIMITED)
        weight += _TROUBLE * level * bool(peril.source or peril.tag)
        return weight + (_weigh_ticks(crawl, peril.tick, level) if peril.tick else 0)

    def _costs(self, answer: Answer) -> tuple[int, ...]:
        """Its armour and its rolls, then the harm that is left, worst first, and all else."""
        rolls = [self._attributes[n] for n in answer.resisted]
        rows = sorted([(peril.victim, row) for peril, _, row in self._rows(answer)])
        bites = map(self._bite, enumerate(self.levels(answer)))
        ranked = [*rows, *sorted(zip(self._sorts, bites, strict=True))]
        return (len(answer.armoured), *map(rolls.count, ATTRIBUTES), *[n for _, n in ranked])

    @cached_property
    def _sorts(self) -> list[int]:
        """Of blows that are alike, it is no matter which is the one resisted."""
        alike = [replace(p, text="", foe=p.foe and "foe") if p.harm else p for p in self.perils]
        return [alike.index(each) for each in alike]

    def _biting(self, landing: tuple[int, int]) -> int:
        """The lowest level at which all but its harm would cost the same."""
        peril, level = self.perils[landing[0]], landing[1]
        costs = [_side_cost(self._crawl, peril, n) if n else "" for n in range(level + 1)]
        return level if costs[-1] and peril.tick else costs.index(costs[-1])

    @cached_property
    def answers(self) -> list[Answer]:
        """The default first, then accepting, then the simplest of the others."""
        if not (self.resistible or self.boxes):
            return [Answer()]
        gravest = sorted(self.resistible, key=lambda n: not self.perils[n].harm)[:4]
        armours = {c for k in range(3) for c in combinations(sorted(self.blows[:3] * 2), k)}
        found = [
            answer
            for armoured in sorted(armours)
            if len(armoured) <= len(self.boxes)
            for size in range(len(gravest) + 1)
            for resisted in combinations(sorted(gravest), size)
            for answer in [Answer(armoured, resisted)]
        ]
        found = unbeaten(found, self._costs)
        weights = {answer: self.weight(answer) for answer in found}
        found.sort(key=lambda a: (len(a.armoured) + len(a.resisted), weights[a]))
        everything = Answer((), tuple(sorted(gravest)))
        ranked = [min(found, key=weights.__getitem__), Answer(), *found]
        ranked[2:2] = [everything] if everything in weights else []
        return list(dict.fromkeys(ranked))[:MAX_LISTED]

    def _label(self, answer: Answer) -> str:
        crawl, left = self._crawl, []
        for peril, level, row in self._rows(answer):
            if row:
                left.append(_harm_words(crawl, peril, row, row))
            if level and (side := _side_cost(crawl, peril, level)):
                left.append(side)
        nothing = "failure, and no worse" if any(p.fail for p in self.perils) else "no harm done"
        steps = [self._armour_words(answer)] if answer.armoured else []
        if answer.resisted:
            steps.append(self._resist_words(answer))
        return f"{capital(' and '.join(steps) or 'accept')}: {listing(left) or nothing}"

    def _armour_words(self, answer: Answer) -> str:
        boxes = self.boxes[: len(answer.armoured)]
        spent = sum(box.load for box in boxes)
        name = boxes[0].name if len(boxes) == 1 else f"{len(boxes)} armour boxes"
        return f"mark {name}" + (
            f" ({spent} of your {load.unmarked(self._crawl)} load)" if spent else ""
        )

    def _resist_words(self, answer: Answer) -> str:
        crawl, (mean, breaks) = self._crawl, self._price(answer)
        letters = challenges.letters(self.perils)
        which = f" {listing([letters[n] for n in answer.resisted])}" if len(self.perils) > 1 else ""
        pools = dict.fromkeys(
            f"{crawl.pack.vars[self.attribute(n)].title} "
            f"{odds.dice_words(crawl, self.action(n), self.who)}"
            for n in answer.resisted
        )
        risk = f", {odds.roughly(breaks)} {stress.breaking(crawl, self.who)}" if breaks else ""
        return f"resist{which} ({', '.join(pools)}; about {mean:.1f} stress{risk})"

    def question(self) -> str:
        crawl, who = self._crawl, self.who
        lines = [
            f"  {letter}. {capital(peril.text)}: {cost(crawl, peril, level, who) or 'harmless'}"
            for letter, peril, level in zip(
                challenges.letters(self.perils), self.perils, self.roll.levels, strict=True
            )
        ]
        marked = f"{crawl.stat('stress', who)} of {stress.boxes(crawl)} stress"
        does = "Do you" if who == HERO else "Do they"
        return "\n".join(
            [*lines, f"{party.subject(crawl, who, 'have', 'has')} {marked}. {does} resist?"]
        )


def on_table(crawl: Crawl) -> Consequences:
    return _consequences(crawl, *attempts.on_table(crawl))


@remembered
def _consequences(crawl: Crawl, challenge: Challenge, roll: Roll) -> Consequences:
    return Consequences(crawl, challenge, roll)
