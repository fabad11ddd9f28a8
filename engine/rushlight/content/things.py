"""What adventures, packs and the standard library can all define."""

from functools import cached_property
from typing import Annotated, ClassVar, Literal

from rushlight.content import inflection
from rushlight.content.effects import Effects
from rushlight.content.fields import (
    Approach,
    Armour,
    Between,
    ConditionId,
    Count,
    DamageId,
    Entry,
    Format2,
    ItemId,
    Minutes,
    Model,
    Name,
    RoomId,
    Span,
    Speed,
    Tag,
    Test,
    Text,
    Tier,
    Whole,
)
from rushlight.content.tactics import FoeTest, Ground, Move
from rushlight.content.text import spaced
from rushlight.content.trials import Action, Event, Prose, Response, Taking, Topic
from rushlight.content.triggers import Triggers
from rushlight.dice.notation import Dice

Mood = Literal["ambush", "hostile", "noticed", "unaware", "asleep"]
Stamina = Annotated[int, Between(1, 10_000)]
Shift = Annotated[int, Between(-100, 100)]


class Named(Entry, frozen=True, kw_only=True, dict=True):
    name: Name = ""
    """What it is called. Left out: its id."""
    text: Prose = ()
    """Its description."""

    @cached_property
    def title(self) -> str:
        return self.name or spaced(self.id)


class Thing(Named, frozen=True, kw_only=True):
    aliases: tuple[Name, ...] = ()
    """Other words that the player may use for it."""
    proper: bool = False
    """Its name takes no 'a' or 'the'."""
    plural: Name = ""
    """The name of several, where the game would get it wrong."""

    @cached_property
    def the(self) -> str:
        return self.title if self.proper else inflection.definite(self.title)

    @cached_property
    def several(self) -> str:
        return self.plural or inflection.plural(self.title)

    def some(self, count: int = 1) -> str:
        """`a torch`, `3 torches`, `iron spikes`."""
        return self._one if count == 1 else f"{count} {self.several}"

    @cached_property
    def _one(self) -> str:
        title = self.title
        if self.plural == title and not title.endswith("s"):
            return f"1 {title}" if isinstance(self, Item) else inflection.indefinite(title)
        if self.proper or self.plural == title:
            return title
        return inflection.indefinite(title)


class Tangible(Thing, frozen=True, kw_only=True):
    """Something that the hero can do things to."""

    verbs: Format2[dict[str, Response]] = {}
    """What `push`, `smell` or any other verb does to it."""
    takes: Format2[dict[ItemId, Taking]] = {}
    """What happens when each of these items is put, given, shown, thrown or used on it."""


class Trait(Thing, frozen=True, kw_only=True):
    """Something the hero has that changes what they can do."""

    tags: tuple[Tag, ...] = ()
    """What `tagged()` tests. Some have rules of their own, such as `thrown` and `glow`."""
    helps: tuple[Approach, ...] = ()
    """+1d on these approaches. On an item this makes it masterwork, and only one counts."""
    bends: dict[str, Shift] = {}
    """Amounts added to the ruleset's numbers, such as `event_dice = 1`. Others are ignored."""
    like: Format2[Name] = ""
    """Start from this entry of the same section, and replace only what is given here."""
    adds_to: Format2[tuple[Name, ...]] = ()
    """With `like`: keys such as `drops` or `on.hit` that add to the old value."""
    on: Format2[Triggers] = {}
    """What happens at each event while the hero has it."""


class Ability(Trait, frozen=True, kw_only=True):
    """A special ability."""

    actions: Format2[dict[str, Action]] = {}
    """On offer to a hero who has it."""


class Condition(Trait, frozen=True, kw_only=True):
    hinders: Literal["dice", "risk", "effect"] | None = None
    """What invoking it costs: a die, a level of risk or a level of effect."""
    approaches: tuple[Approach, ...] = ()
    """The approaches it hinders. Left out: all."""
    minutes: Minutes = 0
    """How long it lasts. Left out: until a rest or a cure."""
    serious: bool = False
    """Rest does not clear it; a healer in town does."""
    worse: ConditionId = ""
    """Its serious form, gained from an extreme threat."""
    noun: Format2[bool] = False
    """Its name follows 'You have', as `a cough` does, and not 'You are'."""


