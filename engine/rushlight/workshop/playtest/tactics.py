"""How the careful player fights and rolls: by what each choice is worth, as things stand."""

from collections.abc import Iterator
from functools import partial

from msgspec import structs

from rushlight.game.company import helping, orders, roles
from rushlight.game.encounter import foes, immunity, merging
from rushlight.game.hero import party
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import BAD, CLEAN, Choice
from rushlight.game.kernel.state import HERO, STANDARD, Challenge, Ids, Roll
from rushlight.game.rolls import attempts, challenges
from rushlight.play.frames import Frame
from rushlight.workshop.playtest import forecasts, judgement, prices
from rushlight.workshop.playtest.appraisal import Appraisal, Trial
from rushlight.workshop.playtest.itinerary import CLEAR
from rushlight.workshop.playtest.policy import Bearing, having, usual, vigour

_SETBACK = 1.8  # of failing at something that can be tried again
_MARGIN = 0.15  # by which anything must beat what Enter would do
_DEADLY = 30  # a fight that would cost this much is left until the hero has slept
_GRAVE = 4  # a move that would cost this much is worth a companion's turn
_PARTY_HELP = ("assist", "together")


class Keen:
    def begin(self) -> None:
        self._stake: float | None = None  # what hangs on the roll that was last chosen in a fight
        self._standing: list[tuple[str, int]] = []  # the enemies, as they stood at the last turn
        self._stalled = 0
        self._changed: set[str] = set()  # the options taken on the roll in hand

    def in_fight(self, crawl: Crawl, frame: Frame, bearing: Bearing) -> Choice:
        if self._standing != (standing := [(foe.key, foe.stamina) for foe in foes.here(crawl)]):
            self._standing, self._stalled = standing, 0
        appraisal, plain = Appraisal(crawl, self._stalled), usual(frame)
        self._changed.clear()
        if crawl.state.phase == "fight" and (first := _before_the_turn(crawl, frame, appraisal)):
            self._stake = None
            return first
        best, most = plain, float("-inf")
        for choice, trial in _options(crawl, frame, bearing):
            progress = _progress(crawl, choice, bearing, appraisal)
            if choice.order.tag == "go" and not progress:
                continue
            worth, stake = appraisal.score(choice, trial, progress)
            # Doing nothing can look safest, but brings the end no nearer.
            if stake <= 0 and frame.phase == "fight" and choice is not plain:
                continue
            if worth + _MARGIN * (choice is plain) > most:
                best, most, self._stake = choice, worth + _MARGIN * (choice is plain), stake
        self._stalled += frame.phase == "fight" and best.order.tag == "answer_move"
        return (frame.phase == "fight" and _order(crawl, appraisal, best)) or best

    def with_the_helpless(self, crawl: Crawl, frame: Frame, bearing: Bearing) -> Choice | None:
        """What cannot fight back is finished off, if it would merge or is in the way."""
        hostile = [foe for foe in foes.hostile(crawl) if immunity.can_be_harmed(crawl, foe)]
        oozing = any(merging.merges(crawl, foe) for foe in hostile)
        if bearing.aim is CLEAR or (oozing and (len(hostile) > 1 or not bearing.is_leaving)):
            blows = having(frame.choices, "attack", "scatter")
            if blows:
                return self.in_fight(crawl, structs.replace(frame, choices=blows), bearing)
        return None

    def at_roll(self, crawl: Crawl, frame: Frame) -> Choice:
        if not (crawl.state.challenge and crawl.state.roll):
            return usual(frame)
        challenge, roll = attempts.on_table(crawl)
        in_fight = self._stake is not None and bool(crawl.state.stance)
        stake = self._stake if self._stake is not None and in_fight else _at_stake(crawl, challenge)
        if frame.phase != "stakes":
            self._changed.clear()
            return _settling(crawl, frame, challenge, stake)
        choice = _staking(crawl, frame, (challenge, roll), stake, self._changed)
        if choice.order.tag in ("option", "skill", "stand_in"):
            self._changed.add(choice.command)
        else:
            self._changed.clear()
        return choice


# In a fight


def _before_the_turn(crawl: Crawl, frame: Frame, appraisal: Appraisal) -> Choice | None:
    """What wins outright, or does good and keeps the turn."""
    if win := judgement.winning(crawl, frame):
        return win
    for choice, action in judgement.offered(crawl, frame):
        if action.swift and not action.threats and appraisal.worth(action.do, None) > 1:
            return choice
    return next(iter(having(frame.choices, "protect")), None) if vigour(frame) > 0.35 else None


def _order(crawl: Crawl, appraisal: Appraisal, plan: Choice) -> Choice | None:
    """A companion is told to stop a grave move that the hero means to leave, or may not foil."""
    answered = plan.order.tag == "answer_move" and (plan.odds or {}).get(BAD, 0) < 0.3
    if answered or plan.order.tag == "go" or not crawl.state.party or crawl.state.actor != HERO:
        return None
    if appraisal.landing < _GRAVE or appraisal.is_intercepted:
        return None
    fit = (each.id for each in party.companions(crawl) if not roles.is_badly_hurt(crawl, each.id))
    return next((Choice(f"{who}, stop it", "", orders.Foil(who)) for who in fit), None)


