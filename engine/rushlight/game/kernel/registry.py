"""How procedures plug into the crawl.

Each module keeps a Registry and registers its verbs, choices, effects and so on in it. A ruleset
joins the common ones with its own, and a later entry replaces an earlier one of the same name.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct

from rushlight.content.effects import Effect
from rushlight.errors import RushlightError
from rushlight.game.kernel.machine import PHASES
from rushlight.game.kernel.nouns import Noun
from rushlight.game.kernel.state import Command

if TYPE_CHECKING:
    from rushlight.game.kernel.crawl import Crawl

F = TypeVar("F", bound=Callable[..., Any])
Nouns = Callable[["Crawl"], Sequence[Noun]]
Offer = Callable[["Crawl"], Iterable["Choice"]]


class Refused(RushlightError):
    """The command cannot be done. Everything it changed is put back, so it costs nothing."""


class Choice(Struct, frozen=True):
    command: str
    """What the player could type."""
    label: str
    order: Command
    default: bool = False
    """A bare Enter picks it."""
    phrases: tuple[str, ...] = ()
    """Other ways to type it. These win over built-in verbs."""
    listed: bool = True
    """An unlisted choice is accepted when typed, but never shown."""


class Verb(Struct, frozen=True):
    """With no `words` a verb is reached only through a Choice, so it need check nothing."""

    name: str
    run: Callable[..., None]
    phases: Sequence[str] = PHASES
    words: tuple[str, ...] = ()
    """What the player types for it. The first is the one that help shows."""
    nouns: Nouns | None = None
    """What it can act on. The handler gets the id."""
    tools: Nouns | None = None
    """What may follow `with`, `at` or `on`. The handler gets that id second, if one is named."""
    text: bool = False
    """The handler gets the rest of the line as typed."""
    aside: bool = False
    """It leaves the open question standing, and the GM gets no turn."""
    missing: str = "You see no '{}' here."
    help: str = ""


class Registry:
    def __init__(self, *others: "Registry") -> None:
        self.verbs: dict[str, Verb] = {}
        self.steps: dict[str, Callable[..., None]] = {}
        self.effects: dict[type[Effect], Callable[..., None]] = {}
        self.finishers: dict[str, Callable[..., None]] = {}
        self.facts: dict[str, Callable[..., Any]] = {}
        self.questions: dict[str, Callable[[Crawl], str]] = {}
        self.offers: dict[tuple[str, str], tuple[int, Offer]] = {}
        for other in others:
            for name, entries in vars(other).items():
                vars(self)[name].update(entries)

    def verb(self, name: str, phases: Sequence[str] = PHASES, **more: Any) -> Callable[[F], F]:
        """`handler(crawl, *ids)` carries out a command. See Verb for the keywords."""

        def register(handler: F) -> F:
            self.verbs[name] = Verb(name, handler, phases, **more)
            return handler

        return register

    def step(self, name: str) -> Callable[[F], F]:
        """`handler(crawl, *ids)` is something that `crawl.then` can put on the GM's agenda."""
        return _into(self.steps, [name])

    def effect(self, kind: type[Effect]) -> Callable[[F], F]:
        """`handler(crawl, effect, scope)`."""
        return _into(self.effects, [kind])

    def finisher(self, kind: str) -> Callable[[F], F]:
        """`handler(crawl, challenge, result)` plays out a challenge after its threats."""
        return _into(self.finishers, [kind])

    def fact(self, name: str) -> Callable[[F], F]:
        """`handler(crawl)` or `handler(crawl, id)` answers a name or function in an expression."""
        return _into(self.facts, [name])

    def question(self, *phases: str) -> Callable[[F], F]:
        """`handler(crawl)` words the prompt."""
        return _into(self.questions, phases)

    def offer(self, name: str, *phases: str, rank: int = 50) -> Callable[[F], F]:
        """`handler(crawl)` gives choices. Lower ranks are listed first."""

        def register(handler: F) -> F:
            self.offers.update({(phase, name): (rank, handler) for phase in phases})
            return handler

        return register

    def offers_in(self, phase: str) -> list[Offer]:
        ranked = [entry for (at, _), entry in self.offers.items() if at == phase]
        return [handler for _, handler in sorted(ranked, key=lambda entry: entry[0])]


def _into(entries: dict[Any, Any], keys: Iterable[object]) -> Callable[[F], F]:
    def register(handler: F) -> F:
        entries.update(dict.fromkeys(keys, handler))
        return handler

    return register
