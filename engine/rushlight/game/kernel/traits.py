"""What the hero's abilities, conditions, gear and company add up to."""

from rushlight.content.things import Condition, Item, Trait
from rushlight.content.trials import Action
from rushlight.game.kernel.memo import kept_with_kit
from rushlight.game.kernel.state import HERO, State
from rushlight.game.kernel.world import World


class Traits:
    """The sums are asked for on every command and seldom change, so they are kept until they do."""

    def __init__(self, world: World, state: State) -> None:
        self._world = world
        self._state = state
        self.kit_memo = state.memo_of(("items", "conditions", "abilities", "party"))
        self._tags: frozenset[str] = frozenset()
        self._bends: dict[str, int] = {}
        self._actions: list[Action] = []
        self._usable: list[Item] = []
        self._reacting: list[Item] = []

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

    def tags(self) -> frozenset[str]:
        self._refresh()
        return self._tags

    def bends(self) -> dict[str, int]:
        self._refresh()
        return self._bends

    def actions(self) -> list[Action]:
        """Those that go wherever the hero does: of the adventure, items and abilities."""
        self._refresh()
        return self._actions

    def usable(self) -> list[Item]:
        self._refresh()
        return self._usable

    def reacting(self) -> list[Item]:
        """The carried items that have triggers."""
        self._refresh()
        return self._reacting

    def _refresh(self) -> None:
        if "sums" in self.kit_memo:
            return
        self.kit_memo["sums"] = True
        state, world = self._state, self._world
        items = [world.items[id] for id in sorted(state.items)]
        self._usable = [item for item in items if item.use]
        self._reacting = [item for item in items if item.on]
        self._actions = [action for item in items for action in item.actions.values()]
        for id in sorted(state.abilities):
            self._actions += world.abilities[id].actions.values()
        self._actions += world.adventure.actions.values()
        traits = [*self.innate(), *items]
        company = (tag for id in state.party for tag in world.companions[id].tags)
        self._tags = frozenset((*(tag for trait in traits for tag in trait.tags), *company))
        self._bends = {}
        for trait in traits:
            for name, amount in trait.bends.items():
                self._bends[name] = self._bends.get(name, 0) + amount
