"""Spells and rituals."""

from collections.abc import Iterator

from msgspec import structs

from rushlight.content import effects
from rushlight.content.pack import Ritual, Spell
from rushlight.content.text import capital
from rushlight.game.aids import solo
from rushlight.game.company import roles
from rushlight.game.encounter import foes, risks
from rushlight.game.encounter.spotlight import exchanges, melee
from rushlight.game.explore import rooms
from rushlight.game.hero import party
from rushlight.game.items import containers, gear
from rushlight.game.kernel import triggers
from rushlight.game.kernel.commands import Command, Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.folding import unlisted
from rushlight.game.kernel.machine import AT_LEISURE, HERO_TURN
from rushlight.game.kernel.memo import kept_with
from rushlight.game.kernel.nouns import Noun, noun
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO, Challenge, Foe, OwnClock, Peril, Result
from rushlight.game.rolls import attempts, challenges
from rushlight.game.time import light, rounds

registry = Registry()


@kept_with("skills")
def known(crawl: Crawl) -> list[Spell]:
    by_skill = crawl.world.spells
    if by_skill.keys().isdisjoint(crawl.state.skills):
        return []
    return [spell for id in sorted(by_skill.keys() & crawl.state.skills) for spell in by_skill[id]]


def cost(crawl: Crawl, spell: Spell) -> int:
    return cost_of(crawl, spell.magnitude)


def cost_of(crawl: Crawl, magnitude: int) -> int:
    return max(1, crawl.formula("spell_cost", magnitude=magnitude))


def _hindrance(crawl: Crawl, spell: Spell) -> str:
    """Why it cannot be cast now, if it cannot."""
    if crawl.state.actor != HERO:
        return "Take the spotlight back to cast."
    if cost(crawl, spell) >= crawl.stat("stamina"):
        return f"{spell.title} costs {cost(crawl, spell)} Stamina, which would finish you."
    if crawl.state.phase == "threat" and not spell.wards:
        return f"{spell.title} is too slow to meet an attack."
    if spell.target == "enemy" and not foes.here(crawl):
        return f"There is nothing here to cast {spell.title} at."
    return ""


def pressure(
    crawl: Crawl, magnitude: int, aimed: Foe | None
) -> tuple[int | None, tuple[Peril, ...]]:
    """The Tier and threats of casting now. Unhurried magic has none, and so no roll."""
    state, against = crawl.state, risks.opposition(crawl, aimed)
    if state.attacker:
        # A ward is the reaction itself: the roll is against the blow, and the spell holds.
        return against.tier, melee.reaction(crawl, "dodge").perils
    if not against.perils:
        return against.tier, ()
    blows = against.perils if state.stance == "fighting" else ()
    # Great magic is delicate when rushed, however feeble the enemy.
    rushed = crawl.lookup("rushed_tier", f"magnitude{magnitude}", 0)
    return max(against.tier or 0, rushed), (Peril("The spell slips away", fail=True), *blows)


def _casting(crawl: Crawl, spell: Spell, key: str = "") -> Challenge:
    aimed = foes.get(crawl, key or crawl.state.attacker) or next(
        iter(crawl.rules.melee.targets(crawl)), None
    )
    tier, perils = pressure(crawl, spell.magnitude, aimed)
    blast = next((e for e in spell.do if isinstance(e, effects.Strike) and e.all), None)
    if blast and crawl.number("blast_level") and foes.fighters(crawl):
        level = attempts.level(crawl.number("blast_level"))
        perils += (Peril(f"{spell.title} catches you too", blast.strike, level=level),)
    single = aimed and spell.target == "enemy" and not blast
    at = f" at {foes.the(crawl, aimed)}" if aimed and single else ""
    return Challenge(
        "spell",
        f"Cast {spell.title}{at} ({cost(crawl, spell)} Stamina)",
        "lore",
        tier,
        perils,
        about=(
            spell.id,
            roles.cast_on(crawl, spell, key) or (aimed.key if aimed else ""),
            str(crawl.stat("stamina")),
        ),
        skill=spell.skill,
        graded=any(isinstance(effect, effects.Strike) for effect in spell.do),
        cost=cost(crawl, spell),
    )


@registry.verb(
    "cast",
    (*HERO_TURN, "threat"),
    words=("cast",),
    nouns=lambda crawl: [noun(spell) for spell in known(crawl)],
    tools=lambda crawl: [*foes.nouns(crawl), *party.members(crawl)],
    missing="You know no spell called '{}'. Type 'spells' for those you do.",
    help="cast a spell: 'cast ember', 'cast ember at wolf'",
)
class Cast(Command, frozen=True):
    spell: str
    key: str = ""

    def run(self, crawl: Crawl) -> None:
        spell = crawl.pack.spells[self.spell]
        if why := _hindrance(crawl, spell):
            raise Refused(why)
        challenge = _casting(crawl, spell, self.key)
        if not challenge.perils:
            party.change_stat(crawl, "stamina", -challenge.cost)
        challenges.face(crawl, challenge, at_once=True)


