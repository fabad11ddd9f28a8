"""The town's parts, people and services, and the grouping that keeps its menu short."""

from collections.abc import Iterator

from msgspec import structs

from rushlight.content.adventure import Person
from rushlight.content.text import spaced
from rushlight.content.towns import Quarter, Retirement, Town
from rushlight.content.trials import Action
from rushlight.game import story
from rushlight.game.explore import actions
from rushlight.game.hero import town
from rushlight.game.items import gear, trade
from rushlight.game.kernel import events
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Choice, Refused, Registry

registry = Registry()

TOWN = ("town",)
_NO_TOWN = Town()


def _town(crawl: Crawl) -> Town:
    carried = crawl.world.carried
    return carried if isinstance(carried, Town) else _NO_TOWN


def _people(crawl: Crawl, quarter: Quarter) -> list[Person]:
    people = (_town(crawl).people[id] for id in quarter.people)
    return [person for person in people if crawl.holds(person.when)]


def _group(crawl: Crawl, quarter: Quarter) -> str:
    """Where its people are listed: its id, and after a colon that of whoever is being talked to."""
    unfolded = crawl.state.unfolded
    return unfolded if unfolded.partition(":")[0] == quarter.id else quarter.id


@registry.verb("visit", TOWN, aside=True)
class Visit(Command, frozen=True):
    kind = "menu"

    quarter: str

    def run(self, crawl: Crawl) -> None:
        quarter = _town(crawl).quarters[self.quarter]
        if _group(crawl, quarter) == quarter.id:
            crawl.tell(quarter.title, "room")
            crawl.tell(crawl.prose(quarter.text))
        crawl.state.unfolded = self.quarter


@registry.verb("call_on", TOWN, aside=True)
class CallOn(Command, frozen=True):
    kind = "talk"

    quarter: str
    person: str

    def run(self, crawl: Crawl) -> None:
        person = _town(crawl).people[self.person]
        crawl.state.unfolded = f"{self.quarter}:{self.person}"
        crawl.emit(events.Acted(person.origin.key))
        crawl.tell(crawl.prose(person.greeting), "speech")


@registry.verb("describe", TOWN, aside=True)
class Describe(Command, frozen=True):
    person: str

    def run(self, crawl: Crawl) -> None:
        crawl.tell(crawl.prose(_town(crawl).people[self.person].text))


@registry.verb("chat", TOWN)
class Chat(Command, frozen=True):
    kind = "talk"

    person: str
    topic: str

    def run(self, crawl: Crawl) -> None:
        _carry_out(crawl, _town(crawl).people[self.person].topics[self.topic])


@registry.verb("service", TOWN)
class UseService(Command, frozen=True):
    kind = "act"

    quarter: str
    service: str

    def run(self, crawl: Crawl) -> None:
        service = _town(crawl).quarters[self.quarter].services[self.service]
        town.pay(crawl, service.price, "that")
        _carry_out(crawl, service)


def _carry_out(crawl: Crawl, action: Action) -> None:
    if action.once:
        crawl.state.done[_once(action)] = True
    crawl.emit(events.Acted(action.origin.key))
    crawl.tell(crawl.prose(action.text))
    crawl.run(action.do)


def _once(action: Action) -> str:
    """Apart from the keys of the adventure ahead, which may have a person of the same id."""
    return f"town.{action.origin.key}"


def _is_on_offer(crawl: Crawl, action: Action) -> bool:
    return _once(action) not in crawl.state.done and crawl.holds(action.when)


@registry.offer("quarters", "town", rank=25)
def quarter_choices(crawl: Crawl) -> Iterator[Choice]:
    for quarter in _town(crawl).quarters.values():
        group = _group(crawl, quarter)
        yield from _talk(crawl, quarter, group)
        if group != quarter.id:
            yield Choice("goodbye", "Say goodbye", Visit(quarter.id), phrases=("bye",), group=group)
        for service in quarter.services.values():
            if _is_on_offer(crawl, service):
                label = f"{actions.title(crawl, service)} ({service.price} ivory)"
                order = UseService(quarter.id, service.id)
                yield Choice(service.phrase, label, order, phrases=service.say, group=quarter.id)


