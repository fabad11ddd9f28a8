"""An adventure: its places, people, clocks and endings."""

from functools import cached_property
from typing import Annotated, ClassVar

from rushlight.content.effects import Effects
from rushlight.content.fields import (
    Approach,
    AreaId,
    Between,
    Colour,
    Danger,
    Direction,
    EnemyId,
    Entry,
    EventListId,
    FlagOrTest,
    Format2,
    GroundId,
    ItemId,
    Minutes,
    Model,
    Name,
    PersonId,
    RoomId,
    Test,
    Text,
    Tier,
    TrapId,
    Whole,
)
from rushlight.content.grammar import Value
from rushlight.content.memory import Deed, Goal, Learning
from rushlight.content.source import Origin, format_fault
from rushlight.content.things import Chat, Library, Mood, Named, Tangible
from rushlight.content.trials import (
    Action,
    Crossing,
    Prose,
    Response,
    Taking,
    Threat,
    Topic,
    Trap,
    Trial,
)
from rushlight.content.triggers import Triggers


class Exit(Model, frozen=True, kw_only=True, dict=True):
    """A compass exit, up, down, in or out also leads back, as one passage with one lock."""

    shorthand: ClassVar[str] = "to"

    to: RoomId
    name: Name = ""
    """What it is, such as `iron door`."""
    text: Text = ""
    """Told on the way through, from this side."""
    key: tuple[ItemId, ...] = ()
    """It is locked, and this item opens it. A list needs all of them."""
    locked: bool = False
    """It is locked with no key: an `unlock` effect opens it."""
    tier: Tier | None = None
    """How hard the lock is to force or pick, and how hard the roll is."""
    improvise: bool = True
    """False rules out forcing it, picking it and opening it by magic."""
    hidden: bool = False
    """From this side it must be found."""
    searchable: Format2[bool] = True
    """False keeps a hidden exit from every search: a `reveal` effect finds it."""
    one_way: bool = False
    when: Test | None = None
    """From this side it can be used only while this holds."""
    blocked: Text = ""
    """Why not, while it is locked or `when` does not hold."""
    minutes: Minutes | None = None
    """How long it takes, either way. Left out: what the area says."""
    trap: TrapId = ""
    """Springs on the way through from this side, unless found first."""
    do: Effects = ()
    """What happens on the way through from this side."""
    threats: Format2[tuple[Threat, ...]] = ()
    """From this side it takes a roll. If a `fail` threat lands, the hero stays where they were."""
    approach: Format2[Approach] = "move"
    """How the hero goes about that roll."""
    desperate: Format2[bool] = False
    """That roll is all or nothing, whatever the Tier."""
    failed: Format2[Effects] = ()
    """What happens when that roll fails."""
    verbs: Format2[dict[str, Response]] = {}
    """What `knock`, `listen` or any other verb does to it, from this side."""
    takes: Format2[dict[ItemId, Taking]] = {}
    """What happens when each of these items is put, thrown or used on it, from this side."""

    @cached_property
    def roll(self) -> Crossing:
        at = self.origin
        return Crossing(
            origin=Origin(at.source, at.path, f"{at.key}.roll"),
            approach=self.approach,
            tier=self.tier,
            desperate=self.desperate,
            threats=self.threats,
            failed=self.failed,
        )

    def fault(self) -> tuple[str, str] | None:
        if not (self.searchable or self.hidden):
            return "Only a hidden exit can be kept from a search.", "Add hidden = true."
        return self.roll.fault() if self.threats else None


class Scenery(Tangible, frozen=True, kw_only=True):
    """Something that the prose mentions. It can be examined, and is never listed."""

    shorthand: ClassVar[str] = "text"

    when: Test | None = None
    """It is there only while this holds."""


class Feature(Tangible, frozen=True, kw_only=True):
    """Part of a room that can be examined. With `items` or `opened` it is a container."""

    when: Test | None = None
    """It is there only while this holds."""
    hidden: bool = False
    """It must be found by a search."""
    do: Effects = ()
    """What happens the first time it is examined."""
    items: tuple[ItemId, ...] = ()
    """What it holds."""
    opened: Effects = ()
    """What happens when it is opened."""
    key: tuple[ItemId, ...] = ()
    """It is locked, and this item opens it."""
    locked: bool = False
    """It is locked with no key, so it must be forced or picked."""
    tier: Tier | None = None
    """How hard the lock is to force or pick."""
    improvise: bool = True
    """False rules out forcing it, picking it and opening it by magic."""
    trap: TrapId = ""
    """Springs when it is opened, unless found first."""
    holds: Format2[bool] = False
    """Anything can be put in it and taken out again."""
    on: Format2[Triggers] = {}
    """What happens at each event in its room."""

    @property
    def container(self) -> bool:
        """Whether it starts shut."""
        lid = self.opened or self.key or self.locked or self.trap or "open" in self.on
        return bool(self.items or lid)


