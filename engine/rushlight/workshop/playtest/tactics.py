"""How the careful player fights, and when they would rather not."""

from statistics import fmean

from rushlight.content import effects
from rushlight.game.encounter import foes
from rushlight.game.hero import party
from rushlight.game.items import arms, gear
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import CLEAN, Choice
from rushlight.game.kernel.state import Foe
from rushlight.play.frames import Frame
from rushlight.workshop.playtest.itinerary import CLEAR
from rushlight.workshop.playtest.policy import chance, having, listed, usual, vigour
from rushlight.workshop.playtest.upkeep import remedy

_FULL_STAMINA = 16  # a fresh hero, in the units of the damage tables
_LONG_ODDS = 0.15
_FAIR_ODDS = 0.45
_EASY, _DEADLY = 0.2, 0.9


def danger(crawl: Crawl, frame: Frame) -> float:
    """The share of what the hero has left that fighting to the finish would cost, roughly."""
    blow = max(arms.mean_damage(crawl, w) for w in arms.weapons(crawl) if "thrown" not in w.tags)
    guard = 0.85 ** (gear.ARMOURS.index(gear.armour(crawl)) + gear.has_shield(crawl))
    exchanges = cost = 0.0
    for foe in sorted(foes.fighters(crawl), key=lambda foe: foe.stamina):
        profile = crawl.world.profile(foe)
        exchanges += max(1, foe.stamina / (blow * 0.8 ** gear.ARMOURS.index(profile.armour)))
        hurt = fmean(crawl.world.damage[profile.damage]) * (0.35 + 0.15 * profile.tier)
        cost += exchanges * hurt * guard
    allies = len(party.companions(crawl))
    chances = map(chance, having(frame.choices, "attack"))
    odds = next((each for each in chances if each is not None), _FAIR_ODDS)
    cost *= min(2.5, max(0.7, _FAIR_ODDS / max(0.01, odds)))
    return cost / (_FULL_STAMINA * max(0.05, vigour(frame)) * (1 + allies / 2))


def fight(crawl: Crawl, frame: Frame, aim: Choice, hounded: bool, misses: int) -> Choice:
    """The hero's turn, with enemies at hand.

    `hounded` says that running has not shaken them, and `misses` counts fruitless attacks running.
    """
    choices, stance = frame.choices, crawl.state.stance
    risk = danger(crawl, frame) * (1 + misses / 2)
    wanted = listed(frame, aim.order.ids) or (
        aim if aim.order.tag in ("search", "examine") else None
    )
    leaving = aim.order.tag == "go"
    if frame.status.dark and (lights := having(choices, "light")) and not (leaving and wanted):
        return lights[0]
    if wanted and stance in ("unaware", "asleep"):
        return wanted
    if vigour(frame) < 0.35 and (cure := remedy(crawl, frame)):
        return cure
    for talk in having(choices, "parley"):
        if risk > _EASY and (chance(talk) or 0.5) >= (0.4 if stance == "fighting" else 0.25):
            return talk
    if risk > _EASY and (trick := _trick(crawl, frame)):
        return trick
    if aim.order.tag == "attack":
        return aim
    if wanted and risk > _EASY and not (leaving and hounded and risk < _DEADLY):
        return wanted
    return attack(crawl, frame) or usual(frame)


def retreat(crawl: Crawl, frame: Frame, aim: Choice) -> Choice | None:
    """Back the way the hero came, to mend, when the plan needs a fight that they would lose."""
    if aim is not CLEAR or vigour(frame) >= 0.45 or remedy(crawl, frame):
        return None
    ways = crawl.place.ways
    back = [c for c in having(frame.choices, "go") if ways[c.order.ids[1]].to == crawl.state.refuge]
    return back[0] if back and danger(crawl, frame) > _DEADLY else None


def _trick(crawl: Crawl, frame: Frame) -> Choice | None:
    """Something on offer whose whole point is to be rid of enemies."""
    riddance = (effects.Calm, effects.Rout, effects.Banish)
    for choice in having(frame.choices, "act", "use"):
        verb, id = choice.order.ids
        done = crawl.world.find(id).do if verb == "act" else crawl.world.items[id].use
        untried = verb == "use" or not crawl.world.find(id).threats
        if untried and any(isinstance(effect, riddance) for effect in done):
            return choice
    return None


def attack(crawl: Crawl, frame: Frame) -> Choice | None:
    """The first target listed, with whatever bites best."""
    attacks = having(frame.choices, "attack")
    if not attacks:
        return None
    target = attacks[0].order.ids[1]
    foe = foes.get(crawl, target)
    options = [choice for choice in attacks if choice.order.ids[1] == target]
    if foe and (biting := [choice for choice in options if _bites(crawl, foe, choice)]):
        return biting[0]
    if free := [choice for choice in options if choice.threats == ()]:
        return free[0]
    # A ruleset's default may know better, as with a spell or standing ready.
    plain = usual(frame)
    return plain if plain.default and plain.order.tag != "parley" else options[0]


def _bites(crawl: Crawl, foe: Foe, choice: Choice) -> bool:
    weapon = crawl.world.items.get(choice.order.ids[2]) if len(choice.order.ids) > 2 else None
    if weapon is None:
        return False
    rank = gear.ARMOURS.index
    pierced = rank(foes.armour_against(crawl, foe, arms.tags(crawl, weapon)))
    return rank(foes.armour_against(crawl, foe, ())) - pierced >= 2


def mop_up(crawl: Crawl, frame: Frame, aim: Choice) -> Choice | None:
    """What cannot fight back is finished off, if it would merge or is in the way."""
    hostile = foes.hostile(crawl)
    merging = any(f.form and crawl.world.enemies[f.enemy].forms[f.form].merges for f in hostile)
    if aim is CLEAR or (merging and (len(hostile) > 1 or aim.order.tag != "go")):
        return attack(crawl, frame)
    return None


def react(crawl: Crawl, frame: Frame, aim: Choice | None) -> Choice:
    """An enemy has the spotlight. Running costs the same blow as standing, and gets somewhere."""
    if aim and aim.order.tag == "go" and danger(crawl, frame) > _EASY:
        for choice in frame.choices:
            if choice.order.ids == aim.order.ids and not _is_overstretched(choice):
                return choice
    return max([usual(frame), *having(frame.choices, "react")], key=lambda c: chance(c) or 0)


def _is_overstretched(choice: Choice) -> bool:
    """It faces several threats, with little hope of avoiding them all."""
    return bool(choice.odds and len(choice.threats or ()) > 1 and choice.odds[CLEAN] < _LONG_ODDS)
