"""Turn order in a fight: meeting, initiative, going round the table, and freeform.

What a fight must remember is kept in the rulings under `fight.`, and forgotten when it ends.
"""

from collections.abc import Iterator
from typing import get_args

from rushlight.content.text import capital, listing
from rushlight.content.things import Mood
from rushlight.game.company import acting, orders
from rushlight.game.encounter import encounters, foes, menu, risks
from rushlight.game.encounter.turns import TurnOrder
from rushlight.game.hero import party
from rushlight.game.kernel import events
from rushlight.game.kernel.commands import Command, Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.ruleset import Needs
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO, Challenge, Foe, Result
from rushlight.game.rolls import challenges, rulebook
from rushlight.rules.d20 import camp, dying, enemies, figures, ground, luck, morale, odds, scores

registry = Registry()

GM = "@gm"
FREEFORM = "freeform"
_FIRST, _WAITING, _SURPRISED = "fight.first", "fight.waiting", "fight.surprised"


def open_fire(crawl: Crawl) -> None:
    """Striking first in a standoff wins the initiative. From hiding, it is rolled afterwards."""
    state = crawl.state
    if state.stance in ("", "noticed") and foes.fighters(crawl):
        morale.count_heads(crawl)
        state.rulings[_FIRST] = state.actor
        _wait_on(crawl, _round_the_table(crawl)[1:])
    crawl.encounter.engage()


def needs_initiative(crawl: Crawl) -> bool:
    state = crawl.state
    return state.stance == "fighting" and _FIRST not in state.rulings and bool(foes.fighters(crawl))


@registry.step("initiative")
class RollInitiative(Step, frozen=True):
    def run(self, crawl: Crawl) -> None:
        state, rule = crawl.state, crawl.pack.actions["initiative"]
        if _SURPRISED in state.rulings:
            state.rulings.discard(_SURPRISED)
            crawl.then(GmTurn())
            return
        bonuses = {
            who: scores.modifier(crawl, "dex", who)
            + crawl.number("initiative_bonus") * (who == HERO)
            + (rule.bonus.evaluate(Scope(crawl, who)) if rule.bonus else 0)
            for who in ground.marching_order(crawl)
            if not rulebook.is_stopped(crawl, rule, who)
        }
        bonuses[GM] = max(figures.modifier(crawl, foe, "dex") for foe in foes.fighters(crawl))
        rolls = {
            who: odds.throw(crawl, rule, "enemy-initiative" if who == GM else rule.id, 0, who == GM)
            for who in bonuses
        }
        said = [f"{_name(crawl, who)} {odds.working(rolls[who], bonuses[who])}" for who in rolls]
        # A tie goes to the party, since the GM comes last.
        first = max(rolls, key=lambda who: rolls[who].total + bonuses[who])
        goes = "You go" if first == HERO else f"{capital(_name(crawl, first))} goes"
        state.why = f"{rule.title}: {', '.join(said)}. {goes} first."
        crawl.tell(state.why, "roll")
        state.rulings[_FIRST] = first
        crawl.run(rule.do)
        for who, natural in rolls.items():
            if who != GM and (outcome := rule.band(natural.total + bonuses[who])):
                crawl.tell(outcome.text)
                crawl.run(outcome.do, Scope(crawl, who))
        crawl.then(NextTurn())


def _name(crawl: Crawl, who: str) -> str:
    return "the enemy" if who == GM else party.name(crawl, who)


def _round_the_table(crawl: Crawl) -> list[str]:
    """Clockwise from the winner. In freeform the party's turns come all together."""
    seats, first = [*ground.fighters(crawl), GM], crawl.state.rulings[_FIRST]
    at = next((n for n, who in enumerate(seats) if who == first), 0)
    order = seats[at:] + seats[:at]
    if FREEFORM in crawl.state.rulings and first != GM:
        order.sort(key=lambda who: who == GM)
    return order


def _waiting(crawl: Crawl) -> list[str]:
    """Those who have yet to act this round."""
    return str(crawl.state.rulings.get(_WAITING, "")).split()


