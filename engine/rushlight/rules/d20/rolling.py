"""The d20 rules' `Judge`: the stakes, the throw, and the one chance to spend luck on it."""

from collections.abc import Iterator
from operator import attrgetter

from msgspec import structs

from rushlight.content.pack import Rule, Save
from rushlight.content.text import capital, listing
from rushlight.game.company import helping
from rushlight.game.encounter import foes
from rushlight.game.hero import party
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import BAD, CLEAN, Choice, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import (
    EXTREME,
    HERO,
    PLAIN,
    STANDARD,
    Challenge,
    Peril,
    Result,
    Roll,
)
from rushlight.game.rolls import attempts, challenges, rulebook
from rushlight.rules.d20 import figures, ground, harm, luck, morale, odds, scores, stakes
from rushlight.rules.d20.stakes import Stakes

registry = Registry()

_MAY_BE_HELPED = ("action", "search", "tamper", "venture", "work")
_WORTH_LUCK = ("last-chance", "first-aid", "broken-sleep")
_FOE = attrgetter("foe")
_FAIR_CHANCE = 0.4
_VERDICTS = {
    odds.CRITICAL: "a critical success",
    odds.SUCCESS: "success",
    odds.FAILURE: "failure",
    odds.FUMBLE: "a fumble",
}


preview = stakes.preview
standard_odds = odds.standard


def opening(crawl: Crawl, challenge: Challenge) -> tuple[Challenge, Roll]:
    # An enemy strikes back on its own turn, not as part of the hero's roll.
    if any(map(_FOE, challenge.perils)):
        perils = tuple(peril for peril in challenge.perils if not peril.foe)
        challenge = structs.replace(challenge, perils=perils)
    if challenge.kind == "hazard":
        on_the_way = [f"traps.{way.exit.trap}" for way in crawl.place.ways.values()]
        if challenge.about[0] in on_the_way:
            challenge = structs.replace(challenge, who=ground.marching_order(crawl)[0])
    return attempts.fallible(challenge), PLAIN


def rating(crawl: Crawl, challenge: Challenge) -> int:
    score = scores.score_for(crawl, challenge.approach, challenge.who, challenge.weapon)
    return scores.modifier(crawl, score, challenge.who)


def unopposed_effect(crawl: Crawl, challenge: Challenge) -> int:
    return STANDARD + challenge.effect


def _reckon(crawl: Crawl) -> Stakes:
    challenge, roll = attempts.on_table(crawl)
    return stakes.reckon(crawl, challenge, "assist" in roll.options)


def _level(peril: Peril) -> int:
    return peril.level or STANDARD


def _threat(crawl: Crawl, peril: Peril) -> str:
    """`The adder bites (1d3 damage and Poisoned)`."""
    rest = structs.replace(peril, harm="")
    parts = [harm.words(crawl, peril.harm, _level(peril))] if peril.harm else []
    if peril.fail or peril.condition or peril.tick:
        parts.append(challenges.cost(crawl, rest, _level(peril)))
    cost = " and ".join(part for part in parts if part.lower() not in ("", peril.text.lower()))
    return f"{peril.text} ({cost})" if cost and cost != "failure" else peril.text


def _describe(crawl: Crawl, challenge: Challenge, at: Stakes) -> list[str]:
    roller = f", rolled by {party.name(crawl, challenge.who)}" if challenge.who != HERO else ""
    added = ", ".join(f"{n:+} {why}" for i, (why, n) in enumerate(at.bonuses) if n or not i)
    lines = [f"{challenge.title} ({at.called} {at.target}{roller})"]
    for peril in challenge.perils if challenge.kind != "attack" else ():
        lines.append(f"  If it goes wrong: {_threat(crawl, peril)}")
    edges = [
        f" {word}: {listing(reasons)}."
        for word, reasons in (("Advantage", at.advantages), ("Disadvantage", at.disadvantages))
        if reasons
    ]
    cancel = " They cancel." if len(edges) == 2 else ""
    chance = stakes.chance(crawl, challenge, at)
    exact = f" ({chance})" if 1 < chance.denominator < 10_000 else ""
    share, _ = stakes.likelihood(crawl, challenge, at)
    dice = odds.dice_of(at.rule)
    lines.append(f"Dice: {dice} {added}.{''.join(edges)}{cancel} Chance: {share}{exact}.")
    return lines


def stakes_question(crawl: Crawl, challenge: Challenge, roll: Roll) -> list[str]:
    ask = "Roll the dice." if challenge.forced else "Do you roll?"
    return [*_describe(crawl, challenge, _reckon(crawl)), ask]


def _helper(crawl: Crawl, challenge: Challenge) -> str:
    return helping.helper(crawl) if challenge.who == HERO else HERO


