"""What the hero's abilities, conditions, gear and company add up to."""

from rushlight.content.things import Condition, Item, Trait
from rushlight.content.trials import Action
from rushlight.game.kernel.memo import kept_with_kit
from rushlight.game.kernel.state import HERO, State
from rushlight.game.kernel.world import World


class Traits:
    """The sums are asked for on every command and seldom change, so they are kept until they do."""

    FIELDS = ("items", "conditions", "abilities", "party")

    def __init__(self, world: World, state: State) -> None:
        self._world = world
        self._state = state
        self.kit_memo = state.memo_of(self.FIELDS)

    @kept_with_kit
    def conditions(self, who: str = HERO) -> list[Condition]:
        held = (key.partition(".") for key in sorted(self._state.conditions))
        return [self._world.conditions[id] for owner, _, id in held if owner == who]

    @kept_with_kit
    def innate(self, who: str = HERO) -> list[Trait]:
        """Abilities and conditions."""
        abilities = sorted(self._state.abilities) if who == HERO else []
        return [*(self._world.abilities[id] for id in abilities), *self.conditions(who)]

    @kept_with_kit
    def helping(self, who: str, approach: str) -> list[Trait]:
        return [trait for trait in self.innate(who) if approach in trait.helps]

    @kept_with_kit
    def hindrances(self, who: str, approach: str) -> list[tuple[str, str, int]]:
        """Each condition that is invoked: what it shifts, its name, and by how much."""
        return [
            (each.hinders, each.title, 1 if each.hinders == "risk" else -1)
            for each in self.conditions(who)
            if each.hinders and (not each.approaches or approach in each.approaches)
        ]

    @kept_with_kit
    def _carried(self) -> list[Item]:
        return [self._world.items[id] for id in sorted(self._state.items)]

    @kept_with_kit
    def tags(self) -> frozenset[str]:
        company = [self._world.companions[id].tags for id in self._state.party]
        return frozenset().union(*[each.tags for each in self._all()], *company)

    @kept_with_kit
    def bends(self) -> dict[str, int]:
        sums: dict[str, int] = {}
        for trait in self._all():
            for name, amount in trait.bends.items():
                sums[name] = sums.get(name, 0) + amount
        return sums

    @kept_with_kit
    def actions(self) -> list[Action]:
        """Those that go wherever the hero does: of the adventure, items and abilities."""
        actions = [action for item in self._carried() for action in item.actions.values()]
        for id in sorted(self._state.abilities):
            actions += self._world.abilities[id].actions.values()
        return [*actions, *self._world.adventure.actions.values()]

    @kept_with_kit
    def usable(self) -> list[Item]:
        return [item for item in self._carried() if item.use]

    @kept_with_kit
    def reacting(self) -> list[Item]:
        """The carried items that have triggers."""
        return [item for item in self._carried() if item.on]

    def _all(self) -> list[Trait]:
        return [*self.innate(), *self._carried()]
