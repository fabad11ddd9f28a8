"""Where a hero, who is otherwise taken to have a light at will, may need one and have none."""

from collections.abc import Iterator

from rushlight.workshop.prove.ops import Move, Snuff, When, walk
from rushlight.workshop.prove.puzzle import Puzzle
from rushlight.workshop.prove.relevance import needs
from rushlight.workshop.prove.terms import DOWN, EITHER, LIGHT, PILES, Trend, reads


def stranding(puzzle: Puzzle) -> Iterator[Move]:
    """The steps that may be taken in the dark, to where no light can be made and one is needed."""
    for step in puzzle.moves:
        darkens = step.to and (Snuff() in walk(step.ops) or _of_light(puzzle, step))
        if darkens and any(_needs_light(puzzle, room) for room in _unlit_from(puzzle, step.to)):
            yield step


def _of_light(puzzle: Puzzle, move: Move) -> list[Trend]:
    """A branch may turn on the light either way."""
    ops = puzzle.footprints.unfolded(move.ops)
    branching = (key for op in ops if isinstance(op, When) for key, _ in reads(op.test))
    found = [*reads(move.guard), *((key, EITHER) for key in branching)]
    return [trend for trend in found if trend[0] == LIGHT]


def _unlit_from(puzzle: Puzzle, first: str) -> list[str]:
    """The rooms that could be reached before there is a chance to make a light."""
    refuses = puzzle.translator.triggers.may_refuse_light
    rooms = [first] if refuses(first) else []
    for room in rooms:
        onward = dict.fromkeys(step.to for step in puzzle.steps_from[room])
        rooms += (each for each in onward if each not in rooms and refuses(each))
    return rooms


def _needs_light(puzzle: Puzzle, room: str) -> bool:
    """What the hero has put down can be found by touch."""
    others = (move for move in puzzle.moves if move.order[0] != "drop")
    written = (trend for move in others for trend in puzzle.footprints.writes(move.ops))
    strewn = {key for key, way in written if way != DOWN}
    piles = {key for key in (*puzzle.laid_out, *strewn) if key[0] in PILES}
    takes = (take for key in piles if (take := puzzle.taking(key)) and take.room == room)
    moves = (
        move
        for move in (*puzzle.moves_in[room], *puzzle.moves_in[""], *takes)
        if piles.issuperset(key for key in needs(move.guard) if key[0] == "floor")
    )
    return any(
        move.sight or any(way != DOWN for _, way in _of_light(puzzle, move)) for move in moves
    )
