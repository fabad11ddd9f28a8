"""Turning a writer's expressions into tests and amounts that say which keys they read."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import structs

from rushlight.content.changes import Adds, Sets, Write
from rushlight.content.directions import direction
from rushlight.content.expressions import FACTS, QUESTIONS, Expression, NameKind, compile_tree
from rushlight.content.grammar import COMPARISONS, Node, Value
from rushlight.content.walking import models_in
from rushlight.dice.notation import Dice
from rushlight.game.kernel.world import World
from rushlight.game.time.light import DAWN, DUSK
from rushlight.workshop.prove.terms import (
    ALWAYS,
    DOWN,
    EITHER,
    IVORY,
    LIGHT,
    MINUTE,
    NEVER,
    ROUND,
    UP,
    Amount,
    Check,
    Join,
    Key,
    Question,
    Test,
    Trend,
    all_of,
    any_of,
    checks,
    join,
    negate,
    reads,
    unset,
)

if TYPE_CHECKING:
    from rushlight.workshop.prove.scene import Scene

LIT = Question(lambda scene: scene.has_light(), ((LIGHT, UP),), free=True)
_A_TORCH = 60
_FLAGS = {"has": "items", "visited": "visits", "knows": "knows", "joined": "joined"}
_FLAGS |= {"follows": "follows"}
_COUNTS = {"count": "items", "clock": "clock", "slain": "slain"}
# The search does not follow these, so it tries a test on one both ways.
_UNFOLLOWED = ("hurt", "hero", "who", "foe", "item", "amount", "fighting", "light")
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


class NoRoomError(Exception):
    """It depends on the room that the hero is in, and that was not given."""


class Setting(NamedTuple):
    """What is known of the moment at which a test is asked or an effect runs."""

    room: str = ""
    item: str = ""
    foe: str = ""
    toward: str = ""
    fighting: bool = False
    refusable: bool = True
    by_luck: bool = False

    @property
    def here(self) -> str:
        if not self.room:
            raise NoRoomError
        return self.room


class Reading(NamedTuple):
    """What a name or a question stands for, unless that is a test."""

    get: Callable[["Scene"], Any]
    trends: tuple[Trend, ...] = ()
    """The changes that raise it."""
    key: Key | None = None
    """It is no more than this key's value."""
    some: Test | None = None
    """It is never negative, and this tells whether it is more than 0."""


def _count(key: Key) -> Reading:
    return Reading(lambda scene: scene.position.get(key, 0), ((key, UP),), key, Check(key))


def _fixed(truth: bool) -> Test:
    return ALWAYS if truth else NEVER


def passage(world: World, exit: str) -> str:
    """The id of the passage that content names as `room.direction`."""
    room, _, heading = exit.partition(".")
    return world.ways[room][direction(heading)].passage


class _Asking:
    """The scope in which a part of an expression is evaluated."""

    def __init__(self, scene: Any, getters: Mapping[tuple[str, str], Callable[..., Any]]) -> None:
        self._scene, self._getters = scene, getters

    def value(self, kind: NameKind, name: str) -> Any:
        return self._getters[name, ""](self._scene)

    def answer(self, question: str, subject: str) -> Any:
        return self._getters[question, subject](self._scene)

    def roll(self, dice: Dice) -> int:
        return int(self._scene.roll(dice))


