"""The effect vocabulary that adventures and packs share. An effect's first key names it.

Each is defined here and nowhere else: its keys, and in `does` what it writes and sets off.
"""

import re
from functools import cached_property
from itertools import pairwise
from typing import Annotated, ClassVar, Literal

from msgspec import field

from rushlight.content.changes import (
    Adds,
    Alters,
    Branches,
    Changes,
    Flees,
    Gathers,
    Refuses,
    Sets,
    SetsOff,
    Steals,
    Sweeps,
    Whichever,
)
from rushlight.content.expressions import compile_expression, constant
from rushlight.content.fields import (
    APPROACHES,
    AbilityId,
    Amount,
    Anything,
    Between,
    ClockId,
    CompanionId,
    ConditionId,
    Count,
    DamageId,
    DeedId,
    EndingId,
    EnemyId,
    ExitId,
    ItemId,
    Level,
    Minutes,
    Model,
    Name,
    PersonId,
    RoomId,
    TableId,
    Tag,
    Test,
    Text,
    TrapId,
    VarId,
)
from rushlight.content.source import plain_key
from rushlight.content.text import suggest

ONE = constant(1)


class Effect(Model, frozen=True, kw_only=True):
    when: Test | None = None
    """The effect is skipped unless this holds."""

    def __init_subclass__(cls) -> None:
        if cls.does is Effect.does:
            raise TypeError(f"The effect {cls.__name__} must say what it does: give it a does().")

    def does(self) -> Changes:
        """All that it writes and sets off. Where in doubt, say that it `Alters` the part."""
        raise NotImplementedError


Effects = tuple[Effect, ...]


# Telling, and choosing what runs


class Say(Effect, frozen=True, kw_only=True):
    say: Text
    """Tell the player this."""

    def does(self) -> Changes:
        return ()


class If(Effect, frozen=True, kw_only=True):
    test: Test = field(name="if")
    """Run `then` if this holds, and `else` if not."""
    then: Effects = ()
    otherwise: Effects = field(name="else", default=())

    def does(self) -> Changes:
        return (Branches(self.test, self.then, self.otherwise),)


class Check(Effect, frozen=True, kw_only=True):
    since: ClassVar[int] = 2

    check: Name
    """Roll this approach at once, with no prompt. A pack may name one of its vars instead."""
    against: Count | None = None
    """The result to meet, on the ruleset's own dice. Left out: an ordinary difficulty."""
    then: Effects = ()
    otherwise: Effects = field(name="else", default=())

    def fault(self) -> tuple[str, str] | None:
        source = self.origin.source
        known = [*APPROACHES, *(source.data.get("vars", ()) if source.kind == "pack" else ())]
        if self.check in known:
            return None
        return f"There is no '{self.check}' to roll.", suggest(self.check, known)

    def does(self) -> Changes:
        return (Branches(None, self.then, self.otherwise),)


class Every(Effect, frozen=True, kw_only=True):
    since: ClassVar[int] = 2

    every: Count
    """Run `then`, unless it has run within this many minutes. 1 is once a fight."""
    then: Effects

    def does(self) -> Changes:
        return (Branches(None, self.then),)


class Once(Effect, frozen=True, kw_only=True):
    since: ClassVar[int] = 2

    once: bool
    """Run `then` the first time that this is reached with its `when` holding, and never again."""
    then: Effects

    def fault(self) -> tuple[str, str] | None:
        if self.once:
            return None
        return "'once' can only be true here.", "To run them each time, list the effects alone."

    def does(self) -> Changes:
        return (Branches(None, self.then, once=True),)