def _wait_on(crawl: Crawl, waiting: list[str]) -> None:
    crawl.state.rulings[_WAITING] = " ".join(waiting)


@registry.step("next_turn")
class NextTurn(Step, frozen=True):
    def run(self, crawl: Crawl) -> None:
        state, rulings = crawl.state, crawl.state.rulings
        rulings.discard("fight.moved")
        state.actor = HERO
        if state.stance != "fighting":
            return
        if not foes.fighters(crawl):
            # Nothing is left to take turns with, but sludge goes on creeping.
            for key in (_FIRST, _WAITING):
                rulings.discard(key)
            encounters.between_blows(crawl)
        elif _FIRST in rulings:
            who, *waiting = _waiting(crawl) or _round_the_table(crawl)
            _wait_on(crawl, waiting)
            if who == GM:
                crawl.then(GmTurn())
            if who not in ground.fighters(crawl) or not _begin_turn(crawl, who):
                crawl.then(NextTurn())
            elif who != HERO and not acting.is_directed(crawl, who):
                crawl.then(acting.Act(who))
                crawl.then(NextTurn())


@registry.step("gm_turn")
class GmTurn(Step, frozen=True):
    def run(self, crawl: Crawl) -> None:
        enemies.take_turn(crawl)


def _begin_turn(crawl: Crawl, who: str) -> bool:
    """Counts down their own timers, and says whether they can act."""
    state = crawl.state
    state.rulings.discard(f"fight.back.{who}")
    state.rulings.discard(enemies.OPEN + who)
    for condition in crawl.traits.conditions(who):
        key = f"{who}.{condition.id}"
        if "fleeting" in condition.tags and state.conditions[key]:
            state.conditions.add(key, -crawl.number("round_minutes"))
            if state.conditions[key] <= state.minute:
                party.cure(crawl, condition.id, who)
    if who != HERO and crawl.rules.harm.is_down(crawl, who):
        dying.companion_fades(crawl, who)
        return False
    state.actor = who
    return True


