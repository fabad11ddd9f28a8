"""Running `on.EVENT`. The events and their meanings are in `content/triggers.py`.

Whatever is present hears an event, in this order: what it is done to, then enemies (each before
its form and its foretold move), people, features, the room, its area, carried items, conditions,
abilities, companions, the adventure and the pack. Who hears is settled before the first runs.
"""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from rushlight.content import effects
from rushlight.content.effects import Effects
from rushlight.content.triggers import EVENTS, PRIVATE, Happening, Triggers
from rushlight.game.kernel.memo import TRAITS, kept_with
from rushlight.game.kernel.registry import Forbidden
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO, Challenge, Foe, Result
from rushlight.game.kernel.whereabouts import people_here

if TYPE_CHECKING:
    from rushlight.game.kernel.crawl import Crawl

# These befall one of the party, so the gear and traits of the others do not hear them.
_PERSONAL = (
    "hit",
    "miss",
    "struck",
    "harm",
    "harmed",
    "down",
    "critical",
    "fumble",
    "fail",
    "cast",
    "fizzle",
    "push",
)
# An enemy hears these only when they are its own.
_BETWEEN_TWO = ("hit", "miss", "struck", "defeat")
_BYSTANDERS = ("enemies", "people", "features")
_PARTY = ("items", "conditions", "abilities", "companions")


class Owner(Protocol):
    @property
    def on(self) -> Triggers: ...


class Occasion(Struct, frozen=True):
    """What an event is about, which its effects and their text can see."""

    who: str = HERO
    foe: Foe | None = None
    item: str = ""
    amount: int = 0
    toward: str = ""
    thing: Owner | None = None
    """The feature, person, condition or ability that it is done to."""
    dropping: bool = False


_PLAIN = Occasion()
Heard = tuple[Owner, str, Foe | None]
"""An owner, with whom its effects fall on and the enemy that they aim at."""


def fire(crawl: "Crawl", event: Happening, about: Occasion = _PLAIN) -> None:
    if event in crawl.world.heard:
        _run(crawl, event, about, _listeners(crawl, event, about))


def veto(crawl: "Crawl", event: Happening, about: Occasion = _PLAIN) -> None:
    """Raises the refusal that an event would meet, before any roll is made for it."""
    if event in crawl.world.heard:
        for owner, who, foe in _listeners(crawl, event, about):
            heed(crawl, owner.on.get(event, ()), _scope(crawl, owner, about, who, foe))


def heed(crawl: "Crawl", run: Effects, scope: Scope) -> None:
    """Raises any refusal among these effects that holds now. It runs none of the others."""
    for effect in run:
        if isinstance(effect, effects.Refuse | effects.If):
            if effect.when is not None and not effect.when.evaluate(scope):
                continue
            if isinstance(effect, effects.Refuse):
                raise Forbidden(crawl.fill(effect.refuse, scope))
            heed(crawl, effect.then if effect.test.evaluate(scope) else effect.otherwise, scope)


# What a fight is made of, in the same words for every ruleset


def fight_begins(crawl: "Crawl") -> None:
    """Does nothing the second time, so whatever happens in a fight may call it first."""
    if crawl.world.hears_fights and not crawl.state.embattled:
        crawl.state.embattled = True
        fire(crawl, "fight_start")


def fight_ends(crawl: "Crawl") -> None:
    if crawl.state.embattled:
        crawl.state.embattled = False
        fire(crawl, "fight_end")


def party_hits(crawl: "Crawl", foe: Foe, amount: int, who: str, weapon: str = "") -> None:
    fire(crawl, "hit", Occasion(who, foe, weapon, amount))


def foe_is_struck(crawl: "Crawl", foe: Foe, amount: int, who: str, weapon: str = "") -> None:
    _tell_foe(crawl, "struck", Occasion(who, foe, weapon, amount))


def foe_hits(crawl: "Crawl", foe: Foe | None, victim: str, amount: int) -> None:
    """Its blow has landed, even if armour took all of the harm."""
    if foe and crawl.world.heard:
        fight_begins(crawl)
        about = Occasion(victim, foe, amount=amount)
        _tell_foe(crawl, "hit", about)
        fire(crawl, "struck", about)


def foe_is_defeated(crawl: "Crawl", foe: Foe, who: str) -> None:
    _tell_foe(crawl, "defeat", Occasion(who, foe))
    fire(crawl, "defeat", Occasion(who, foe))


def lessened(crawl: "Crawl", who: str, amount: int, cause: str) -> int:
    """What is left of some damage once each ward has had its say. `cause` may be an enemy's id."""
    if "harm" in crawl.world.heard:
        foe = next((each for each in _foes(crawl) if each.enemy == cause), None)
        for heard in _listeners(crawl, "harm", Occasion(who, foe)):
            if amount > 0:
                left = _run(crawl, "harm", Occasion(who, foe, amount=amount), [heard])
                if left < amount:
                    crawl.tell("The harm is halved." if left else "It does no harm.", "good")
                amount = left
    return amount


def harmed(crawl: "Crawl", who: str, amount: int) -> None:
    if amount > 0 and crawl.world.heard:
        fire(crawl, "harmed", Occasion(who, amount=amount))
        if "down" in crawl.world.heard and crawl.rules.harm.is_down(crawl, who):
            fire(crawl, "down", Occasion(who))


