"""What each name and question in an expression stands for, in a position."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from rushlight.content.changes import Adds, Sets, Steals, Sweeps, Whichever, Write
from rushlight.content.directions import direction
from rushlight.content.expressions import FACTS, OF_ANY_ROOM, Expression, NameKind
from rushlight.game.kernel.world import World
from rushlight.game.time.light import DAWN, DUSK
from rushlight.workshop.prove.terms import (
    ALWAYS,
    EITHER,
    IVORY,
    LIGHT,
    MINUTE,
    NEVER,
    ROUND,
    UP,
    Check,
    Join,
    Key,
    Question,
    Test,
    Trend,
    all_of,
    any_of,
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


class NoRoomError(Exception):
    """It depends on the room that the hero is in, and that was not given."""


class Setting(NamedTuple):
    """What is known of the moment at which a test is asked or an effect runs."""

    room: str = ""
    item: str = ""
    foe: str = ""
    toward: str = ""
    fighting: bool = False
    dropping: bool = False
    handling: bool = False
    """One thing is being taken, dropped or stowed."""
    refusable: bool = True
    by_luck: bool = False
    heeding: bool = False
    """Only refusals are looked for, as they are before a roll."""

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


def fixed(truth: bool) -> Join:
    return ALWAYS if truth else NEVER


def passage(world: World, exit: str) -> str:
    """The id of the passage that content names as `room.direction`."""
    room, _, heading = exit.partition(".")
    return world.ways[room][direction(heading)].passage


def coveted(world: World, theft: Steals) -> list[str]:
    """The thief takes the first of these that the hero has."""
    return world.dearest_first(theft.id.tag) if isinstance(theft.id, Whichever) else [theft.id]


class Meanings(ABC):
    def __init__(
        self,
        world: World,
        kinds: list[str],
        kinds_in: Callable[[str], list[str]],
        writes: list[Write],
        *,
        any_hour: bool,
        bad_dice: bool,
    ) -> None:
        """`writes` are all that the adventure has. With `any_hour`, the hero picks the hour."""
        self._world, self._kinds_in, self._any_hour = world, kinds_in, any_hour
        self._bad_dice = bad_dice
        self._vars = world.adventure.vars
        self._names: dict[str, tuple[NameKind, type]] = {n: ("fact", t) for n, t in FACTS.items()}
        self._names |= {name: ("var", type(value)) for name, value in self._vars.items()}
        self._signed = {w.id for w in writes if w.part == "vars" and not _is_natural(w)}
        sets = [w for w in writes if isinstance(w, Sets)]
        self.sent_to = {(str(w.id), w.room) for w in sets if w.part == "people" and w.to}
        """Each person and a room that they can be sent to. The empty id is wherever the hero is."""
        self._swept = [str(w.id) for w in sets if w.part == "floor"]
        self._sweeps = any(isinstance(write, Sweeps) for write in writes)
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
        thefts = (write for write in writes if isinstance(write, Steals))
        self._stealable = dict.fromkeys(id for each in thefts for id in coveted(world, each))
        self._asking: set[str] = set()
        self.last_minute: float = 0
        """No test can tell a later minute from this one, unless by the hour of the day."""
        self.hourly = False
        self.missed_deeds: dict[str, None] = {}
        """Those that a test asks about, and that this hero has not done."""
        self.at_peace = cache(self._at_peace)

    @abstractmethod
    def test(self, written: Expression | None, at: Setting, *, guard: bool = False) -> Test:
        """Whether a person is there, or an enemy at peace, rests on an expression in turn."""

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
            "dropping": lambda: fixed(at.dropping),
            "laden": lambda: self._laden(at),
            "hurt": lambda: None if self._bad_dice else NEVER,
            "rules": lambda: Reading(lambda _: self._world.pack.pack.procedure),
            "allies": lambda: _tally([(("joined", id), ALWAYS) for id in self._world.companions]),
            "enemies": lambda: _tally(
                [
                    (("foes", kind, at.here), self.hostile(kind, at.here))
                    for kind in self._kinds_in(at.here)
                ]
            ),
        }
        return facts[name]() if name in facts else None

    def _answer(self, name: str, about: str, at: Setting) -> Test | Reading | None:
        if name in _FLAGS:
            return Check((_FLAGS[name], about))
        if name in _COUNTS:
            return _count((_COUNTS[name], about))
        world, (id, _, room) = self._world, about.partition(".")
        at = at._replace(room=room) if room and name in OF_ANY_ROOM else at
        answers: dict[str, Callable[[], Test | Reading]] = {
            "at": lambda: fixed(at.here == about),
            "inside": lambda: fixed(world.adventure.rooms[at.here].area == about),
            "full": lambda: Check(("clock", about), world.adventure.clocks[about].segments),
            "open": lambda: Check(("open", passage(world, about))),
            "suffers": lambda: self.suffers(about),
            "tagged": lambda: self._tagged(about),
            "cleared": lambda: all_of(
                *(unset(("foes", kind, about)) for kind in self._kinds_in(about))
            ),
            "present": lambda: (
                Check(("foes", id, at.here)) if id in self._kinds_in(at.here) else NEVER
            ),
            "here": lambda: self.meets(about, at.here),
            "located": lambda: self.meets(*about.split(".")),
            "lies": lambda: Check(("floor", id, at.here)),
            "stowed": lambda: any_of(*map(Check, self._stowed(id, at.here))),
            "count_stowed": lambda: _total(self._stowed(id, at.here)),
            "facing": lambda: self._facing(about, at.here),
            "did": lambda: self._did(about),
            "against": lambda: fixed(at.foe == about),
            "against_tagged": lambda: fixed(bool(at.foe) and about in world.enemies[at.foe].tags),
            "using": lambda: fixed(at.item == about),
            "toward": lambda: fixed(at.toward == about),
        }
        return answers[name]() if name in answers else None

    def _stowed(self, id: str, room: str) -> list[Key]:
        features = self._world.adventure.rooms[room].features.values()
        return [("stowed", id, each.origin.key) for each in features if each.holds]

    def _laden(self, at: Setting) -> Test | None:
        """What is stolen by luck is not kept track of."""
        thieves = [at.foe] if at.foe else self._kinds_in(at.here)
        held = (Check(("loot", id, kind, at.here)) for id in self._stealable for kind in thieves)
        return None if at.by_luck else any_of(*held)

    def _facing(self, tag: str, room: str) -> Test:
        kinds = (kind for kind in self._kinds_in(room) if tag in self._world.enemies[kind].tags)
        return any_of(*(self.hostile(kind, room) for kind in kinds))

    def _did(self, deed: str) -> Test:
        done = deed in getattr(self._world.carried, "did", ())
        self.missed_deeds |= {} if done else {deed: None}
        return fixed(done)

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
        own = self.test(place.lit_while, Setting(room)) if place.lit_while else NEVER
        unlit = negate(any_of(own, self._tagged("glow"), self._tagged("darksight"), LIT))
        if not place.area.wild:
            return unlit
        self.hourly, hour = True, self._fact("hour", Setting())
        assert isinstance(hour, Reading)
        return all_of(
            Question(lambda s: not DAWN <= hour.get(s) < DUSK, hour.trends, self._any_hour), unlit
        )

    def meets(self, id: str, room: str) -> Test:
        """Someone on their rounds can be waited for in any room of their route, or avoided."""
        if id in self._world.voices:
            return self._will_talk(id, room)
        person, sent, follows = self._world.adventure.people[id], ("sent", id), ("follows", id)
        placed: Test = fixed(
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

    def _will_talk(self, kind: str, room: str) -> Test:
        if kind not in self._kinds_in(room):
            return NEVER
        fights = self.hostile(kind, room) if self._world.enemies[kind].attacks else NEVER
        return all_of(Check(("foes", kind, room)), negate(fights))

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
        kinds = (k for k in self._kinds_in(room) if self._world.enemies[k].attacks or not fighters)
        return all_of(*(self.once_beaten(negate(self.hostile(k, room)), k, room) for k in kinds))

    def once_beaten(self, test: Test, kind: str, room: str) -> Test:
        """The hero can make it hold by a fight, so it counts only if more hangs on that."""
        enemy = self._world.enemies[kind]
        return test if enemy.immune else Join(True, (test,), ("foes", kind, room))


def _total(keys: list[Key]) -> Reading:
    return _count(keys[0]) if len(keys) == 1 else _tally([(key, ALWAYS) for key in keys])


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