@registry.verb(FREEFORM, words=(FREEFORM,), aside=True, help="let your side act in any order")
class GoFreeform(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        crawl.state.rulings[FREEFORM] = 1
        crawl.tell(
            "Freeform: your side acts in any order, then the GM. 'pass to' picks who is next."
        )


@registry.verb("strict", words=("strict",), aside=True, help="go back to strict turn order")
class GoStrict(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        crawl.state.rulings.discard(FREEFORM)
        crawl.tell("Strict order: turns go round the table from whoever wins the initiative.")


def _may_go_next(crawl: Crawl) -> list[str]:
    if not crawl.state.party and crawl.state.actor == HERO:
        return []
    others = [who for who in ground.marching_order(crawl) if who != crawl.state.actor]
    if _FIRST not in crawl.state.rulings:
        return others
    free = FREEFORM in crawl.state.rulings and not ground.has_moved(crawl)
    return [who for who in others if free and who in _waiting(crawl)]


@registry.offer("spotlight", "fight", rank=70)
def pass_choices(crawl: Crawl) -> Iterator[Choice]:
    for who in _may_go_next(crawl):
        label = "Act next yourself" if who == HERO else f"Let {party.name(crawl, who)} act next"
        command, group = ("pass to me", "") if who == HERO else (f"pass to {who}", orders.GROUP)
        yield Choice(command, label, party.PassSpotlight(who), group=group)


@registry.finisher("quiet")
def _kept_quiet(crawl: Crawl, _challenge: Challenge, result: Result) -> None:
    if not result.success:
        crawl.encounter.notice()


class Initiative(TurnOrder):
    registry = Registry(luck.registry, registry)
    needs: Needs = {
        "numbers": ("initiative_bonus",),
        "lookups": ("mood",),
        "actions": ("initiative", "reaction", "distance"),
    }

    def take_stock(self, crawl: Crawl) -> None:
        if crawl.state.party:
            dying.count_down(crawl)
        super().take_stock(crawl)
        if needs_initiative(crawl):
            crawl.then(RollInitiative())
        camp.go_on(crawl)

    def roll_mood(self, crawl: Crawl) -> Mood:
        cha = scores.modifier(crawl, "cha")
        mood = crawl.lookup(
            "mood", rulebook.perform(crawl, "reaction", rating=cha).outcome, "noticed"
        )
        moods: tuple[Mood, ...] = get_args(Mood)
        return next((each for each in moods if each == mood), "noticed")

    def open(self, crawl: Crawl, mood: Mood) -> None:
        """A room's own enemies are near. Those that wander in may be at any distance."""
        if not foes.fighters(crawl):
            return
        morale.count_heads(crawl)
        if mood == "ambush":
            self.seize(crawl, foes.fighters(crawl)[0])
        elif any(isinstance(event, events.Happened) for event in crawl.events):
            gap = rulebook.perform(crawl, "distance").outcome
            newcomers = [foe for foe in foes.fighters(crawl) if foe not in crawl.place.foes]
            for foe in newcomers if gap in figures.DISTANCES else ():
                ground.put(crawl, foe, gap, ground.marching_order(crawl)[0])

    def close(self, crawl: Crawl) -> None:
        for key in sorted(crawl.state.rulings):
            if key.startswith("fight."):
                crawl.state.rulings.discard(key)
        crawl.state.actor = HERO

    def end_move(self, crawl: Crawl, challenge: Challenge, result: Result) -> None:
        if challenge.kind in ("attack", "scatter", "ground"):
            open_fire(crawl)
        crawl.then(NextTurn())

    def end_exchange(self, crawl: Crawl) -> None:
        NextTurn().run(crawl)

    def stay_hidden(self, crawl: Crawl) -> None:
        challenges.face(crawl, risks.sneaking(crawl, "quiet", "Keep quiet"), at_once=True)

    def seize(self, crawl: Crawl, foe: Foe) -> None:
        """The enemy has a turn before initiative. Once turns are under way it waits for its own."""
        crawl.encounter.engage()
        if _FIRST not in crawl.state.rulings:
            crawl.state.rulings[_SURPRISED] = 1

    def press(self, crawl: Crawl) -> None:
        crawl.encounter.engage()

    def answer_attack(self, crawl: Crawl) -> None:
        """A reaction's threats stand for the blow that it meets, so that blow is not rolled too."""
        if met := [*ground.pressing(crawl, crawl.state.actor), *foes.attackers(crawl)]:
            crawl.state.rulings[enemies.ANSWERED] = met[0].key
        crawl.then(NextTurn())

    def stand_ready(self, crawl: Crawl) -> bool:
        if crawl.state.stance != "fighting" or not foes.fighters(crawl):
            return False
        crawl.tell(f"{party.subject(crawl, crawl.state.actor, 'stand')} ready.")
        crawl.then(NextTurn())
        return True

    def pass_to(self, crawl: Crawl, who: str) -> None:
        state = crawl.state
        if _FIRST not in state.rulings or who == state.actor:
            super().pass_to(crawl, who)
            return
        if FREEFORM not in state.rulings:
            raise Refused("Turns go round the table in order. 'freeform' lets your side choose.")
        if who not in (ready := _may_go_next(crawl)):
            names = listing([party.name(crawl, each) for each in ready], "or")
            raise Refused(
                f"The turn can go to {names}." if ready else "Nobody else can take this turn."
            )
        _wait_on(crawl, [state.actor, *(each for each in _waiting(crawl) if each != who)])
        state.actor = who
        crawl.tell(f"{party.subject(crawl, who, 'go', 'goes')} next.")

    def rout(self, crawl: Crawl, top_tier: int, cause: str) -> None:
        if cause == morale.RULE:
            morale.break_ranks(crawl, top_tier)
        else:
            super().rout(crawl, top_tier, cause)

    def turn_words(self, crawl: Crawl) -> str:
        name = party.name(crawl, crawl.state.actor)
        turn, ask = f"{capital(name)}'s turn", f"What does {name} do?"
        if crawl.state.actor == HERO:
            turn, ask = "Your turn", "What do you do?"
        turn += ", with the move spent." if ground.has_moved(crawl) else "."
        return f"{menu.stance_words(crawl) or turn} {ask}"
