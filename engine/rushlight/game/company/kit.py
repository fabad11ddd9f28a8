"""Handing things to a companion, and having them back."""

from collections import Counter

from rushlight.content.text import capital
from rushlight.content.things import Item
from rushlight.game.hero import party
from rushlight.game.items import arms, gear, hands
from rushlight.game.kernel import triggers
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.nouns import Noun, noun
from rushlight.game.kernel.registry import Refused, Registry
from rushlight.game.time import light, rounds

registry = Registry()

PHASES = (*HERO_TURN, "town")


def nouns(crawl: Crawl, who: str) -> list[Noun]:
    return [noun(item) for item in gear.kit(crawl, who)]


def _load(crawl: Crawl, kit: tuple[str, ...]) -> int:
    return sum(gear.slots(crawl.world.items[id], count) for id, count in Counter(kit).items())


def _with_you(crawl: Crawl, who: str) -> str:
    if who not in crawl.state.party:
        raise Refused("They are not with you.")
    return capital(party.name(crawl, who))


@registry.verb("equip", PHASES, vouched=True)
class Equip(Command, frozen=True):
    who: str
    item: str

    def run(self, crawl: Crawl) -> None:
        state, who, name = crawl.state, self.who, _with_you(crawl, self.who)
        if self.item not in state.items:
            raise Refused("You are not carrying that.")
        item, companion = crawl.world.items[self.item], crawl.world.companions[who]
        kit = (*party.member(crawl, who).kit, item.id)
        if not companion.hireling and crawl.rules.harm.is_down(crawl, who):
            raise Refused(f"{name} is in no state to take it.")
        if item.id == gear.SUPPLY:
            raise Refused("Supply stays in your own pack until you 'unpack' it as something.")
        if (item.armour or item.shield) and not hands.has_hands(crawl, companion):
            raise Refused(f"{capital(item.the)} was not made for the likes of {companion.the}.")
        if item.armour and state.stance == "fighting":
            raise Refused("There is no time to put on armour.")
        if _load(crawl, kit) > companion.slots:
            raise Refused(
                f"{name} has no room for {item.the}: {_load(crawl, kit[:-1])} of "
                f"{companion.slots} slots are full, and it takes {gear.slots(item)}."
            )
        triggers.fire(crawl, "drop", triggers.Occasion(item=item.id, amount=1))
        if not state.ending and who in state.party and light.give_up(crawl, item.id):
            party.update(crawl, who, kit=kit)
            crawl.tell(f"{name} takes {item.the}{_use_made(crawl, who, item)}.")
        rounds.moment(crawl)


def _use_made(crawl: Crawl, who: str, item: Item) -> str:
    if crawl.world.companions[who].hireling:
        return " to carry"
    if item.armour:
        return ", and puts it on" if gear.armour(crawl, who) == item.armour else " to carry"
    if item.shield and not gear.has_shield(crawl, who):
        return ", but has no hand free for it"
    if item.shield or item in arms.weapons(crawl, who):
        return f", and has {arms.outfit(crawl, who)}"
    return " to carry"


@registry.verb("reclaim", PHASES, vouched=True)
class Reclaim(Command, frozen=True):
    who: str
    item: str

    def run(self, crawl: Crawl) -> None:
        name, kit = _with_you(crawl, self.who), party.member(crawl, self.who).kit
        if self.item not in kit:
            raise Refused(f"{name} has no such thing of yours.")
        party.update(crawl, self.who, kit=gear.without(kit, self.item))
        gear.gain(crawl, self.item)
        the = crawl.world.items[self.item].the
        crawl.tell(f"You take {the} back from {party.name(crawl, self.who)}.")
        rounds.moment(crawl)