@registry.finisher("spell")
def _cast(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    state, (id, key, stamina) = crawl.state, challenge.about
    spell, was_dark = crawl.pack.spells[id], light.is_dark(crawl)
    if result.success and not crawl.rules.harm.is_down(crawl):
        healing = any(isinstance(effect, effects.Heal) for effect in spell.do)
        hurt = [who for who in state.party if healing and crawl.rules.harm.is_hurt(crawl, who)]
        hurt = [key] if key in (HERO, *state.party) else hurt
        before = crawl.stat("stamina")
        crawl.tell(f"You cast {spell.title}.", "good")
        scope = Scope(
            crawl, hurt[0] if hurt else HERO, key, level=result.effect, magnitude=spell.magnitude
        )
        crawl.run(spell.do, scope)
        triggers.fire(crawl, "cast")
        # Healing oneself never nets Stamina.
        if crawl.stat("stamina") > (most := min(int(stamina), before + challenge.cost)):
            party.set_stat(crawl, "stamina", most)
            crawl.tell(f"But magic cannot give you more than it took: you have {most}.", "hint")
        if was_dark and not light.is_dark(crawl):
            rooms.describe(crawl)
    take_time(crawl, challenge, result, hostile=spell.target == "enemy")


def take_time(crawl: Crawl, challenge: Challenge, result: Result, *, hostile: bool) -> None:
    if crawl.state.attacker:
        exchanges.after_reaction(crawl, result)
    elif foes.hostile(crawl) and (hostile or crawl.state.stance in ("noticed", "fighting")):
        crawl.encounter.engage()
        crawl.rules.turns.end_move(crawl, challenge, result)
    else:
        rounds.spend(crawl)


def _is_timely(crawl: Crawl, spell: Spell) -> bool:
    """Whether to list it. Any known spell can be typed."""
    if not crawl.holds(spell.when):
        return False
    for effect in spell.do:
        if (
            isinstance(effect, effects.Afflict)
            and f"{HERO}.{effect.condition}" in crawl.state.conditions
        ):
            return False
        if isinstance(effect, effects.Unbar):
            return bool(containers.locks(crawl))
    if crawl.state.phase == "crawl":
        return bool(foes.hostile(crawl)) if spell.target == "enemy" else spell.when is not None
    return (
        spell.target == "enemy" or spell.wards or (spell.when is not None and light.is_dark(crawl))
    )


@registry.offer("spells", "crawl", "fight", "threat", rank=14, given=known)
def spell_choices(crawl: Crawl) -> Iterator[Choice]:
    spells = [s for s in known(crawl) if _is_timely(crawl, s) and not _hindrance(crawl, s)]
    # Against what cannot fight back, the cheapest will do.
    aimed = [s for s in spells if s.target == "enemy" and not foes.fighters(crawl)]
    spare = sorted(aimed, key=lambda spell: spell.magnitude)[1:]
    for spell in spells:
        challenge, gain = _casting(crawl, spell), attempts.as_gain(crawl.prose(spell.text))
        choice = attempts.rolling(crawl, f"cast {spell.id}", challenge, Cast(spell.id), gain=gain)
        yield unlisted(choice) if spell in spare else choice


def _rituals(crawl: Crawl) -> list[Ritual]:
    return [ritual for ritual in crawl.pack.rituals.values() if ritual.skill in crawl.state.skills]


@registry.verb(
    "spells", words=("spells", "rituals"), aside=True, help="list your spells and rituals"
)
class ListSpells(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        for spell in known(crawl):
            crawl.tell(f"{spell.title} ({cost(crawl, spell)} Stamina): {crawl.prose(spell.text)}")
        for ritual in _rituals(crawl):
            needs = f"{crawl.world.items[ritual.component].some()}, {ritual.segments} segments"
            crawl.tell(f"{ritual.title} ('perform' it; {needs}): {crawl.prose(ritual.text)}")
        if not known(crawl):
            crawl.tell("You know no magic. A teacher in town could change that.")


def _ritual_nouns(crawl: Crawl) -> list[Noun]:
    return [noun(ritual) for ritual in _rituals(crawl)]


@registry.verb(
    "ritual",
    AT_LEISURE,
    words=("ritual", "perform"),
    nouns=_ritual_nouns,
    missing="You know no ritual called '{}'. Type 'spells' for those you do.",
    help="work at a ritual for an hour or so",
)
class WorkRitual(Command, frozen=True):
    ritual: str

    def run(self, crawl: Crawl) -> None:
        ritual = crawl.pack.rituals[self.ritual]
        if (
            f"ritual.{self.ritual}" not in crawl.state.rulings
            and ritual.component not in crawl.state.items
        ):
            raise Refused(f"{ritual.title} needs {crawl.world.items[ritual.component].some()}.")
        title = f"{capital(ritual.title)}, a sitting of {rounds.duration(ritual.minutes)}"
        challenge = Challenge(
            "ritual", title, "lore", about=(self.ritual,), skill=ritual.skill, graded=True
        )
        challenges.face(
            crawl, structs.replace(challenge, perils=challenges.perils_of(crawl, ritual.threats))
        )


@registry.finisher("ritual")
def _sat(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    state, ritual = crawl.state, crawl.pack.rituals[challenge.about[0]]
    key = f"ritual.{ritual.id}"
    if key not in state.rulings:
        gear.lose(crawl, ritual.component)
    # The count is kept apart from the clock on show, which the player is free to tick or erase.
    done = int(state.rulings.get(key, 0)) + result.success * crawl.formula(
        "ticks", level=result.effect
    )
    state.rulings[key] = done = min(done, ritual.segments)
    state.own_clocks[ritual.title] = OwnClock(ritual.segments, done)
    solo.tell_own(crawl, ritual.title)
    rounds.spend(crawl, ritual.minutes)
    if done == ritual.segments:
        crawl.then(FinishRitual(ritual.id))


@registry.step("finish_ritual")
class FinishRitual(Step, frozen=True):
    ritual: str

    def run(self, crawl: Crawl) -> None:
        ritual = crawl.pack.rituals[self.ritual]
        crawl.state.rulings.discard(f"ritual.{self.ritual}")
        crawl.state.own_clocks.discard(ritual.title)
        crawl.tell(f"{capital(ritual.title)} is complete.", "good")
        crawl.run(ritual.do)
