"""Meeting enemies: how it starts, who has the spotlight, and when it is over."""

from rushlight.content.things import Mood
from rushlight.game.company import losing
from rushlight.game.encounter import foes, forms, intents, manoeuvres, merging
from rushlight.game.explore import rooms
from rushlight.game.kernel import events, triggers
from rushlight.game.kernel.commands import Step
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import OFF_GUARD
from rushlight.game.kernel.registry import Registry
from rushlight.game.kernel.state import Foe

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
        caught = crawl.rules.checks.is_caught_asleep(crawl)
        mood = "ambush" if caught else fixed_mood(crawl) or crawl.rules.turns.roll_mood(crawl)
        crawl.state.talking = ""
        crawl.emit(events.Met(tuple(foe.enemy for foe in foes.fighters(crawl)), mood))
        if caught:
            crawl.tell("Nobody was on watch. You are caught in your blankets!", "bad")
        elif foes.hostile(crawl):  # the roll may have made friends of them
            crawl.tell(_OPENINGS[mood], "bad" if mood in ("ambush", "hostile") else "text")
        forms.review(crawl)
        if crawl.place.room.ground:
            manoeuvres.tell_ground(crawl)
        crawl.encounter.meet(mood)
        crawl.rules.turns.open(crawl, mood)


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
            if foe.dazed or foe.intent:
                foes.update(crawl, foe, dazed=0, intent="")
        losing.stand_down(crawl)
        crawl.encounter.part()
        crawl.rules.turns.close(crawl)
    triggers.fight_ends(crawl)


def leave_behind(crawl: Crawl) -> None:
    """The hero is leaving the room. Those who cannot run are lost if the fight goes on."""
    if crawl.state.stance == "fighting" and foes.fighters(crawl):
        crawl.state.done[f"{crawl.place.room.origin.key}.mood"] = True
        losing.abandon(crawl)
    close(crawl)


def ignore_foes(crawl: Crawl) -> None:
    """The hero has spent a turn on something else."""
    if crawl.state.stance in OFF_GUARD:
        crawl.rules.turns.stay_hidden(crawl)
    else:
        crawl.encounter.engage()
        crawl.then(EndExchange())
        crawl.rules.turns.press(crawl)


def take_turn(crawl: Crawl, foe: Foe) -> None:
    """A foe acts, whether it has seized the spotlight or its turn has come round."""
    crawl.rules.melee.foe_attacks(crawl, foe)


@registry.step("exchange")
class EndExchange(Step, frozen=True):
    def run(self, crawl: Crawl) -> None:
        crawl.rules.turns.end_exchange(crawl)


@registry.step("between_blows")
class BetweenBlows(Step, frozen=True):
    def run(self, crawl: Crawl) -> None:
        between_blows(crawl)


def between_blows(crawl: Crawl) -> None:
    """What happens once in every exchange, whatever the turn order."""
    intents.play_out(crawl)
    forms.review(crawl)
    if crawl.state.party:
        crawl.then(losing.CountTheCost())
    if crawl.state.stirring:
        merging.stir(crawl)
    for foe in foes.here(crawl):
        if foe.dazed:
            foes.update(crawl, foe, dazed=foe.dazed - 1)
    if crawl.world.heard and crawl.state.stance == "fighting" and foes.hostile(crawl):
        triggers.fight_begins(crawl)
        triggers.fire(crawl, "exchange")
