"""What an expression or effect can see: the game, whom it is about, and the figures at hand."""

from typing import TYPE_CHECKING

from rushlight.content.expressions import Expression, NameKind
from rushlight.content.grammar import Value
from rushlight.content.pack import Pack
from rushlight.dice.notation import Dice
from rushlight.game.kernel.state import HERO, Foe
from rushlight.game.kernel.throws import shown

if TYPE_CHECKING:
    from rushlight.game.kernel.crawl import Crawl

_DICE_AN_EFFECT = 10


class Scope:
    foe: Foe | None = None  # the enemy that a trigger is about, even once it has gone
    item = ""
    dropping = False
    toward = ""  # the room that the hero is leaving for
    purpose = "amount"
    label = ""  # what the next dice are for
    _thrown: list[tuple[Dice, str]] | None = None  # while a sum is worked out

    def __init__(
        self, crawl: "Crawl", who: str = HERO, target: str = "", cause: str = "", **inputs: int
    ) -> None:
        self.crawl = crawl
        self.who = who
        self.target = target  # the foe that effects aim at
        self.cause = cause  # what to blame for any harm
        self.inputs = inputs

    def value(self, kind: NameKind, name: str) -> Value:
        crawl = self.crawl
        if kind == "var":
            value = crawl.state.vars.get(name)
            return crawl.adventure.vars.get(name, 0) if value is None else value
        if kind == "stat":
            return crawl.state.stats.get(f"{self.who}.{name}", 0)
        if kind == "input":
            return self.inputs.get(name, 0)
        if kind == "number":
            return crawl.number(name)
        if name in ("who", "foe", "item", "amount", "dropping"):
            return self._at_hand(name)
        if name in ("reeling", "laden"):
            return self._of_the_standing_foe(name)
        fact: Value = crawl.registry.facts[name](crawl)
        return fact

    def _at_hand(self, name: str) -> Value:
        world = self.crawl.world
        if name == "amount":
            return self.inputs.get(name, 0)
        if name == "dropping":
            return self.dropping
        if name == "who":
            return self.crawl.state.name if self.who == HERO else world.companions[self.who].the
        if name == "item":
            return world.items[self.item].the if self.item else "it"
        return world.profile(foe).the if (foe := self._foe()) else "the enemy"

    def _of_the_standing_foe(self, name: str) -> bool:
        """A trigger's own copy of the enemy is as it was before the trigger ran."""
        crawl, about = self.crawl, self._foe()
        for foe in crawl.state.foes.get(crawl.state.room, ()):
            if about and foe.key == about.key:
                reeling = 2 * foe.stamina <= crawl.world.profile(foe).stamina
                return reeling if name == "reeling" else bool(foe.loot)
        return False

    def _foe(self) -> Foe | None:
        """Outside a trigger about one, the target or else the first that is here."""
        state = self.crawl.state
        here = state.foes.get(state.room, self.crawl.place.foes)
        aimed = [foe for foe in here if foe.key == self.target]
        return self.foe or next(iter(aimed or here), None)

    def answer(self, question: str, subject: str) -> Value:
        if question == "against":
            return (foe := self._foe()) is not None and foe.enemy == subject
        if question == "against_tagged":
            foe = self._foe()
            return foe is not None and subject in self.crawl.world.enemies[foe.enemy].tags
        if question in ("using", "toward"):
            return subject == (self.item if question == "using" else self.toward)
        answer: Value = self.crawl.registry.facts[question](self.crawl, subject)
        return answer

    def read_by(self, expression: Expression) -> list[Value]:
        """All that it would read here. With the same of these it gives the same, dice aside."""
        answers = [self.answer(question, subject) for question, subject, _ in expression.questions]
        return [*(self.value(kind, name) for kind, name in expression.names), *answers]

    def roll(self, dice: Dice) -> int:
        self.crawl.count_work(sum(term.count for term in dice.terms) // _DICE_AN_EFFECT)
        total, faces = dice.roll(lambda n, sides: self.crawl.roll(self.purpose, n, sides))
        if self._thrown is None:
            self.crawl.tell(f"{self.label} {dice}: {shown(faces)}".strip(), "roll")
        else:
            self._thrown.append((dice, shown(faces)))
        return total

    def total(self, expression: Expression) -> Value:
        """An amount. If it rolls, the player is shown the whole sum."""
        thrown = self._thrown = []
        try:
            value: Value = expression.evaluate(self)
        finally:
            self._thrown = None
        if thrown:
            # What else it adds up may be the writer's secret.
            plain = not (expression.names or expression.questions)
            notation = expression.text if plain else " and ".join(str(dice) for dice, _ in thrown)
            faces = " ".join(faces for _, faces in thrown)
            whole = f" = {value}" if plain else f", making {value} in all"
            told = f"{self.label} {notation}: {faces}{'' if faces == f'[{value}]' else whole}"
            self.crawl.tell(told.strip(), "roll")
        return value


class Blank:
    """A pack's numbers and some inputs, with no hero and no game. Dice show their least."""

    def __init__(self, pack: Pack, **inputs: int) -> None:
        self._known = {"number": pack.numbers, "input": inputs}

    def value(self, kind: NameKind, name: str) -> Value:
        return self._known.get(kind, {}).get(name, 0)

    def answer(self, question: str, subject: str) -> Value:
        return 0

    def roll(self, dice: Dice) -> int:
        return dice.lowest
