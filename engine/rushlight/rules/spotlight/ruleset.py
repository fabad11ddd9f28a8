"""Who holds the spotlight when enemies are at hand."""

from abc import abstractmethod

from rushlight.content.passages import Way
from rushlight.content.text import capital
from rushlight.content.things import Mood
from rushlight.game.encounter import foes
from rushlight.game.kernel import events
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.state import HERO, Challenge, Foe
from rushlight.game.rolls import rulebook
from rushlight.game.ruleset import EVENT_ROLL_NUMBERS, Ruleset

NEEDS = {
    "numbers": (
        "max_seizures",
        "group_threats",
        "group_size",
        "horde_size",
        "surprise_bonus",
        *EVENT_ROLL_NUMBERS,
    ),
    "actions": ("mood", "go-unnoticed", "event-roll"),
}
_MOODS: dict[str, Mood] = {"ambush": "ambush", "unaware": "unaware", "critical": "asleep"}


class SpotlightRuleset(Ruleset):
    @abstractmethod
    def rating(self, crawl: Crawl, challenge: Challenge) -> int:
        """The best rating that whoever faces it could bring."""

    @abstractmethod
    def preview(self, crawl: Crawl, challenge: Challenge) -> str:
        """The dice and odds in a few words, for the label of a choice."""

    def roll_mood(self, crawl: Crawl) -> Mood:
        return _MOODS.get(rulebook.perform(crawl, "mood").outcome, "noticed")

    def open_encounter(self, crawl: Crawl, mood: Mood) -> None:
        crawl.state.stance = "fighting" if mood in ("ambush", "hostile") else mood
        if mood == "ambush":
            self.press(crawl)

    def ignore_foes(self, crawl: Crawl) -> None:
        state = crawl.state
        if state.stance in ("unaware", "asleep"):
            rating = self.rating(crawl, Challenge("sneak", "", "sneak", who=state.actor))
            bonus = crawl.number("surprise_bonus") * (state.stance == "asleep")
            if (
                rulebook.perform(crawl, "go-unnoticed", rating=rating, amount=bonus).outcome
                == "seen"
            ):
                state.stance = "noticed"
            return
        state.stance = "fighting"
        crawl.then("exchange")
        self.press(crawl)

    def press(self, crawl: Crawl) -> None:
        """The most dangerous enemy takes the spotlight."""
        if ready := foes.attackers(crawl):
            self.seize(crawl, ready[0])

    def seize(self, crawl: Crawl, foe: Foe) -> None:
        state = crawl.state
        if state.attacker or foe.dazed or not crawl.world.profile(foe).attacks:
            return
        state.stance = "fighting"
        if state.seizures < crawl.number("max_seizures"):
            state.seizures += 1
            state.attacker = foe.key
            crawl.then("announce")
            crawl.emit(events.Seized(foe.enemy))

    def leave_fight(self, crawl: Crawl, way: Way) -> None:
        crawl.registry.steps["slip_away"](crawl, way.direction)


def announce(crawl: Crawl) -> None:
    """Told last, and only if both sides are still standing."""
    state = crawl.state
    if foe := foes.get(crawl, state.attacker):
        crawl.tell(f"{capital(foes.the(crawl, foe))} seizes the spotlight.", "foe")
    if state.actor != HERO and crawl.rules.is_down(crawl, state.actor):
        state.actor = HERO


def rules_of(crawl: Crawl) -> SpotlightRuleset:
    assert isinstance(crawl.rules, SpotlightRuleset)
    return crawl.rules