class After(Effect, frozen=True, kw_only=True, dict=True):
    since: ClassVar[int] = 2
    PREFIX: ClassVar[str] = "after:"

    after: Annotated[int, Between(1, 10_080)]
    """Run `then` when this many minutes have passed, unless it is waiting already."""
    then: Effects

    def fault(self) -> tuple[str, str] | None:
        if self.origin.source.kind != "pack":
            return None
        return "A ruleset cannot use 'after'.", "Give a condition `minutes` and an `on.lose`."

    @cached_property
    def clock(self) -> str:
        """The id of the clock that it waits on. See `delays`."""
        header = self.origin.source.data.get("library")
        owner = header.get("id", "") if isinstance(header, dict) else ""
        return self.PREFIX + re.sub(r"[^\w.-]", "-", f"{owner}.{self.origin.key}").lstrip(".")

    @cached_property
    def start(self) -> Branches:
        idle = compile_expression(f"clock('{self.clock}') == 0", {}, bool, dice=False)
        return Branches(idle, (Tick(origin=self.origin, tick=self.clock),))

    def does(self) -> Changes:
        return (self.start,)


class Roll(Effect, frozen=True, kw_only=True):
    roll: TableId
    """Roll on this random table."""

    def does(self) -> Changes:
        return (SetsOff("tables", self.roll),)


class Refuse(Effect, frozen=True, kw_only=True):
    since: ClassVar[int] = 2

    refuse: Text
    """The command that set this off is undone, at no cost, and the player is told this."""

    def does(self) -> Changes:
        return (Refuses(),)


class End(Effect, frozen=True, kw_only=True):
    end: EndingId
    """The run ends. No later effect runs."""

    def does(self) -> Changes:
        return (SetsOff("endings", self.end),)


# Vars and deeds


class Set(Effect, frozen=True, kw_only=True):
    set: VarId
    """Give this var a value."""
    to: Anything = constant(True)
    """A value or an expression. For a text var it is the text itself."""

    def does(self) -> Changes:
        return (Sets("vars", self.set, self.to),)


class Add(Effect, frozen=True, kw_only=True):
    add: VarId
    """Raise this number var, or lower it with a negative `by`."""
    by: Amount = ONE

    def does(self) -> Changes:
        return (Adds("vars", self.add, self.by),)


class Record(Effect, frozen=True, kw_only=True):
    since: ClassVar[int] = 2

    deed: DeedId
    """The hero is remembered for this, in town and in later adventures."""

    def does(self) -> Changes:
        return (Sets("campaign", self.deed),)


# Things


class Give(Effect, frozen=True, kw_only=True):
    give: ItemId
    """The hero gains this item."""
    count: Count = 1

    def does(self) -> Changes:
        return (Adds("items", self.give, self.count),)


class Take(Effect, frozen=True, kw_only=True):
    take: ItemId
    """The hero loses this item, if they have it."""
    count: Count = 1

    def does(self) -> Changes:
        return (Adds("items", self.take, -self.count),)


class Place(Effect, frozen=True, kw_only=True):
    place: ItemId
    """This item appears on the floor."""
    room: RoomId = ""
    """Left out: the hero's room."""

    def does(self) -> Changes:
        return (Adds("floor", self.place, 1, self.room),)


class Remove(Effect, frozen=True, kw_only=True):
    since: ClassVar[int] = 2

    remove: ItemId
    """All of this item that lies on the floor is gone. What is in a feature stays."""
    room: RoomId = ""
    """Left out: the hero's room."""

    def does(self) -> Changes:
        return (Sets("floor", self.remove, 0, self.room),)


class Sweep(Effect, frozen=True, kw_only=True):
    since: ClassVar[int] = 2

    sweep: RoomId
    """All that lies on the floor goes to this room. What is in a feature stays."""
    room: RoomId = ""
    """Where from. Left out: the hero's room."""

    def does(self) -> Changes:
        return (Sweeps("floor", Whichever(), self.sweep, self.room),)


class Ivory(Effect, frozen=True, kw_only=True):
    ivory: Amount
    """The hero gains this much ivory, or pays it if negative."""

    def does(self) -> Changes:
        return (Adds("ivory", by=self.ivory),)


