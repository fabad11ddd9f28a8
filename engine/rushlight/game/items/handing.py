"""Putting, giving, showing, throwing and using one thing on another."""

from rushlight.content import effects
from rushlight.content.adventure import Feature, Person
from rushlight.content.text import capital
from rushlight.content.things import Enemy, Item
from rushlight.game.company import kit
from rushlight.game.explore import actions, responses, rooms, talking
from rushlight.game.hero import party
from rushlight.game.items import gear, handling, holding
from rushlight.game.kernel import triggers
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Refused, Registry
from rushlight.game.kernel.state import HERO
from rushlight.game.time import light, rounds

registry = Registry()

_INTO = ("put", "throw", "use")


@registry.verb("hand", HERO_TURN, vouched=True)
class Hand(Command, frozen=True):
    """`target` is named as `looking.in_sight` names it, and `how` is one of `responses.JOINS`."""

    item: str
    target: str
    how: str = "put"

    def run(self, crawl: Crawl) -> None:
        if self.item not in crawl.state.items or self.how not in responses.JOINS:
            raise Refused("You are not carrying that.")
        item, target = crawl.world.items[self.item], responses.targets(crawl).get(self.target)
        if self.target.startswith("companion:"):
            self._to_the_party(crawl, item)
        elif target is None:
            raise Refused("That is no longer here.")
        elif taking := self.taking(crawl):
            taking.run(crawl)
        elif isinstance(target, Person | Enemy) and (topic := self._topic(crawl, target)):
            if crawl.state.talking != target.id:
                talking.Talk(target.id).run(crawl)
            actions.Act(topic).run(crawl)
        elif (
            isinstance(target, Feature) and (target.holds or target.container) and self.how in _INTO
        ):
            _stow(crawl, item, target)
        elif stock := self._stock_answer(crawl, target):
            stock.run(crawl)
        else:
            raise Refused(self._no_use(item, target, responses.the(crawl, self.target, target)))

    def taking(self, crawl: Crawl) -> actions.Act | None:
        """What the writer has made of it."""
        item, target = crawl.world.items[self.item], responses.targets(crawl).get(self.target)
        if target is None:
            return None
        found = responses.taking(crawl, target, item.id, self.how)
        # Two carried things may be named in either order.
        if not found and isinstance(target, Item) and target.id in crawl.state.items:
            found = responses.taking(crawl, item, target.id, "use") if self.how == "use" else None
        return actions.Act(found.origin.key) if found else None

    def _topic(self, crawl: Crawl, target: Person | Enemy) -> str:
        """The one listed topic in which the hero parts with the item."""
        speakers = rooms.voices(crawl) if isinstance(target, Enemy) else [target]
        found = [
            topic.origin.key
            for person in speakers
            if person.id == target.id
            for topic in person.topics.values()
            if self.how == "give" and topic.listed and actions.is_on_offer(crawl, topic)
            if any(isinstance(e, effects.Take) and e.take == self.item for e in topic.do)
        ]
        return found[0] if len(found) == 1 and not crawl.state.replying else ""

    def _stock_answer(self, crawl: Crawl, target: responses.Target) -> Command | None:
        """On a thing, `verbs.give` would mean giving that thing."""
        offered = self.how in ("give", "show") and isinstance(target, Person | Enemy)
        return responses.written(crawl, self.how, self.target) if offered else None

    def _to_the_party(self, crawl: Crawl, item: Item) -> None:
        who, actor = self.target.removeprefix("companion:"), crawl.state.actor
        if self.how == "show":
            raise Refused(f"{party.subject(crawl, who, 'look')} at {item.the}, and no more.")
        if self.how != "use":
            raise Refused(f"{capital(item.the)} is best kept in your own pack.")
        if who in crawl.state.party and crawl.world.companions[who].hireling:
            raise Refused(f"{capital(party.name(crawl, who))} has no need of {item.the}.")
        crawl.state.actor = who if who in crawl.state.party else HERO
        handling.Use(item.id).run(crawl)
        crawl.state.actor = actor

    def _no_use(self, item: Item, target: responses.Target, the: str) -> str:
        if isinstance(target, Person | Enemy):
            return f"{capital(the)} shows no interest in {item.the}."
        if self.how == "put":
            return f"There is no place for {item.the} there."
        if self.how in ("give", "show"):
            return f"{capital(the)} takes no notice."
        return f"{capital(item.the)} would do nothing to {the}."


def to_companion(crawl: Crawl, who: str, id: str, *, carried: bool = False) -> Command:
    """A burning light is held, a remedy that they need is taken, and the rest goes in their kit."""
    item = crawl.world.items[id]
    if id in light.in_hand(crawl):
        return holding.BearLight(who, id)
    hurt = not crawl.world.companions[who].hireling and crawl.rules.harm.is_hurt(crawl, who)
    cures = (effect.cure for effect in item.use if isinstance(effect, effects.Cure))
    needed = hurt and any(isinstance(effect, effects.Heal) for effect in item.use)
    needed |= any(f"{who}.{cure}" in crawl.state.conditions for cure in cures)
    remedy = needed and not carried and crawl.state.phase != "town"
    return Hand(id, f"companion:{who}", "use") if remedy else kit.Equip(who, id)


def _stow(crawl: Crawl, item: Item, feature: Feature) -> None:
    state, key = crawl.state, feature.origin.key
    if rooms.is_shut(crawl, feature):
        why = "locked" if rooms.is_fast(crawl, feature) else "shut"
        raise Refused(f"{capital(feature.the)} is {why}.")
    triggers.fire(crawl, "drop", triggers.Occasion(item=item.id, amount=1, thing=feature))
    rounds.moment(crawl)
    if item.id not in state.items or state.ending:
        return
    crawl.tell(f"You put {item.the} in {feature.the}.")
    lit = bool(light.in_hand(crawl))
    if light.in_hand(crawl).count(item.id) >= state.items[item.id]:
        light.put_out(crawl, item.id)
    gear.lose(crawl, item.id)
    gear.put_down(crawl, [item.id])
    state.dropped[state.room] = (*state.dropped.get(state.room, ()), item.id)
    state.stowed[key] = (*state.stowed.get(key, ()), item.id)
    if lit and not light.in_hand(crawl):
        crawl.tell("It goes out.", "light")
        light.gone_out(crawl)
    triggers.fire(crawl, "stow", triggers.Occasion(item=item.id, amount=1, thing=feature))