class Room(Named, frozen=True, kw_only=True):
    details: Prose = ()
    """Sentences added to the description: every one whose `when` holds."""
    area: AreaId = ""
    lit: FlagOrTest | None = None
    """It is dark unless this is true, or is a test that holds. Left out: what the area says."""
    safe: bool | None = None
    """No Event Rolls or encounter checks here. Left out: what the area says."""
    barred: bool = False
    """Its door can be barred for a rest, with nothing spent."""
    exits: dict[Direction, Exit] = {}
    items: tuple[ItemId, ...] = ()
    hidden_items: tuple[ItemId, ...] = ()
    """Found by a search."""
    enemies: tuple[EnemyId, ...] = ()
    mood: Mood | None = None
    """How the first meeting with this room's enemies starts."""
    ground: Format2[tuple[GroundId, ...]] = ()
    """What counts in a fight here, such as `doorway`."""
    people: tuple[PersonId, ...] = ()
    features: dict[str, Feature] = {}
    actions: dict[str, Action] = {}
    enter: Effects = ()
    """What happens each time the hero arrives."""
    search: Trial | None = None
    """Threats that make searching a roll, and what else the first search brings."""
    at: tuple[int, ...] = ()
    """Where maps draw it: `[east, south]`. Left out: worked out from the exits."""
    scenery: Format2[dict[str, Scenery]] = {}
    verbs: Format2[dict[str, Response]] = {}
    """What `listen`, `pray` or any other verb does here when it names nothing."""
    on: Format2[Triggers] = {}
    """What happens at each event while the hero is here."""
    picture: Format2[Name] = ""
    """An image in the adventure's folder, which a published page shows."""
    picture_alt: Format2[Name] = ""
    """The picture in words."""


class Area(Entry, frozen=True, kw_only=True):
    """What a group of rooms has in common."""

    name: Name = ""
    event_list: EventListId = ""
    wandering: tuple[EnemyId, ...] = ()
    """What a generic encounter brings here."""
    wild: bool = False
    """Open country: lit from 6 to 20 o'clock, an hour a move, an Event Roll every four."""
    minutes: Minutes | None = None
    """How long a move takes between two of its rooms."""
    lit: FlagOrTest = False
    """Its rooms are lit; with a test, while that holds."""
    safe: bool = False
    danger: Danger | None = None
    """How often the d20 ruleset checks for an encounter. Left out: what the adventure says."""
    scenery: Format2[dict[str, Scenery]] = {}
    """In every one of its rooms."""
    on: Format2[Triggers] = {}
    """What happens at each event while the hero is in one of its rooms."""


class Person(Tangible, frozen=True, kw_only=True):
    """Someone to talk to. With `sells` or `buys` they keep a shop."""

    proper: bool = True
    """Their name takes no 'a' or 'the'."""
    when: Test | None = None
    """They are there only while this holds."""
    greeting: Prose = ()
    topics: dict[str, Topic] = {}
    sells: dict[ItemId, Whole] = {}
    """Each item and its price."""
    stock: dict[ItemId, Whole] = {}
    """How many they have, for wares that can run out."""
    buys: bool = False
    """They buy anything with a value: treasure in full, gear at half."""
    chat: Format2[dict[str, Chat]] = {}
    """What they say of each subject, if asked."""
    shrug: Format2[Prose] = ()
    """What they say when asked about anything else."""
    route: Format2[tuple[RoomId, ...]] = ()
    """They start in the first of these rooms, walk on to each in turn, and start over."""
    every: Format2[Annotated[int, Between(1, 10_080)]] = 30
    """How many minutes they stay in each room of their route."""
    like: Format2[Name] = ""
    """Start from this person, and replace only what is given here."""
    adds_to: Format2[tuple[Name, ...]] = ()
    """With `like`: keys such as `drops` or `on.hit` that add to the old value."""
    on: Format2[Triggers] = {}
    """What happens at each event while they are in the hero's room."""


