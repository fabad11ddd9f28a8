"""Moving a run onto an edited adventure."""

from msgspec import structs

from rushlight.content.adventure import Adventure
from rushlight.content.findings import ContentError
from rushlight.content.text import capital
from rushlight.errors import RushlightError
from rushlight.game.encounter import foes
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.ledger import Changes, as_patch
from rushlight.game.kernel.lines import Line
from rushlight.game.kernel.state import State
from rushlight.game.kernel.whereabouts import room_of
from rushlight.game.kernel.world import World
from rushlight.journal.edits import difference, edit_between
from rushlight.journal.fitting import StateFitter
from rushlight.journal.progress import plain
from rushlight.journal.records import Edit, Moved
from rushlight.journal.worlds import texts_of, with_adventure
from rushlight.play.game import Game

_FIGHTING = {("stance", None), ("attacker", None), ("challenge", None)}


def move(old: Game, adventure: Adventure) -> tuple[Game, Moved]:
    """A new game whose frame says what changed, and the entry that records it."""
    crawl, world = old.crawl, with_adventure(old, adventure)
    if faults := crawl.rules.wording.faults(world):
        raise ContentError(faults)
    differs = difference(crawl.adventure, world.adventure)
    edit = edit_between(crawl.world, world, differs)
    before = State.decode(plain(crawl.state.snapshot()))
    fitter = StateFitter(world, edit, crawl.state.room)
    after = fitter.fit(before)
    after |= _keep_encounter(crawl, world, fitter)
    if fitter.lost:
        reasons = "".join(f"\n  {capital(why)}." for why in dict.fromkeys(fitter.lost))
        raise RushlightError(
            f"The run cannot move onto this version of {adventure.title}:{reasons}\n"
            "The save is untouched, and the run still plays as it was."
        )
    game = Game(world, crawl.settings, hero=old.hero, state=after)
    told = [
        "The run now follows the edited adventure.",
        *(differs.sentences() or ["Only comments or layout differ."]),
        *dict.fromkeys(fitter.notes),
        *["The open roll keeps the stakes that were set."] * bool(crawl.state.challenge),
        *["The command that was waiting for dice is dropped."] * (old.frame.phase == "dice"),
    ]
    lines = [*(Line("hint", sentence) for sentence in told), *game.frame.lines]
    game.frame = structs.replace(game.frame, lines=lines)
    now = game.crawl.state.current(before | after)
    patch = as_patch({at: value for at, value in now.items() if value != before.get(at)})
    return game, Moved(patch=patch, title=adventure.title, edit=edit, adventure=texts_of(adventure))


def _keep_encounter(crawl: Crawl, world: World, fitter: StateFitter) -> Changes:
    """An encounter goes on with the enemies it began with, whatever the room now lists."""
    state = crawl.state
    if state.room not in world.adventure.rooms:
        return {}
    room = world.adventure.rooms[state.room]
    person = world.adventure.people.get(state.talking)
    if person and not (
        person.id in (*room.people, *world.voices) or room_of(crawl, person) == room.id
    ):
        fitter.lost.append(f"the hero is talking to '{state.talking}', who is not in this room")
    if not (state.stance or state.challenge):
        return {}
    facing = foes.here(crawl)
    if gone := sorted({foe.enemy for foe in facing} - world.enemies.keys()):
        what = "the hero is facing the enemy '{}', which is not in the adventure"
        fitter.lost += map(what.format, gone)
        return {}
    if room.enemies != crawl.place.room.enemies:
        fitter.notes.append("What is under way goes on with the enemies it began with.")
    elif state.room not in state.foes:
        return {}
    return {("foes", state.room): tuple(map(fitter.refit, facing))}


def fit_undo(world: World, before: Changes, edits: list[Edit]) -> Changes | None:
    """What undo should restore, after these later edits. None if undo cannot go back so far."""
    if not edits:
        fitter = StateFitter(world)
        before = fitter.fit(before)
        return None if fitter.lost else before
    for edit in edits:
        fitter = StateFitter(world, edit)
        recast = edit.enemies_removed.keys() | edit.enemies_added.keys()
        in_fight = _FIGHTING & before.keys() or any(("foes", room) in before for room in recast)
        before = fitter.fit(before)
        if fitter.lost or (recast and in_fight):
            return None
    return before
