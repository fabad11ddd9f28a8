"""One run in progress: its state, its dice, and the GM's work between questions."""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import Any, Literal, TypeVar

from msgspec import Struct, structs

from rushlight.content.effects import Effect, Effects, Heal, Ivory, Tick
from rushlight.content.expressions import Expression
from rushlight.content.text import capital, spaced
from rushlight.content.trials import Prose
from rushlight.game.kernel import folding, memo, wording
from rushlight.game.kernel.commands import Command, Step
from rushlight.game.kernel.events import Event, Rolled
from rushlight.game.kernel.ledger import Changes, Memo
from rushlight.game.kernel.lines import Line, Tone, placed
from rushlight.game.kernel.machine import HERO_TURN, Encounter, Spotlight
from rushlight.game.kernel.nouns import Words, words
from rushlight.game.kernel.registry import Choice, Offer, Offering, Refused, RunawayEffects
from rushlight.game.kernel.ruleset import Ruleset
from rushlight.game.kernel.scope import Scope
from rushlight.game.kernel.state import HERO, State
from rushlight.game.kernel.throws import Played, Roller, Throw
from rushlight.game.kernel.traits import Numbers, Traits
from rushlight.game.kernel.world import Place, World

T = TypeVar("T")

MAX_EFFECTS = 10_000
# Effects nested deeper than this wait their turn, so that a loop cannot exhaust Python's stack.
_MAX_DEPTH = 32
_UNCOMMITTED = (*HERO_TURN, "threat", "answering", "resting", "town")
_TAG, _READINGS = attrgetter("order.tag"), attrgetter("readings")
_LABELS = {Heal: "Healing", Ivory: "Ivory", Tick: "Clock"}


class Settings(Struct, frozen=True, omit_defaults=True):
    """What is fixed for the whole of a run."""

    seed: str
    light: Literal["turns", "real"] = "turns"
    quick: bool = False
    name: str = ""
    ironman: bool = False
    manual_dice: bool = False
    writer: bool = False
    unfolded: bool = False
    """Menus list every choice, for a program that weighs them all."""