class Conditions:
    def __init__(
        self, world: World, kinds: list[str], writes: list[Write], *, any_hour: bool, bad_dice: bool
    ) -> None:
        """`writes` are all that the adventure has. With `any_hour`, the hero picks the hour."""
        self._world, self._kinds, self._any_hour = world, kinds, any_hour
        self._bad_dice = bad_dice
        self._vars = world.adventure.vars
        self._names: dict[str, tuple[NameKind, type]] = {n: ("fact", t) for n, t in FACTS.items()}
        self._names |= {name: ("var", type(value)) for name, value in self._vars.items()}
        self._signed = {w.id for w in writes if w.part == "vars" and not _is_natural(w)}
        sets = [w for w in writes if isinstance(w, Sets)]
        self.sent_to = {(str(w.id), w.room) for w in sets if w.part == "people"}
        """Each person and a room that they can be sent to. The empty id is wherever the hero is."""
        self._followers = {w.id for w in sets if w.part == "followers" and w.to}
        self._sent = {*self._followers, *(id for id, _ in self.sent_to)}
        self.fleeting = {c.id for c in world.conditions.values() if c.minutes}
        self.fleeting |= {
            str(w.id)
            for w in writes
            if isinstance(w, Sets) and w.part == "conditions" and type(w.to) is int
        }
        # Blows, heavy packs and the ruleset's own tables also hand out conditions.
        self._stray = {*world.library.conditions, *world.pack.conditions}
        self._stray |= {world.enemies[kind].condition for kind in kinds}
        self._stray |= {condition.worse for condition in world.conditions.values()}
        self._asking: set[str] = set()
        self.last_minute: float = 0
        """No test can tell a later minute from this one, unless by the hour of the day."""
        self.hourly = False
        self.at_peace = cache(self._at_peace)

    def test(self, written: Expression | None, at: Setting, *, guard: bool = False) -> Test:
        """Before a `guard` the hero may defeat any enemies that make no other difference."""
        return ALWAYS if written is None else self._split(written.tree, True, at, guard)

    def asks(self, id: str, *questions: str) -> bool:
        """Whether any expression asks one of these about it."""
        return any((question, id) in self._asked for question in questions)

    @cached_property
    def _asked(self) -> set[tuple[str, str]]:
        if self._world.adventure.adventure.format == 1:
            return set()
        values = (
            value for model in models_in(self._world.adventure) for value in structs.astuple(model)
        )
        return {
            asked[:2] for each in values if isinstance(each, Expression) for asked in each.questions
        }

    def amount(self, written: Value | Expression, at: Setting) -> Value | Amount | None:
        """None if it rests on something that is not followed."""
        if not isinstance(written, Expression):
            return written
        tree = written.tree
        if tree.kind == "value" or (tree.kind == "negate" and tree.parts[0].kind == "value"):
            return tree.value if tree.kind == "value" else -int(tree.parts[0].value)
        whole = self._question(tree, at)
        if whole.unknown or any(
            leaf.value in _UNFOLLOWED and leaf.value not in self._vars
            for leaf, _ in _leaves(tree, UP)
        ):
            return None
        parts = tree.parts if tree.kind == "+" else (tree,)
        rising = all(part.kind in ("dice", "value") for part in parts)
        keys = tuple(key for key, _ in whole.reads)
        return Amount(self._getter(tree, at), keys, UP if rising else EITHER)

    def _split(self, node: Node, truth: bool, at: Setting, guard: bool) -> Test:
        if node.kind == "not":
            return self._split(node.parts[0], not truth, at, guard)
        if node.kind in ("and", "or"):
            # Stopping early keeps `at('hall') and ...` from mattering in other rooms.
            parts = (self._split(part, truth, at, guard) for part in node.parts)
            return join((node.kind == "and") == truth, *parts)
        if node.kind == "value":
            return _fixed(bool(node.value) == truth)
        if guard and node.kind in COMPARISONS and self._wants_peace(node, truth):
            return self.at_peace(at.here, fighters=False)
        if guard and truth and node.kind == "call" and node.value == "cleared":
            room = self._world.adventure.rooms[_asked(node)[1]]
            gone = ((kind, unset(("foes", kind, room.id))) for kind in self._kinds)
            return all_of(
                *(
                    test if kind in room.enemies else Join(True, (test,), test.key)
                    for kind, test in gone
                )
            )
        found = self._meaning(*_asked(node), at) if node.kind in ("name", "call") else None
        test = self._threshold(node, at) if node.kind in COMPARISONS else found
        if not isinstance(test, Check | Question | Join):
            test = self._question(node, at)
        return test if truth else negate(test)

    def _wants_peace(self, node: Node, truth: bool) -> bool:
        """Whether it comes to `enemies == 0`."""
        if [part.value for part in node.parts if part.kind != "value"] != [
            "enemies"
        ] or "enemies" in self._vars:
            return False
        ask = compile_tree(node, self._names, None, dice=False).evaluate
        return [
            ask(_Asking(None, {("enemies", ""): lambda _, n=n: n})) == truth for n in range(3)
        ] == [True, False, False]

    def _threshold(self, node: Node, at: Setting) -> Test | None:
        """A comparison with a plain number, as checks."""
        (side, other), sign = node.parts, str(node.kind)
        if side.kind == "value":
            side, other, sign = other, side, _MIRRORED[sign]
        if other.kind != "value" or type(bound := other.value) is not int:
            return None
        named = side.kind == "name" or (side.kind == "call" and side.value in QUESTIONS)
        read = self._meaning(*_asked(side), at) if named else None
        if not isinstance(read, Reading):
            return None
        if read.key == MINUTE:
            self.last_minute = max(self.last_minute, bound + 1)

        def at_least(least: int) -> Test | None:
            if read.some is not None and least <= 1:
                return read.some if least == 1 else ALWAYS
            return Check(read.key, least) if read.key else None

        reached, passed = at_least(bound), at_least(bound + 1)
        if sign in (">=", "<", ">", "<="):
            test = reached if sign in (">=", "<") else passed
        else:
            test = None if reached is None or passed is None else all_of(reached, negate(passed))
        return test if test is None or sign in (">=", ">", "==") else negate(test)

    def _getter(self, node: Node, at: Setting) -> Callable[["Scene"], Any]:
        evaluate, getters = compile_tree(node, self._names, None, dice=True).evaluate, {}
        for leaf, _ in _leaves(node, UP):
            meant = self._meaning(*_asked(leaf), at)
            name = str(leaf.value)
            blank = (QUESTIONS[name][1] if leaf.kind == "call" else self._names[name][1])()
            getters[_asked(leaf)] = (
                (lambda _, blank=blank: blank)
                if meant is None
                else meant.get
                if isinstance(meant, Reading)
                else meant.holds
            )
        return lambda scene: evaluate(_Asking(scene, getters))

    def _question(self, node: Node, at: Setting) -> Question:
        trends: list[Trend] = []
        names, unknown, free, loose = set[str](), "", False, False
        for leaf, way in _leaves(node, UP):
            name, meant = str(leaf.value), self._meaning(*_asked(leaf), at)
            names.add("" if name in self._vars else name)
            if meant is None:
                unknown = unknown or ("" if name in _UNFOLLOWED else name)
            elif isinstance(meant, Reading):
                trends += [(key, way * sign) for key, sign in meant.trends]
            else:
                trends += [(key, way * sign) for key, sign in reads(meant)]
                free |= any(isinstance(c, Question) and c.free for c in checks(meant))
                loose |= any(isinstance(c, Question) and c.loose for c in checks(meant))
        free |= "hour" in names and self._any_hour
        self.hourly |= "hour" in names
        if names & {"minute", "day"}:
            bounds = [part.value for part in node.parts if type(part.value) is int]
            plain = len(bounds) == 1 and all(not part.parts for part in node.parts)
            last = (int(bounds[0]) + 1) * (1440 if "day" in names else 1) if plain else float("inf")
            self.last_minute = max(self.last_minute, last)
        get = self._getter(node, at)
        if loose := loose or bool(unknown or (self._bad_dice and names.intersection(_UNFOLLOWED))):
            return Question(
                lambda s: s.guesses(node, bool(get(s))), tuple(trends), free, loose, unknown
            )
        return Question(lambda scene: bool(get(scene)), tuple(trends), free)

    # What each name and question means

    def _meaning(self, name: str, about: str, at: Setting) -> Test | Reading | None:
        if about:
            return self._answer(name, about, at)
        if name not in self._vars:
            return self._fact(name, at)
        key, first = ("var", name), self._vars[name]
        if isinstance(first, bool):
            return Check(key)
        if isinstance(first, str):
            return Reading(lambda scene: scene.position.get(key, ""), ((key, EITHER),))
        return _count(key)._replace(some=None) if first < 0 or name in self._signed else _count(key)

    def _fact(self, name: str, at: Setting) -> Test | Reading | None:
        start = self._world.adventure.adventure.hour * 60

        def time(tell: Callable[[int], int], way: int) -> Reading:
            return Reading(lambda s: tell(start + s.position.get(MINUTE, 0)), ((MINUTE, way),))

        facts: dict[str, Callable[[], Test | Reading | None]] = {
            "ivory": lambda: _count(IVORY),
            "round": lambda: _count(ROUND),
            "minute": lambda: _count(MINUTE),
            "hour": lambda: (
                Reading(lambda scene: scene.bides("hour", 24))
                if self._any_hour
                else time(lambda minutes: minutes // 60 % 24, EITHER)
            ),
            "day": lambda: time(lambda minutes: minutes // 1440 + 1, UP),
            "visits": lambda: _count(("visits", at.here)),
            "light": lambda: Reading(lambda s: _A_TORCH * s.has_light(), LIT.reads, some=LIT),
            "dark": lambda: self._dark(at.here),
            "asleep": lambda: Question(lambda scene: scene.asleep, ((MINUTE, EITHER),)),
            "fighting": lambda: ALWAYS if at.fighting else None if self._bad_dice else NEVER,
            "hurt": lambda: None if self._bad_dice else NEVER,
            "allies": lambda: _tally([(("joined", id), ALWAYS) for id in self._world.companions]),
            "enemies": lambda: _tally(
                [(("foes", kind, at.here), self.hostile(kind, at.here)) for kind in self._kinds]
            ),
        }
        return facts[name]() if name in facts else None

    def _answer(self, name: str, about: str, at: Setting) -> Test | Reading | None:
        if name in _FLAGS:
            return Check((_FLAGS[name], about))
        if name in _COUNTS:
            return _count((_COUNTS[name], about))
        world = self._world
        answers: dict[str, Callable[[], Test]] = {
            "at": lambda: _fixed(at.here == about),
            "full": lambda: Check(("clock", about), world.adventure.clocks[about].segments),
            "open": lambda: Check(("open", passage(world, about))),
            "suffers": lambda: self.suffers(about),
            "tagged": lambda: self._tagged(about.lower()),
            "cleared": lambda: all_of(*(unset(("foes", kind, about)) for kind in self._kinds)),
            "present": lambda: Check(("foes", about, at.here)),
            "here": lambda: self.meets(about, at.here),
            "lies": lambda: Check(("floor", about, at.here)),
            "stowed": lambda: any_of(
                *(
                    Check(("stowed", about, feature.origin.key))
                    for feature in world.adventure.rooms[at.here].features.values()
                    if feature.holds
                )
            ),
            "did": lambda: _fixed(about in getattr(world.carried, "did", ())),
            "against": lambda: _fixed(at.foe == about),
            "using": lambda: _fixed(at.item == about),
            "toward": lambda: _fixed(at.toward == about),
        }
        return answers[name]() if name in answers else None

    def suffers(self, id: str) -> Test:
        key, fleeting, stray = (
            ("suffers", id),
            id in self.fleeting,
            self._bad_dice and id in self._stray,
        )
        if not (fleeting or stray):
            return Check(key)

        def holds(scene: "Scene") -> bool:
            held = key in scene.position
            # A passing condition may have worn off by now.
            scene.doubtful |= held and fleeting
            return scene.guesses(key, held) if stray else held

        return Question(holds, ((key, UP),), loose=stray, fleeting=fleeting)

    def _tagged(self, tag: str) -> Test:
        world, tags = self._world, {tag, "glow"} if tag == "light" else {tag}
        sections = {"items": world.items, "knows": world.abilities, "joined": world.companions}
        bearers = [
            Check((kind, each.id))
            for kind, section in sections.items()
            for each in section.values()  # type: ignore[attr-defined]
            if tags.intersection(each.tags)
        ]
        # A condition that only the ruleset hands out is luck, which is left out.
        borne = [c.id for c in world.adventure.conditions.values() if tags.intersection(c.tags)]
        return any_of(
            *bearers, *map(self.suffers, borne), LIT if tag in ("fire", "light") else NEVER
        )

    def _dark(self, room: str) -> Test:
        place = self._world.place(room)
        if place.lit:
            return NEVER
        unlit = negate(any_of(self._tagged("glow"), self._tagged("darksight"), LIT))
        if not place.area.wild:
            return unlit
        self.hourly, hour = True, self._fact("hour", Setting())
        assert isinstance(hour, Reading)
        return all_of(
            Question(lambda s: not DAWN <= hour.get(s) < DUSK, hour.trends, self._any_hour), unlit
        )

    def meets(self, id: str, room: str) -> Test:
        """Someone on their rounds can be waited for in any room of their route, or avoided."""
        person, sent, follows = self._world.adventure.people[id], ("sent", id), ("follows", id)
        placed = _fixed(
            room in person.route if person.route else id in self._world.place(room).room.people
        )
        if room in person.route and len(set(person.route)) > 1:
            placed = Question(lambda scene: bool(scene.bides((id, room))), free=True)
        if id in self._sent:
            placed = any_of(
                Check(follows) if id in self._followers else NEVER,
                Check((*sent, room)) if {(id, room), (id, "")} & self.sent_to else NEVER,
                all_of(unset(sent), placed),
            )
        if placed == NEVER or id in self._asking:
            return placed
        self._asking.add(id)
        there = self.test(person.when, Setting(room), guard=True)
        self._asking.remove(id)
        return all_of(placed, there)

    def hostile(self, kind: str, room: str) -> Test:
        peaceful, there = NEVER, Check(("foes", kind, room))
        if (written := self._world.enemies[kind].peaceful) and "" not in self._asking:
            # `peaceful` may itself ask how many enemies there are.
            self._asking.add("")
            peaceful = self.test(written, Setting(room))  # type: ignore[assignment]
            self._asking.remove("")
        roused = any_of(Check(("angry", kind, room)), negate(peaceful))
        return all_of(there, unset(("calm", kind, room)), roused)

    def _at_peace(self, room: str, *, fighters: bool) -> Test:
        kinds = (k for k in self._kinds if self._world.enemies[k].attacks or not fighters)
        return all_of(
            *(Join(True, (negate(self.hostile(k, room)),), ("foes", k, room)) for k in kinds)
        )


def _tally(parts: list[tuple[Key, Test]]) -> Reading:
    """The sum of these keys, each where its test holds."""
    tests = [test if test != ALWAYS else Check(key) for key, test in parts]
    return Reading(
        lambda scene: sum(scene.position.get(key, 0) for key, test in parts if test.holds(scene)),
        tuple(trend for test in tests for trend in reads(test)),
        some=any_of(*tests),
    )


def _is_natural(write: Write) -> bool:
    """Whether it could never take a number below 0."""
    amount = write.to if isinstance(write, Sets) else write.by if isinstance(write, Adds) else None
    tree = amount.tree if isinstance(amount, Expression) else None
    return bool(tree and tree.kind == "value" and not (type(tree.value) is int and tree.value < 0))


def _asked(node: Node) -> tuple[str, str]:
    about = str(node.parts[0].value) if node.kind == "call" else ""
    return str(node.value), about.lower() if node.value == "tagged" else about


def _leaves(node: Node, way: int) -> Iterator[tuple[Node, int]]:
    """Each name and question in it, with the way that it must go for the whole to go that way."""
    kind = node.kind
    if kind == "name" or (kind == "call" and node.value in QUESTIONS):
        yield node, way
        return
    for n, part in enumerate(node.parts):
        against = kind in ("not", "negate") or kind in (("-", ">", ">=") if n else ("<", "<="))
        sign = EITHER if kind in ("*", "/", "%", "==", "!=") else DOWN if against else UP
        yield from _leaves(part, way * sign)
