"""Crawling rounds: encounter checks, the deadly dark, and regrouping."""

import re
from collections.abc import Iterator

from rushlight.content.text import listing
from rushlight.content.trials import Event
from rushlight.game.encounter import foes
from rushlight.game.explore.improvising import Improvise
from rushlight.game.hero import party
from rushlight.game.kernel import events
from rushlight.game.kernel.commands import Command, Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.lines import run_together
from rushlight.game.kernel.machine import AT_LEISURE
from rushlight.game.kernel.nouns import Words, matches, words
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.state import HERO
from rushlight.game.rolls import rulebook
from rushlight.game.time import event_rolls, rounds
from rushlight.rules.d20 import ground, odds, scores

registry = Registry()


def round_checks(crawl: Crawl, minutes: int, dark: bool) -> None:
    state, place = crawl.state, crawl.place
    length = crawl.number("wild_round_minutes" if place.area.wild else "round_minutes")
    gap = crawl.lookup("check_rounds", "deadly" if dark else place.danger, 1)
    every = max(1, length) * max(1, gap + crawl.number("event_dice") * (not dark))
    due, state.unchecked = divmod(state.unchecked + minutes, every)
    # Time saved up somewhere quieter does not all fall due at once.
    due = min(due, -(-minutes // every), crawl.number("max_checks"))
    if due:
        crawl.then(EncounterCheck(str(due), ("dark" if dark else "")))


def is_encounter(crawl: Crawl) -> bool:
    """Makes one check. A near miss shows what the next encounter will be."""
    verdict = rulebook.perform(crawl, "encounter-check")
    _run_together(crawl)
    crawl.emit(events.EventRolled(verdict.faces, verdict.outcome))
    if verdict.outcome == "sign" and not _foretold(crawl):
        event = event_rolls.draw(crawl)
        if event and event.omen:
            crawl.state.omen = event.origin.key
            crawl.tell(f"A sign of trouble. {crawl.fill(event.omen)}", "omen")
            crawl.emit(events.Foretold(event.origin.key))
    return verdict.outcome == "encounter"


def _run_together(crawl: Crawl) -> None:
    """Checks made one after another share a line: every die, and what the last one meant."""
    if later := crawl.take_back("encounter-check"):
        earlier = crawl.take_back("encounter-check")
        crawl.show(run_together(earlier, later) if earlier else later, "encounter-check")


def _foretold(crawl: Crawl) -> Event | None:
    listed = crawl.place.events.events.values()
    return next(
        (e for e in listed if e.origin.key == crawl.state.omen and crawl.holds(e.when)), None
    )


def next_event(crawl: Crawl) -> Event | None:
    return _foretold(crawl) or event_rolls.draw(crawl)


@registry.step("encounter_check")
class EncounterCheck(Step, frozen=True):
    """One encounter is enough for one round, however long. In the dark it is always a creature."""

    checks: str = "1"
    dark: str = ""

    def run(self, crawl: Crawl) -> None:
        if crawl.place.safe or not any(is_encounter(crawl) for _ in range(int(self.checks))):
            return
        if self.dark:
            event_rolls.Encounter().run(crawl)
        else:
            event_rolls.strike(crawl, next_event(crawl))


def roll_for_order(crawl: Crawl) -> None:
    """Initiative as the adventure opens. With enemies at hand, the fight rolls its own."""
    if foes.fighters(crawl):
        return
    rule, everyone = crawl.pack.actions["initiative"], ground.marching_order(crawl)
    totals, said = {}, []
    for who in everyone:
        bonus = scores.modifier(crawl, "dex", who)
        bonus += crawl.number("initiative_bonus") if who == HERO else 0
        natural = odds.throw(crawl, rule, "opening-initiative")
        totals[who] = natural.total + bonus
        said.append(f"{party.name(crawl, who)} {odds.working(natural, bonus)}")
    gm = odds.throw(crawl, rule, "gm-initiative", against=True)
    at = everyone.index(max(everyone, key=totals.__getitem__))
    if at:
        crawl.state.rulings["march"] = " ".join(everyone[at:] + everyone[:at])
    first = f"Turns go: {order_words(crawl)}, then the GM."
    if gm.total > max(totals.values()):
        crawl.state.unchecked += crawl.number("round_minutes")
        first = "The GM has the first turn, so the first encounter check comes a round sooner."
    crawl.tell(f"{rule.title}: {', '.join(said)}, the GM {gm.shown}. {first}", "roll")


@registry.idiom("speech")
def _speech(_crawl: Crawl, said: Words) -> Command | None:
    """The one crawling action that would be read as handing something over."""
    speaking = said[0] in ("give", "make", "deliver") and "speech" in said
    return Improvise("give a rousing speech") if speaking else None


def order_words(crawl: Crawl) -> str:
    return ", then ".join(party.name(crawl, who) for who in ground.marching_order(crawl))


@registry.verb(
    "regroup",
    AT_LEISURE,
    words=("regroup", "march", "marching order"),
    text=True,
    help="take a round to set the marching order: 'regroup bram me'",
)
class Regroup(Command, frozen=True):
    text: str

    def run(self, crawl: Crawl) -> None:
        everyone = [each for each in party.members(crawl) if each.id in ground.fighters(crawl)]
        if len(everyone) < 2:
            raise Refused("You have no companion to march with.")
        order = []
        for word in re.split(r"[\s,]+", self.text.lower()):
            if word not in ("", "first", "then", "and", "behind"):
                found = matches(words(word), everyone)
                if len(found) != 1:
                    names = listing(["me" if each.id == HERO else each.id for each in everyone])
                    raise Refused(f"Name who goes first, and who next, from {names}.")
                order.append(found[0].id)
        if not order:
            crawl.tell(
                f"Marching order: {order_words(crawl)}. 'regroup' and some names changes it."
            )
            return
        crawl.state.rulings["march"] = " ".join(dict.fromkeys(order))
        crawl.tell(f"You regroup. Marching order: {order_words(crawl)}.")
        rounds.spend(crawl)


@registry.offer("regroup", "crawl", rank=86, given=lambda crawl: crawl.state.party)
def regroup_choices(crawl: Crawl) -> Iterator[Choice]:
    if not foes.hostile(crawl):
        for who in ground.marching_order(crawl)[1:]:
            word = "me" if who == HERO else who
            label = f"Regroup, with {party.name(crawl, who)} in the lead"
            yield Choice(f"regroup {word}", label, Regroup(word))
