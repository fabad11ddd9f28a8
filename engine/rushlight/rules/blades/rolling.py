"""The blades rules' `Judge`: seeing an action roll, changing it, and throwing the dice."""

from collections.abc import Iterator

from msgspec import structs

from rushlight.game.company import helping, roles
from rushlight.game.encounter import foes
from rushlight.game.encounter.spotlight import prompts
from rushlight.game.hero import party
from rushlight.game.kernel import triggers
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.folding import unlisted
from rushlight.game.kernel.registry import Choice, Registry
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO, LIMITED, PLAIN, STANDARD, Challenge, Peril, Roll
from rushlight.game.kernel.throws import shown
from rushlight.game.rolls import attempts, challenges, rulebook
from rushlight.game.rolls.attempts import CAREFUL, RECKLESS
from rushlight.rules.blades import (
    experience,
    harm,
    odds,
    resisting,
    stakes,
    stress,
    teamwork,
    wording,
)
from rushlight.rules.blades.stakes import ASSIST, BARGAIN, PUSH, PUSH_EFFECT

registry = Registry()


preview = wording.preview
standard_odds = odds.standard


def opening(crawl: Crawl, challenge: Challenge) -> tuple[Challenge, Roll]:
    """A companion helps unasked, where that does some good and asks little of them."""
    challenge = attempts.fallible(challenge)
    if (who := stakes.helper(crawl, challenge)) in ("", HERO):
        return challenge, PLAIN
    room = stakes.reckon(crawl, challenge, Roll()).bonus_dice < crawl.number("max_bonus_dice")
    if foes.fighters(crawl):
        willing = roles.order(crawl, who) == "help"
    else:
        fresh = 2 * stress.left(crawl, who) > stress.boxes(crawl)
        willing = fresh and not attempts.shared_perils(challenge)
    helped = (room and willing) or stakes.is_incapacitated(crawl, challenge)
    return challenge, Roll(options=(ASSIST,) if helped else ())


def rating(crawl: Crawl, challenge: Challenge) -> int:
    return stakes.action_for(crawl, challenge, PLAIN)[2]


def unopposed_effect(crawl: Crawl, challenge: Challenge) -> int:
    effect = stakes.reckon(crawl, challenge, Roll()).effect
    crawl.state.boons.discard("effect")
    crawl.state.rulings.discard("engagement")
    return effect


def stakes_question(crawl: Crawl, challenge: Challenge, roll: Roll) -> list[str]:
    lines = wording.describe(crawl, challenge, roll, stakes.reckon(crawl, challenge, roll))
    if challenge.who == HERO:
        return [*lines, "Roll, change the stakes, or 'use' another action?"]
    return [*lines, "Roll, or change the stakes?"]


def _may_push(crawl: Crawl, who: str) -> bool:
    """The hero may push into a trauma. A companion will not."""
    allowed = stress.is_allowed if who == HERO else stress.can_spare
    return allowed(crawl, "push-yourself", who)


def _extra_dice(
    crawl: Crawl, challenge: Challenge, roll: Roll, move: Command | None = None
) -> Iterator[Choice]:
    """Pushing and the bargain. Each throws the dice, so never both."""
    if stakes.reckon(crawl, challenge, roll).bonus_dice >= crawl.number("max_bonus_dice"):
        return
    to, titles = f" to {prompts.lead_word(move)}" if move else "", {}
    if _may_push(crawl, challenge.who):
        titles[PUSH] = f"Push yourself{to}"
    if challenge.who == HERO and (price := stakes.bargain(crawl)):
        titles[BARGAIN] = f"Devil's Bargain{to} ({price.text[:1].lower()}{price.text[1:]})"
    for option, title in titles.items():
        order = prompts.WithOption(option, move) if move else attempts.ThrowDice(option)
        chances = preview(crawl, challenge, attempts.toggled(roll, option))
        choice = attempts.previewed(option, title, chances, order, phrases=_PHRASES[option])
        # Far enough below no dice, one more changes nothing.
        yield unlisted(choice) if chances.odds == preview(crawl, challenge, roll).odds else choice


