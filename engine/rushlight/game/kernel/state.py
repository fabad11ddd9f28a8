"""Everything about a run that can change. It names content only by id, and is plain data.

These names are the save format: renaming or removing one needs a migration.
"""

from functools import cached_property

from msgspec import Struct

from rushlight.game.kernel.ledger import Ledger, Table

HERO = "hero"
# A change to these alone is not a step that undo takes back.
ONLY_WORDS = frozenset(("it", "last", "shown"))
DEAD = "dead"
"""The fate of a companion whom nothing brings back."""
SPENT = "-"
"""The intent of a foe whose move is over, until the exchange ends."""
LIMITED, STANDARD, GREAT, EXTREME = 1, 2, 3, 4
LEVELS = ("nothing", "limited", "standard", "great", "extreme")

Ids = tuple[str, ...]
"""A command or a step as a save holds it, such as `("take", "torch")`."""


class Record(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    pass


class Foe(Record, frozen=True, dict=True):
    """One enemy, as it stands."""

    enemy: str
    number: int
    stamina: int
    form: str = ""
    temper: str = ""  # "calm", "angry" (whatever its `peaceful` says), or "roused" by a chase
    dazed: int = 0  # exchanges it must sit out
    toward: int = 0  # the number of the one it is oozing to
    loot: tuple[str, ...] = ()  # what it has stolen
    intent: str = ""  # the move that it has foretold, or SPENT
    tried: tuple[str, ...] = ()  # the moves that it has foretold so far

    @cached_property
    def key(self) -> str:
        return f"{self.enemy}#{self.number}"


class Flame(Record, frozen=True):
    item: str
    room: str = ""  # where it lies, if it was dropped
    spare: int = 0  # seconds of its own, over or under the timer that it rides on


class Peril(Record, frozen=True):
    """A threat that is on the table."""

    text: str
    harm: str = ""
    condition: str = ""
    tick: str = ""
    fail: bool = False
    level: int = 0  # 0 leaves it to the roll
    source: str = ""  # the key of the written threat, if that has effects
    foe: str = ""  # who deals the harm
    victim: str = ""  # who takes it, if not the one who rolls
    tag: str = ""  # how the challenge's finisher knows it


class Challenge(Record, frozen=True):
    """Something attempted or faced, in the fiction's terms. The ruleset turns it into a roll."""

    kind: str  # names the finisher that plays out the result
    title: str
    approach: str
    tier: int | None = None
    perils: tuple[Peril, ...] = ()
    who: str = HERO
    about: tuple[str, ...] = ()  # ids for the finisher
    weapon: str = ""  # the damage table in hand
    skill: str = ""  # the one Skill that can be used, if only one can
    edges: tuple[tuple[str, int], ...] = ()  # bonus dice, each with its reason
    effect: int = 0  # levels added to the effect
    graded: bool = False  # the effect level matters
    forced: bool = False  # there is no backing out
    desperate: bool = False
    group: bool = False
    cost: int = 0  # paid as the dice are thrown


class Roll(Record, frozen=True):
    """How far the ruleset has got with the challenge."""

    skill: str = ""
    options: tuple[str, ...] = ()
    dice: tuple[int, ...] = ()
    levels: tuple[int, ...] = ()
    effect: int = 0


PLAIN = Roll()
"""A roll that has not been changed or thrown."""


class Result(Struct, frozen=True):
    """How the ruleset judged a challenge."""

    perils: tuple[Peril, ...] = ()
    levels: tuple[int, ...] = ()
    """The level at which each peril lands. 0 is avoided."""
    effect: int = STANDARD
    critical: bool = False
    in_full: bool = False
    """Some peril landed with nothing taken off it."""
    fumble: bool = False  # the dice showed the worst that they can

    @property
    def success(self) -> bool:
        for peril, level in zip(self.perils, self.levels, strict=True):
            if peril.fail and level >= STANDARD:
                return False
        return True

    @property
    def slow(self) -> bool:
        """It succeeds, but costs another round."""
        return self.success and any(peril.fail and level for peril, level in self.pairs)

    @property
    def pairs(self) -> list[tuple[Peril, int]]:
        return list(zip(self.perils, self.levels, strict=True))

    def landed(self, tag: str) -> int:
        return max((level for peril, level in self.pairs if peril.tag == tag), default=0)


class Member(Record, frozen=True):
    """A companion or hireling, apart from their sheet."""

    order: str = ""  # empty leaves it to them
    target: str = ""  # the foe or the ground that the order names
    kit: tuple[str, ...] = ()  # the items that they have been given
    post: str = ""  # the room where they wait, or are to
    fate: str = ""  # how they were lost
    helped: int = 0  # rolls since the last rest
    falls: int = 0  # fights of this adventure that left them down
    out: bool = False  # they have not got up since the last of those
    # These last for one fight at most.
    busy: bool = False  # they have had their part in this exchange
    foiling: bool = False  # they are to take on the foretold move
    protected: bool = False
    plight: str = ""
    tended: tuple[str, ...] = ()


class OwnClock(Record, frozen=True):
    """A clock that the player keeps."""

    segments: int
    filled: int = 0
    project: bool = False


class State(Ledger):
    phase: str = "creation"
    agenda: tuple[Ids, ...] = ()  # what the GM will do once the open question is answered
    ending: str = ""
    attempts: Table[int]  # throws made so far, by purpose
    forced: tuple[int, ...] = ()  # faces that a writer has lined up

    room: str = ""
    came_from: str = ""
    refuge: str = ""  # the last room left that had no enemies in it
    round: int = 0
    minute: int = 0
    visits: Table[int]
    seen: Table[bool]  # rooms seen in light
    found: Table[bool]  # hidden passages by id; features, traps and clocks by key
    locks: Table[bool]  # whether a passage or container is locked, where that has changed
    done: Table[bool]  # keys of what happens only once
    floors: Table[tuple[str, ...]]  # a room's items, where they have changed
    dropped: Table[tuple[str, ...]]  # those of them that the hero could find by touch
    stowed: Table[tuple[str, ...]]  # those of them that are in a container, by its key
    sent: Table[str]  # where a person has gone to, by id
    lingering: Table[int]  # walkers whom the hero has just come upon, and until what minute
    shown: Table[int]  # how often each text with several versions has been told
    sold: Table[int]  # by "person.item"
    vars: Table[bool | int | str]
    clocks: Table[int]

    unchecked: int = 0  # minutes toward the next Event Roll or encounter check
    omen: str = ""  # the key of the foretold event
    crossed: Table[bool]

    light: int = 0  # seconds left on the one timer
    flames: tuple[Flame, ...] = ()
    stubs: Table[tuple[int, ...]]  # seconds left in each doused light, by item
    warned: bool = False  # that a second light would ride along

    name: str = ""
    background: str = ""
    kind: str = ""
    stats: Table[int]  # the pack's vars, by "who.var"
    skills: Table[int]
    marks: Table[bool]
    abilities: Table[bool]
    conditions: Table[int]  # by "who.condition": the minute it passes, or 0
    items: Table[int]
    hands: tuple[str, ...] = ()  # the items that the player has chosen to hold, the latest first
    drawn: str = ""  # the weapon last used in this fight
    bearer: str = ""  # who has been chosen to carry the light
    set_down: tuple[str, ...] = ()  # a room, then the lights put on its floor for a fight
    oddments: tuple[str, ...] = ()  # what the player has said that each is
    ivory: int = 0
    party: tuple[str, ...] = ()
    company: Table[Member]  # by companion, whether or not they are still in the party
    actor: str = HERO  # who in the party has the spotlight
    boons: Table[int]  # "dice", "effect" or "risk", for the next roll

    foes: Table[tuple[Foe, ...]]  # a room's enemies, where they have changed
    stirring: Table[bool]  # rooms where something may merge
    slain: Table[int]
    stance: str = ""  # of the enemies here. Only the encounter machine writes it
    attacker: str = ""  # the foe that has seized the spotlight
    lull: int = 0  # exchanges until the next move is foretold
    ground: str = ""  # what the party holds in this fight
    seizures: int = 0  # how many times running
    engaged: str = ""  # who in the party is in the melee

    challenge: Challenge | None = None
    roll: Roll | None = None
    why: str = ""  # the last roll, explained
    talking: str = ""
    replying: str = ""  # the key of the topic whose replies are on offer
    answering: str = ""  # the key of the action whose question is open
    embattled: bool = False  # the triggers have been told that a fight began
    absorbed: bool = False  # asleep or at a long action, which harm ends
    wakeful: int = 0  # the minute before which sleep will not come again
    sleep_left: int = 0  # minutes of the rest in hand
    barred: bool = False  # the door, for the rest in hand
    rulings: Table[int | str]  # whatever else the ruleset must remember

    notes: Table[str]
    own_clocks: Table[OwnClock]
    unfolded: str = ""  # the group of choices that is open
    records_refusals: bool = False  # in the save, for the adventure's writer
    it: str = ""  # the ids of what was last mentioned, with spaces between
    last: str = ""  # the line that `again` repeats