class Crawl:
    # Python has no quick way to the methods of an object with this many attributes in a dict.
    __slots__ = (
        *("world", "adventure", "pack", "rules", "registry", "settings", "state", "place"),
        *("memos", "number", "roller", "traits", "scope", "spotlight", "encounter", "last_played"),
        *("lines", "events", "rewound", "weighing", "asleep", "counting_enemies", "playing"),
        *("may_refuse", "firing", "_about", "_asked", "_fresh", "_waiting", "_deferred", "_depth"),
        *("_effects", "earlier"),
    )

    def __init__(self, world: World, rules: Ruleset, settings: Settings) -> None:
        self.world = world
        self.adventure = world.adventure
        self.pack = world.pack
        self.rules = rules
        self.registry = rules.registry
        self.settings = settings
        self.state = State()
        self.memos = memo.Worked[memo.Fields, Memo](self.state.memo_of)
        self.memos[memo.SHARED] = world.memo
        self.place: Place = world.place("")
        """Where the hero is."""
        self.state.watch(("room",), self._find_place)
        self.roller = Roller(settings.seed, self.state)
        self.traits = Traits(world, self.state, self.memos)
        self.number = Numbers(self.pack, self.traits, self.state).__getitem__
        """One of the pack's numbers, as bent by what the hero is and carries."""
        self.scope = Scope(self)
        self.spotlight = Spotlight(self)
        self.encounter = Encounter(self.state)
        self.last_played: Played | None = None
        self.clear()

    def clear(self) -> None:
        """Forgets what the last command told and threw."""
        self.lines: list[Line] = []
        self.events: list[Event] = []
        self.earlier = 0  # how many of them came before the command in hand
        self._about: dict[Line, str] = {}
        self.roller.thrown, self.roller.told = [], 0
        self.roller.repeating = None
        self.rewound = False  # the last command has been played again
        self.weighing = False  # the player asked to see the stakes before rolling
        self.counting_enemies = False
        self.asleep = False
        self.playing = False  # a command is under way, so text with versions moves on
        self.may_refuse = False  # no roll or question stands between the command and now
        self.firing: set[object] = set()  # the triggers that are running
        self._asked = False
        self._fresh: list[Step] = []
        self._waiting: list[Step] = []
        self._deferred: list[tuple[Effects, Scope]] = []
        self._depth = self._effects = 0

    # Commands and the GM's agenda

    def perform(self, command: Command) -> None:
        """Carries out a command, and plays on to the next question. May raise Refused."""
        verb = self.registry.verbs[command.tag]
        if self.state.phase not in verb.phases:
            raise Refused(self.rules.wording.not_now(self, verb))
        self._asked = self.weighing = False
        self.earlier = len(self.events)
        self.playing, self.may_refuse = True, self.state.phase in _UNCOMMITTED
        if self.state.unfolded and not verb.aside and self.state.phase != "town":
            self.state.unfolded = ""
        command.run(self)
        if not verb.aside:
            self.carry_on()
        self.playing = False

    def carry_on(self) -> None:
        """The GM works through the agenda until the player must be asked something."""
        state, was_playing, self.playing = self.state, self.playing, True
        agenda = self._waiting = self.registry.agenda(state.agenda[::-1]) if state.agenda else []
        if not self._asked and state.phase != "crawl":
            self.spotlight.fire("hand_over")
        while not self._asked:
            agenda += reversed(self._fresh)
            self._fresh.clear()
            if state.ending:
                agenda.clear()
                self.ask("finish")
            elif state.room and self.rules.harm.is_down(self):
                self.rules.harm.fall(self)
            elif agenda:
                agenda.pop().run(self)
            else:
                self.rules.turns.take_stock(self)
                if not (self._fresh or self._asked):
                    if state.stance == "fighting":
                        self.rules.turns.foretell(self)
                    self.ask("spotlight")
        if agenda or self._fresh or state.agenda:
            state.agenda = tuple(step.ids for step in (*self._fresh, *reversed(agenda)))
            self._fresh.clear()
        self.playing = was_playing

    def then(self, step: Step) -> None:
        """Puts a step on the agenda: after others just added, before any that were waiting."""
        self._fresh.append(step)

    def abandon_agenda(self) -> None:
        """Whatever was about to happen to the hero no longer will. An opened chest stays full."""
        waiting = (*self._fresh, *(self._waiting or self.registry.agenda(self.state.agenda)))
        self._fresh[:] = [step for step in waiting if step.inevitable]
        self._waiting.clear()
        self.state.agenda = ()

    def ask(self, trigger: str) -> None:
        """Moves the machine to a question. The agenda waits until it is answered."""
        self.spotlight.fire(trigger)
        self._asked = True

    def reopen(self) -> None:
        """The question just asked is being answered within the same command."""
        self._asked = False

    def bookmark(self) -> tuple[Changes, int, int, int]:
        return self.state.since_commit(), len(self.lines), len(self.events), len(self.roller.thrown)

    def return_to(self, bookmark: tuple[Changes, int, int, int]) -> None:
        """Puts back everything done since the bookmark, within one turn."""
        changes, lines, events, thrown = bookmark
        kept = self.lines[:lines], self.events[:events], self.roller.thrown[:thrown]
        self.state.rollback()
        self.state.write(changes)
        self.clear()
        self.lines, self.events, self.roller.thrown = kept
        self.roller.told = thrown

    def choices(self) -> list[Choice]:
        phase = self.state.phase
        found: list[Choice] = []
        for offer in filter(self._equipped(phase), self._offers_here(phase, self.state.room)):
            found += offer(self)
        if menu := self.registry.menus.get(phase):
            found = menu(self, found)
        return folding.fold(self, _unshadowed(found) if "act" in map(_TAG, found) else found)

    @memo.kept_with(*memo.TRAITS, "skills")
    def _equipped(self, phase: str) -> Callable[[Offer], bool]:
        offers = self._offers_in(phase)
        return {each.offer for each in offers if not each.given or each.given(self)}.__contains__

    @memo.kept_with_world
    def _offers_here(self, phase: str, _room: str) -> list[Offer]:
        return [each.offer for each in self._offers_in(phase) if not each.where or each.where(self)]

    @memo.kept_with_world
    def _offers_in(self, phase: str) -> list[Offering]:
        return self.registry.offers_in(phase)

    def question(self) -> str:
        return self.registry.questions[self.state.phase](self)

    # Telling

    def tell(self, text: str, tone: Tone = "text", about: str = "") -> None:
        """`about` lets `take_back` know the line again."""
        if type(text) is not str:
            text = self.fill(text)
        if not text:
            return
        line = Line(tone, text, placed(self.roller.untold(), text) if tone == "roll" else ())
        self.lines.append(line)
        if about:
            self._about[line] = about

    def show(self, line: Line, about: str = "") -> None:
        """Tells a line that has data of its own."""
        self.lines.append(line)
        self._about[line] = about

    def take_back(self, about: str) -> Line | None:
        """Removes and gives the last line, if it is about that, for a fuller one to replace it.

        With real dice a line may have been shown already, so there it stands.
        """
        if self.settings.manual_dice or not self.lines or self._about.get(self.lines[-1]) != about:
            return None
        return self.lines.pop()

    def emit(self, event: Event) -> None:
        self.events.append(event)

    # Content

    def _find_place(self) -> None:
        room = self.state.room
        # A save that is being moved onto an edited adventure may name a room that has gone.
        self.place = self.world.place(room if room in self.adventure.rooms else "")

    def holds(self, test: Expression | None) -> bool:
        return test is None or bool(test.evaluate(self.scope))

    def prose(self, variants: Prose, scope: Scope | None = None) -> str:
        for variant in variants:
            if variant.when is None or variant.when.evaluate(scope or self.scope):
                return self.fill(variant.text, scope)
        return ""

    def fill(self, text: str, scope: Scope | None = None) -> str:
        """A writer's text as it reads now. `tell` and `prose` do this themselves."""
        return text if type(text) is str else wording.fill(text, scope or self.scope)

    def run(self, effects: Effects, scope: Scope | None = None) -> None:
        if not effects:
            return
        scope = scope or self.scope
        if self._depth >= _MAX_DEPTH:
            self._deferred.append((effects, scope))
            return
        self._depth += 1
        for effect in effects:
            if not self.state.ending and (effect.when is None or effect.when.evaluate(scope)):
                self._apply(effect, scope)
        while self._depth == 1 and self._deferred:
            self.run(*self._deferred.pop(0))
        self._depth -= 1

    def _apply(self, effect: Effect, scope: Scope) -> None:
        self._effects += 1
        if self._effects > MAX_EFFECTS:
            raise RunawayEffects(
                f"That set off more than the limit of {MAX_EFFECTS:,} effects, so it has been "
                f"undone. There is a loop at {effect.origin.place} ({effect.origin.key})."
            )
        self.registry.effects[type(effect)](self, effect, scope)

    def count_work(self, effects: int) -> None:
        """Counts something costly, such as a handful of dice, toward the limit on effects."""
        self._effects += effects

    def amount(self, effect: Effect, expression: Expression, scope: Scope) -> Any:
        """An effect's figure. Any dice in it have a stream of their own."""
        scope.purpose = "amount:" + ".".join(map(str, effect.origin.path[:2]))
        var = self.pack.vars.get(getattr(effect, "add", ""))
        scope.label = var.title if var else _LABELS.get(type(effect), "")
        return scope.total(expression)

    # The pack

    def formula(self, name: str, who: str = HERO, **inputs: int) -> int:
        formula = self.pack.formulas[name]
        if "dice" not in formula.reads:
            return self.figure(formula, who, inputs)
        scope = Scope(self, who, "", "", **inputs)
        scope.purpose, scope.label = f"formula:{name}", capital(spaced(name))
        return int(formula.evaluate(scope))

    def figure(self, expression: Expression, who: str, inputs: Mapping[str, int]) -> int:
        """One of the pack's that rolls nothing. It is kept for as long as what it reads stands."""
        fields = memo.FIELDS_READ[expression.reads]
        kept = {} if fields is None else self.memos[fields]
        value: int | None = kept.get(key := (expression.evaluate, who, *inputs.items()))
        if value is None:
            value = kept[key] = int(expression.evaluate(Scope(self, who, "", "", **inputs)))
        return value

    def lookup(self, table: str, key: str, otherwise: T) -> T:
        """An entry of one of the pack's lookups, if it is there and of the right type."""
        found = self.pack.lookups[table].get(key)
        return found if isinstance(found, type(otherwise)) else otherwise

    def stat(self, var: str, who: str = HERO) -> int:
        return self.state.stats.get(f"{who}.{var}", 0)

    # Dice

    def roll(
        self, purpose: str, count: int, sides: int = 6, against: bool = False
    ) -> tuple[int, ...]:
        """Dice that the player should be shown."""
        faces = self.roller.throw(Throw(purpose, count, sides, against))
        self.events.append(Rolled(purpose.partition(":")[0], faces))
        return faces

    def draw(self, purpose: str, options: Sequence[T]) -> T:
        """The GM's own pick from a list."""
        if len(options) == 1:
            return options[0]
        return options[self.roller.throw(Throw(purpose, 1, len(options), draw=True))[0] - 1]


def _unshadowed(choices: list[Choice]) -> list[Choice]:
    """While an action is on offer, its phrases win over a built-in choice that reads the same."""
    acts = []
    built_in: set[Words] = set()
    for choice in choices:
        if choice.order.tag == "act":
            acts.append(choice)
        else:
            built_in.add(words(choice.command))
    if all(map(built_in.isdisjoint, map(_READINGS, acts))):
        return choices
    taken = {words(phrase): act for act in acts for phrase in (act.command, *act.phrases)}
    kept = []
    for choice in choices:
        act = taken.get(words(choice.command)) if choice.order.tag != "act" else None
        if act is None:
            kept.append(choice)
        elif not act.listed:  # a gap in the list would give it away
            kept.append(structs.replace(choice, order=act.order, listed_as=choice.kind))
    return kept
