"""Who holds the spotlight when enemies are at hand."""

from rushlight.content.things import Mood
from rushlight.game.company import acting
from rushlight.game.encounter import encounters, foes, menu
from rushlight.game.encounter.spotlight import exchanges, prompts
from rushlight.game.encounter.turns import TurnOrder
from rushlight.game.hero import party
from rushlight.game.kernel import events
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Registry
from rushlight.game.kernel.ruleset import Needs
from rushlight.game.kernel.state import HERO, Challenge, Foe, Result
from rushlight.game.rolls import rulebook

_MOODS: dict[str, Mood] = {"ambush": "ambush", "unaware": "unaware", "critical": "asleep"}


class SpotlightTurns(TurnOrder):
    registry = Registry(exchanges.registry, prompts.registry)
    needs: Needs = {
        "numbers": ("max_seizures", "group_threats", "group_size", "horde_size", "surprise_bonus"),
        "actions": ("mood", "go-unnoticed"),
    }

    def roll_mood(self, crawl: Crawl) -> Mood:
        return _MOODS.get(rulebook.perform(crawl, "mood").outcome, "noticed")

    def open(self, crawl: Crawl, mood: Mood) -> None:
        if mood == "ambush":
            self.press(crawl)

    def end_move(self, crawl: Crawl, challenge: Challenge, result: Result) -> None:
        """An exchange on the party's spotlight ends, and the enemy may take it."""
        crawl.state.seizures = 0
        if challenge.who in crawl.state.party:
            party.update(crawl, challenge.who, busy=True)
        crawl.then(encounters.EndExchange())
        if challenge.kind == "parley":
            landed, lead = not result.success, 0
        else:
            rating = crawl.rules.judge.rating(crawl, challenge)
            landed, lead = result.in_full, (challenge.tier or 0) - rating
        crawl.then(exchanges.Contest("landed" if landed else str(lead)))

    def end_exchange(self, crawl: Crawl) -> None:
        """The companions act before a foretold move lands, so that they can stop it."""
        if not crawl.state.party:
            encounters.between_blows(crawl)
            return
        for each in party.companions(crawl):
            crawl.then(acting.Act(each.id))
        crawl.then(encounters.BetweenBlows())

    def stay_hidden(self, crawl: Crawl) -> None:
        state = crawl.state
        rating = crawl.rules.judge.rating(crawl, Challenge("sneak", "", "sneak", who=state.actor))
        bonus = crawl.number("surprise_bonus") if state.stance == "asleep" else 0
        if rulebook.perform(crawl, "go-unnoticed", rating=rating, amount=bonus).outcome == "seen":
            crawl.encounter.notice()

    def press(self, crawl: Crawl) -> None:
        """The most dangerous enemy takes the spotlight."""
        if ready := foes.attackers(crawl):
            self.seize(crawl, ready[0])

    def seize(self, crawl: Crawl, foe: Foe) -> None:
        state = crawl.state
        if state.attacker or foe.dazed or not crawl.world.profile(foe).attacks:
            return
        crawl.encounter.engage()
        if state.seizures < crawl.number("max_seizures"):
            state.seizures += 1
            encounters.take_turn(crawl, foe)

    def answer_attack(self, crawl: Crawl) -> None:
        crawl.state.attacker, crawl.state.seizures = "", 0

    def turn_words(self, crawl: Crawl) -> str:
        just_told = any(isinstance(event, events.Met) for event in crawl.events)
        actor, stance = crawl.state.actor, "" if just_told else menu.stance_words(crawl)
        holder = f"{party.subject(crawl, actor, 'have', 'has')} the spotlight."
        return f"{stance or holder} What do {'you' if actor == HERO else 'they'} do?"
