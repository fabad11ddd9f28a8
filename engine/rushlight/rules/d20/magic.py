"""Spells: a check to cast one, and a failure loses it until a rest."""

from collections.abc import Iterator

from rushlight.content import effects
from rushlight.content.pack import Spell
from rushlight.game.company import roles
from rushlight.game.encounter import foes
from rushlight.game.explore import rooms
from rushlight.game.hero import party
from rushlight.game.items import containers
from rushlight.game.kernel import triggers
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.memo import kept_with, remembered
from rushlight.game.kernel.nouns import noun
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO, Challenge, Foe, Peril, Result
from rushlight.game.rolls import attempts, challenges
from rushlight.game.time import light, rounds
from rushlight.rules.d20 import attacks, figures, ground, scores, turns

registry = Registry()


@kept_with("skills")
def _taught(crawl: Crawl) -> list[Spell]:
    return [spell for spell in crawl.pack.spells.values() if spell.skill in crawl.state.skills]


@remembered
def known(crawl: Crawl) -> list[Spell]:
    taught = _taught(crawl)
    top_tier = crawl.formula("spell_tier") if taught else 0
    return [spell for spell in taught if spell.magnitude <= top_tier]


def is_lost(crawl: Crawl, spell: Spell) -> bool:
    return f"lost.{spell.id}" in crawl.state.rulings


def _does(spell: Spell, kind: type[effects.Effect]) -> bool:
    return kind in map(type, spell.do)


def _patient(crawl: Crawl) -> str:
    return min(ground.fighters(crawl), key=lambda who: scores.vigour(crawl, who))


def _hindrance(crawl: Crawl, spell: Spell) -> str:
    """Why it cannot be cast now, if it cannot."""
    if crawl.state.actor != HERO:
        return "You can cast only on your own turn."
    if is_lost(crawl, spell):
        return f"{spell.title} is lost until you rest."
    if spell.target == "enemy" and not foes.here(crawl):
        return f"There is nothing here to cast {spell.title} at."
    needless = _does(spell, effects.Heal) and scores.vigour(crawl, _patient(crawl)) >= 1
    return f"{spell.title} would do nothing now." if needless or not crawl.holds(spell.when) else ""


def _aimed(crawl: Crawl, spell: Spell, key: str = "") -> Foe | None:
    if spell.target != "enemy":
        return None
    return foes.get(crawl, key) or next(iter((*attacks.targets(crawl), *foes.here(crawl))), None)


def _is_worn(crawl: Crawl, spell: Spell) -> bool:
    """Any spell but a plain bolt is harder to cast again soon."""
    return int(crawl.state.rulings.get(f"worn.{spell.id}", 0)) > crawl.state.minute


def _wear(crawl: Crawl, spell: Spell) -> None:
    if not all(isinstance(effect, effects.Strike) and not effect.all for effect in spell.do):
        crawl.state.rulings[f"worn.{spell.id}"] = crawl.state.minute + crawl.number(
            "recast_minutes"
        )


def _casting(crawl: Crawl, spell: Spell, key: str = "") -> Challenge:
    aimed = _aimed(crawl, spell, key)
    single = aimed and not any(getattr(effect, "all", False) for effect in spell.do)
    unlit = aimed and not (ground.is_lit(crawl, aimed) or light.is_dark(crawl))
    hindrances = (("beyond your light", unlit), ("cast so lately", _is_worn(crawl, spell)))
    return Challenge(
        "spell",
        f"Cast {spell.title}" + (f" at {foes.the(crawl, aimed)}" if aimed and single else ""),
        "lore",
        perils=(Peril(f"{spell.title} is lost until you rest", fail=True),),
        about=(spell.id, roles.cast_on(crawl, spell, key) or (aimed.key if aimed else "")),
        skill=spell.skill,
        edges=tuple((why, -1) for why, holds in hindrances if holds),
    )


