"""Who holds the spotlight when enemies are at hand."""

from abc import abstractmethod

from rushlight.content.passages import Way
from rushlight.content.things import Item, Mood
from rushlight.game.encounter import encounters, foes
from rushlight.game.kernel import events
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.state import Challenge, Foe
from rushlight.game.rolls import rulebook
from rushlight.game.ruleset import EVENT_ROLL_NUMBERS, Ruleset
from rushlight.rules.spotlight import choices, fight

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
        crawl.then(encounters.EndExchange())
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
            crawl.then(fight.Announce())
            crawl.emit(events.Seized(foe.enemy))

    def attack(self, crawl: Crawl, foe: Foe, weapon: str) -> None:
        fight.attack(crawl, foe, weapon)

    def bow_for(self, crawl: Crawl, foe: Foe) -> Item | None:
        return fight.bow_for(crawl, foe)

    def targets(self, crawl: Crawl) -> list[Foe]:
        return choices.targets(crawl)

    def leave_fight(self, crawl: Crawl, way: Way) -> None:
        fight.SlipAway(way.direction).run(crawl)
