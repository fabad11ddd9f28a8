"""Passages become exits, with their doors, locks and secrets."""

from rushlight.content.directions import OPPOSITE
from rushlight.workshop.importer.bearings import WALLS, way_back
from rushlight.workshop.importer.draft import Chance, Table, nest
from rushlight.workshop.importer.export import Kind
from rushlight.workshop.importer.plan import Passage
from rushlight.workshop.importer.prose import phrases

# Of the doors along a passage, the first here names it.
_NAMES = {
    Kind.GREAT: "great door",
    Kind.SECRET: "secret door",
    Kind.PORTCULLIS: "portcullis",
    Kind.STEEL: "steel door",
    Kind.DOOR: "door",
    Kind.STEPS: "stairway",
    Kind.ARCH: "archway",
}
_LONG = 8
_RELEASE = {
    Kind.PORTCULLIS: ("winch", "Winch up", "The chain takes the weight, and the pawl drops in."),
    Kind.STEEL: ("unbar", "Unbar", "The bar comes out of its brackets."),
}
_FORCE = {
    Kind.PORTCULLIS: ("lift", "Heave up", "It grinds upward and jams.", "It drops on you"),
    Kind.STEEL: ("shoulder", "Shoulder open", "The rust gives way.", "You wrench your shoulder"),
}


def join(
    passage: Passage, direction: str, near: tuple[str, Table], far: tuple[str, Table]
) -> Table:
    """Write the exit from the near room to the far one. Each is an id and its table."""
    exit: Table = {"to": far[0]}
    if name := _name(passage):
        exit["name"] = name
    near[1].setdefault("exits", {})[direction] = exit
    if direction not in OPPOSITE:
        far[1].setdefault("exits", {})[direction] = {**exit, "to": near[0]}
    return exit


def hide(passage: Passage, exit: Table, room: Table, chance: Chance) -> None:
    """Hidden from the side that is reached first, with a tell; plain from behind."""
    exit["hidden"] = True
    room["text"] += " " + chance.draw(phrases()["tells"]).format(wall=WALLS[passage.walls[0]])


def bar(
    passage: Passage,
    exit: Table,
    direction: str,
    near: tuple[str, Table],
    far: Table,
    *,
    only_way: bool,
) -> None:
    """It is released from one side. If that lies beyond it, with no way round, it takes force."""
    exit |= {"locked": True, "tier": 2}
    kind = Kind.STEEL if passage.barrier is Kind.STEEL else Kind.PORTCULLIS
    id = f"{near[0]}.{direction}"

    def offer(room: Table, side: str, verb: str, label: str, text: str) -> Table:
        action = {
            "label": f"{label} the {side} {_NAMES[kind]}",
            "say": [f"{verb} {side} {_NAMES[kind]}"],
            "text": text,
            "when": f"not open('{id}')",
            "do": [{"unlock": id}],
        }
        return nest(room, "actions", f"{verb} {side}", action)

    if passage.lever is passage.near:
        offer(near[1], direction, *_RELEASE[kind])
        return
    if passage.lever or not only_way:
        offer(far, way_back(direction), *_RELEASE[kind])
    if only_way:
        verb, label, text, harm = _FORCE[kind]
        threats = [
            {"text": harm, "harm": "small-beast"},
            {"text": "It will not move", "fail": True},
        ]
        action = offer(near[1], direction, verb, label, text)
        action |= {"approach": "force", "tier": 1, "threats": threats}


def _name(passage: Passage) -> str:
    door = next((name for kind, name in _NAMES.items() if kind in passage.doors), "")
    if door or not passage.length:
        return door
    if passage.wet:
        return "flooded corridor"
    return "long corridor" if passage.length >= _LONG else "corridor"
