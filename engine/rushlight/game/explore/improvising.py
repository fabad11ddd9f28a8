"""`try`: what the writer did not foresee. The GM sets the stakes and changes the world."""

from rushlight.content.adventure import Clock, Feature
from rushlight.content.passages import Way
from rushlight.content.standard import IDS
from rushlight.content.text import capital, listing
from rushlight.game.encounter import encounters, foes, wounds
from rushlight.game.explore import rooms, scouting, searching
from rushlight.game.items import containers
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.nouns import Noun, matches, noun, words
from rushlight.game.kernel.registry import Refused, Registry
from rushlight.game.kernel.state import LIMITED, Challenge, Foe, Peril, Result
from rushlight.game.rolls import challenges
from rushlight.game.time import clocks, light, rounds

registry = Registry()

_DEEDS = {
    "force": "force break bash kick smash shove push pull lift pry ram shoulder batter topple "
    "wreck prise jimmy",
    "tinker": "pick tinker fiddle repair mend jam disable rig tie unlock open",
    "talk": "scare frighten intimidate threaten shout bluff trick persuade charm calm soothe "
    "speech rouse rally hearten",
    "sneak": "hide sneak creep distract lure",
    "move": "climb jump leap swim balance dodge vault",
    "notice": "listen smell sniff scan watch tap peer track",
    "lore": "recall remember study decipher pray",
    "endure": "endure brace hold resist",
    "fight": "trip grapple wrestle disarm blind tackle",
    "": "work stall slow stop delay",
}
DEEDS = {word: approach for approach, said in _DEEDS.items() for word in said.split()}
_SCARES = frozenset(("scare", "frighten", "intimidate", "threaten", "shout"))
_SOOTHES = frozenset(("persuade", "charm", "calm", "soothe"))
_FILLER = frozenset(("to", "at", "on", "off", "down", "in", "up", "away", "of", "and", "open"))
_UNNAMED = frozenset(("it", "them", "him", "her", "from", "past", "loudly"))
_NOISE = Peril("The noise carries", tag="noise")


def _targets(crawl: Crawl) -> dict[Noun, Way | Feature | Foe | Clock]:
    found: dict[Noun, Way | Feature | Foe | Clock] = {}
    locks = containers.locks(crawl)
    any_door = any("door" in words(containers.lock_name(lock)) for lock in locks)
    for lock in locks:
        if isinstance(lock, Way):
            name = lock.name or lock.direction
            aliases = (lock.direction[0], "lock", "way", *([] if any_door else ["door"]))
            found[Noun(lock.direction, name, aliases)] = lock
        else:
            found[Noun(lock.id, lock.title, (*lock.aliases, "lock"))] = lock
    found |= {each: foe for each in foes.nouns(crawl) if (foe := foes.get(crawl, each.id))}
    found |= {Noun(c.id, clocks.title(c), ("clock",)): c for c in clocks.visible(crawl)}
    return found


def aim(crawl: Crawl, text: str) -> tuple[str, list[Way | Feature | Foe | Clock]]:
    """The word for the deed, and the things that the rest of the text could mean."""
    said = words(text)
    said = tuple(map(_plain, said))
    deed = next((word for word in said if word in DEEDS), "")
    rest, targets = _objects(said, deed), _targets(crawl)
    return deed, [targets[each] for each in matches(rest, targets)] if rest else []


def _plain(word: str) -> str:
    """`prying` is `pry`, and `tapping` is `tap`."""
    root = word.removesuffix("ing")
    forms = (root, root[:-1], f"{root}e") if root != word else ()
    return next((form for form in forms if form in DEEDS), word)


def named_in(crawl: Crawl, text: str) -> Way | Feature | Foe | Clock | None:
    """What the last words of a free sentence name, as in `melt the lock`."""
    said, targets = [word for word in words(text) if word not in _FILLER], _targets(crawl)
    for start in range(len(said)):
        found = matches(said[start:], targets)
        if found[1:] and not found[0].kin:
            raise Refused(f"Say which: {listing([each.name for each in found], 'or')}.")
        if found:
            return targets[found[0]]
    pointing = said and said[-1] in ("it", "them", "him", "her")
    return next(iter(foes.fighters(crawl)), None) if pointing else None