class Really(Effect, frozen=True, kw_only=True):
    since: ClassVar[int] = 2

    really: tuple[ItemId, ...]
    """In an item's `use`: it is unidentified, and proves to be one of these, which is then used."""

    def fault(self) -> tuple[str, str] | None:
        if not self.really:
            return "This names no item.", "List what it may prove to be."
        return None

    def does(self) -> Changes:
        return tuple(SetsOff("items", id) for id in self.really)


# Places


class Move(Effect, frozen=True, kw_only=True):
    move: RoomId
    """The hero arrives in this room."""

    def does(self) -> Changes:
        return (SetsOff("rooms", self.move),)


class Unlock(Effect, frozen=True, kw_only=True):
    unlock: ExitId
    """Unlock this passage, written `room.direction`, from both sides."""

    def does(self) -> Changes:
        return (Sets("locks", self.unlock, False),)


class Lock(Effect, frozen=True, kw_only=True):
    lock: ExitId
    """Lock this passage, written `room.direction`. Its key, if it has one, opens it again."""

    def does(self) -> Changes:
        return (Sets("locks", self.lock),)


class Unbar(Effect, frozen=True, kw_only=True):
    unbar: Amount
    """Locks here of this Tier or lower open, unless they have `improvise = false`."""

    def does(self) -> Changes:
        return (Sets("locks", Whichever(self.unbar), False),)


class Reveal(Effect, frozen=True, kw_only=True):
    reveal: ExitId
    """The hero finds this hidden exit, written `room.direction`."""

    def does(self) -> Changes:
        return (Sets("found", self.reveal),)


class Uncover(Effect, frozen=True, kw_only=True):
    uncover: bool
    """Everything hidden in this room is found, as by a search."""

    def does(self) -> Changes:
        return (Sets("found", Whichever()),) if self.uncover else ()


class Spring(Effect, frozen=True, kw_only=True):
    spring: TrapId
    """This trap goes off, unless it has been found or is spent."""

    def does(self) -> Changes:
        return (SetsOff("traps", self.spring),)


# Time and light


class Tick(Effect, frozen=True, kw_only=True):
    tick: ClockId
    """Advance this clock, or wind it back with a negative `by`."""
    by: Amount = ONE

    def does(self) -> Changes:
        return (Adds("clocks", self.tick, self.by),)


class Reset(Effect, frozen=True, kw_only=True):
    reset: ClockId
    """Empty this clock without running `full`. If its `when` fails, it leaves the table."""

    def does(self) -> Changes:
        return (Sets("clocks", self.reset, 0),)


class Show(Effect, frozen=True, kw_only=True):
    show: ClockId
    """Put this clock on the table, even if it is hidden or empty."""

    def does(self) -> Changes:
        return (Sets("shown", self.show),)


class Escalate(Effect, frozen=True, kw_only=True):
    escalate: Amount
    """Tick the danger clock that is nearest to filling by this much."""

    def does(self) -> Changes:
        return (Adds("clocks", Whichever(), self.escalate),)


class Pass(Effect, frozen=True, kw_only=True):
    passes: Minutes = field(name="pass")
    """This many minutes go by, with their light and Event Rolls, after the other effects."""

    def does(self) -> Changes:
        return (Adds("minutes", by=self.passes),)


class Burn(Effect, frozen=True, kw_only=True):
    burn: Amount
    """The burning light loses this many minutes, or gains them if negative."""

    def does(self) -> Changes:
        return (Alters("fuel"),)


class Douse(Effect, frozen=True, kw_only=True):
    douse: bool
    """The hero's light goes out. It can be lit again."""

    def does(self) -> Changes:
        return (Sets("light", to=False),) if self.douse else ()


# Enemies


class Spawn(Effect, frozen=True, kw_only=True):
    spawn: EnemyId
    """This enemy arrives."""
    room: RoomId = ""
    """Left out: the hero's room."""
    count: Count = 1

    def does(self) -> Changes:
        return (Adds("enemies", self.spawn, self.count, self.room),)


