"""The floor plan: rectangles and doors become rooms, and corridors fold into passages."""

from collections import deque
from dataclasses import dataclass, field
from math import floor

from rushlight.content.text import counted, one_line
from rushlight.workshop.importer.export import Door, Export, Kind, Rect, Spot

Cell = tuple[int, int]

BARRIERS = frozenset({Kind.PORTCULLIS, Kind.STEEL, Kind.SECRET, Kind.GREAT})
_KNOWN_KINDS = frozenset(Kind)


@dataclass(eq=False)
class Space:
    rect: Rect
    passages: list["Passage"] = field(default_factory=list, repr=False)
    notes: list[str] = field(default_factory=list)
    columns: int = 0
    water: int = 0
    """How many of its cells are under water."""
    outlets: list[tuple[Kind, Cell]] = field(default_factory=list)
    """Doors that leave the map, and the wall that each is in."""

    @property
    def narrow(self) -> bool:
        return min(self.rect.w, self.rect.h) == 1

    @property
    def middle(self) -> tuple[float, float]:
        return self.rect.x + self.rect.w / 2, self.rect.y + self.rect.h / 2


@dataclass(eq=False)
class Passage:
    near: Space
    far: Space
    walls: tuple[Cell, Cell]
    """The wall it leaves by, at each end."""
    doors: list[Kind]
    length: int = 0
    """Cells of corridor folded into it."""
    wet: bool = False
    lever: Space | None = None
    """The end from which its portcullis is raised."""

    @property
    def barrier(self) -> Kind | None:
        return next((kind for kind in self.doors if kind in BARRIERS), None)

    def other(self, space: Space) -> Space:
        return self.far if space is self.near else self.near

    def face(self, space: Space) -> None:
        """Make this space the near end."""
        if space is not self.near:
            self.near, self.far = self.far, self.near
            self.walls = self.walls[1], self.walls[0]
            self.doors.reverse()


@dataclass
class Plan:
    spaces: list[Space]
    """In the order a hero can reach them, barriers last. The first is outside."""
    passages: list[Passage]
    """The near end of each is the one reached first."""
    way_in: dict[Space, Passage]
    """The passage by which each space is first reached."""
    goal: Space
    notices: list[str]
    """What was left out or guessed."""


def make_plan(export: Export) -> Plan:
    notices: list[str] = []
    door_cells = {(door.x, door.y) for door in export.doors}
    rects = [r for r in export.rects if (r.w, r.h) != (1, 1) or (r.x, r.y) not in door_cells]
    spaces = [Space(rect) for rect in dict.fromkeys(rects or export.rects[:1])]
    ground = {
        (x, y): space
        for space in reversed(spaces)
        for x in range(space.rect.x, space.rect.x + space.rect.w)
        for y in range(space.rect.y, space.rect.y + space.rect.h)
    }
    _scatter(export, ground, notices)
    # The main entrance is at (0, 0), and must be the first outlet of its room.
    for door in sorted(dict.fromkeys(export.doors), key=lambda d: (d.x, d.y) != (0, 0)):
        _hang(door, ground, door_cells, notices)
    outside = _outside(export, spaces, ground, notices)
    kept = _fold(spaces)
    order, way_in = _explore(outside)
    if lost := sum(space not in way_in for space in kept):
        notices.append(f"Left out {counted(lost, 'room')} that no door leads to.")
    passages = list(dict.fromkeys(p for space in order for p in space.passages))
    rank = {space: n for n, space in enumerate(order)}
    for passage in passages:
        passage.face(min(passage.near, passage.far, key=rank.__getitem__))
    goal = next((space for space in order if space.rect.ending), order[-1])
    return Plan(order, passages, way_in, goal, notices)


def _scatter(export: Export, ground: dict[Cell, Space], notices: list[str]) -> None:
    def under(spot: Spot) -> Space | None:
        return ground.get((floor(spot.x), floor(spot.y)))

    for column in export.columns:
        if space := under(column):
            space.columns += 1
    for puddle in export.water:
        if space := under(puddle):
            space.water += 1
    for note in export.notes:
        text = one_line(note.text)
        if text and (space := under(note.pos)):
            space.notes.append(text)
        elif text:
            notices.append(f"Left out a note that lies in no room: {text}")