def _talk(crawl: Crawl, quarter: Quarter, group: str) -> Iterator[Choice]:
    """The topics of the one being talked to come first. The others' can still be typed."""
    for person in sorted(_people(crawl, quarter), key=lambda p: f"{quarter.id}:{p.id}" != group):
        talking, names = group == f"{quarter.id}:{person.id}", (person.title, *person.aliases)
        for topic in person.topics.values():
            if _is_on_offer(crawl, topic):
                asked = (f"ask {name} about {spaced(topic.id)}" for name in names)
                label, order = actions.title(crawl, topic), Chat(person.id, topic.id)
                choice = Choice(topic.phrase, label, order, phrases=(*topic.say, *asked))
                yield structs.replace(choice, listed=talking, group=group if talking else "")
        phrases = tuple(f"{verb} {name}" for verb in ("talk to", "speak to") for name in names)
        call, label = CallOn(quarter.id, person.id), f"Talk to {person.the}"
        yield Choice(f"talk to {person.id}", label, call, False, phrases, not talking, group=group)
        looks = tuple(f"{verb} {name}" for verb in ("examine", "x", "look at") for name in names)
        yield Choice(looks[0], f"Look at {person.the}", Describe(person.id), False, looks, False)


@registry.offer("visits", "town", rank=80)
def visit_choices(crawl: Crawl) -> Iterator[Choice]:
    for quarter in _town(crawl).quarters.values():
        yield Choice(quarter.say[0], quarter.label, Visit(quarter.id), phrases=quarter.say)


@registry.menu("town")
def _sort_into_quarters(crawl: Crawl, choices: list[Choice]) -> list[Choice]:
    """A default is listed on the square too, and a pack's own phrase wins over the town's."""
    quarters = _town(crawl).quarters.values()
    homes = {tag: quarter.id for quarter in quarters for tag in quarter.lists}
    taken = {phrase for each in choices if each.order.tag == "rule" for phrase in each.phrases}
    leaving = not any(choice.default and not choice.group for choice in choices)
    sorted_out = []
    for choice in choices:
        tag = choice.order.tag
        if tag in homes and (not choice.default or homes[tag] == crawl.state.unfolded):
            choice = structs.replace(choice, group=homes[tag], default=False)
        elif tag == "service":
            own = tuple(phrase for phrase in choice.phrases if phrase not in taken)
            choice = structs.replace(choice, phrases=own)
        elif tag == "depart" and leaving:
            choice = structs.replace(choice, default=True)
        sorted_out.append(choice)
    return sorted_out


# Selling up, and retiring


def _treasure(crawl: Crawl) -> list[str]:
    """An id for each piece. What does something of its own is sold only by name."""
    return [
        item.id
        for item in gear.carried(crawl)
        if trade.is_treasure(crawl, item) and not (item.on or item.actions or item.tags)
        for _ in range(crawl.state.items[item.id])
    ]


def _worth(crawl: Crawl) -> int:
    return sum(trade.offer_for(crawl, crawl.world.items[id]) for id in _treasure(crawl))


@registry.verb("sell_treasure", TOWN)
class SellTreasure(Command, frozen=True):
    kind = "sell"

    def run(self, crawl: Crawl) -> None:
        for id in _treasure(crawl):
            trade.Sell(id).run(crawl)


@registry.offer("sell_treasure", "town", rank=15)
def sell_choice(crawl: Crawl) -> Iterator[Choice]:
    if worth := _worth(crawl):
        yield Choice("sell treasure", f"Sell your treasure ({worth} ivory)", SellTreasure())


def _affordable(crawl: Crawl) -> Retirement | None:
    wealth = crawl.state.ivory + _worth(crawl)
    within = (each for each in _town(crawl).retirements.values() if each.price <= wealth)
    return max(within, key=lambda each: each.price, default=None)


@registry.verb("retirement", TOWN)
class Retire(Command, frozen=True):
    kind = "act"

    def run(self, crawl: Crawl) -> None:
        if (best := _affordable(crawl)) is None:
            raise Refused("You cannot afford to retire.")
        crawl.tell(best.name, "title")
        crawl.tell(crawl.prose(best.text))
        crawl.state.ending, crawl.state.unfolded = story.RETIRED, ""
        crawl.emit(events.Ended(story.RETIRED, False))


@registry.offer("retirement", "town", rank=70)
def retire_choice(crawl: Crawl) -> Iterator[Choice]:
    if best := _affordable(crawl):
        dearer = (r.price for r in _town(crawl).retirements.values() if r.price > best.price)
        better = f" ({price} ivory would buy better)" if (price := min(dearer, default=0)) else ""
        yield Choice("retire", f"Retire, and end this hero's story: {best.name}{better}", Retire())
