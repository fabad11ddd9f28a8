"""Which of a turn's choices is the default: the one worth most, reckoned in damage."""

from functools import partial

from msgspec import structs

from rushlight.content import effects
from rushlight.game.encounter.attacking import Attack
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import OFF_GUARD
from rushlight.game.kernel.registry import CLEAN, Choice
from rushlight.game.time import light
from rushlight.rules.d20 import attacks, dying, magic, scores

_LOW = 1 / 3
_TURN_ITSELF = frozenset(
    (
        *("light", "swap", "attack", "scatter", "cast", "wait"),
        *("trade_guard", "answer_move", "use_ground"),
        *("advance", "step_back", "parley", "use", "first_aid"),
    )
)


def advise(crawl: Crawl, choices: list[Choice]) -> list[Choice]:
    """Those that could be the default are listed first."""
    likely = [choice for choice in choices if choice.order.tag in _TURN_ITSELF]
    best = max(likely, key=partial(_worth, crawl), default=None)
    likely = [structs.replace(each, default=True) if each is best else each for each in likely]
    return likely + [choice for choice in choices if choice.order.tag not in _TURN_ITSELF]


def _worth(crawl: Crawl, choice: Choice) -> float:
    state, order = crawl.state, choice.order
    if isinstance(order, Attack):
        return _attack_worth(crawl, order)
    match order.ids:
        case ("light" | "swap", *_):
            return 60 * (light.is_dark(crawl) and state.stance not in OFF_GUARD)
        case ("cast", spell) if choice.odds:
            return magic.worth(crawl, crawl.pack.spells[spell]) * choice.odds[CLEAN]
        case ("wait",):
            return 0.2 * (state.stance == "fighting")
        case ("advance",):
            return 0.1
        case ("parley",):
            return 100 * (state.stance == "noticed")
        case ("use", item, *_):
            heals = any(isinstance(each, effects.Heal) for each in crawl.world.items[item].use)
            return 50 * (heals and scores.vigour(crawl, state.actor) <= _LOW)
        case ("first_aid", patient):
            return 40 * (dying.rounds_left(crawl, patient) == 1)
    return 0


def _attack_worth(crawl: Crawl, order: Attack) -> float:
    """Only the first target counts, and only with the best weapon that is not thrown away."""
    foe = attacks.targets(crawl)[0]
    if order.foe != foe.key or order.weapon:
        return 0
    return attacks.worth(crawl, foe, attacks.usable(crawl, foe)[0][1])