def rolled(crawl: "Crawl", challenge: Challenge, result: Result) -> None:
    """One of the party has rolled, and what it costs has landed."""
    if not (crawl.world.heard and challenge.perils):
        return
    foe = next((each for each in _foes(crawl) if each.key in challenge.about), None)
    about = Occasion(challenge.who, foe)
    if result.critical or result.fumble:
        fire(crawl, "critical" if result.critical else "fumble", about)
    if not result.success:
        fire(crawl, "fail", about)
        if challenge.kind == "attack":
            fire(crawl, "miss", about)


# Who hears


def _foes(crawl: "Crawl") -> tuple[Foe, ...]:
    return crawl.state.foes.get(crawl.state.room, crawl.place.foes)


def _of_foe(crawl: "Crawl", foe: Foe, who: str) -> Iterator[Heard]:
    enemy = crawl.world.enemies[foe.enemy]
    yield enemy, who, foe
    if foe.form:
        yield enemy.forms[foe.form], who, foe
    if move := crawl.world.move(foe):
        yield move, who, foe


def _tell_foe(crawl: "Crawl", event: Happening, about: Occasion) -> None:
    if about.foe and event in crawl.world.heard:
        _run(crawl, event, about, _of_foe(crawl, about.foe, about.who))


def _listeners(crawl: "Crawl", event: Happening, about: Occasion) -> list[Heard]:
    who, foe, aimed = about.who, about.foe, bool(EVENTS[event].about)
    sections = crawl.world.heard[event]
    heard: list[Heard] = []
    if about.item and (aimed or event == "hit"):
        heard.append((crawl.world.items[about.item], who, foe))
    if about.thing:
        heard.append((about.thing, who, foe))
    if event in PRIVATE:
        return heard
    if not aimed and not sections.isdisjoint(_BYSTANDERS):
        heard += _bystanders(crawl, event, about)
    elif aimed and foe:
        heard += _of_foe(crawl, foe, who)
    heard += (crawl.place.room, who, foe), (crawl.place.area, who, foe)
    if not sections.isdisjoint(_PARTY):
        for owner, whom in _party(crawl, event, who, about.item):
            heard.append((owner, whom, foe))
    return [*heard, (crawl.adventure.adventure, who, foe), (crawl.pack.pack, who, foe)]


def _bystanders(crawl: "Crawl", event: Happening, about: Occasion) -> Iterator[Heard]:
    sections = crawl.world.heard[event]
    if "enemies" in sections and event not in _BETWEEN_TWO:
        for foe in _foes(crawl):
            yield from _of_foe(crawl, foe, about.who)
    for person in people_here(crawl) if "people" in sections else ():
        yield person, about.who, about.foe
    for feature in crawl.place.room.features.values():
        if event in feature.on and crawl.holds(feature.when):
            yield feature, about.who, about.foe


@kept_with(*TRAITS)
def _party(crawl: "Crawl", event: Happening, befalls: str, used: str) -> list[tuple[Owner, str]]:
    world, state, aimed = crawl.world, crawl.state, EVENTS[event].about
    members = (befalls,) if event in _PERSONAL else (HERO, *state.party)
    owners: list[tuple[Owner, str]] = []
    if HERO in members and not aimed:
        # A weapon in the pack has no part in a blow struck with another.
        items = crawl.traits.reacting()
        owners += [(i, HERO) for i in items if event != "hit" or not (i.damage or i.id == used)]
    owners += [(condition, who) for who in members for condition in crawl.traits.conditions(who)]
    if HERO in members:
        owners += [(world.abilities[id], HERO) for id in sorted(state.abilities)]
    if not aimed:
        owners += [(world.companions[id], id) for id in members if id in state.party]
    return [each for each in owners if event in each[0].on]


def _scope(crawl: "Crawl", owner: Owner, about: Occasion, who: str, foe: Foe | None) -> Scope:
    cause = getattr(owner, "title", "") or getattr(owner, "name", "")
    scope = Scope(crawl, who, foe.key if foe else "", cause, amount=about.amount)
    scope.foe, scope.item, scope.toward = foe, about.item, about.toward
    scope.dropping = about.dropping
    return scope


def _run(crawl: "Crawl", event: Happening, about: Occasion, heard: Iterable[Heard]) -> int:
    """Gives the amount as the last to hear has left it."""
    amount = about.amount
    if not (heard := [each for each in heard if event in each[0].on]):
        return amount
    could_refuse = crawl.may_refuse
    crawl.may_refuse &= EVENTS[event].refusable
    for owner, who, foe in heard:
        # A trigger that sets itself off does not run again inside itself.
        running = (id(owner), event, foe and foe.key)
        if running not in crawl.firing and (who == HERO or who in crawl.state.party):
            scope = _scope(crawl, owner, about, who, foe)
            if event == "defeat":
                scope.target = ""
            crawl.firing.add(running)
            crawl.run(owner.on[event], scope)
            crawl.firing.discard(running)
            amount = scope.inputs["amount"]
    crawl.may_refuse = could_refuse
    return amount