def _options(crawl: Crawl, frame: Frame, bearing: Bearing) -> Iterator[tuple[Choice, Trial | None]]:
    trials = {choice.order: choice.trial for choice in frame.choices}
    aim = bearing.aim
    typed = aim and aim.order not in trials and aim.order.tag in ("act", "search", "examine")
    for choice in (*frame.choices, *([aim] if aim and typed and frame.phase == "fight" else ())):
        trial, order = choice.trial, choice.order
        move: Command | None = getattr(order, "move", None)
        if not trial and move and (plain := trials.get(move)):
            trial = plain[0], attempts.toggled(plain[1], getattr(order, "option", "push"))
        elif order.tag == "act":
            action = crawl.world.find(order.ids[1])
            if action.threats:
                written = challenges.from_trial(crawl, action, "action", "", who=crawl.state.actor)
                trial = crawl.rules.judge.opening(crawl, written)
        elif order.tag == "take_it" or _uses_up(crawl, order.ids) in bearing.needs:
            continue
        yield choice, trial


def _uses_up(crawl: Crawl, order: Ids) -> str:
    """The item that it would leave the hero without."""
    item = crawl.world.items.get(order[-1]) if order[0] in ("attack", "use") else None
    spent = item and (not item.kept if order[0] == "use" else "thrown" in item.tags)
    return item.id if item and spent and crawl.state.items.get(item.id) == 1 else ""


def _progress(crawl: Crawl, choice: Choice, bearing: Bearing, appraisal: Appraisal) -> float:
    """How much of this fight the choice would spare, by getting on with the route."""
    aim, order = bearing.aim, choice.order
    if aim and order == aim.order:
        if not any(immunity.can_be_harmed(crawl, foe) for foe in foes.hostile(crawl)):
            return _DEADLY
        if order.tag == "attack":
            return 0.5
        share = 0.45 if bearing.comes_back else 1
        if order.tag == "go":
            return share * appraisal.to_finish / (1 + bearing.chases) + 0.1
        return share * appraisal.to_finish / (1 + bearing.deeds_here) + 0.1
    if order.tag == "go" and bearing.may_retreat and appraisal.to_finish > _DEADLY:
        return 0.5 * appraisal.to_finish * (crawl.place.ways[order.ids[1]].to == crawl.state.refuge)
    return 0


# At a roll


def _at_stake(crawl: Crawl, challenge: Challenge) -> float:
    """What failing would cost: its own effects, and facing the threats again."""
    trial = crawl.world.find(challenge.about[0]) if challenge.kind == "action" else None
    again = sum(prices.of_peril(crawl, challenge.who, p, STANDARD) for p in challenge.perils)
    return _SETBACK + again / 2 - min(0, judgement.gain(crawl, trial.failed) if trial else 0)


def _changed(choice: Choice, trial: Trial) -> Trial | None:
    """The roll as this choice would leave it."""
    challenge, roll = trial
    match choice.order.ids:
        case ("throw_dice" | "option", option) if option and option not in roll.options:
            return challenge, attempts.toggled(roll, option)
        case ("push" | "assist" as option,):
            return challenge, attempts.toggled(roll, option)
        case ("skill", id):
            return challenge, structs.replace(roll, skill=id)
        case ("stand_in", who):
            return structs.replace(challenge, who=who), Roll()
    return None


def _staking(crawl: Crawl, frame: Frame, trial: Trial, stake: float, taken: set[str]) -> Choice:
    def cost(challenge: Challenge, roll: Roll) -> float:
        weigh = partial(prices.of_peril, crawl, challenge.who)
        forecast = forecasts.under(crawl).roll(crawl, challenge, roll, weigh)
        shared = 0.0
        for option in _PARTY_HELP if not challenge.group else ():
            if option in roll.options and (helper := helping.helper(crawl)):
                shared += helping.rounds_taken(crawl, helper) * prices.of_round(crawl)
                shared += 0.3 * forecast.cost + (option == "together")
        # What fails, or does little, must be tried again at the same risk.
        done = forecast.success * (forecast.effect / STANDARD if challenge.graded else 1)
        return (forecast.cost + shared + stake) / max(0.05, done)

    best, least = usual(frame), cost(*trial) - _MARGIN
    # An option that only sets the stakes comes first, since one that throws can still follow it.
    for choice in sorted(frame.choices, key=lambda choice: choice.odds is not None):
        if choice.command in taken or not (change := _changed(choice, trial)):
            continue
        if choice.odds is not None and best.odds is None and not best.default:
            break
        if (price := cost(*change)) < least:
            best, least = choice, price
    return best


def _settling(crawl: Crawl, frame: Frame, challenge: Challenge, stake: float) -> Choice:
    """The dice are down. Luck is spent where it buys more than it is likely to later."""
    plain, fortune = usual(frame), forecasts.under(crawl).fortune(crawl, challenge.who)
    weigh = partial(prices.of_peril, crawl, challenge.who)

    def cost(choice: Choice) -> float:
        assert choice.lands
        harm = sum(weigh(peril, level) for peril, level in choice.lands.pairs)
        return harm + choice.luck * fortune + stake * (not choice.lands.success)

    if ways := having(frame.choices, "assign"):
        return min([plain, *ways], key=cost)
    for again in having(frame.choices, "reroll") if challenge.perils else ():
        loss = stake + sum(weigh(peril, peril.level or STANDARD) for peril in challenge.perils)
        if again.odds and again.odds[CLEAN] * loss > fortune * (1 if vigour(frame) > 0.5 else 1.5):
            return again
    return plain