@registry.verb(
    "cast",
    HERO_TURN,
    words=("cast",),
    nouns=lambda crawl: [noun(spell) for spell in known(crawl)],
    tools=lambda crawl: [*foes.nouns(crawl), *party.members(crawl)],
    missing="You know no spell called '{}'. Type 'spells' for those you do.",
    help="cast a spell: 'cast cinder', 'cast cinder at wolf'",
)
class Cast(Command, frozen=True):
    spell: str
    key: str = ""

    def run(self, crawl: Crawl) -> None:
        spell = crawl.pack.spells[self.spell]
        if why := _hindrance(crawl, spell):
            raise Refused(why)
        challenges.face(crawl, _casting(crawl, spell, self.key), at_once=True)


@registry.finisher("spell")
def _cast(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    spell, was_dark = crawl.pack.spells[challenge.about[0]], light.is_dark(crawl)
    hostile = spell.target == "enemy"
    if hostile and (aimed := foes.get(crawl, challenge.about[1])):
        if _does(spell, effects.Strike):
            foes.provoke(crawl, aimed)
        turns.open_fire(crawl)
    if not result.success:
        crawl.state.rulings[f"lost.{spell.id}"] = 1
        triggers.fire(crawl, "fizzle")
    elif not crawl.rules.harm.is_down(crawl):
        _wear(crawl, spell)
        who = _patient(crawl) if _does(spell, effects.Heal) else HERO
        who = challenge.about[1] if challenge.about[1] in ground.fighters(crawl) else who
        inputs = {"level": result.effect, "magnitude": spell.magnitude}
        crawl.run(spell.do, Scope(crawl, who, challenge.about[1], spell.title, **inputs))
        triggers.fire(crawl, "cast")
        if was_dark and not light.is_dark(crawl):
            rooms.describe(crawl)
    if hostile:
        crawl.then(turns.NextTurn())
    else:
        rounds.spend(crawl)


def _is_timely(crawl: Crawl, spell: Spell) -> bool:
    """Whether to list it. Any known spell can be typed."""
    for effect in spell.do:
        if isinstance(effect, effects.Unbar):
            return bool(containers.locks(crawl))
        if isinstance(effect, effects.Afflict) and spell.target == "self":
            if f"{HERO}.{effect.condition}" in crawl.state.conditions:
                return False
            if "glow" in crawl.world.conditions[effect.condition].tags:
                return light.is_dark(crawl) or bool(crawl.state.flames)
    if spell.target == "enemy" or spell.wards:
        return bool(foes.hostile(crawl))
    return True


def _offered(crawl: Crawl) -> list[Spell]:
    return [s for s in known(crawl) if not _hindrance(crawl, s) and _is_timely(crawl, s)]


def _choice(crawl: Crawl, spell: Spell, *, default: bool = False) -> Choice:
    challenge, order = _casting(crawl, spell), Cast(spell.id)
    gain = attempts.as_gain(crawl.prose(spell.text))
    return attempts.rolling(crawl, f"cast {spell.id}", challenge, order, default=default, gain=gain)


def worth(crawl: Crawl, spell: Spell) -> float:
    """The damage to expect from it, if it works."""
    return sum(
        figures.mean(figures.damage_dice(crawl, effect.strike))
        * (len(foes.hostile(crawl)) if effect.all else 1)
        for effect in spell.do
        if isinstance(effect, effects.Strike)
    )


@registry.offer("spells", "crawl", "fight", rank=14, given=_taught)
def spell_choices(crawl: Crawl) -> Iterator[Choice]:
    for spell in _offered(crawl):
        needed = _does(spell, effects.Heal) and 0 < scores.vigour(crawl, _patient(crawl)) <= 3 / 4
        yield _choice(crawl, spell, default=needed and not crawl.state.stance)


@registry.verb("spells", words=("spells",), aside=True, help="list your spells")
class ListSpells(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        for spell in known(crawl):
            lost = ", lost until you rest" if is_lost(crawl, spell) else ""
            dc = crawl.formula("spell_dc", magnitude=spell.magnitude)
            crawl.tell(f"{spell.title} (DC {dc}{lost}): {crawl.prose(spell.text)}")
        if not known(crawl):
            crawl.tell("You know no magic. A Level spent on Sigils or Prayers would change that.")