def _hang(door: Door, ground: dict[Cell, Space], door_cells: set[Cell], notices: list[str]) -> None:
    def beyond(step: Cell) -> Space | None:
        x, y = door.x + step[0], door.y + step[1]
        if (x, y) in door_cells and (x, y) not in ground:  # two doors back to back
            x, y = x + step[0], y + step[1]
        return ground.get((x, y))

    place = f"the door at ({door.x}, {door.y})"
    if door.type not in _KNOWN_KINDS:
        notices.append(f"Made {place} a plain one: type {door.type} is unknown.")
    kind = Kind(door.type) if door.type in _KNOWN_KINDS else Kind.DOOR
    ahead, back = (door.dir.x, door.dir.y), (-door.dir.x, -door.dir.y)
    near, far = beyond(back), beyond(ahead)
    if kind in (Kind.ENTRANCE, Kind.DESCENT) and (near or far):
        # An entrance points into its room, and stairs point out of theirs.
        if near and (kind is Kind.DESCENT or not far):
            near.outlets.append((kind, ahead))
        elif far:
            far.outlets.append((kind, back))
    elif not near or not far:
        notices.append(f"Left out {place}, which does not join two rooms.")
    elif near is not far:
        lever = far if kind is Kind.PORTCULLIS else None
        _connect(Passage(near, far, (ahead, back), [kind], lever=lever))


def _outside(
    export: Export, spaces: list[Space], ground: dict[Cell, Space], notices: list[str]
) -> Space:
    """A place to start, joined to the main entrance."""
    entrances = [door for door in export.doors if door.type == Kind.ENTRANCE]
    main = next((door for door in entrances if (door.x, door.y) == (0, 0)), None)
    behind_main = [ground[c] for c in [(main.dir.x, main.dir.y)] if c in ground] if main else []
    for first in [*behind_main, *spaces]:
        outlet = next((o for o in first.outlets if o[0] is Kind.ENTRANCE), None)
        if outlet:
            first.outlets.remove(outlet)
            x, y = outlet[1]
            break
    else:
        notices.append("There is no entrance, so the hero comes in by the first room.")
        first, x, y = spaces[0], 0, 1
    rect = first.rect
    outside = Space(Rect(rect.x + x * rect.w, rect.y + y * rect.h, rect.w, rect.h))
    _connect(Passage(outside, first, ((-x, -y), (x, y)), [Kind.ENTRANCE]))
    return outside


def _connect(passage: Passage) -> None:
    passage.near.passages.append(passage)
    passage.far.passages.append(passage)


def _fold(spaces: list[Space]) -> list[Space]:
    """Drop corridors that go nowhere, and make one passage of those with two ends."""
    kept = dict.fromkeys(spaces)
    waiting = deque(spaces)
    while waiting:
        space = waiting.popleft()
        if space not in kept or not _mere_corridor(space):
            continue
        del kept[space]
        for passage in space.passages:
            passage.face(space)
            passage.far.passages.remove(passage)
            waiting.append(passage.far)
        if len(space.passages) == 2:
            a, b = space.passages
            if a.far is not b.far:
                length = a.length + b.length + space.rect.w * space.rect.h
                wet = a.wet or b.wet or space.water > 0
                walls = a.walls[1], b.walls[1]
                # A lever in the corridor is reached from the end that its portcullis does not bar.
                lever = (b.far if a.lever is space else a.lever) or (
                    a.far if b.lever is space else b.lever
                )
                doors = a.doors[::-1] + b.doors
                _connect(Passage(a.far, b.far, walls, doors, length, wet, lever))
    return list(kept)


def _mere_corridor(space: Space) -> bool:
    if not space.narrow or space.notes or space.outlets or space.rect.ending:
        return False
    if any(Kind.ENTRANCE in passage.doors for passage in space.passages):
        return False
    # A passage has one lock, so a corridor between two barriers stays a place.
    return len(space.passages) < 2 or (
        len(space.passages) == 2 and not all(passage.barrier for passage in space.passages)
    )


def _explore(outside: Space) -> tuple[list[Space], dict[Space, Passage]]:
    """Breadth first, passing a barrier only when nothing else is left.

    Steel doors, and portcullises with the lever beyond them, come last:
    most close a loop, some round the great door itself.
    """
    order = [outside]
    way_in: dict[Space, Passage] = {}
    turn = {None: 0, Kind.SECRET: 1, Kind.GREAT: 2}
    queues: list[deque[tuple[Passage, Space]]] = [deque() for _ in range(4)]
    for space in order:
        for passage in space.passages:
            wait = 1 if passage.lever is space else turn.get(passage.barrier, 3)
            queues[wait].append((passage, passage.other(space)))
        while queue := next(filter(None, queues), None):
            passage, reached = queue.popleft()
            if reached is not outside and reached not in way_in:
                way_in[reached] = passage
                order.append(reached)
                break
    return order, way_in
