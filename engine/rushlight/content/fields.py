"""The kinds of value that models hold. The reader and the JSON Schema both follow these marks."""

from typing import Annotated, ClassVar, Literal, TypeVar, get_args

from msgspec import Struct

from rushlight.content.expressions import Expression
from rushlight.content.source import NOWHERE, Origin


class Since(Struct, frozen=True):
    """A key that files of an earlier format may not use."""

    format: int


T = TypeVar("T")
Format2 = Annotated[T, Since(2)]


class Ref(Struct, frozen=True):
    """An id defined in that section."""

    section: str


class Between(Struct, frozen=True):
    low: int
    high: int


class Gives(Struct, frozen=True):
    """An expression of this type (None for any), which may or may not roll dice."""

    type: type | None
    dice: bool = False
    inputs: tuple[str, ...] = ()
    flag: bool = False
    """A plain true or false stays one, and is all that format 1 allows."""


class Span(Struct, frozen=True):
    """Results from `low` to `high`. Written `3`, `"1-3"`, `"7+"` or `"2-"` (2 or less)."""

    low: int
    high: int

    def __contains__(self, result: int) -> bool:
        return self.low <= result <= self.high


class Model(Struct, frozen=True, kw_only=True):
    """A TOML table. The reader fills in `origin`, and `id` from the table's key."""

    shorthand: ClassVar[str] = ""
    """The key that a bare string stands for, if one may be written in place of the table."""

    one_of: ClassVar[tuple[str, ...]] = ()
    """Keys of which exactly one must be given."""
    since: ClassVar[int] = 1
    """The first format that has this effect."""

    origin: Origin = NOWHERE

    def fault(self) -> tuple[str, str] | None:
        """A message and a hint, if the keys do not make sense together."""
        return None


class Entry(Model, frozen=True, kw_only=True):
    id: str = ""


Approach = Literal[
    "fight", "shoot", "force", "move", "sneak", "notice", "tinker", "talk", "lore", "endure"
]
APPROACHES: tuple[Approach, ...] = get_args(Approach)
Armour = Literal["unarmoured", "light", "modest", "heavy"]
Level = Literal["limited", "standard", "great", "extreme"]
Speed = Literal["slow", "normal", "fast"]
Danger = Literal["unsafe", "risky", "deadly"]

Name = Annotated[str, "name"]
"""Text of one line."""
Text = Annotated[str, "text"]
"""What the player is told. From format 2 it may hold braces, or be a `cycle` or `shuffle`."""
Line = Annotated[str, "line"]
"""The same, on one line."""
Colour = Annotated[str, "colour"]
"""`#rrggbb`."""
Tag = Annotated[str, "tag"]
Direction = Annotated[str, "direction"]

Tier = Annotated[int, Between(0, 5)]
Count = Annotated[int, Between(1, 1_000)]
Whole = Annotated[int, Between(0, 1_000_000)]
Minutes = Annotated[int, Between(0, 10_080)]

Test = Annotated[Expression, Gives(bool)]
FlagOrTest = Annotated[bool | Expression, Gives(bool, flag=True)]
Number = Annotated[Expression, Gives(int)]
Amount = Annotated[Expression, Gives(int, dice=True)]
Anything = Annotated[Expression, Gives(None, dice=True)]

AbilityId = Annotated[str, Ref("abilities")]
AreaId = Annotated[str, Ref("areas")]
ClockId = Annotated[str, Ref("clocks")]
CompanionId = Annotated[str, Ref("companions")]
ConditionId = Annotated[str, Ref("conditions")]
DamageId = Annotated[str, Ref("damage")]
DeedId = Annotated[str, Ref("deeds")]
EndingId = Annotated[str, Ref("endings")]
EnemyId = Annotated[str, Ref("enemies")]
EventListId = Annotated[str, Ref("event_lists")]
ExitId = Annotated[str, Ref("exits")]
"""`room.direction`."""
GroundId = Annotated[str, Ref("ground")]
ItemId = Annotated[str, Ref("items")]
PersonId = Annotated[str, Ref("people")]
RoomId = Annotated[str, Ref("rooms")]
SkillId = Annotated[str, Ref("skills")]
TableId = Annotated[str, Ref("tables")]
TrapId = Annotated[str, Ref("traps")]
VarId = Annotated[str, Ref("vars")]
