"""Unidentified items. One is known by using it, which is a risk, by lore, or for a fee in town."""

from collections.abc import Iterator

from rushlight.content import effects
from rushlight.content.text import capital
from rushlight.content.things import Item
from rushlight.game.items import gear
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import AT_LEISURE
from rushlight.game.kernel.memo import kept_with_kit
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import Challenge, Peril, Result
from rushlight.game.rolls import challenges
from rushlight.game.time import light, rounds

registry = Registry()


def _secret(item: Item) -> effects.Really | None:
    return next((each for each in item.use if type(each) is effects.Really), None)


@kept_with_kit
def _unknown(crawl: Crawl) -> list[Item]:
    return [item for item in crawl.traits.usable() if _secret(item)]


def _reveal(crawl: Crawl, secret: effects.Really) -> Item:
    """The draw is the same however it is learnt, so undo gives no second chance."""
    item = crawl.world.items[crawl.draw(f"really:{secret.origin.key}", secret.really)]
    gear.gain(crawl, item.id)
    crawl.tell(f"It proves to be {item.some()}. {crawl.prose(item.text)}".strip(), "things")
    return item


@registry.effect(effects.Really)
def _use_blind(crawl: Crawl, effect: effects.Really, scope: Scope) -> None:
    item = _reveal(crawl, effect)
    if item.use and not item.kept:
        gear.lose(crawl, item.id)
    crawl.run(item.use, Scope(crawl, scope.who, cause=item.title))


def _learn(crawl: Crawl, id: str) -> None:
    if (secret := _secret(crawl.world.items[id])) and gear.lose(crawl, id):
        _reveal(crawl, secret)


def _fee(crawl: Crawl) -> int:
    return crawl.number("healer_price") // 2


def _obstacle(crawl: Crawl, item: Item) -> str:
    if not _secret(item):
        return f"{capital(item.the)} is just what it seems."
    if not crawl.state.room:
        poor = crawl.state.ivory < _fee(crawl)
        return f"The appraiser wants {_fee(crawl)} ivory." if poor else ""
    if f"studied.{item.id}" in crawl.state.rulings:
        return f"You can make nothing of {item.the}. Use it, or have it appraised in town."
    return "It is too dark to study anything." if light.is_dark(crawl) else ""


@registry.offer("identify", "crawl", "town", rank=61, given=_unknown)
def identify_choices(crawl: Crawl) -> Iterator[Choice]:
    for item in _unknown(crawl):
        if not _obstacle(crawl, item):
            price = "a roll, one try" if crawl.state.room else f"{_fee(crawl)} ivory"
            yield Choice(f"identify {item.id}", f"Identify {item.the} ({price})", Identify(item.id))


@registry.verb(
    "identify",
    (*AT_LEISURE, "town"),
    words=("identify", "appraise"),
    nouns=gear.carried_nouns,
    missing="You are carrying no '{}'.",
    help="learn what a strange thing is, without using it",
)
class Identify(Command, frozen=True):
    item: str

    def run(self, crawl: Crawl) -> None:
        item = crawl.world.items[self.item]
        if why := _obstacle(crawl, item):
            raise Refused(why)
        if crawl.state.room:
            perils = (Peril("Its marks mean nothing to you", fail=True),)
            study = Challenge(
                "identify", f"Identify {item.the}", "lore", 1, perils, about=(item.id,)
            )
            challenges.face(crawl, study)
            return
        crawl.state.ivory -= _fee(crawl)
        crawl.tell(f"The appraiser takes {_fee(crawl)} ivory, and puts on gloves.")
        _learn(crawl, item.id)


@registry.finisher("identify")
def _studied(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    if result.success:
        _learn(crawl, challenge.about[0])
    else:
        crawl.state.rulings[f"studied.{challenge.about[0]}"] = 1
    rounds.spend(crawl)
