"""The hero and their company: sheets, conditions and abilities."""

from collections.abc import Iterator

from msgspec import structs

from rushlight.content import effects
from rushlight.content.expressions import bounded
from rushlight.content.standard import IDS
from rushlight.content.text import capital
from rushlight.content.things import Companion
from rushlight.game.kernel import events, triggers
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.memo import kept_with
from rushlight.game.kernel.nouns import Noun, noun
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import DEAD, HERO, LEVELS, Member

registry = Registry()


def name(crawl: Crawl, who: str) -> str:
    return "you" if who == HERO else crawl.world.companions[who].the


def subject(crawl: Crawl, who: str, verb: str, third: str = "") -> str:
    """`You lose`, `Bram loses`."""
    return f"You {verb}" if who == HERO else f"{capital(name(crawl, who))} {third or verb + 's'}"


def stat_max(crawl: Crawl, var: str, who: str = HERO) -> int | None:
    declared = crawl.pack.vars.get(var)
    if not (declared and declared.max):
        return None
    top: int = declared.max.evaluate(crawl.scope if who == HERO else Scope(crawl, who))
    return top


def set_stat(crawl: Crawl, var: str, value: int, who: str = HERO) -> int:
    """Sets a var of the sheet within the pack's bounds, and returns by how much it changed."""
    declared, top = crawl.pack.vars.get(var), stat_max(crawl, var, who)
    value = max(declared.min if declared else 0, bounded(value if top is None else min(top, value)))
    change = value - crawl.stat(var, who)
    crawl.state.stats[f"{who}.{var}"] = value
    return change


def shift_stat(crawl: Crawl, var: str, by: int, who: str = HERO) -> int:
    return set_stat(crawl, var, crawl.stat(var, who) + by, who)


def tell_stat(crawl: Crawl, var: str, change: int, who: str = HERO) -> None:
    """Says how a vital var has changed."""
    declared = crawl.pack.vars.get(var)
    if change and declared and declared.vital:
        top = stat_max(crawl, var, who)
        now = f"{crawl.stat(var, who)}" + ("" if top is None else f" of {top}")
        verb = subject(crawl, who, "gain" if change > 0 else "lose")
        crawl.tell(f"{verb} {abs(change)} {declared.title} ({now}).")


def change_stat(crawl: Crawl, var: str, by: int, who: str = HERO) -> None:
    """Shifts it, and says so."""
    tell_stat(crawl, var, shift_stat(crawl, var, by, who), who)


def harmed(crawl: Crawl, who: str, amount: int, cause: str) -> None:
    """The harm is on the sheet, and has been told."""
    crawl.state.absorbed = False
    crawl.emit(events.Harmed(who, amount, cause))
    triggers.harmed(crawl, who, amount)


def companions(crawl: Crawl) -> list[Companion]:
    """Those who roll their own dice and are on their feet."""
    if not crawl.state.party:
        return []
    everyone = (crawl.world.companions[id] for id in crawl.state.party)
    return [c for c in everyone if not c.hireling and not crawl.rules.harm.is_down(crawl, c.id)]


@kept_with("party")
def hirelings(crawl: Crawl) -> list[Companion]:
    return [c for id in crawl.state.party if (c := crawl.world.companions[id]).hireling]


@kept_with("party")
def hireling_for(crawl: Crawl, approach: str) -> Companion | None:
    """The first who is good at it. A second adds nothing."""
    return next((each for each in hirelings(crawl) if approach in each.ratings), None)


def members(crawl: Crawl) -> list[Noun]:
    hero = Noun(HERO, crawl.state.name, ("me", "myself", "self"))
    return [hero, *(noun(crawl.world.companions[id]) for id in crawl.state.party)]


_UNTOLD = Member()


def member(crawl: Crawl, who: str) -> Member:
    return crawl.state.company.get(who, _UNTOLD)


def update(crawl: Crawl, who: str, **changes: object) -> None:
    if (changed := structs.replace(member(crawl, who), **changes)) != member(crawl, who):
        crawl.state.company[who] = changed