class Summon(Effect, frozen=True, kw_only=True):
    since: ClassVar[int] = 2

    summon: EnemyId
    """Every enemy of this kind goes to a room, with its wounds and what it has stolen."""
    room: RoomId = ""
    """Left out: the hero's room."""

    def does(self) -> Changes:
        return (Gathers("enemies", self.summon, self.room),)


class Wander(Effect, frozen=True, kw_only=True):
    wander: Count
    """This many of one of the place's wandering enemies arrive."""

    def does(self) -> Changes:
        return (Adds("enemies", Whichever(), self.wander),)


class Banish(Effect, frozen=True, kw_only=True):
    banish: EnemyId
    """Every enemy of this kind leaves the room, undefeated."""
    room: RoomId = ""
    """Left out: the hero's room."""

    def does(self) -> Changes:
        return (Sets("enemies", self.banish, 0, self.room),)


class Strike(Effect, frozen=True, kw_only=True):
    strike: DamageId
    """Damage an enemy here on this table: the target if there is one, else the first."""
    all: bool = False
    """Damage every hostile enemy here."""
    tags: tuple[Tag, ...] = ()
    """What kind of damage it is, such as `fire`."""

    def does(self) -> Changes:
        return (Adds("wounds", self.strike),)


class Mend(Effect, frozen=True, kw_only=True):
    since: ClassVar[int] = 2

    mend: Amount
    """An enemy here regains this much Stamina: the one that this is about, else the first."""
    all: bool = False
    """Every hostile enemy here does."""

    def does(self) -> Changes:
        return (Adds("daze", Whichever(), -1),)


class Daze(Effect, frozen=True, kw_only=True):
    daze: Count
    """An enemy here cannot attack, chase or ooze for this many exchanges."""
    all: bool = False
    """Daze every hostile enemy here."""

    def does(self) -> Changes:
        return (Adds("daze", Whichever(), self.daze),)


class Foil(Effect, frozen=True, kw_only=True):
    since: ClassVar[int] = 2

    foil: bool
    """The move that an enemy has foretold is broken off."""

    def does(self) -> Changes:
        return (Alters("daze"),)


class Calm(Effect, frozen=True, kw_only=True):
    calm: Amount
    """Enemies here of this Tier or lower leave the hero be until attacked."""

    def does(self) -> Changes:
        return (Sets("calm", Whichever(self.calm)),)


class Anger(Effect, frozen=True, kw_only=True):
    since: ClassVar[int] = 2

    anger: EnemyId
    """Every enemy of this kind here turns on the hero, though it was peaceful or calmed."""

    def does(self) -> Changes:
        return (Sets("calm", self.anger, False),)


class Rout(Effect, frozen=True, kw_only=True):
    rout: Amount
    """Hostile enemies here of this Tier or lower run away for good, and leave their `drops`."""

    def does(self) -> Changes:
        return (Sets("enemies", Whichever(self.rout), 0),)


class Escape(Effect, frozen=True, kw_only=True):
    since: ClassVar[int] = 2

    escape: bool
    """That enemy runs off, undefeated."""
    room: RoomId = ""
    """Where it goes, with what it has stolen. Left out: it drops that, and is gone for good."""

    def does(self) -> Changes:
        return (Flees("enemies", Whichever(), self.room),) if self.escape else ()


class Steal(Effect, frozen=True, kw_only=True):
    since: ClassVar[int] = 2

    steal: ItemId
    """An enemy here takes this item, if the hero has it, and drops it when defeated."""
    count: Count = 1

    def does(self) -> Changes:
        return (Steals("items", self.steal, self.count),)


class StealTagged(Effect, frozen=True, kw_only=True):
    since: ClassVar[int] = 2

    steal_tagged: Tag
    """An enemy here steals the most valuable thing that the hero has with this tag."""

    def does(self) -> Changes:
        return (Steals("items", Whichever(tag=self.steal_tagged)),)