def _objects(said: tuple[str, ...], deed: str) -> list[str]:
    rest = [word for word in said if word != deed and word not in _FILLER]
    return rest[: rest.index("with")] if "with" in rest else rest


@registry.verb(
    "try",
    HERO_TURN,
    words=("try", "improvise"),
    text=True,
    help="improvise: 'try force door', 'try scare the wolf', 'try work at' a clock",
)
class Improvise(Command, frozen=True):
    text: str

    def run(self, crawl: Crawl) -> None:
        if not crawl.adventure.adventure.improvise:
            raise Refused("This adventure's writer has ruled out improvising.")
        deed, targets = aim(crawl, self.text)
        if len(targets) > 1:
            names = [each.name for each, it in _targets(crawl).items() if it in targets]
            raise Refused(f"Say which: {listing(names, 'or')}.")
        # An enemy is the target only if it is named, or if nothing else is.
        unaimed = _UNNAMED.issuperset(_objects(words(self.text), deed))
        target = next(iter(targets or (foes.fighters(crawl) if unaimed else ())), None)
        if isinstance(target, Clock):
            challenge = _at_clock(crawl, DEEDS.get(deed, ""), target)
        elif deed and not DEEDS[deed]:
            raise Refused("There is no such clock on the table. 'clocks' lists those that are.")
        elif not deed:
            raise Refused(
                "Say how you go about it, with a word such as force, pick, scare, trick, climb, "
                "hide, listen or recall: 'try force the door'."
            )
        elif isinstance(target, Foe):
            challenge = _at_foe(crawl, deed, target)
        elif target:
            challenge = _at_lock(crawl, DEEDS[deed], target)
        else:
            challenge = _at_large(crawl, DEEDS[deed], self.text)
        challenges.face(crawl, challenge)


def _at_lock(crawl: Crawl, approach: str, lock: Way | Feature) -> Challenge:
    name = containers.lock_name(lock)
    if not containers.may_tamper(crawl, lock):
        raise Refused(f"{capital(name)} is beyond forcing or picking. Find another way.")
    if approach not in ("force", "tinker"):
        raise Refused(f"That will not open {name}. You could force it, or pick it.")
    tool = "lever" if approach == "force" else "lockpicks"
    equipped = tool in light.tags(crawl)
    perils = [Peril("The lock holds", fail=True), _NOISE]
    if approach == "force":
        perils.append(Peril("You wrench something", harm=IDS.unarmed))
    return Challenge(
        "tamper",
        f"{'Force' if approach == 'force' else 'Pick the lock of'} {name}",
        approach,
        containers.lock_tier(crawl, lock) + (approach == "tinker" and not equipped),
        tuple(perils),
        crawl.state.actor,
        about=(name,),
        edges=(("leverage", 1),) if equipped and approach == "force" else (),
    )


