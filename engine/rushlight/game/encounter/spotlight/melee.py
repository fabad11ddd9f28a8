"""Attacks and reactions under the spotlight: what each risks, and with what weapon."""

from collections.abc import Sequence
from functools import partial

from msgspec import structs

from rushlight.content.passages import Way
from rushlight.content.text import capital
from rushlight.content.things import Item
from rushlight.game.company import roles
from rushlight.game.encounter import attacking, encounters, foes, immunity, intents, menu, risks
from rushlight.game.hero import party
from rushlight.game.items import arms, gear, hands
from rushlight.game.kernel import events
from rushlight.game.kernel.commands import Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import OFF_GUARD
from rushlight.game.kernel.memo import kept_with_sheet, remembered
from rushlight.game.kernel.registry import Choice, Registry
from rushlight.game.kernel.state import HERO, Challenge, Foe, Peril, Result
from rushlight.game.time import light


@kept_with_sheet
def best_weapon(crawl: Crawl, ranged: bool = False) -> Item | None:
    """The one that does most for this fighter, Skill included. Nothing is thrown away unasked."""
    options = [
        item
        for item in arms.weapons(crawl, crawl.state.actor)
        if "thrown" not in item.tags and ("ranged" in item.tags) == ranged
    ]
    return max(options, key=partial(_worth, crawl), default=None)


def _worth(crawl: Crawl, item: Item) -> float:
    return _trained_worth(crawl, arms.is_missile(item), item.damage) - bool(item.burns)


@kept_with_sheet
def _trained_worth(crawl: Crawl, missile: bool, table: str) -> float:
    trial = Challenge(
        "attack", "", "shoot" if missile else "fight", who=crawl.state.actor, weapon=table
    )
    losses = crawl.world.damage[table]
    return sum(losses) / len(losses) + 2 * crawl.rules.judge.rating(crawl, trial)


@remembered
def first_weapon(crawl: Crawl, foe: Foe) -> Item:
    """What a bare `attack` uses: the best against this foe, but no shot that might hit a friend."""
    state = crawl.state
    clear = state.engaged in ("", state.actor)

    def worth(item: Item) -> float:
        usual = gear.ARMOURS.index(foes.armour_against(crawl, foe, ()))
        met = gear.ARMOURS.index(foes.armour_against(crawl, foe, arms.tags(crawl, item)))
        return _worth(crawl, item) + usual - met

    options = [
        item
        for item in arms.preferred(crawl, state.actor)
        if "thrown" not in item.tags and (clear or "ranged" not in item.tags)
    ]
    if not options:
        return usual_weapon(crawl)
    if crawl.world.enemies[foe.enemy].immune:
        options = immunity.biting(crawl, foe, options) or options
    return max(options, key=worth if arms.weaknesses(crawl, foe) else partial(_worth, crawl))


def usual_weapon(crawl: Crawl) -> Item:
    return best_weapon(crawl) or best_weapon(crawl, True) or arms.FISTS


def _attack(crawl: Crawl, foe: Foe, weapon: Item) -> Challenge:
    state, profile = crawl.state, crawl.world.profile(foe)
    against, missile = risks.opposition(crawl, foe), arms.is_missile(weapon)
    perils = against.perils
    if not foes.is_hostile(crawl, foe):
        perils = (risks.blow(crawl, foe),) * profile.attacks
    if missile and state.stance != "fighting":
        perils = ()
    elif missile and perils and state.engaged not in ("", state.actor):
        friend = party.name(crawl, state.engaged)
        perils = (Peril(f"The shot hits {friend}", weapon.damage, victim=state.engaged),)
    if missile and (light.is_dark(crawl) or profile.speed == "fast"):
        perils += (Peril("The shot misses", fail=True),)
    surprise = crawl.number("surprise_bonus") * (state.stance in OFF_GUARD)
    verb = "Throw" if "thrown" in weapon.tags else "Shoot" if missile else "Attack"
    name = foes.the(crawl, foe)
    title = f"{verb} {name} ({arms.called(crawl, weapon)})"
    if verb == "Throw":
        title = f"Throw {weapon.the} at {name}"
    if against.toll and perils:
        title += ", taking some harm whatever happens"
    return Challenge(
        "attack",
        title,
        "shoot" if missile else "fight",
        against.tier if perils and against.tier is not None else foes.tier(crawl, foe),
        perils,
        state.actor,
        about=(foe.key, weapon.id),
        weapon=weapon.damage,
        edges=(("surprise", surprise),) if surprise else (),
        effect=surprise,
        graded=True,
    )