def recruit(crawl: Crawl, id: str) -> None:
    if id in crawl.state.party:
        return
    if member(crawl, id).fate == DEAD:
        crawl.tell(f"{subject(crawl, id, 'are', 'is')} dead, and cannot join you.")
        return
    crawl.state.party += (id,)
    if not member(crawl, id).post:
        crawl.rules.heroes.enlist(crawl, crawl.world.companions[id])
    update(crawl, id, post="", fate="")
    crawl.tell(f"{subject(crawl, id, 'join')} you.", "good")
    crawl.emit(events.Joined(id))


def step_out(crawl: Crawl, id: str) -> None:
    state = crawl.state
    state.party = tuple(other for other in state.party if other != id)
    if state.actor == id:
        state.actor = HERO
    if state.engaged == id:
        state.engaged = ""


def part_with(crawl: Crawl, id: str) -> None:
    """Nothing of them is kept."""
    step_out(crawl, id)
    crawl.state.company.discard(id)
    for table in (crawl.state.stats, crawl.state.conditions):
        for key in sorted(table):
            if key.startswith(f"{id}."):
                table.discard(key)


def afflict(crawl: Crawl, id: str, who: str = HERO, minutes: int | None = None) -> None:
    state, condition = crawl.state, crawl.world.conditions[id]
    minutes = condition.minutes if minutes is None else minutes
    until = state.minute + minutes if minutes else 0
    before = state.conditions.get(f"{who}.{id}")
    state.conditions[f"{who}.{id}"] = until and (
        until if before is None else before and max(before, until)
    )
    if before is None:
        verb = ("have", "has") if condition.noun else ("are", "is")
        said = f"{subject(crawl, who, *verb)} {condition.title}. "
        harmful = condition.hinders or condition.serious
        text = crawl.prose(condition.text) if who == HERO else ""
        crawl.tell((said + text).strip(), "bad" if harmful else "good")
        crawl.emit(events.Afflicted(who, id))
        triggers.fire(crawl, "gain", triggers.Occasion(who, thing=condition))


def cure(crawl: Crawl, id: str, who: str = HERO) -> None:
    if f"{who}.{id}" in crawl.state.conditions:
        crawl.state.conditions.discard(f"{who}.{id}")
        condition = crawl.world.conditions[id]
        free = "rid of" if condition.noun else "no longer"
        crawl.tell(f"{subject(crawl, who, 'are', 'is')} {free} {condition.title}.")
        crawl.emit(events.Cured(who, id))
        triggers.fire(crawl, "lose", triggers.Occasion(who, thing=condition))


def count_down(crawl: Crawl, *, rested: bool = False) -> None:
    """Clears conditions whose time is up, and after a rest those that only needed one."""
    state = crawl.state
    for who in state.party if rested else ():
        update(crawl, who, helped=0)
    for key, until in sorted(state.conditions.items()):
        who, _, id = key.partition(".")
        if who != HERO and who not in state.party:
            continue
        slept_off = rested and not crawl.world.conditions[id].serious and id != IDS.encumbered
        # One that was only just gained lasts into the next turn, however long this one was.
        fresh = not rested and events.Afflicted(who, id) in crawl.events
        if (until < state.minute and not fresh) if until else slept_off:
            cure(crawl, id, who)


def grant(crawl: Crawl, id: str) -> None:
    if id not in crawl.state.abilities:
        crawl.state.abilities[id] = True
        ability = crawl.world.abilities[id]
        crawl.tell(f"Special ability: {ability.title}. {crawl.prose(ability.text)}".strip(), "good")
        triggers.fire(crawl, "gain", triggers.Occasion(thing=ability))


@registry.verb(
    "pass",
    HERO_TURN,
    words=("pass to", "pass spotlight to", "pass", "spotlight"),
    nouns=members,
    missing="Nobody called '{}' is with you.",
    help="let a companion act next, and make the next roll",
)
class PassSpotlight(Command, frozen=True):
    who: str

    def run(self, crawl: Crawl) -> None:
        crawl.rules.turns.pass_to(crawl, self.who)


