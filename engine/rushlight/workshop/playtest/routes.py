"""The way that the careful player is told: the prover's, or one that the writer typed out."""

from collections.abc import Iterable

from rushlight.content.adventure import Adventure
from rushlight.errors import RushlightError
from rushlight.game.encounter import foes
from rushlight.game.kernel.crawl import Settings
from rushlight.game.kernel.throws import Throw
from rushlight.play.game import Game
from rushlight.play.start import load_world
from rushlight.workshop.playtest.policy import Plan, having, usual
from rushlight.workshop.prove import Step, plan

_DEEDS = frozenset(
    (
        *("go", "take", "drop", "examine", "open", "search", "act", "talk"),
        *("buy", "sell", "use", "unpack", "try", "wait", "rest"),
    )
)
_PATIENCE = 200


def proved(adventure: Adventure) -> Plan:
    """Empty if the prover finds no win."""
    return tuple(plan(adventure) or ())


def typed(adventure: Adventure, lines: Iterable[str], name: str) -> Plan:
    """Walks one command a line with kind dice. Light, prompts and fights may be left out."""
    game = Game(load_world(adventure), Settings("route", quick=True, unfolded=True), dice=_kindly)
    steps: list[Step] = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line.startswith("#"):
            continue
        _settle(game)
        room = game.crawl.state.room
        refusal = game.send(line).error
        if refusal and foes.hostile(game.crawl):
            _settle(game, fight=True)
            refusal = game.send(line).error
        if refusal or not game.turn:
            raise RushlightError(f"{name}:{number}: '{line[:60]}' cannot be done there. {refusal}")
        if len(orders := game.turn.commands) > 1 or any(order[0] == "travel" for order in orders):
            raise RushlightError(f"{name}:{number}: Write one move or deed on each line.")
        steps += [Step(room, order) for order in orders if order[0] in _DEEDS]
    _settle(game)
    if not (game.frame.ending and game.frame.ending.win):
        raise RushlightError(f"{name}: This route does not end in a win.")
    return tuple(steps)


def _kindly(throw: Throw) -> list[int]:
    return [1 if throw.against or throw.draw else throw.sides] * throw.number


def _settle(game: Game, *, fight: bool = False) -> None:
    for _ in range(_PATIENCE):
        frame = game.frame
        chores = having(frame.choices, "light") * frame.status.dark
        chores += having(frame.choices, "attack") * fight
        if frame.ending or not (chores or frame.phase not in ("crawl", "talking", "fight")):
            return
        game.send((chores[0] if chores else usual(frame)).command)
