"""Meeting enemies: how it starts, who has the spotlight, and when it is over."""

from rushlight.content.things import Mood
from rushlight.game.encounter import foes, merging
from rushlight.game.explore import rooms
from rushlight.game.hero import party
from rushlight.game.kernel import events, triggers
from rushlight.game.kernel.commands import Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Registry

registry = Registry()

_OPENINGS = {
    "ambush": "You are caught off guard!",
    "hostile": "There is going to be a fight.",
    "noticed": "You have been noticed, but nothing has moved yet.",
    "unaware": "You have not been noticed.",
    "asleep": "You have the advantage of complete surprise.",
}


@registry.step("meet")
class Meet(Step, frozen=True):
    def run(self, crawl: Crawl) -> None:
        mood = fixed_mood(crawl) or crawl.rules.roll_mood(crawl)
        crawl.state.talking = ""
        crawl.emit(events.Met(tuple(foe.enemy for foe in foes.fighters(crawl)), mood))
        crawl.tell(_OPENINGS[mood], "bad" if mood in ("ambush", "hostile") else "text")
        if mood in ("ambush", "hostile"):
            triggers.fight_begins(crawl)
        crawl.rules.open_encounter(crawl, mood)


def fixed_mood(crawl: Crawl) -> Mood | None:
    """The mood that the writer or an old grudge has settled."""
    fighters, room = foes.fighters(crawl), crawl.place.room
    key = f"{room.origin.key}.mood"
    if any(foe.temper in ("angry", "roused") for foe in fighters) or any(
        foe.stamina < foes.max_stamina(crawl, foe) for foe in fighters
    ):
        return "hostile"
    if room.mood and key not in crawl.state.done:
        if room.mood == "ambush":
            crawl.state.done[key] = True
        if any(foe.enemy in room.enemies for foe in fighters):
            return room.mood
    return next((mood for foe in fighters if (mood := crawl.world.enemies[foe.enemy].mood)), None)


@registry.step("aftermath")
class Aftermath(Step, frozen=True):
    def run(self, crawl: Crawl) -> None:
        if not foes.fighters(crawl):
            rooms.tell_items(crawl)


def close(crawl: Crawl) -> None:
    state = crawl.state
    if state.stance:
        for foe in foes.here(crawl):
            if foe.dazed:
                foes.update(crawl, foe, dazed=0)
        state.stance = state.attacker = state.engaged = ""
        state.seizures = 0
        crawl.rules.close_encounter(crawl)
    triggers.fight_ends(crawl)


def leave_behind(crawl: Crawl) -> None:
    """The hero is leaving the room. Those who cannot run are lost if the fight goes on."""
    if crawl.state.stance == "fighting" and foes.fighters(crawl):
        crawl.state.done[f"{crawl.place.room.origin.key}.mood"] = True
        for id in crawl.state.party:
            if not crawl.world.companions[id].hireling and crawl.rules.is_down(crawl, id):
                crawl.tell(f"{party.subject(crawl, id, 'are', 'is')} left behind.", "bad")
                party.part_with(crawl, id)
    close(crawl)


@registry.step("exchange")
class EndExchange(Step, frozen=True):
    """What happens between one blow and the next."""

    def run(self, crawl: Crawl) -> None:
        if crawl.state.stirring:
            merging.stir(crawl)
        for foe in foes.here(crawl):
            if foe.dazed:
                foes.update(crawl, foe, dazed=foe.dazed - 1)
        if crawl.world.heard and crawl.state.stance == "fighting" and foes.hostile(crawl):
            triggers.fight_begins(crawl)
            triggers.fire(crawl, "exchange")