def pass_spotlight(crawl: Crawl, who: str) -> None:
    if who == crawl.state.actor:
        raise Refused(f"{subject(crawl, who, 'have', 'has')} the spotlight already.")
    if who != HERO and all(who != companion.id for companion in companions(crawl)):
        raise Refused(f"{capital(name(crawl, who))} cannot take the spotlight.")
    crawl.state.actor, boons = who, crawl.state.boons
    for gain in ("dice", "effect", "risk"):
        if boons.get(f"{gain}.by.{who}") and boons.get(gain):
            boons.discard(f"{gain}.by.{who}")
            boons.add(gain, -1)
            crawl.tell(f"The opening that {name(crawl, who)} made was for someone else.", "hint")
    crawl.tell(f"{subject(crawl, who, 'step')} forward.")


def spotlight_choices(crawl: Crawl, group: str = "") -> Iterator[Choice]:
    if crawl.state.actor != HERO:
        yield Choice("pass to me", "Take the spotlight back", PassSpotlight(HERO))
    for each in companions(crawl):
        if each.id != crawl.state.actor:
            label = f"Pass the spotlight to {each.the}"
            yield Choice(f"pass to {each.id}", label, PassSpotlight(each.id), group=group)


@registry.offer("spotlight", "crawl", rank=70, given=lambda crawl: crawl.state.party)
def spotlight_back(crawl: Crawl) -> list[Choice]:
    return [] if crawl.state.actor == HERO else list(spotlight_choices(crawl))


@registry.effect(effects.Afflict)
def _afflict(crawl: Crawl, effect: effects.Afflict, scope: Scope) -> None:
    crawl.rules.heroes.afflict(crawl, effect.condition, effect.minutes, scope)


@registry.effect(effects.Cure)
def _cure(crawl: Crawl, effect: effects.Cure, scope: Scope) -> None:
    crawl.rules.heroes.cure(crawl, effect.cure, scope.who)


@registry.effect(effects.Harm)
def _harm(crawl: Crawl, effect: effects.Harm, scope: Scope) -> None:
    cause = scope.cause or ".".join(map(str, effect.origin.path[:2]))
    crawl.rules.harm.hurt(crawl, scope.who, effect.harm, LEVELS.index(effect.level), cause)


@registry.effect(effects.Lessen)
def _lessen(_crawl: Crawl, effect: effects.Lessen, scope: Scope) -> None:
    scope.inputs["amount"] = scope.inputs.get("amount", 0) // 2 if effect.lessen == "half" else 0


@registry.effect(effects.Heal)
def _heal(crawl: Crawl, effect: effects.Heal, scope: Scope) -> None:
    crawl.rules.harm.heal(crawl, scope.who, max(0, crawl.amount(effect, effect.heal, scope)))


@registry.effect(effects.Reward)
def _reward(crawl: Crawl, effect: effects.Reward, scope: Scope) -> None:
    crawl.rules.heroes.reward(crawl, scope.who, effect.reward)


@registry.effect(effects.Boon)
def _boon(crawl: Crawl, effect: effects.Boon, _scope: Scope) -> None:
    crawl.rules.heroes.boon(crawl, effect.boon)


@registry.effect(effects.Grant)
def _grant(crawl: Crawl, effect: effects.Grant, _scope: Scope) -> None:
    grant(crawl, effect.grant)


@registry.effect(effects.Recruit)
def _recruit(crawl: Crawl, effect: effects.Recruit, _scope: Scope) -> None:
    recruit(crawl, effect.recruit)


def _is_spent(crawl: Crawl) -> bool:
    return any(
        meter.value + 1 >= meter.max if meter.fills else 3 * meter.value <= meter.max
        for meter in crawl.rules.heroes.vitals(crawl)[:1]
        if meter.max
    )


registry.facts |= {
    "hurt": lambda crawl: crawl.rules.harm.is_hurt(crawl),
    "spent": _is_spent,
    "allies": lambda crawl: len(crawl.state.party),
    "joined": lambda crawl, id: id in crawl.state.party,
    "lost": lambda crawl, id: bool(member(crawl, id).fate),
    "suffers": lambda crawl, id: f"{HERO}.{id}" in crawl.state.conditions,
    "knows": lambda crawl, id: id in crawl.state.abilities,
}