@remembered
def reaction(crawl: Crawl, how: str) -> Challenge:
    """`how` is `parry`, `dodge` or `block`."""
    foe = foes.get(crawl, crawl.state.attacker)
    assert foe
    weapon = arms.in_hand(crawl, crawl.state.actor)
    return Challenge(
        "react",
        f"Parry ({weapon.title})" if how == "parry" else capital(how),
        {"parry": "fight", "dodge": "move", "block": "endure"}[how],
        risks.opposition(crawl).tier,
        (risks.blow(crawl, foe),),
        crawl.state.actor,
        about=(foe.key, weapon.id),
        weapon=weapon.damage if how == "parry" else "",
        edges=(("shield", 1),) if how == "block" else (),
    )


@remembered
def reactions(crawl: Crawl) -> list[tuple[str, Challenge]]:
    """The likeliest to work first."""
    ways = ["parry", "dodge", *["block"] * gear.has_shield(crawl, crawl.state.actor)]
    found = [(how, reaction(crawl, how)) for how in ways]
    rating = crawl.rules.judge.rating
    return sorted(found, key=lambda each: -rating(crawl, each[1]) - len(each[1].edges))


def set_up_for(crawl: Crawl) -> str:
    """A setup helps someone else: the hero, or the companion who is best placed to strike."""
    if crawl.state.actor != HERO:
        return HERO
    able = (each.id for each in party.companions(crawl))
    return min(
        able, key=lambda who: roles.order(crawl, who) not in ("fight", "shoot"), default=HERO
    )


def setup(crawl: Crawl, gain: str) -> Challenge:
    """`gain` is `dice`, `effect` or `risk`. It is done in whatever way the actor does best."""
    against, who, judge = risks.opposition(crawl), crawl.state.actor, crawl.rules.judge
    what = {"dice": "+1d", "effect": "+1 effect", "risk": "-1 risk"}[gain]
    ally = party.name(crawl, set_up_for(crawl))
    options = [
        Challenge(
            "setup",
            f"Set {ally} up for {what}",
            how,
            against.tier,
            against.perils[:1],
            who,
            (gain,),
        )
        for how in ("move", "fight", "talk", "sneak", "shoot")
    ]
    return max(options, key=lambda challenge: judge.rating(crawl, challenge))


@remembered
def _targets(crawl: Crawl) -> list[Foe]:
    """One of each that differs; first the weakest attacker, then whatever is about to merge."""
    if len(hostile := foes.hostile(crawl)) < 2:
        return hostile
    ranked = sorted(
        hostile,
        key=lambda foe: (
            not crawl.world.profile(foe).attacks,
            not foe.toward,
            foes.is_baiting(crawl, foe) or not immunity.can_be_harmed(crawl, foe),
            foe.stamina,
            not foe.intent,
        ),
    )
    distinct: dict[object, Foe] = {}
    for foe in ranked:
        distinct.setdefault((foe.enemy, foe.form, foe.stamina, foe.intent), foe)
    return list(distinct.values())


def _weapons_for(crawl: Crawl, foe: Foe, *, first: bool) -> list[Item]:
    weak = (*arms.weaknesses(crawl, foe), *intents.breakers(crawl, foe))
    found = [first_weapon(crawl, foe)]
    if first and (melee := usual_weapon(crawl)).id:
        found.append(melee)
    if first and hands.crowds_out_light(crawl, found[0]):
        found.append(arms.in_hand(crawl))
    if first and crawl.state.stance != "fighting" and (bow := best_weapon(crawl, True)):
        found.append(bow)
    for item in arms.weapons(crawl, crawl.state.actor):
        if (first and "thrown" in item.tags) or (weak and arms.bites(crawl, item, weak)):
            found.append(item)
    return list({item.id: item for item in found}.values())


