"""What a site offers, and how its address may narrow that."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from rushlight.content.adventure import Adventure
from rushlight.content.files import Files
from rushlight.content.load import read_adventure
from rushlight.content.text import one_line
from rushlight.errors import RushlightError
from rushlight.game.hero.creation import MAX_NAME
from rushlight.game.kernel.crawl import Settings
from rushlight.journal.storage import Store
from rushlight.play.game import Game
from rushlight.play.start import fresh_seed, load_world
from rushlight.sitting import Sitting
from rushlight.sitting.destinations import Destination, known_adventures, known_rules
from rushlight.sitting.menu import Menu, NewGame


class Edition(Struct, dict=True):
    """`publish` writes this into the engine's archive. Left empty, it is the whole game."""

    id: str = ""
    title: str = ""
    texts: dict[str, str] = {}
    rules: str = ""
    """The only ruleset on offer: a bundled id, or a folder in the archive."""

    @cached_property
    def adventure(self) -> Adventure:
        return read_adventure(Files(self.texts)).sound()

    def adventures(self) -> Sequence[Destination]:
        if not self.id:
            return known_adventures()
        return [Destination(self.id, self.title, "", lambda: self.adventure)]

    def rulesets(self) -> Sequence[str]:
        return [self.rules] if self.rules else known_rules()

    def menu(self, store: Store) -> Menu:
        if not self.id:
            return Menu(store, rules=self.rulesets, can_leave=False)
        return Menu(store, self.adventures, self.rulesets, can_leave=False)

    def start(self, game: Game, store: Store) -> Sitting:
        return Sitting.start(game, store, lambda _: ()) if self.id else Sitting.start(game, store)

    def resume(self, save: Path, store: Store) -> Sitting:
        return Sitting.resume(save, store, lambda _: ()) if self.id else Sitting.resume(save, store)


class Options(Struct, frozen=True):
    """The query of the page's address. They are named after the flags of `play`."""

    adventure: str = ""
    rules: str = ""
    seed: str = ""
    name: str = ""
    light: str = ""
    dice: str = ""
    quick: str | None = None
    ironman: str | None = None

    def chosen(self, edition: Edition) -> NewGame | None:
        """The game that the address asks for, if it names an adventure or a ruleset."""
        if not (self.adventure or self.rules):
            return None
        places = [place for place in edition.adventures() if self.adventure in ("", place.id)]
        rules = [id for id in edition.rulesets() if self.rules in ("", id)]
        if not (places and rules):
            missing = one_line(self.rules if places else self.adventure)[:80]
            raise RushlightError(f"The address asks for '{missing}', which is not on this page.")
        return NewGame(places[0], rules[0])

    def game(self, chosen: NewGame) -> Game:
        world = load_world(chosen.adventure.load(), chosen.rules)
        whole = self.seed.isascii() and self.seed.removeprefix("-").isdigit()
        settings = Settings(
            seed=str(int(self.seed[:100])) if whole else chosen.seed or fresh_seed(),
            light="real" if (self.light or world.pack.pack.light) == "real" else "turns",
            quick=self.quick is not None,
            name=one_line(self.name)[:MAX_NAME],
            ironman=self.ironman is not None,
            manual_dice=self.dice == "manual",
        )
        return Game(world, settings)