# The hero


class Harm(Effect, frozen=True, kw_only=True):
    harm: DamageId
    """The hero takes damage on this table, with no roll to avoid it."""
    level: Level = "standard"

    def does(self) -> Changes:
        return (Adds("health", self.harm, -1),)


class Lessen(Effect, frozen=True, kw_only=True):
    since: ClassVar[int] = 2

    lessen: Literal["half", "all"]
    """In `on.harm`: the damage is halved, rounding down, or turned aside altogether."""

    def fault(self) -> tuple[str, str] | None:
        if ("on", "harm") in pairwise(plain_key(str(key)) for key in self.origin.path):
            return None
        return "There is no damage here to lessen.", "Put it in a trigger: on.harm = [...]."

    def does(self) -> Changes:
        return (Alters("health"),)


class Heal(Effect, frozen=True, kw_only=True):
    heal: Amount
    """The hero regains this much Stamina, or what the ruleset has in its place."""

    def does(self) -> Changes:
        return (Adds("health", by=self.heal),)


class Afflict(Effect, frozen=True, kw_only=True):
    condition: ConditionId
    """The hero gains this condition, good or bad."""
    minutes: Minutes | None = None
    """How long it lasts, in place of its own `minutes`."""

    def does(self) -> Changes:
        return (Sets("conditions", self.condition, self.minutes or True),)


class Cure(Effect, frozen=True, kw_only=True):
    cure: ConditionId
    """The hero loses this condition."""

    def does(self) -> Changes:
        return (Sets("conditions", self.cure, False),)


class Grant(Effect, frozen=True, kw_only=True):
    grant: AbilityId
    """The hero gains this special ability for good."""

    def does(self) -> Changes:
        return (Sets("abilities", self.grant),)


class Boon(Effect, frozen=True, kw_only=True):
    boon: Count
    """This many extra dice on the next roll (advantage under d20)."""

    def does(self) -> Changes:
        return (Adds("dice", by=self.boon),)


class Reward(Effect, frozen=True, kw_only=True):
    reward: Count
    """Fortune favours the hero: Luck, a luck token or less stress, as the ruleset has it."""

    def does(self) -> Changes:
        return (Adds("fortune", by=self.reward),)


# Companions and people


class Recruit(Effect, frozen=True, kw_only=True):
    recruit: CompanionId
    """This companion or hireling joins the hero."""

    def does(self) -> Changes:
        return (Sets("companions", self.recruit),)


class Dismiss(Effect, frozen=True, kw_only=True):
    dismiss: CompanionId
    """This companion or hireling leaves."""

    def does(self) -> Changes:
        return (Sets("companions", self.dismiss, False),)


class Send(Effect, frozen=True, kw_only=True):
    since: ClassVar[int] = 2

    send: PersonId
    """This person goes to a room and stays there, leaving any route or following."""
    room: RoomId = ""
    """Left out: the hero's room."""

    def does(self) -> Changes:
        return (Sets("people", self.send, room=self.room), Sets("followers", self.send, False))


class Follow(Effect, frozen=True, kw_only=True):
    since: ClassVar[int] = 2

    follow: PersonId
    """This person goes wherever the hero does, until a `send` or `release`."""

    def does(self) -> Changes:
        return (Sets("followers", self.follow),)


class Release(Effect, frozen=True, kw_only=True):
    since: ClassVar[int] = 2

    release: PersonId
    """This person, if sent or following, goes back to their route or their own room."""

    def does(self) -> Changes:
        return (Sets("people", self.release, False), Sets("followers", self.release, False))


def _verb(kind: type[Effect]) -> str:
    return kind.__struct_encode_fields__[len(Effect.__struct_fields__)]


VERBS: dict[str, type[Effect]] = {_verb(kind): kind for kind in Effect.__subclasses__()}