@remembered
def attack_with(crawl: Crawl, foe: Foe, weapon: str) -> Challenge:
    item = arms.named(crawl, weapon, crawl.state.actor) if weapon else first_weapon(crawl, foe)
    return _attack(crawl, foe, item)


@remembered
def _parting_blow(crawl: Crawl) -> Peril | None:
    foe = foes.get(crawl, crawl.state.attacker) or next(iter(foes.attackers(crawl)), None)
    return risks.blow(crawl, foe, "gets in a parting blow at") if foe else None


class SpotlightMelee:
    """Everyone is within reach of everyone, and a blow is a threat in the party's own roll."""

    registry = Registry()
    enemies_roll = False

    def targets(self, crawl: Crawl) -> list[Foe]:
        return _targets(crawl)

    def attack(self, crawl: Crawl, foe: Foe, weapon: str) -> Challenge:
        return attack_with(crawl, foe, weapon)

    def weapons(self, crawl: Crawl, foe: Foe, first: bool) -> list[tuple[str, Challenge]]:
        others = _weapons_for(crawl, foe, first=first)[1:]
        return [
            ("", attack_with(crawl, foe, "")),
            *((item.id, _attack(crawl, foe, item)) for item in others),
        ]

    def in_hand(self, crawl: Crawl) -> Item:
        return arms.in_hand(crawl, crawl.state.actor)

    def bow_for(self, crawl: Crawl, foe: Foe) -> Item | None:
        return best_weapon(crawl, True)

    def take_place(self, crawl: Crawl, who: str, foe: Foe | None) -> bool:
        return True

    def foe_attacks(self, crawl: Crawl, foe: Foe) -> None:
        crawl.state.attacker = foe.key
        crawl.then(Announce())
        crawl.emit(events.Seized(foe.enemy))

    def sleepers_edge(self, crawl: Crawl) -> tuple[str, int]:
        return "they are off guard", crawl.number("surprise_bonus")

    def parting_blow(self, crawl: Crawl, way: Way) -> Peril | None:
        return None if risks.is_withdrawal(crawl, way) else _parting_blow(crawl)

    def chasers(self, crawl: Crawl) -> list[Foe]:
        return [foe for foe in foes.attackers(crawl) if crawl.world.profile(foe).speed != "slow"]

    def break_away(self, crawl: Crawl, challenge: Challenge, result: Result) -> list[Foe]:
        following = risks.followers(crawl, result)
        if challenge.perils and not any(result.levels):
            crawl.tell("You get clean away.", "good")
        encounters.leave_behind(crawl)
        return following

    def facing(self, crawl: Crawl, hostile: Sequence[Foe]) -> str:
        health = crawl.rules.wording.health
        named = menu.roll_call(hostile, lambda f: f"{foes.the(crawl, f)} ({health(crawl, f)})")
        return f"{named} in the dark" if light.is_dark(crawl) else named

    def advise(self, crawl: Crawl, choices: list[Choice]) -> list[Choice]:
        for n, choice in enumerate(choices if crawl.state.stance == "fighting" else ()):
            if isinstance(choice.order, attacking.Attack):
                return [*choices[:n], structs.replace(choice, default=True), *choices[n + 1 :]]
        return choices


@SpotlightMelee.registry.step("announce")
class Announce(Step, frozen=True):
    def run(self, crawl: Crawl) -> None:
        """Told last, and only if both sides are still standing."""
        state = crawl.state
        if foe := foes.get(crawl, state.attacker):
            crawl.tell(f"{capital(foes.the(crawl, foe))} seizes the spotlight.", "foe")
        if state.actor != HERO and crawl.rules.harm.is_down(crawl, state.actor):
            state.actor = HERO