_PHRASES = {
    PUSH: ("push yourself", "push myself", "push dice"),
    BARGAIN: ("devil's bargain",),
    PUSH_EFFECT: ("push for effect",),
    RECKLESS: ("go reckless", "trade", "trade position", "trade position for effect"),
    CAREFUL: ("be careful", "trade effect", "trade effect for position"),
    ASSIST: (),
}


@registry.offer("stakes", "stakes")
def choices(crawl: Crawl) -> Iterator[Choice]:
    challenge, roll = attempts.on_table(crawl)
    yield from _extra_dice(crawl, challenge, roll)
    for option, label in _changes(crawl, challenge, roll):
        command = "alone" if option == ASSIST and option in roll.options else option
        # Without a clock to tick, more effect is seldom worth a push.
        listed = option != PUSH_EFFECT or challenge.graded or option in roll.options
        phrases = (option, *_PHRASES[option])
        yield Choice(command, label, attempts.ChooseOption(option), phrases=phrases, listed=listed)
    if challenge.forced and stakes.pushes(crawl, challenge, roll):
        yield Choice("take it", "Do not push: take the bad outcome", Submit())


def _changes(crawl: Crawl, challenge: Challenge, roll: Roll) -> Iterator[tuple[str, str]]:
    """What can be switched on or off before rolling."""
    now, offers = stakes.reckon(crawl, challenge, roll), {}
    if stakes.effect_matters(crawl, challenge):
        untraded = tuple(each for each in roll.options if each not in (RECKLESS, CAREFUL))
        plain = stakes.reckon(crawl, challenge, structs.replace(roll, options=untraded))
        for option, label in (
            (RECKLESS, "Trade position for effect"),
            (CAREFUL, "Trade effect for position"),
        ):
            then = stakes.reckon(crawl, challenge, attempts.toggled(roll, option))
            # A trade must really cost the one thing and really gain the other.
            if then.position != plain.position and then.effect != plain.effect:
                offers[option] = f"{label}: {wording.position_words(crawl, challenge, then)}"
        raised = (
            stakes.reckon(crawl, challenge, attempts.toggled(roll, PUSH_EFFECT)).effect > now.effect
        )
        if raised and _may_push(crawl, challenge.who):
            cost = odds.price(crawl, "push-yourself", challenge.who)
            paid = stress.cost_words(crawl, cost, challenge.who)
            offers[PUSH_EFFECT] = f"Push for more effect: {paid}"
    room = now.bonus_dice < crawl.number("max_bonus_dice")
    if (room or stakes.is_incapacitated(crawl, challenge)) and (
        who := stakes.helper(crawl, challenge)
    ):
        cost = odds.price(crawl, "assist", who)
        price = helping.risk_words(crawl, who, challenge)
        if foes.fighters(crawl):
            price = " and does nothing else this exchange" if who != HERO else ""
        offers[ASSIST] = f"Take help from {party.name(crawl, who)}, who marks {cost} stress{price}"
    for option in roll.options:
        offers[option] = "Do it without help" if option == ASSIST else f"Withdraw '{option}'"
    yield from offers.items()


@registry.offer("alone", "stakes")
def alone_choice(crawl: Crawl) -> Iterator[Choice]:
    """Declining help that nobody has offered changes nothing."""
    roll = attempts.on_table(crawl)[1]
    if crawl.state.party and ASSIST not in roll.options:
        yield Choice("alone", "Do it without help", attempts.ChooseSkill(roll.skill), listed=False)


@registry.offer("push", "fight", "threat", rank=12)
def extra_die_choices(crawl: Crawl) -> Iterator[Choice]:
    """The first move again with a bonus die, so that it needs no extra prompt."""
    if lead := prompts.lead_move(crawl):
        move, challenge = lead
        yield from _extra_dice(crawl, *opening(crawl, challenge), move)