@registry.finisher("tamper")
def _tampered(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    for lock in containers.locks(crawl) if result.success else ():
        if containers.lock_name(lock) == challenge.about[0]:
            containers.break_lock(crawl, lock)
            break
    _aftermath(crawl, result)


def _at_foe(crawl: Crawl, deed: str, foe: Foe) -> Challenge:
    profile, name = crawl.world.profile(foe), foes.the(crawl, foe)
    if not profile.improvise:
        raise Refused(f"{capital(name)} cannot be scared, tricked or swayed.")
    if deed in _SOOTHES and not (profile.talks or "beasts" in light.tags(crawl)):
        raise Refused(f"{capital(name)} cannot be reasoned with. You might scare or trick it.")
    goal = "rout" if deed in _SCARES else "calm" if deed in _SOOTHES else "daze"
    perils = [Peril("It does not work", fail=True)]
    if profile.attacks and not foe.dazed:
        perils.append(Peril(f"{capital(name)} lashes out", profile.damage, foe=foe.key))
    # Something unhurt is hard to be rid of with words alone.
    bold = goal != "daze" and foe.stamina == foes.max_stamina(crawl, foe)
    title, tier = f"{capital(deed)} {name}", foes.tier(crawl, foe) + bold
    return Challenge(
        "sway", title, DEEDS[deed], tier, tuple(perils), crawl.state.actor, (goal, foe.key)
    )


@registry.finisher("sway")
def _swayed(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    goal, foe = challenge.about[0], foes.get(crawl, challenge.about[1])
    if foe and not result.success:
        foes.provoke(crawl, foe)
        crawl.rules.turns.seize(crawl, foe)
    elif foe and goal == "rout":
        wounds.drive_off(crawl, [foe])
    elif foe and goal == "calm":
        foes.calm(crawl, [foe])
    elif foe:
        foes.provoke(crawl, foe)
        foes.update(crawl, foe, dazed=2, toward=0)
        crawl.tell(f"{capital(foes.the(crawl, foe))} is thrown off. You have an opening.", "good")
    crawl.then(encounters.EndExchange())


def _at_clock(crawl: Crawl, approach: str, clock: Clock) -> Challenge:
    name = clocks.title(clock)
    if not clock.improvise or not crawl.holds(clock.when) or clocks.is_full(crawl, clock.id):
        raise Refused(f"Nothing you can do here will move '{name}'.")
    if clock.danger and not clocks.filled(crawl, clock.id):
        raise Refused(f"'{name}' is empty already.")
    perils = [Peril("You get nowhere", fail=True), _NOISE]
    if clock.danger:
        perils[1] = Peril("You make it worse", tick=clock.id)
    return Challenge(
        "work",
        f"{'Hold back' if clock.danger else 'Work at'} '{name}'",
        clock.approach or approach or "tinker",
        crawl.number("lock_tier") if clock.tier is None else clock.tier,
        tuple(perils),
        crawl.state.actor,
        about=(clock.id,),
        graded=True,
    )


@registry.finisher("work")
def _worked(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    clock = crawl.adventure.clocks[challenge.about[0]]
    if result.success and not clocks.is_full(crawl, clock.id):
        ticks = crawl.formula("ticks", level=result.effect)
        clocks.tick(crawl, clock.id, -ticks if clock.danger else ticks)
    _aftermath(crawl, result, crawl.number("clock_work_minutes"))


def _at_large(crawl: Crawl, approach: str, text: str) -> Challenge:
    """With nothing in particular to change, the hero is setting themselves up."""
    fixed = [noun(feature) for feature in rooms.features(crawl)]
    last = words(text)[-1]
    if approach in ("force", "tinker") and last in ("door", "lock") and not matches([last], fixed):
        locked = [containers.lock_name(lock) for lock in containers.locks(crawl)]
        raise Refused(
            f"Name the lock: {listing(locked, 'or')}." if locked else "Nothing here is locked."
        )
    ways = [way.name for way in rooms.known_ways(crawl) if rooms.is_passable(crawl, way)]
    if approach in ("force", "tinker") and any(words(name)[-1:] == (last,) for name in ways):
        raise Refused(f"There is no need: the {last} is not locked.")
    bodily = approach in ("force", "move", "endure", "fight")
    perils = (
        Peril("Nothing comes of it", fail=True),
        Peril("You hurt yourself", harm=IDS.unarmed) if bodily else _NOISE,
    )
    gain = "to find what is hidden" if approach == "notice" else "for an edge on your next roll"
    title = f"{capital(text.removeprefix('to ')[:60])}, {gain}"
    return Challenge("venture", title, approach, None, perils, crawl.state.actor)


@registry.finisher("venture")
def _ventured(crawl: Crawl, challenge: Challenge, result: Result) -> None:
    if result.success and challenge.approach == "notice":
        if not searching.uncover(crawl):
            crawl.tell("You are sure that nothing is hidden here.")
        scouting.tell_beyond(crawl, named=False)
    elif result.success and crawl.state.boons.get("dice"):
        crawl.tell("It adds nothing to the edge that you have already.")
    elif result.success:
        crawl.rules.heroes.boon(crawl, 1)
    _aftermath(crawl, result)


def _aftermath(crawl: Crawl, result: Result, minutes: int | None = None) -> None:
    rounds.spend(crawl, minutes)
    if result.slow:
        rounds.spend(crawl)
    if result.landed("noise") > LIMITED and not crawl.place.safe:
        crawl.rules.checks.alarm(crawl)
