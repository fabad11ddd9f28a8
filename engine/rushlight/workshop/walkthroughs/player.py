"""Playing a walkthrough's commands, and all the prompts and fights between them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from msgspec import structs

from rushlight.content.directions import SHORT
from rushlight.content.things import Ability
from rushlight.game import story
from rushlight.game.encounter import encounters, foes, immunity, risks, wounds
from rushlight.game.items import gear
from rushlight.game.kernel import events, triggers
from rushlight.game.kernel.commands import Step
from rushlight.game.kernel.crawl import Crawl, Settings
from rushlight.game.kernel.ledger import Changes
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Refused
from rushlight.game.kernel.ruleset import Blow
from rushlight.game.kernel.state import HERO, STANDARD, Challenge, Foe, Peril
from rushlight.game.kernel.world import World
from rushlight.game.rolls import challenges
from rushlight.game.time import event_rolls, rounds
from rushlight.play.frames import Turn
from rushlight.play.game import Game
from rushlight.rules import ruleset_for
from rushlight.workshop.walkthroughs import script
from rushlight.workshop.walkthroughs.fate import FATED, FULL_HEALTH, Fate

_GLOW = Ability(id="walkthrough-light", name="Walkthrough's light", tags=("glow",))
_SEED = "walkthrough"
_PATIENCE = 500
_BLOWS_A_FOE = 4
_EVADING = ("flee", "run", "sneak", "creep", "escape", "retreat", "slip")
_LIGHT_SECONDS = 24 * 60 * 60


class _Happening(Step, frozen=True):
    """Something that the walkthrough makes happen. It runs at once, so it is never stored."""

    deed: Callable[[Crawl], object]

    def run(self, crawl: Crawl) -> None:
        self.deed(crawl)


class _Mark(NamedTuple):
    turns: int
    commands: int
    fated: str
    lined_up: dict[str, list[tuple[int, ...]]]


class Player:
    def __init__(self, world: World) -> None:
        lit = structs.replace(world.carried, abilities=world.carried.abilities | {_GLOW.id: _GLOW})
        world = World(world.adventure, world.pack, world.library, lit)
        self.fate = Fate(ruleset_for(world.pack))
        self._game = Game(world, Settings(_SEED, unfolded=True), dice=self.fate)
        self.crawl = self._game.crawl
        self.crawl.rules = self.fate.rules
        self._turns: list[Changes] = []
        self._dark = False
        self._won_at_a_prompt = False
        """A riposte has ended the fight, so the writer's `attack` has nothing left to do."""
        self.history: list[tuple[str, Turn]] = []
        """Each accepted command and prompt, with the room where it was given."""
        self.told: list[str] = []
        """The answer to the last command, with all that has been played for the writer since."""
        self.bound_for = ""
        """The room that the last command, a `go to`, has stopped short of."""
        self._light(True)
        self.answer_prompts()

    @property
    def answer(self) -> str:
        asked = self._game.frame.question if self.crawl.state.phase == "answering" else ""
        return "\n".join([*self.told, asked]).strip()

    @property
    def has_foes(self) -> bool:
        return not self.crawl.state.ending and bool(_beatable(self.crawl))

    def play(self, line: str, coming: str = "") -> str:
        """Gives the refusal, if it is refused. `coming` is the command that will follow."""
        self.told, self.bound_for = [], ""
        # `rest` twice is two rests, though the word would also answer the first one's prompt.
        coming = "" if coming.lower() == line.lower() else coming
        won, self._won_at_a_prompt = self._won_at_a_prompt, False
        attacks = line.lower().partition(" ")[0] in self.crawl.registry.verbs["attack"].words
        if won and attacks and not foes.here(self.crawl):
            return ""
        self._refresh()
        mark, room, had_foes = self._mark(), self.crawl.state.room, self.has_foes
        if attacks and had_foes and " " not in line:  # all are beaten, so it need not say which
            refusal = self._note(
                self._game.replay([("attack", _beatable(self.crawl)[0].key)]).error
            )
        else:
            refusal = self._send(line)
        if refusal:
            return refusal
        orders = self._game.turn.commands if self._game.turn else ()
        if line.lower().startswith("go to ") and [ids[0] for ids in orders] == ["gesture"]:
            told, self.told = self.answer, []
            return f"{told} That is no room that the hero has been in."
        if attack := next((ids for ids in orders if ids[0] == "attack"), None):
            blow = self.history[-1]
            self._back_to(mark)
            self.history.append(blow)
            self._happen(lambda crawl: _provoke(crawl, attack[1:2]))
            aimed, weapon = foes.get(self.crawl, attack[1]), "".join(attack[2:])
            weapon = weapon or (immunity.weapon_for(self.crawl, aimed) if aimed else "")
            if self.fate.fated or (aimed and immunity.is_immune(self.crawl, aimed, weapon)):
                self._happen(partial(self._roll_to_attack, attack[1:2], weapon))
                self.answer_prompts()
            else:
                self.fight()
            return ""
        if any(ids[0] == "douse" for ids in orders):
            self._light(False)
        elif any(isinstance(event, events.LightLit) for event in self.crawl.events):
            self._light(not self._dark)
        opposed = self.has_foes
        self.answer_prompts(coming)
        self._won_at_a_prompt = opposed and not self.has_foes
        walked = any(ids[0] == "go" for ids in orders) or self.crawl.state.room != room
        written = any(ids[0] in ("act", "hand", "use") for ids in orders)
        if had_foes and walked and not written and not line.lower().startswith(_EVADING):
            self._back_to(mark)
            self.fight()
            refusal = "" if self.crawl.state.ending else self._send(line)
            self.answer_prompts(coming)
        if not refusal and orders and orders[-1][0] == "travel":
            self.bound_for = orders[-1][1]
            self.walk_on()
        return refusal

    def walk_on(self) -> None:
        """A player's walk stops at any news, such as a clock's tick. This one stops for enemies."""
        state, passed = self.crawl.state, set[str]()
        while state.phase == "crawl" and state.room not in (*passed, self.bound_for):
            passed.add(state.room)
            if foes.fighters(self.crawl) or self._is_barred():
                break
            if refusal := self._note(self._game.replay([("travel", self.bound_for)]).error):
                self.told.append(refusal)
            self.answer_prompts()
        if state.room == self.bound_for or state.ending:
            self.bound_for = ""

    def _is_barred(self) -> bool:
        """A roll that was fated to fail is not tried again."""
        last = self.history[-1][1].frame.events
        return any(isinstance(event, events.Resolved) and not event.success for event in last)

    def direct(self, line: script.Line) -> str:
        """Gives the reason, if it cannot be done."""
        crawl = self.crawl
        match line.text:
            case fated if fated in FATED:
                self.fate.fated = fated
            case "dark" | "light":
                self._dark = line.text == "dark"
                self._light(not self._dark)
            case "row" if not self.fate.line_up(crawl.world.tables[line.id], line.amount):
                return "The table's dice cannot roll that row."
            case "give":
                self._happen(lambda crawl: gear.gain(crawl, line.id, line.amount))
            case "ivory":
                self._happen(lambda crawl: setattr(crawl.state, "ivory", line.amount))
            case "pass":
                self.told = []
                self._happen(lambda crawl: crawl.then(rounds.Round(str(line.amount))))
                self.answer_prompts()
            case "die":
                self.told = []
                self._happen(lambda crawl: story.end(crawl, story.DEATH))
            case "attacked" | "hit" | "exchange":
                return self._let_them_fight(line)
            case "event":
                return self._bring(line.id)
        return ""

    def _let_them_fight(self, line: script.Line) -> str:
        """The enemy's side of a fight, with no blow struck in return."""
        self.answer_prompts()
        able = foes.fighters if line.text == "exchange" else foes.attackers
        foe = next((each for each in able(self.crawl) if line.id in ("", each.enemy)), None)
        if foe is None:
            return f"No {line.id or 'enemy'} here can attack."
        self.told = []
        self._happen(lambda crawl: crawl.encounter.engage())
        if line.text == "attacked":
            self._happen(lambda crawl: crawl.rules.turns.seize(crawl, foe))
        else:
            self._happen(partial(_be_hit, foe) if line.text == "hit" else encounters.between_blows)
            self.answer_prompts()
        return ""

    def _roll_to_attack(self, keys: tuple[str, ...], weapon: str, crawl: Crawl) -> None:
        """One attack that goes as it was fated to, and leaves the fight open."""
        aimed = [foe for foe in foes.here(crawl) if foe.key in keys] or foes.hostile(crawl)
        for foe in aimed[:1]:
            crawl.encounter.engage()
            triggers.fight_begins(crawl)
            miss = (Peril("You miss", fail=True),)
            challenge = Challenge("attack", "Attack", "fight", perils=miss, about=(foe.key,))
            result = self.fate.result(challenge)
            triggers.rolled(crawl, challenge, result)
            if result.success:
                _wound(crawl, foe, weapon)

    def fight(self) -> None:
        """Every hostile enemy that can be is beaten, by blows enough to show each of its forms."""
        self.answer_prompts()
        for _ in range(_PATIENCE):
            if not self.has_foes:
                return
            self._happen(_land_a_blow)
            self.answer_prompts()
        raise Refused(f"The enemies here are still standing after {_PATIENCE} blows.")

    def answer_prompts(self, coming: str = "") -> None:
        """Takes the default at each, unless the writer's next command is one of its choices."""
        for _ in range(_PATIENCE):
            frame = self._game.frame
            if frame.ending or frame.phase in (*HERO_TURN, "answering"):
                return
            if frame.phase != "creation" and self.offers(coming):
                return
            usual = next((each for each in frame.choices if each.default), frame.choices[0])
            # Harm that could be resisted lands, as it does under the rulesets where it cannot.
            if (
                frame.phase == "resisting"
                and getattr(self.crawl.state.challenge, "kind", "") == "harm"
            ):
                usual = next((each for each in frame.choices if each.command == "accept"), usual)
            if refusal := self._note(self._game.replay([usual.order.ids]).error):
                raise Refused(refusal)
        raise Refused(f"The game is still asking after {_PATIENCE} prompts.")

    def offers(self, line: str) -> bool:
        """`n` is north, whatever else it means at a prompt."""
        said, choices = line.lower(), self.crawl.choices()
        return said not in SHORT and any(said in (c.command, *c.phrases) for c in choices)

    def _bring(self, id: str) -> str:
        event = self.crawl.place.events.events.get(id)
        if event is None or not self.crawl.holds(event.when):
            return "That event cannot happen here and now."
        self.told = []
        self._happen(lambda crawl: event_rolls.strike(crawl, event))
        self.answer_prompts()
        return ""

    def _send(self, line: str) -> str:
        return self._note(self._game.send(line).error)

    def _note(self, refusal: str | None) -> str:
        if turn := self._game.turn:
            self._turns.append(turn.before)
            self.history.append((turn.before.get(("room", None), self.crawl.state.room), turn))
            self.told += [line.text for line in turn.frame.lines]
        return refusal or ""

    def _happen(self, deed: Callable[[Crawl], object]) -> None:
        crawl = self.crawl
        crawl.clear()
        crawl.then(_Happening(deed))
        crawl.carry_on()
        self.told += [line.text for line in crawl.lines]
        self._keep()

    def _keep(self) -> None:
        self._turns.append(self.crawl.state.commit())
        self._game.restore({})

    def _light(self, on: bool) -> None:
        if on:
            self.crawl.state.abilities[_GLOW.id] = True
        else:
            self.crawl.state.abilities.discard(_GLOW.id)
        self._keep()

    def _refresh(self) -> None:
        """A burning light is kept from running out, and the wounds of a fight are mended."""
        crawl = self.crawl
        if crawl.state.flames and not self._dark:
            crawl.state.light = _LIGHT_SECONDS
        if crawl.state.stance == "fighting":
            crawl.rules.harm.heal(crawl, HERO, FULL_HEALTH)
        self._turns.append(crawl.state.commit())

    def _mark(self) -> _Mark:
        lined_up = {purpose: list(faces) for purpose, faces in self.fate.lined_up.items()}
        return _Mark(len(self._turns), len(self.history), self.fate.fated, lined_up)

    def _back_to(self, mark: _Mark) -> None:
        before: Changes = {}
        while len(self._turns) > mark.turns:
            before |= self._turns.pop()
        self._game.restore(before)
        del self.history[mark.commands :]
        self.fate.fated, self.fate.lined_up, self.told = mark.fated, mark.lined_up, []


def _provoke(crawl: Crawl, keys: tuple[str, ...]) -> None:
    for foe in foes.here(crawl):
        if foe.key in keys:
            foes.provoke(crawl, foe)


def _beatable(crawl: Crawl) -> list[Foe]:
    return [foe for foe in foes.hostile(crawl) if immunity.can_be_harmed(crawl, foe)]


def _land_a_blow(crawl: Crawl) -> None:
    for foe in _beatable(crawl)[:1]:
        crawl.encounter.engage()
        _wound(crawl, foe)


def _wound(crawl: Crawl, foe: Foe, weapon: str = "") -> None:
    crawl.state.attacker = ""
    blow = Blow(HERO, weapon or immunity.weapon_for(crawl, foe))
    wounds.wound(crawl, foe, -(-foes.max_stamina(crawl, foe) // _BLOWS_A_FOE), blow)


def _be_hit(foe: Foe, crawl: Crawl) -> None:
    crawl.state.attacker, blow = "", risks.blow(crawl, foe)
    triggers.fight_begins(crawl)
    crawl.tell(f"{blow.text}.", "bad")
    challenges.suffer(crawl, HERO, blow, STANDARD)
