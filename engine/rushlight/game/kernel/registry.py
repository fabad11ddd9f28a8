"""How procedures plug into the crawl.

Each module keeps a Registry and registers its verbs, choices, effects and so on in it. A ruleset
joins the common ones with its own. To register a name twice is an error.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, Self, TypeVar

from msgspec import Struct, structs

from rushlight.content.effects import Effect
from rushlight.content.grammar import Value
from rushlight.errors import RushlightError
from rushlight.game.kernel.commands import Command, Step, Task
from rushlight.game.kernel.machine import PHASES
from rushlight.game.kernel.nouns import Noun, Words, words
from rushlight.game.kernel.state import Challenge, Ids, Peril, Result, Roll

if TYPE_CHECKING:
    from rushlight.game.kernel.crawl import Crawl
    from rushlight.game.kernel.scope import Scope

K = TypeVar("K")
T = TypeVar("T")
A = TypeVar("A", bound=Task)
C = TypeVar("C", bound=Command)
S = TypeVar("S", bound=Step)
E = TypeVar("E", bound=Effect)
Nouns = Callable[["Crawl"], Sequence[Noun]]
Offer = Callable[["Crawl"], Iterable["Choice"]]
Given = Callable[["Crawl"], object]
Finisher = Callable[["Crawl", Challenge, Result], None]
Menu = Callable[["Crawl", list["Choice"]], list["Choice"]]
Idiom = Callable[["Crawl", Words], Command | None]
Question = Callable[["Crawl"], str]
Fact = Callable[["Crawl"], Value] | Callable[["Crawl", str], Value]


class Refused(RushlightError):
    """The command cannot be done. Everything it changed is put back, so it costs nothing."""


class Forbidden(Refused):
    """The adventure itself refuses it."""


class RunawayEffects(Refused):
    """Effects have set each other off without end."""


Odds = Mapping[str, float]
"""By outcome, best first. They sum to 1."""
CLEAN, PARTIAL, BAD = "clean", "partial", "bad"
"""The outcomes of a roll: all is well; it works at a cost; it fails, or a threat lands in full."""


class Choice(Struct, frozen=True, dict=True):
    command: str
    """What the player could type."""
    label: str
    order: Command = Command()
    """Left out for a choice that is only shown, as in a menu or a replay."""
    default: bool = False
    """A bare Enter picks it."""
    phrases: tuple[str, ...] = ()
    """Other ways to type it. These win over built-in verbs."""
    listed: bool = True
    """An unlisted choice is accepted when typed, but never shown."""
    odds: Odds | None = None
    """For a roll, the chance of each outcome."""
    threats: tuple[Peril, ...] | None = None
    """For a challenge, what it risks. With none there is no roll."""
    lands: Result | None = None
    """For a way of settling dice that are down, what would come of it."""
    luck: int = 0
    """What it spends of the hero's Luck."""
    group: str = ""
    """It is folded under that line of the menu. Though unlisted then, it is no secret."""
    listed_as: str = ""
    """Its kind, where that is not its command's own."""
    trial: tuple[Challenge, Roll] | None = None
    """For a challenge that it faces at once, that and its roll as they would go on the table."""

    @property
    def kind(self) -> str:
        return self.listed_as or self.order.kind or self.order.tag or "answer"

    @cached_property
    def readings(self) -> frozenset[Words]:
        return frozenset(map(words, (self.command, *self.phrases)))


class Offering(Struct, frozen=True):
    """See `Registry.offer`."""

    offer: Offer
    rank: int
    where: Given | None
    given: Given | None


class Verb(Struct, frozen=True):
    """With no `words` a verb is reached only through a Choice, so it need check nothing."""

    name: str
    command: type[Command]
    phases: Sequence[str] = PHASES
    words: tuple[str, ...] = ()
    """What the player types for it. The first is the one that help shows."""
    nouns: Nouns | None = None
    """What it can act on. The command gets the id."""
    tools: Nouns | None = None
    """What may follow `with`, `at` or `on`. The command gets that id second, if one is named."""
    text: bool = False
    """The command gets the rest of the line as typed."""
    aside: bool = False
    """It leaves the open question standing, and the GM gets no turn."""
    vouched: bool = False
    """Its `run` refuses whatever is not possible, so a replay need not find it on offer."""
    ordered: bool = False
    """Its words follow `NAME,`. The command gets that companion's id before any other."""
    missing: str = "You see no '{}' here."
    help: str = ""

    def of(self, *ids: str | int) -> Command:
        return self.command(*ids)


