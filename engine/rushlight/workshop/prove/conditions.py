"""Turning a writer's expressions into tests that say which changes could make them hold."""

from collections.abc import Iterator
from math import inf

from rushlight.content.directions import direction
from rushlight.content.expressions import FACTS, Expression, NameKind, compile_tree
from rushlight.content.grammar import COMPARISONS, Node
from rushlight.game.kernel.world import World
from rushlight.workshop.prove.terms import (
    ALWAYS,
    DOWN,
    EITHER,
    IVORY,
    MINUTE,
    ROUND,
    UP,
    Check,
    Join,
    Key,
    Test,
    Trend,
    at,
)

_PLAIN = {"has": "items", "count": "items", "visited": "visits", "clock": "clock", "full": "clock"}
_PLAIN |= {"suffers": "suffers", "knows": "knows", "slain": "slain", "joined": "joined"}
_FICKLE = {"visits", "light", "dark", "hurt", "enemies", "at", "present"}
_FICKLE |= {"round", "minute", "hour", "day", "asleep"}
SEEING = ("glow", "darksight")


class Conditions:
    def __init__(self, world: World, kinds: list[str]) -> None:
        self._world = world
        self._kinds = kinds
        self._vars = world.adventure.vars
        self._names: dict[str, tuple[NameKind, type]] = {n: ("fact", t) for n, t in FACTS.items()}
        self._names |= {name: ("var", type(value)) for name, value in self._vars.items()}
        self._made: dict[tuple[str, str, bool], Test] = {}
        self._wild = any(area.wild for area in world.adventure.areas.values())
        # Blows, heavy packs and the ruleset's own tables also hand out conditions.
        self._stray = {*world.library.conditions, *world.pack.conditions}
        self._stray |= {world.enemies[kind].condition for kind in kinds}
        self._stray |= {condition.worse for condition in world.conditions.values()}
        self.tops: dict[Key, float] = {}
        """For each key, the value past which no test can tell one from another."""
        self.hourly = self._wild

    def test(self, written: Expression | None, room: str = "", *, guard: bool = False) -> Test:
        """`room` is where it is asked, if known. Before a `guard` the hero may clear the room."""
        if written is None:
            return ALWAYS
        if all(name not in _FICKLE for _, name in written.names) and all(
            question != "present" for question, _, _ in written.questions
        ):
            room = ""
        key = written.text, room, guard
        if key not in self._made:
            self._made[key] = self._split(written.tree, True, room, guard)
        return self._made[key]

    def reads(self, amount: Expression, room: str) -> tuple[Key, ...]:
        return tuple(key for key, _ in self._trends(amount.tree, EITHER, room, inf))

    def _split(self, node: Node, truth: bool, room: str, guard: bool) -> Test:
        if node.kind == "not":
            return self._split(node.parts[0], not truth, room, guard)
        if node.kind in ("and", "or"):
            parts = tuple(self._split(part, truth, room, guard) for part in node.parts)
            return Join((node.kind == "and") == truth, parts)
        if node.kind == "call" and node.value == "at" and truth:
            return at(str(node.parts[0].value))
        part = compile_tree(node, self._names, bool, dice=True)
        evaluate = part.evaluate
        asked = {name for kind, name in part.names if kind == "fact"}
        asked |= {question for question, _, _ in part.questions}
        tags = {tag for question, tag, _ in part.questions if question == "tagged"}
        shape = [node.kind, *(each.value for each in node.parts)]
        reads = tuple(self._trends(node, UP if truth else DOWN, room, 1))
        if guard and truth and "enemies" in asked and shape == ["==", "enemies", 0]:
            reads = ()
        loose = "hurt" in asked or ("light" in asked and shape[1:] != ["light", 0])
        loose |= any(key[0] == "suffers" and key[1] in self._stray for key, _ in reads)
        return Check(
            evaluate if truth else lambda scene: not evaluate(scene),
            reads,
            fickle=loose or bool(asked & _FICKLE or tags & {"fire", "light"}),
            loose=loose,
        )

    def _trends(self, node: Node, way: int, room: str, top: float) -> Iterator[Trend]:
        """The changes that move this part of an expression that way."""
        kind, parts = node.kind, node.parts
        if kind in COMPARISONS:
            rising = way * (UP if kind in (">", ">=") else DOWN if kind in ("<", "<=") else EITHER)
            for side, other, sign in ((parts[0], parts[1], UP), (parts[1], parts[0], DOWN)):
                bound = other.value if other.kind == "value" else inf
                top = inf if isinstance(bound, str) else bound + 1
                yield from self._trends(side, rising * sign, room, top)
        elif kind == "name" or (kind == "call" and node.value not in ("min", "max")):
            yield from self._asked(node, way, room, top)
        else:
            for n, part in enumerate(parts):
                against = kind in ("not", "negate") or (kind == "-" and n > 0)
                sign = EITHER if kind in ("*", "/", "%") else DOWN if against else UP
                logical = kind in ("not", "and", "or")
                yield from self._trends(part, way * sign, room, 1 if logical else inf)

    def _asked(self, node: Node, way: int, room: str, top: float) -> Iterator[Trend]:
        name = str(node.value)
        if node.kind == "call":
            trends = self._question(name, str(node.parts[0].value), room)
        elif name in self._vars:
            trends = [(("var", name), UP)]
        else:
            trends = self._fact(name, room)
        for key, sign in trends:
            if key == MINUTE:
                self.hourly |= name in ("hour", "dark")
                need = {"minute": top, "day": top * 1440}.get(name, 0)
            else:
                need = top
            self.tops[key] = max(self.tops.get(key, 0), need)
            yield key, way * sign

    def _fact(self, name: str, room: str) -> list[Trend]:
        match name:
            case "round":
                return [(ROUND, EITHER)]
            case "minute" | "hour" | "day":
                return [(MINUTE, EITHER)]
            case "visits":
                return [(("visits", each), UP) for each in self._rooms(room)]
            case "ivory":
                return [(IVORY, UP)]
            case "dark":
                glowing = [(key, EITHER) for tag in SEEING for key in self.bearers(tag)]
                return [*glowing, *[(MINUTE, EITHER)] * self._wild]
            case "enemies":
                return [(("foes", k, r), EITHER) for k in self._kinds for r in self._rooms(room)]
            case "allies":
                return [(("joined", id), UP) for id in self._world.companions]
        return []

    def _question(self, name: str, about: str, room: str) -> list[Trend]:
        match name:
            case "tagged":
                tags = (about.lower(), "glow") if about.lower() == "light" else (about.lower(),)
                return [(key, UP) for tag in tags for key in self.bearers(tag)]
            case "cleared":
                return [(("foes", kind, about), DOWN) for kind in self._kinds]
            case "present":
                return [(("foes", about, each), UP) for each in self._rooms(room)]
            case "open":
                return [(("open", passage(self._world, about)), UP)]
        return [((_PLAIN[name], about), UP)] if name in _PLAIN else []

    def _rooms(self, room: str) -> list[str]:
        return [room] if room else list(self._world.adventure.rooms)

    def bearers(self, tag: str) -> list[Key]:
        """Everything that would give the hero this tag."""
        world = self._world
        return [
            *(("items", each.id) for each in world.items.values() if tag in each.tags),
            *(("suffers", each.id) for each in world.conditions.values() if tag in each.tags),
            *(("knows", each.id) for each in world.abilities.values() if tag in each.tags),
            *(("joined", each.id) for each in world.companions.values() if tag in each.tags),
        ]


def passage(world: World, exit: str) -> str:
    """The id of the passage that content names as `room.direction`."""
    room, _, heading = exit.partition(".")
    return world.ways[room][direction(heading)].passage
