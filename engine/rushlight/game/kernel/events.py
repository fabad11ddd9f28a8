"""What a command brought about, as programs are told it."""

from msgspec import Struct


class Event(Struct, frozen=True, tag_field="type"):
    pass


class Moved(Event, frozen=True, tag="moved"):
    room: str


class Rolled(Event, frozen=True, tag="roll"):
    purpose: str
    dice: tuple[int, ...]


class Resolved(Event, frozen=True, tag="resolved"):
    kind: str
    success: bool
    levels: tuple[int, ...]
    effect: int


class EventRolled(Event, frozen=True, tag="event_roll"):
    dice: tuple[int, ...]
    outcome: str


class Foretold(Event, frozen=True, tag="omen"):
    event: str


class Happened(Event, frozen=True, tag="event"):
    event: str


class LightLit(Event, frozen=True, tag="light_lit"):
    item: str


class LightLow(Event, frozen=True, tag="light_low"):
    minutes: int


class LightOut(Event, frozen=True, tag="light_out"):
    pass


class Gained(Event, frozen=True, tag="gained"):
    item: str
    count: int


class Lost(Event, frozen=True, tag="lost"):
    item: str
    count: int


class Acted(Event, frozen=True, tag="acted"):
    """An action, topic, trap or container has played out."""

    key: str


class Answered(Event, frozen=True, tag="answered"):
    key: str
    right: bool


class Found(Event, frozen=True, tag="found"):
    key: str


class Unlocked(Event, frozen=True, tag="unlocked"):
    key: str


class Ticked(Event, frozen=True, tag="clock"):
    clock: str
    filled: int
    segments: int


class Afflicted(Event, frozen=True, tag="condition_gained"):
    who: str
    condition: str


class Cured(Event, frozen=True, tag="condition_cleared"):
    who: str
    condition: str


class Harmed(Event, frozen=True, tag="harmed"):
    who: str
    amount: int
    cause: str


class Joined(Event, frozen=True, tag="joined"):
    companion: str


class Parted(Event, frozen=True, tag="parted"):
    companion: str
    how: str


class Came(Event, frozen=True, tag="person_came"):
    person: str


class Went(Event, frozen=True, tag="person_went"):
    person: str


class Stolen(Event, frozen=True, tag="stolen"):
    enemy: str
    item: str
    count: int


class Met(Event, frozen=True, tag="encounter"):
    enemies: tuple[str, ...]
    mood: str


class Seized(Event, frozen=True, tag="spotlight_seized"):
    enemy: str


class MoveForetold(Event, frozen=True, tag="move_foretold"):
    enemy: str
    move: str


class MoveFoiled(Event, frozen=True, tag="move_foiled"):
    enemy: str
    move: str


class MoveLanded(Event, frozen=True, tag="move_landed"):
    enemy: str
    move: str


class Wounded(Event, frozen=True, tag="wounded"):
    enemy: str
    amount: int


class FormChanged(Event, frozen=True, tag="form_changed"):
    enemy: str
    form: str


class Oozed(Event, frozen=True, tag="oozed"):
    enemy: str


class Merged(Event, frozen=True, tag="merged"):
    enemy: str


class Defeated(Event, frozen=True, tag="defeated"):
    enemy: str


class Rested(Event, frozen=True, tag="rested"):
    pass


class Ended(Event, frozen=True, tag="ended"):
    ending: str
    win: bool