class Entries(dict[K, T]):
    """Each name is given once. Joining registries that share an entry is no fault."""

    def __setitem__(self, name: K, entry: T) -> None:
        if self.setdefault(name, entry) is not entry:
            raise ValueError(f"{name!r} is registered twice")

    def __ior__(self, more: Mapping[K, T]) -> Self:  # type: ignore[override, misc]
        for name, entry in more.items():
            self[name] = entry
        return self


class Registry:
    def __init__(self, *others: "Registry") -> None:
        self.verbs: Entries[str, Verb] = Entries()
        self.steps: Entries[str, type[Step]] = Entries()
        self.effects: Entries[type[Effect], Callable[[Crawl, Any, Scope], None]] = Entries()
        self.finishers: Entries[str, Finisher] = Entries()
        self.facts: Entries[str, Callable[..., Value]] = Entries()
        self.questions: Entries[str, Question] = Entries()
        self.offers: Entries[tuple[str, str], Offering] = Entries()
        self.menus: Entries[str, Menu] = Entries()
        self.idioms: Entries[str, Idiom] = Entries()
        for other in others:
            for name, entries in vars(other).items():
                vars(self)[name] |= entries

    def verb(
        self, name: str, phases: Sequence[str] = PHASES, **more: Any
    ) -> Callable[[type[C]], type[C]]:
        """Registers a command. See Verb for the keywords."""

        def register(command: type[C]) -> type[C]:
            command.tag = name
            self.verbs[name] = Verb(name, command, phases, **more)
            return command

        return register

    def step(self, name: str) -> Callable[[type[S]], type[S]]:
        def register(step: type[S]) -> type[S]:
            step.tag = name
            self.steps[name] = step
            return step

        return register

    def effect(
        self, kind: type[E]
    ) -> Callable[[Callable[["Crawl", E, "Scope"], None]], Callable[["Crawl", E, "Scope"], None]]:
        return _into(self.effects, [kind])

    def finisher(self, kind: str) -> Callable[[Finisher], Finisher]:
        """The handler plays out a challenge of this kind, after its threats."""
        return _into(self.finishers, [kind])

    def fact(self, name: str) -> Callable[[Fact], Fact]:
        """The handler answers a name, or a function of one id, in an expression."""
        return _into(self.facts, [name])

    def question(self, *phases: str) -> Callable[[Question], Question]:
        """The handler words the prompt."""
        return _into(self.questions, phases)

    def offer(
        self,
        name: str,
        *phases: str,
        rank: int = 50,
        where: Given | None = None,
        given: Given | None = None,
    ) -> Callable[[Offer], Offer]:
        """The handler gives choices. Lower ranks are listed first.

        It is not asked unless `where` and `given` are true. Beside the phase, the first may read
        only the place and the second only `TRAITS` and skills, so they seldom need asking again.
        """

        def register(handler: Offer) -> Offer:
            offering = Offering(handler, rank, where, given)
            self.offers |= {(phase, name): offering for phase in phases}
            return handler

        return register

    def menu(self, *phases: str) -> Callable[[Menu], Menu]:
        """The handler has the last word on the choices that have been offered."""
        return _into(self.menus, phases)

    def idiom(self, name: str) -> Callable[[Idiom], Idiom]:
        """The handler reads a sentence that only this ruleset knows, ahead of the grammar."""
        return _into(self.idioms, [name])

    def offers_in(self, phase: str) -> list[Offering]:
        found = [each for (at, _), each in self.offers.items() if at == phase]
        return sorted(found, key=lambda each: each.rank)

    def command(self, ids: Ids) -> Command:
        """Reads back what a save holds. Raises Refused if these rules have no such command."""
        try:
            return self._read(self.verbs[ids[0]].command, ids[1:])
        except (LookupError, TypeError, ValueError):
            raise Refused(f"'{' '.join(ids)[:80]}' is not something that can be done.") from None

    def agenda(self, stored: Sequence[Ids]) -> list[Step]:
        return [self._read(self.steps[ids[0]], ids[1:]) for ids in stored]

    def _read(self, kind: type[A], ids: Ids) -> A:
        values: list[object] = list(ids)
        for n, shape in enumerate(_shapes(kind)[: len(ids)]):
            if shape is int:
                values[n] = int(ids[n])
            elif shape is not str:
                values[n:] = [self.command(ids[n:]) if shape is Command else ids[n:]]
        return kind(*values)


@cache
def _shapes(kind: type[Task]) -> list[object]:
    return [field.type for field in structs.fields(kind)]


def _into(entries: Entries[Any, Any], keys: Iterable[object]) -> Callable[[T], T]:
    def register(handler: T) -> T:
        for key in keys:
            entries[key] = handler
        return handler

    return register
