"""What the hero's abilities, conditions, gear and company add up to."""

from operator import attrgetter

from rushlight.content.pack import Pack
from rushlight.content.things import Condition, Item, Trait
from rushlight.content.trials import Action
from rushlight.game.kernel.ledger import Memo
from rushlight.game.kernel.memo import INNATE, TRAITS, Fields, kept_with
from rushlight.game.kernel.state import HERO, State
from rushlight.game.kernel.world import World

_TAGS, _BENDS = attrgetter("tags"), attrgetter("bends")


class Traits:
    """The sums are asked for on every command and seldom change, so they are kept until they do."""

    def __init__(self, world: World, state: State, memos: dict[Fields, Memo]) -> None:
        self._world = world
        self._state = state
        self.memos = memos

    @kept_with("conditions")
    def conditions(self, who: str = HERO) -> list[Condition]:
        held = [key.partition(".") for key in sorted(self._state.conditions)]
        return [self._world.conditions[id] for owner, _, id in held if owner == who]

    @kept_with(*INNATE)
    def innate(self, who: str = HERO) -> list[Trait]:
        """Abilities and conditions."""
        abilities = sorted(self._state.abilities) if who == HERO else []
        return [*map(self._world.abilities.__getitem__, abilities), *self.conditions(who)]

    @kept_with(*INNATE)
    def helping(self, who: str, approach: str) -> list[Trait]:
        return [trait for trait in self.innate(who) if approach in trait.helps]

    @kept_with(*INNATE)
    def shifts(self, who: str, approach: str) -> list[tuple[str, str, int]]:
        """A die for each thing that helps, and then the hindrances."""
        helps = [("dice", trait.title, 1) for trait in self.innate(who) if approach in trait.helps]
        return helps + self.hindrances(who, approach) if self._state.conditions else helps

    @kept_with("conditions")
    def hindrances(self, who: str, approach: str) -> list[tuple[str, str, int]]:
        """Each condition that is invoked: what it shifts, its name, and by how much."""
        return [
            (each.hinders, each.title, 1 if each.hinders == "risk" else -1)
            for each in self.conditions(who)
            if each.hinders and (not each.approaches or approach in each.approaches)
        ]

    @kept_with("items")
    def carried(self) -> list[Item]:
        return [self._world.items[id] for id in sorted(self._state.items)]

    @kept_with(*TRAITS)
    def tags(self) -> frozenset[str]:
        company = [self._world.companions[id].tags for id in self._state.party]
        return frozenset().union(*map(_TAGS, self._all()), *company)

    @kept_with(*TRAITS)
    def bends(self) -> dict[str, int]:
        sums: dict[str, int] = {}
        for bends in filter(None, map(_BENDS, self._all())):
            for name, amount in bends.items():
                sums[name] = sums.get(name, 0) + amount
        return sums

    @kept_with("items", "abilities")
    def actions(self) -> list[Action]:
        """Those that go wherever the hero does: of the adventure, items and abilities."""
        actions = [action for item in self.carried() for action in item.actions.values()]
        for id in sorted(self._state.abilities):
            actions += self._world.abilities[id].actions.values()
        return [*actions, *self._world.adventure.actions.values()]

    @kept_with("items")
    def usable(self) -> list[Item]:
        return [item for item in self.carried() if item.use]

    @kept_with("items")
    def reacting(self) -> list[Item]:
        """The carried items that have triggers."""
        return [item for item in self.carried() if item.on]

    def _all(self) -> list[Trait]:
        return [*self.innate(), *self.carried()]


class Numbers(dict[str, int]):
    """The pack's numbers, with the traits' bends. One that the pack lacks is 0."""

    def __init__(self, pack: Pack, traits: Traits, state: State) -> None:
        self._written = pack.numbers
        self._traits = traits
        state.watch(TRAITS, self.clear)

    def __missing__(self, name: str) -> int:
        if not self:
            self.update(self._written)
            for bent, amount in self._traits.bends().items():
                self[bent] = self.get(bent, 0) + amount
        return self.setdefault(name, 0)
