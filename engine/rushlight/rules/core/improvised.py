"""A discipline is a kind of magic, so a caster may do with it what no listed spell does."""

from msgspec import structs

from rushlight.content import effects
from rushlight.content.adventure import Clock, Feature
from rushlight.content.pack import Skill
from rushlight.content.passages import Way
from rushlight.game.encounter import foes, wounds
from rushlight.game.explore import improvising, searching
from rushlight.game.hero import party
from rushlight.game.items import containers
from rushlight.game.kernel import triggers
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.nouns import Words, words
from rushlight.game.kernel.registry import Refused, Registry
from rushlight.game.kernel.state import HERO, Challenge, Foe, Result
from rushlight.game.rolls import challenges
from rushlight.game.time import clocks
from rushlight.rules.core import magic

registry = Registry()

_GREATEST = 4
_SEEKING = frozenset(("find", "reveal", "show", "uncover", "search", "sense"))
_WORKINGS = ("burn", "melt", "scorch", "blast", "freeze", "shatter", "open", "unlock")
_MAGIC = frozenset(("magic", "spell", "spells"))
Target = Way | Feature | Foe | Clock | None


def _disciplines(crawl: Crawl) -> list[Skill]:
    return [crawl.pack.skills[id] for id in sorted(crawl.world.spells) if id in crawl.state.skills]


def _names(crawl: Crawl, skill: Skill) -> set[str]:
    return {skill.id, words(skill.title)[-1], *_tags(crawl, skill.id)}


def _discipline(crawl: Crawl, said: Words) -> Skill | None:
    return next((s for s in _disciplines(crawl) if not _names(crawl, s).isdisjoint(said)), None)


def _means(crawl: Crawl, said: Words) -> Skill | None:
    """The discipline that a sentence names as its means."""
    if said[0] in ("cast", "use") and (skill := _discipline(crawl, said[1:4])):
        # `cast fire` and `use fire on` may be the start of a spell's name, or mean a torch.
        named = {skill.id, words(skill.title)[-1]} & set(said)
        aimed = {"to", "on"} & set(said) if named else said[0] == "cast" and "to" in said
        return skill if aimed or (named and said[0] == "cast") else None
    at = next((n for n, word in enumerate(said) if word in ("with", "using")), len(said))
    if said[0] not in ("cast", "try", "use", *_WORKINGS):
        return None
    for skill in _disciplines(crawl):
        if skill.id in said[at:]:
            return skill
    return next(iter(_disciplines(crawl)), None) if _MAGIC.intersection(said[at:]) else None


@registry.idiom("improvised_spell")
def _read(crawl: Crawl, said: Words) -> Command | None:
    """`cast flame to melt the lock`, `try burn the door with flame`, `freeze it with magic`."""
    if crawl.state.phase not in HERO_TURN or not (skill := _means(crawl, said)):
        return None
    line = f" {' '.join(said)} "
    if any(f" {' '.join(words(spell.title))} " in line for spell in magic.known(crawl)):
        return None
    own = {
        "cast",
        "try",
        "use",
        "with",
        "using",
        *_MAGIC,
        *_names(crawl, skill),
        *words(skill.title),
    }
    return Shape(skill.id, " ".join(word for word in said if word not in own))


def _can(crawl: Crawl, skill: Skill, aim: str) -> bool:
    return aim in crawl.lookup("improvised", skill.id, "").split()


