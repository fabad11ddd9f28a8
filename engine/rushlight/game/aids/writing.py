"""Writers' commands, for testing an adventure. They work only in a run marked as a writer's."""

from collections.abc import Iterable

from rushlight.content.expressions import constant
from rushlight.content.text import suggest
from rushlight.game.encounter import foes
from rushlight.game.explore import rooms, travel
from rushlight.game.hero import party
from rushlight.game.items import gear
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Refused, Registry
from rushlight.game.time import clocks

registry = Registry()

_ANY_TURN = (*HERO_TURN, "threat")


def _id(crawl: Crawl, typed: str, known: Iterable[str], what: str) -> str:
    _check_writer(crawl)
    if typed not in known:
        raise Refused(f"There is no {what} '{typed}'. {suggest(typed, known)}".strip())
    return typed


def _check_writer(crawl: Crawl) -> None:
    if not crawl.settings.writer:
        raise Refused("Writers' commands work only in a run started with --watch or --writer.")


@registry.verb("@go", _ANY_TURN, words=("@go", "@jump"), text=True, help="jump to a room, by id")
class Jump(Command, frozen=True):
    room: str

    def run(self, crawl: Crawl) -> None:
        travel.arrive(crawl, _id(crawl, self.room, crawl.adventure.rooms, "room"))


@registry.verb("@give", _ANY_TURN, words=("@give",), text=True, help="gain an item, by id")
class Conjure(Command, frozen=True):
    item: str

    def run(self, crawl: Crawl) -> None:
        gear.gain(crawl, _id(crawl, self.item, crawl.world.items, "item"))
        crawl.tell(f"You gain {crawl.world.items[self.item].some()}.")


@registry.verb("@spawn", _ANY_TURN, words=("@spawn",), text=True, help="bring an enemy here, by id")
class Summon(Command, frozen=True):
    enemy: str

    def run(self, crawl: Crawl) -> None:
        foes.spawn(crawl, _id(crawl, self.enemy, crawl.world.enemies, "enemy"))


@registry.verb(
    "@set",
    _ANY_TURN,
    words=("@set",),
    text=True,
    help="set a var, clock or sheet number: '@set tide 3'",
)
class SetValue(Command, frozen=True):
    text: str

    def run(self, crawl: Crawl) -> None:
        name, _, value = " ".join(self.text.replace("=", " ", 1).split()).partition(" ")
        adventure = crawl.adventure
        _id(
            crawl,
            name,
            [*adventure.vars, *adventure.clocks, *crawl.pack.vars, "ivory"],
            "var or clock",
        )
        holds = adventure.vars.get(name, 0)
        if isinstance(holds, str):
            crawl.state.vars[name] = value
        elif isinstance(holds, bool):
            if value not in ("true", "false"):
                raise Refused(f"'{name}' holds true or false.")
            crawl.state.vars[name] = value == "true"
        elif not (value.isascii() and value.removeprefix("-").isdigit() and len(value) < 10):
            raise Refused(f"'{name}' holds a whole number.")
        elif name in adventure.vars:
            crawl.state.vars[name] = int(value)
        elif name in adventure.clocks:
            clocks.tick(crawl, name, int(value) - clocks.filled(crawl, name))
        elif name in crawl.pack.vars:
            party.set_stat(crawl, name, int(value))
        else:
            crawl.state.ivory = max(0, int(value))
        crawl.tell(f"{name} = {value}", "hint")


@registry.verb(
    "@dice", words=("@dice",), text=True, aside=True, help="force the next dice: '@dice 6 6 1'"
)
class ForceDice(Command, frozen=True):
    text: str

    def run(self, crawl: Crawl) -> None:
        _check_writer(crawl)
        faces = self.text.replace(",", " ").split()
        if not all(
            face.isascii() and face.isdigit() and 0 < len(face) < 6 and int(face) for face in faces
        ):
            raise Refused(
                "Give the faces as numbers: '@dice 6 6 1'. With none, the dice roll freely."
            )
        crawl.state.forced = tuple(map(int, faces))
        crawl.tell(f"Dice lined up: {len(faces)}.", "hint")


@registry.verb(
    "@state", words=("@state", "@show"), aside=True, help="show what the player cannot see"
)
class ShowState(Command, frozen=True):
    def run(self, crawl: Crawl) -> None:
        _check_writer(crawl)
        state, adventure, room = crawl.state, crawl.adventure, crawl.place.room
        ways = [
            f"{rooms.exit_words(crawl, way)} to {way.to}{' (hidden)' * way.exit.hidden}"
            for way in crawl.place.ways.values()
        ]
        rows = {
            "Room": [state.room],
            "Exits": ways,
            "Hidden here": [
                *room.hidden_items,
                *(f.id for f in room.features.values() if f.hidden),
            ],
            "Actions": [
                f"{a.id} (when {a.when})" if a.when else a.id for a in room.actions.values()
            ],
            "Vars": [
                f"{name} = {constant(state.vars.get(name, start))}"
                for name, start in adventure.vars.items()
            ],
            "Clocks": [
                f"{id} {clocks.filled(crawl, id)}/{c.segments}"
                for id, c in adventure.clocks.items()
            ],
            "Omen": ([state.omen] if state.omen else []),
            "Crossed out": [key.rpartition(".")[2] for key in sorted(state.crossed)],
        }
        for label, values in rows.items():
            crawl.tell(f"{label}: {', '.join(values) or 'none'}", "hint")