@registry.verb("submit", ("stakes",))
class Submit(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        challenge, roll = attempts.on_table(crawl)
        crawl.state.why = "You did not roll, and took the bad outcome."
        resisting.begin(crawl, challenge, stakes.reckon(crawl, challenge, roll), odds.FAILURE)


def _pay(crawl: Crawl, challenge: Challenge, roll: Roll) -> Roll:
    """Takes the stress for help and pushes. One that a pack's check stops gives nothing."""
    wasted = []
    if ASSIST in roll.options and not stress.pay(crawl, "assist", stakes.helper(crawl, challenge)):
        wasted.append(ASSIST)
    for push in stakes.pushes(crawl, challenge, roll):
        if not stress.pay(crawl, "push-yourself", challenge.who):
            wasted.append(push)
        else:
            triggers.fire(crawl, "push", triggers.Occasion(challenge.who))
    if BARGAIN in roll.options and not stress.pay(crawl, "devils-bargain", challenge.who):
        wasted.append(BARGAIN)
    return structs.replace(roll, options=tuple(o for o in roll.options if o not in wasted))


def _pay_the_devil(crawl: Crawl, challenge: Challenge, price: Peril) -> None:
    level = price.level or STANDARD
    challenges.land(crawl, challenge, structs.replace(price, harm=""), max(LIMITED, level))
    if price.harm and not crawl.state.ending:
        harm.mark(crawl, challenge.who, level, price.text)


def _use_up_advantages(crawl: Crawl) -> None:
    state = crawl.state
    state.boons.empty()
    state.rulings.discard("engagement")
    state.attempts.add("bargains")
    if crawl.stat("prepared"):
        party.set_stat(crawl, "prepared", 0)


def throw(crawl: Crawl, challenge: Challenge, roll: Roll) -> None:
    state, rule = crawl.state, crawl.pack.actions["action-roll"]
    price = stakes.bargain(crawl) if BARGAIN in roll.options else None
    shown_stakes = stakes.reckon(crawl, challenge, roll)
    helper = stakes.helper(crawl, challenge) if ASSIST in roll.options else ""
    if helper and foes.fighters(crawl):
        if helper != HERO:
            party.update(crawl, helper, busy=True)
        helper = ""
    paid = _pay(crawl, challenge, roll)
    if state.ending:
        return
    terms = shown_stakes if paid == roll else stakes.reckon(crawl, challenge, paid)
    why = wording.describe(crawl, challenge, paid, terms)
    _use_up_advantages(crawl)
    scope = Scope(crawl, challenge.who, "", rule.id, rating=terms.rating, level=terms.effect)
    crawl.run(rule.do, scope)
    purpose = f"action:{attempts.stream(challenge)}"
    dice = crawl.roll(purpose, terms.pool if terms.pool > 0 else 2, rule.sides)
    result, outcome = rulebook.pool_result(rule, dice, terms.pool <= 0, terms.bonus)
    verdict = odds.verdict(outcome)
    said = f"{shown(dice)} {(outcome and outcome.text) or verdict}"
    position, pool = (
        wording.position_words(crawl, challenge, terms),
        wording.pool_words(crawl, terms),
    )
    crawl.tell(f"{challenge.title}, {position}, {pool}: {said}", "roll")
    if terms.team:
        verdict = teamwork.follow_lead(crawl, challenge, terms, verdict)
    if terms.position == "desperate":
        experience.mark_desperate(crawl, stakes.action_for(crawl, challenge, roll)[0])
    if price and BARGAIN in paid.options:
        _pay_the_devil(crawl, challenge, price)
    scope.inputs["result"] = result
    crawl.run(outcome.do if outcome else (), scope)
    stopped = rulebook.is_stopped(crawl, rule, challenge.who)
    spared = bool(stopped and rule.save and rule.save.kind == "save")
    state.why = "\n".join([*why, f"Rolled {said} The result that counts is {result}."])
    if not state.ending:
        verdict = odds.FAILURE if stopped and not spared else verdict
        fumble = result - terms.bonus == 1 and verdict == odds.FAILURE
        resisting.begin(
            crawl, challenge, terms, verdict, spared=spared, fumble=fumble, helper=helper
        )