class Item(Trait, frozen=True, kw_only=True):
    slots: Annotated[int, Between(0, 100)] | None = None
    """Left out: 1, or 2 if large, or 1 to 3 for armour."""
    stack: Count = 1
    """How many share those slots."""
    large: bool = False
    """It needs both hands."""
    value: Whole = 0
    """Its price in ivory."""
    common: bool = False
    """A Supply can become one."""
    damage: DamageId = ""
    """It is a weapon, with this damage table."""
    armour: Armour | None = None
    """It is armour. The best carried is worn."""
    shield: bool = False
    burns: Minutes = 0
    """It is a light that lasts this long."""
    fuel: ItemId = ""
    """Lighting it uses one of these, and the light itself is kept."""
    use: Effects = ()
    """What `use` does."""
    kept: bool = False
    """Using it does not use it up."""
    taken: Effects = ()
    """What happens the first time it is picked up."""
    actions: dict[str, Action] = {}
    """On offer while it is carried."""
    verbs: Format2[dict[str, Response]] = {}
    """What `push`, `smell` or any other verb does to it."""
    takes: Format2[dict[ItemId, Taking]] = {}
    """What happens when each of these items is put, given, shown, thrown or used on it."""


class Chat(Entry, frozen=True, kw_only=True):
    """What someone says of a subject when asked. It changes nothing, and is never listed."""

    shorthand: ClassVar[str] = "text"

    text: Prose
    aliases: tuple[Name, ...] = ()
    """Other words or phrases that raise it, beside its id."""
    when: Test | None = None
    """They say it only while this holds."""


class Form(Thing, frozen=True, kw_only=True):
    """A shape an enemy takes. Its `text` is told as it changes. Keys left out stay as usual."""

    when: FoeTest
    """The enemy has this form while this holds. It may use `stamina` and `max_stamina`."""
    tier: Tier | None = None
    armour: Armour | None = None
    armour_ignored_by: tuple[Tag, ...] = ()
    """Damage with one of these tags meets the enemy's usual armour."""
    damage: DamageId = ""
    attack: Name = ""
    attacks: bool | None = None
    speed: Speed | None = None
    merges: bool = False
    """It oozes to another injured one of its kind, and they become one at full Stamina."""
    do: Effects = ()
    """What happens as it changes."""
    on: Format2[Triggers] = {}
    """What happens at each event while it has this form, after the enemy's own."""
    moves: Format2[dict[str, Move]] = {}
    """Its moves in this form, in place of the enemy's own."""


class Enemy(Tangible, frozen=True, kw_only=True):
    like: Format2[Name] = ""
    """Start from this enemy, and replace only what is given here."""
    adds_to: Format2[tuple[Name, ...]] = ()
    """With `like`: keys such as `drops` or `on.hit` that add to the old value."""
    tier: Tier = 1
    """0 harmless, 1 common, 2 trained, 3 elite, 4 masterly, 5 legendary."""
    stamina: Stamina = 6
    armour: Armour = "unarmoured"
    armour_ignored_by: tuple[Tag, ...] = ()
    """Damage with one of these tags finds it unarmoured."""
    immune: Format2[Test | None] = None
    """Nothing harms it while this holds. `using()` asks which weapon the blow is from."""
    unharmed: Format2[Prose] = ()
    """Told when a blow finds it immune."""
    damage: DamageId = "unarmed"
    attack: Name = ""
    """How it attacks, following its name: `lunges for your throat`."""
    condition: ConditionId = ""
    """A blow that lands in full also gives this condition."""
    attacks: bool = True
    speed: Speed = "normal"
    """Slow enemies never give chase, and fast ones are harder to lose."""
    group: Literal["threats", "tier", "cost", "rabble"] = "threats"
    """What numbers give it: a second threat, a higher Tier, unavoidable harm, or nothing."""
    mood: Mood | None = None
    """How a meeting starts. Left out: the dice decide."""
    peaceful: Test | None = None
    """While this holds it leaves the hero be, unless attacked."""
    talks: bool = False
    """It can be reasoned with."""
    route: Format2[tuple[RoomId, ...]] = ()
    """From any of these rooms, it walks on to each in turn, and starts over."""
    every: Format2[Annotated[int, Between(1, 10_080)]] = 30
    """How many minutes it stays in each room of its route."""
    greeting: Format2[Prose] = ()
    """What it says when talked to, as it can be while it is not out to fight."""
    topics: Format2[dict[str, Topic]] = {}
    """On offer while talking to it, as a person's are."""
    chat: Format2[dict[str, Chat]] = {}
    """What it says of each subject, if asked."""
    shrug: Format2[Prose] = ()
    """What it says when asked about anything else."""
    dark_adapted: bool = True
    """It needs no light. One that does is a Tier lower in the dark."""
    improvise: bool = True
    """False rules out scaring or tricking it with `try`, calming it and routing it."""
    tags: tuple[Tag, ...] = ()
    drops: tuple[ItemId, ...] = ()
    """Left on the floor when it is defeated."""
    provoked: Effects = ()
    """What happens when the hero attacks it while it is peaceful."""
    defeated: Effects = ()
    """What happens when it is defeated."""
    on: Format2[Triggers] = {}
    """What happens at each event while it is in the hero's room."""
    moves: Format2[dict[str, Move]] = {}
    """What it does in a fight besides its ordinary blows."""
    forms: dict[str, Form] = {}
    rules: dict[str, dict[str, int | str]] = {}
    """Figures for one ruleset only, such as `rules.d20.ac = 15`."""

    @property
    def speaks(self) -> bool:
        return bool(self.greeting or self.topics or self.chat)