@registry.offer("assist", "stakes")
def assist_choice(crawl: Crawl) -> Iterator[Choice]:
    challenge = attempts.on_table(crawl)[0]
    if challenge.kind in _MAY_BE_HELPED and not foes.fighters(crawl):
        who = _helper(crawl, challenge)
        if who and _reckon(crawl).edge < stakes.reckon(crawl, challenge, True).edge:
            helped = preview(crawl, challenge, Roll(options=("assist",)))
            title = (
                f"Have {party.name(crawl, who)} help: {helping.time_words(crawl, who)}"
                + helping.risk_words(crawl, who, challenge)
            )
            yield attempts.previewed("assist", title, helped, Assist())


@registry.verb("assist", ("stakes",))
class Assist(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        attempts.ThrowDice("assist").run(crawl)


def throw(crawl: Crawl, challenge: Challenge, roll: Roll) -> None:
    at = _reckon(crawl)
    if rulebook.is_stopped(crawl, at.rule, challenge.who):
        _settle(crawl, odds.SUCCESS if stakes.is_spared(at.rule) else odds.FAILURE)
        return
    crawl.run(at.rule.do, Scope(crawl, challenge.who, cause=challenge.title))
    verdict = _throw_once(crawl, at)
    if odds.passes(verdict) or crawl.state.ending or _costs_nothing(crawl, challenge):
        _settle(crawl, verdict)
    elif luck.is_worth_asking(crawl, challenge.who, advised=_is_worth_luck(crawl)):
        crawl.ask("resist")
    else:
        _settle(crawl, verdict)


def _costs_nothing(crawl: Crawl, challenge: Challenge) -> bool:
    """A miss at sludge that is going nowhere can simply be tried again."""
    idle = not any(crawl.world.profile(foe).attacks or foe.toward for foe in foes.here(crawl))
    return challenge.kind == "attack" and idle


def _throw_once(crawl: Crawl, at: Stakes) -> str:
    state, (challenge, roll) = crawl.state, attempts.on_table(crawl)
    about = attempts.stream(challenge)
    natural = odds.throw(crawl, at.rule, f"{at.rule.id}:{about}", at.edge)
    verdict = odds.verdict(at.rule, natural.total, at.needed)
    said = f"{odds.working(natural, at.bonus)} against {at.called} {at.target}"
    # A plain hit or miss is told by what comes next.
    plain = challenge.kind == "attack" and verdict in (odds.SUCCESS, odds.FAILURE)
    crawl.tell(
        f"{challenge.title}: {said}{f', {_VERDICTS[verdict]}' if not plain else ''}.", "roll"
    )
    rolled = f"Rolled {said}: {_VERDICTS[verdict]}."
    state.why = "\n".join([*_describe(crawl, challenge, at), rolled])
    state.roll = Roll(options=roll.options, dice=(natural.total,))
    return verdict


def _is_worth_luck(crawl: Crawl) -> bool:
    """The default. A token is worth most against death, so the wounded keep theirs for that."""
    challenge = attempts.on_table(crawl)[0]
    if challenge.kind in (harm.DAMAGE, "attack"):
        return False
    worst = sum(harm.worst(crawl, p.harm, _level(p)) for p in challenge.perils if p.harm)
    if challenge.kind in _WORTH_LUCK or worst >= max(1, crawl.stat("hp", challenge.who)):
        return True
    lasting = challenge.kind == "spell" or any(p.tick or p.source for p in challenge.perils)
    hopeful = stakes.chance(crawl, challenge, _reckon(crawl)) >= _FAIR_CHANCE
    return lasting and hopeful and scores.vigour(crawl) > 1 / 2


@registry.question("resisting")
def luck_question(crawl: Crawl) -> str:
    challenge = attempts.on_table(crawl)[0]
    upshot = {"attack": "That is a miss.", harm.DAMAGE: "That is a feeble blow."}
    costs = [_threat(crawl, peril) for peril in challenge.perils]
    said = upshot.get(challenge.kind) or f"As it stands: {'. '.join(costs)}."
    return f"{said} Do you spend {luck.token_words(crawl, challenge.who)}? The new roll stands."


@registry.offer("luck", "resisting")
def luck_choices(crawl: Crawl) -> Iterator[Choice]:
    challenge, roll = attempts.on_table(crawl)
    if challenge.kind == harm.DAMAGE:
        again = harm.preview_reroll(crawl, challenge, roll)
    else:
        again = preview(crawl, challenge, roll)
    return luck.choices(crawl, challenge.who, again, advised=_is_worth_luck(crawl))


@registry.verb("reroll", ("resisting",))
class Reroll(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        challenge = attempts.on_table(crawl)[0]
        luck.spend(crawl, challenge.who)
        if challenge.kind == harm.DAMAGE:
            harm.land_blow(crawl, challenge, harm.roll_blow(crawl, challenge).loss)
        else:
            _settle(crawl, _throw_once(crawl, _reckon(crawl)))


@registry.verb("accept", ("resisting",))
class Accept(Command, frozen=True):
    hoarding: str = ""

    def run(self, crawl: Crawl) -> None:
        challenge, roll = attempts.on_table(crawl)
        if self.hoarding:
            crawl.state.rulings["fight.hoarding"] = 1
        if challenge.kind == harm.DAMAGE:
            harm.land_blow(crawl, challenge, roll.effect)
        else:
            _settle(crawl, odds.FAILURE)


def _settle(crawl: Crawl, verdict: str) -> None:
    challenge, roll = attempts.on_table(crawl)
    rule = stakes.rule_for(crawl, challenge)
    crawl.state.boons.empty()
    if outcome := odds.band(rule, roll.dice[0]) if roll.dice else None:
        crawl.tell(outcome.text)
        target = challenge.about[0] if challenge.kind == "attack" else ""
        scope = Scope(crawl, challenge.who, target, challenge.title, result=roll.dice[0])
        crawl.run(outcome.do, scope)
    if challenge.group and challenge.who == HERO:
        _share(crawl, challenge)
    critical = verdict == odds.CRITICAL
    levels = tuple(0 if odds.passes(verdict) else _level(peril) for peril in challenge.perils)
    effect = min(EXTREME, STANDARD + challenge.effect + critical)
    fumble = bool(outcome and outcome.id == odds.FUMBLE)
    result = Result(challenge.perils, levels, effect, critical, any(levels), fumble)
    helper = _helper(crawl, challenge) if "assist" in roll.options else ""
    challenges.conclude(crawl, challenge, result)
    if helper:
        helping.share(crawl, helper, [] if challenge.group else result.pairs)
        helping.take_time(crawl, helper)


def _share(crawl: Crawl, challenge: Challenge) -> None:
    perils = attempts.shared_perils(challenge)
    for companion in party.companions(crawl) if perils else ():
        own = structs.replace(challenge, who=companion.id, title=f"{companion.title} joins in")
        if not passes_unasked(crawl, own):
            for peril in perils:
                challenges.suffer(crawl, companion.id, peril, _level(peril))


def passes_unasked(crawl: Crawl, challenge: Challenge) -> bool:
    """A companion's check, made with no prompt."""
    at = stakes.reckon(crawl, challenge, False)
    return _plain_check(
        crawl, capital(challenge.title), "check:companion", at.bonus, at.target, at.edge
    )


def quick_roll(crawl: Crawl, challenge: Challenge) -> tuple[str, str]:
    """The hero's boon is kept for the hero."""
    boon = crawl.state.boons.get("dice", 0)
    crawl.state.boons.discard("dice")
    at = stakes.reckon(crawl, challenge, False)
    if boon:
        crawl.state.boons["dice"] = boon
    natural = odds.throw(crawl, at.rule, f"companion:{challenge.who}", at.edge)
    passed = odds.passes(odds.verdict(at.rule, natural.total, at.target - at.bonus))
    target = f"{'AC' if challenge.kind == 'attack' else 'DC'} {at.target}"
    return CLEAN if passed else BAD, f"{odds.working(natural, at.bonus)} against {target}"


def saving_roll(crawl: Crawl, rule: Rule, save: Save, who: str) -> bool:
    """A pack action's save. It is the enemy's to make if the action is the Morale Check."""
    if save.var not in crawl.pack.vars:
        save = structs.replace(save, var=scores.score_for(crawl, save.var, who))
    name = f"{rule.title}, {crawl.pack.vars[save.var].title} {save.kind}"
    if rule.id == morale.RULE and (shaken := morale.shakeable(crawl)):
        bonus = max(figures.modifier(crawl, foe, save.var) for foe in shaken)
        return _plain_check(crawl, name, "morale", bonus, save.against, against=True)
    bonus = scores.modifier(crawl, save.var, who)
    return _plain_check(
        crawl, name, f"save:{rule.id}", bonus, save.against or crawl.number("normal_dc")
    )


def _plain_check(
    crawl: Crawl, name: str, purpose: str, bonus: int, dc: int, edge: int = 0, against: bool = False
) -> bool:
    rule = crawl.pack.actions["check"]
    natural = odds.throw(crawl, rule, purpose, edge, against)
    passed = odds.passes(odds.verdict(rule, natural.total, dc - bonus))
    said = f"{odds.working(natural, bonus)} against DC {dc}, {'passed' if passed else 'failed'}"
    crawl.tell(f"{name}: {said}.", "roll")
    crawl.state.why = f"{name}: {said}."
    return passed