class Clock(Entry, frozen=True, kw_only=True):
    name: Name = ""
    segments: Annotated[int, Between(1, 100)] = 4
    hidden: bool = False
    """The player never sees it, unless a `show` effect says so."""
    danger: bool = True
    """False makes it the hero's own progress, which escalation leaves alone."""
    every: Minutes = 0
    """It ticks by itself this often."""
    when: Test | None = None
    """Time, escalation and `try` move it only while this holds."""
    repeats: bool = False
    """It empties after filling."""
    approach: Approach | None = None
    """How the hero can work at it with `try`."""
    tier: Tier | None = None
    improvise: bool = True
    """False rules out working at it with `try`."""
    full: Effects = ()
    """What happens when it fills."""


class Ending(Entry, frozen=True, kw_only=True):
    name: Name = ""
    win: bool = False
    lesser: Format2[bool] = False
    """A win that falls short of the goal, such as turning back."""
    text: Prose = ()


class Colours(Model, frozen=True, kw_only=True):
    accent: Colour = ""
    paper: Colour = ""
    """The background of the light theme."""
    night: Colour = ""
    """The background of the dark theme."""


class Imprint(Model, frozen=True, kw_only=True):
    """What an adventure or a library says of itself."""

    format: int = 1
    """The version of this file format."""
    id: Name
    title: Name = ""
    author: Name = ""
    blurb: Name = ""
    """One line for the menu."""
    version: Format2[Name] = ""
    """Your own version of it, such as `1.0`."""
    licence: Format2[Name] = ""
    """The terms on which others may use it, such as `CC-BY-4.0`."""
    uses: Format2[tuple[Name, ...]] = ()
    """Libraries: each a path from this folder, or the id of an installed one."""

    def fault(self) -> tuple[str, str] | None:
        return format_fault(self.format)


class Header(Imprint, frozen=True, kw_only=True):
    intro: Text = ""
    start: RoomId
    hour: Annotated[int, Between(0, 23)] = 8
    """The hour of the day at the start."""
    event_list: EventListId = ""
    """Left out: the generic list."""
    wandering: tuple[EnemyId, ...] = ()
    """What a generic encounter brings."""
    danger: Danger = "risky"
    """How often the d20 ruleset checks for an encounter."""
    improvise: bool = True
    """False rules out `try` everywhere."""
    begin: Effects = ()
    """What happens at the start."""
    rest: Effects = ()
    """What happens wherever the hero sleeps, so that time has a price."""
    on: Format2[Triggers] = {}
    """What happens at each event, anywhere."""
    cover: Format2[Name] = ""
    """An image in the adventure's folder, which a published page opens with."""
    cover_alt: Format2[Name] = ""
    """The cover in words."""
    colours: Format2[Colours] = Colours()
    """Those of a published page."""


class SharedLibrary(Library, frozen=True, kw_only=True):
    """Entries that several adventures use."""

    library: Imprint | None = None
    vars: dict[str, Value] = {}
    traps: dict[str, Trap] = {}
    clocks: dict[str, Clock] = {}
    people: dict[str, Person] = {}
    deeds: Format2[dict[str, Deed]] = {}


class Adventure(Library, frozen=True, kw_only=True):
    adventure: Header
    vars: dict[str, Value] = {}
    """Each var and the value it starts with, which also fixes its type."""
    rooms: dict[str, Room]
    areas: dict[str, Area] = {}
    people: dict[str, Person] = {}
    traps: dict[str, Trap] = {}
    clocks: dict[str, Clock] = {}
    actions: dict[str, Action] = {}
    """On offer in every room."""
    endings: dict[str, Ending] = {}
    """One with the id `death` replaces the usual words for the hero's death."""
    goals: Format2[dict[str, Goal]] = {}
    """What the journal says there is to do."""
    learnt: Format2[dict[str, Learning]] = {}
    """What the journal says has been found out."""
    deeds: Format2[dict[str, Deed]] = {}
    """What this adventure records of the hero, or asks about their past."""

    @property
    def id(self) -> str:
        return self.adventure.id

    @property
    def title(self) -> str:
        return self.adventure.title or self.id
