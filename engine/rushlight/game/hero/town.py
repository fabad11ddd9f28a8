"""The town between adventures. The pack's `town` actions and the market do the rest."""

from rushlight.content.text import capital
from rushlight.game.company import losing
from rushlight.game.explore import looking
from rushlight.game.hero import creation, growth, party
from rushlight.game.kernel.commands import Command, Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.nouns import Noun, noun
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.state import HERO

registry = Registry(growth.registry)


@registry.step("reach_town")
class ReachTown(Step, frozen=True):
    def run(self, crawl: Crawl) -> None:
        crawl.tell(crawl.pack.town.name, "room")
        crawl.tell(crawl.pack.town.text)
        crawl.rules.downtime.arrive(crawl)
        looking.ShowSheet().run(crawl)
        growth.announce(crawl)


@registry.question("town")
def question(crawl: Crawl) -> str:
    return crawl.rules.downtime.question(crawl)


def _for_hire(crawl: Crawl) -> list[Noun]:
    hires = (id for id in crawl.pack.town.hires if not party.member(crawl, id).fate)
    return [noun(crawl.world.companions[id]) for id in hires if id not in crawl.state.party]


def pay(crawl: Crawl, price: int, what: str) -> None:
    if price > crawl.state.ivory:
        raise Refused(f"{capital(what)} costs {price} ivory, and you have {crawl.state.ivory}.")
    crawl.state.ivory -= max(0, price)


@registry.verb(
    "hire",
    ("town",),
    words=("hire",),
    nouns=_for_hire,
    missing="Nobody called '{}' is for hire.",
    help="take on a companion or hireling",
)
class Hire(Command, frozen=True):
    companion: str

    def run(self, crawl: Crawl) -> None:
        if len(crawl.state.party) >= crawl.number("max_party"):
            raise Refused("You cannot lead any more people. 'dismiss' someone first.")
        companion = crawl.world.companions[self.companion]
        pay(crawl, companion.wage, f"hiring {companion.the}")
        crawl.tell(crawl.prose(companion.text))
        party.recruit(crawl, self.companion)


@registry.verb(
    "dismiss",
    ("town",),
    words=("dismiss",),
    nouns=lambda crawl: party.members(crawl)[1:],
    missing="Nobody called '{}' is with you.",
    help="part with a companion or hireling",
)
class Dismiss(Command, frozen=True):
    companion: str

    def run(self, crawl: Crawl) -> None:
        crawl.tell(f"You shake hands with {party.name(crawl, self.companion)}.")
        losing.let_go(crawl, self.companion)


@registry.verb("treat", ("town",))
class Treat(Command, frozen=True):
    who: str
    condition: str

    def run(self, crawl: Crawl) -> None:
        pay(crawl, crawl.number("healer_price"), "the healer")
        crawl.tell("The healer keeps you a week, and is not gentle.")
        party.cure(crawl, self.condition, self.who)


@registry.offer("town", "town", rank=45)
def town_choices(crawl: Crawl) -> list[Choice]:
    state, choices, price = crawl.state, [], crawl.number("healer_price")
    for key in sorted(state.conditions) if price <= state.ivory else ():
        who, _, id = key.partition(".")
        if crawl.rules.downtime.is_treatable(condition := crawl.world.conditions[id]):
            label = f"See the healer about {condition.title} ({price} ivory)"
            command = f"treat {id}" if who == HERO else f"treat {id} for {who}"
            choices.append(Choice(command, label, Treat(who, id)))
    for each in _for_hire(crawl) if len(state.party) < crawl.number("max_party") else ():
        companion = crawl.world.companions[each.id]
        if companion.wage <= state.ivory:
            role = "hireling" if companion.hireling else "companion"
            good_at = ", ".join(companion.ratings)
            label = f"Hire {companion.the} ({role}: {good_at}; {companion.wage} ivory)"
            choices.append(Choice(f"hire {each.id}", label, Hire(each.id)))
    return choices


@registry.offer("depart", "town", rank=90)
def depart_choice(crawl: Crawl) -> list[Choice]:
    label = f"Set out for {crawl.adventure.title}"
    depart = Choice("depart", label, Depart(), phrases=("set out", "leave", "leave town", "go"))
    return crawl.rules.downtime.departures(crawl, depart)


@registry.verb("depart", ("town",))
class Depart(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        crawl.state.unfolded = ""
        crawl.then(creation.Begin())