def _aim(crawl: Crawl, skill: Skill, target: Target, text: str) -> tuple[str, int, str, str]:
    """What it comes to: its aim, its magnitude, its words and the id of its target."""
    if isinstance(target, Foe):
        if not _can(crawl, skill, "harm") and not crawl.world.profile(target).improvise:
            raise Refused(f"{skill.title} will get no hold on {foes.the(crawl, target)}.")
        aim = "harm" if _can(crawl, skill, "harm") else "hinder"
        return aim, 2, f"{aim} {foes.the(crawl, target)}", target.key
    if isinstance(target, Clock):
        name = clocks.title(target)
        if not target.improvise or not crawl.holds(target.when) or clocks.is_full(crawl, target.id):
            raise Refused(f"No spell will move '{name}'.")
        return "clock", 3, f"{'hold back' if target.danger else 'hasten'} '{name}'", target.id
    if target:
        name, magnitude = containers.lock_name(target), containers.lock_tier(crawl, target) + 1
        if not _can(crawl, skill, "open"):
            raise Refused(f"{skill.title} cannot open {name}.")
        if not containers.may_tamper(crawl, target) or magnitude > _GREATEST:
            raise Refused(f"No spell of the moment will open {name}.")
        return "open", max(2, magnitude), f"open {name}", name
    if _SEEKING.intersection(words(text)) and _can(crawl, skill, "find"):
        return "find", 2, "find what is hidden", ""
    if {"lock", "door"} & set(words(text)) and not containers.locks(crawl):
        raise Refused("Nothing here is locked.")
    if crawl.state.boons.get("dice"):
        raise Refused("That would give an edge on your next roll, and you have one already.")
    return "edge", 1, "gain an edge on your next roll", ""


@registry.verb("shape", HERO_TURN, vouched=True)
class Shape(Command, frozen=True):
    skill: str
    text: str

    def run(self, crawl: Crawl) -> None:
        skill = _discipline(crawl, (self.skill,))
        if skill is None or crawl.state.actor != HERO:
            raise Refused("That is no magic of yours.")
        if not crawl.adventure.adventure.improvise:
            raise Refused("This adventure's writer has ruled out improvising.")
        if not self.text:
            raise Refused(f"Say what it should do: 'cast {skill.id} to' and your aim.")
        target = improvising.named_in(crawl, self.text)
        aim, magnitude, does, id = _aim(crawl, skill, target, self.text)
        cost = magic.cost_of(crawl, magnitude)
        if cost >= crawl.stat("stamina"):
            raise Refused(f"That costs {cost} Stamina, which would finish you.")
        tier, perils = magic.pressure(crawl, magnitude, target if isinstance(target, Foe) else None)
        title = f"Shape {skill.title} to {does} ({cost} Stamina)"
        challenge = Challenge("shaping", title, "lore", tier, perils, about=(aim, id), cost=cost)
        if not perils:
            crawl.tell(f"{title}.", "hint")
            party.change_stat(crawl, "stamina", -cost)
        challenges.face(crawl, structs.replace(challenge, skill=skill.id, graded=aim == "harm"))


def _tags(crawl: Crawl, skill: str) -> tuple[str, ...]:
    done = (effect for spell in crawl.world.spells[skill] for effect in spell.do)
    return next((effect.tags for effect in done if isinstance(effect, effects.Strike)), ())


def _work(crawl: Crawl, challenge: Challenge, effect: int) -> None:
    aim, id = challenge.about
    if aim in ("harm", "hinder") and (foe := foes.get(crawl, id)):
        foes.provoke(crawl, foe)
    if aim == "harm" and (foe := foes.get(crawl, id)):
        table = crawl.lookup("improvised", "damage", "sword")
        wounds.strike(crawl, foe, (table,), effect, _tags(crawl, challenge.skill))
    elif aim == "hinder" and (foe := foes.get(crawl, id)):
        foes.update(crawl, foe, dazed=2, toward=0)
        crawl.tell("You have an opening.", "good")
    elif aim == "clock":
        clocks.tick(crawl, id, -1 if crawl.adventure.clocks[id].danger else 1)
    elif aim == "open":
        for lock in [each for each in containers.locks(crawl) if containers.lock_name(each) == id]:
            containers.break_lock(crawl, lock)
    elif aim == "find" and not searching.uncover(crawl):
        crawl.tell("Nothing is hidden here.")
    elif aim == "edge":
        crawl.rules.heroes.boon(crawl, 1)


@registry.finisher("shaping")
def _shaped(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    if result.success and not crawl.rules.harm.is_down(crawl):
        _work(crawl, challenge, result.effect)
        triggers.fire(crawl, "cast")
    magic.take_time(crawl, challenge, result, hostile=challenge.about[0] in ("harm", "hinder"))