Order = Literal["fight", "shoot", "guard", "help", "tend", "back", "await"]
Remark = Literal[
    "fight", "shoot", "guard", "help", "tend", "back", "wait", "hurt", "flees", "leaves", "dies"
]


class Companion(Thing, frozen=True, kw_only=True):
    proper: bool = True
    """Its name takes no 'a' or 'the'."""
    stamina: Stamina = 10
    armour: Armour = "unarmoured"
    damage: DamageId = "knife"
    ratings: dict[Approach, Annotated[int, Between(0, 4)]] = {}
    """What they are good at."""
    hireling: bool = False
    """A hireling never rolls, but lowers the risk of what they are good at."""
    wage: Whole = 0
    """The price of hiring them in town."""
    tags: tuple[Tag, ...] = ()
    """`healer` gives skilled first aid."""
    order: Format2[Order | None] = None
    """What they do in a fight until told otherwise. Left out: what they are best at."""
    steadfast: Format2[bool] = False
    """However badly hurt, they never fall back, run or leave."""
    slots: Format2[Annotated[int, Between(0, 40)]] = 5
    """How much they can be given to carry."""
    remarks: Format2[dict[Remark, Prose]] = {}
    """What they say or do on taking an order, and as things go badly."""
    chat: Format2[dict[str, Chat]] = {}
    """What they say of each subject, if asked."""
    shrug: Format2[Prose] = ()
    """What they say when asked about anything else."""
    like: Format2[Name] = ""
    """Start from this companion, and replace only what is given here."""
    adds_to: Format2[tuple[Name, ...]] = ()
    """With `like`: keys such as `drops` or `on.hit` that add to the old value."""
    on: Format2[Triggers] = {}
    """What happens at each event while they are with the hero."""


class Row(Model, frozen=True, kw_only=True):
    shorthand: ClassVar[str] = "text"

    roll: Span | None = None
    """The results that pick this row: `3`, `"1-3"`, `"7+"` or `"2-"`."""
    text: Text = ""
    do: Effects = ()


class Table(Entry, frozen=True, kw_only=True):
    name: Name = ""
    dice: Dice | None = None
    """Left out: every row is as likely as the next."""
    rows: tuple[Row, ...]
    inspiration: bool = False
    """The player may draw prompts from it."""

    def fault(self) -> tuple[str, str] | None:
        if not self.rows:
            return "This table has no rows.", "Add one to `rows`."
        if any((row.roll is None) != (self.dice is None) for row in self.rows):
            hint = "Give the table `dice` and each row a `roll`, or leave out both."
            return "This table mixes rolled rows with evenly drawn ones.", hint
        return None


class EventList(Entry, frozen=True, kw_only=True):
    every: Annotated[int, Between(1, 10_080)] | None = None
    """Minutes between Event Rolls. Left out: 60, or 240 in the wild."""
    events: dict[str, Event]
    boon: Effects = ()
    """What two 6s bring. Left out: +1d on the next roll."""

    def fault(self) -> tuple[str, str] | None:
        return None if self.events else ("This list has no events.", "Add one under `events`.")


class Library(Model, frozen=True, kw_only=True):
    """An adventure's entry replaces the pack's of the same id, and that the standard library's."""

    items: dict[str, Item] = {}
    conditions: dict[str, Condition] = {}
    abilities: dict[str, Ability] = {}
    enemies: dict[str, Enemy] = {}
    companions: dict[str, Companion] = {}
    damage: dict[str, tuple[Whole, ...]] = {}
    """Stamina lost on a damage roll of 1, 2, 3 and so on. The last covers all higher rolls."""
    tables: dict[str, Table] = {}
    event_lists: dict[str, EventList] = {}
    ground: Format2[dict[str, Ground]] = {}
