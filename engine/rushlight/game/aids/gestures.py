"""Stock answers to the standard verbs. They change nothing and take no time."""

from functools import cache
from pathlib import Path

import tomli

from rushlight.content.text import capital
from rushlight.game.encounter import foes
from rushlight.game.explore import looking
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.registry import Refused, Registry
from rushlight.game.kernel.state import HERO

registry = Registry()

PROSE = "prose:"
"""Starts the id of something that is only a word in the prose."""


@cache
def answers() -> dict[str, dict[str, str]]:
    return tomli.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@registry.verb("gesture", aside=True, vouched=True)
class Gesture(Command, frozen=True):
    verb: str
    what: str = ""
    words: str = ""
    """The player's own verb, or the sentence of the prose that answers them."""

    def run(self, crawl: Crawl) -> None:
        if self.verb == "examine":
            _quote(crawl, self.what.removeprefix(PROSE), self.words)
        else:
            crawl.tell(answer(crawl, self.verb, self.what, self.words))


def answer(crawl: Crawl, verb: str, what: str = "", words: str = "") -> str:
    own, kinds = answers().get(verb, {}), _kinds(crawl, what)
    layers = (own, answers()["any"] if "thing" in own else {})
    found = next((each[kind] for kind in kinds for each in layers if kind in each), "")
    if not found:
        raise Refused("That is not something that can be done now.")
    return capital(found.format(it=called(crawl, what) if what else "", words=words))


def _kinds(crawl: Crawl, what: str) -> tuple[str, ...]:
    """The keys of the answers that suit a thing, the most particular first."""
    kind, _, id = what.partition(":")
    if not what:
        return ("alone",)
    if kind == "foe":
        hostile = foes.get(crawl, id) in foes.hostile(crawl)
        return ("foe", "being", "thing") if hostile else ("being", "foe", "thing")
    if kind in ("person", "companion"):
        return ("self", "thing") if id == HERO else ("being", "thing")
    carried = kind == "item" and id in crawl.state.items
    return ("carried", kind, "thing") if carried else (kind, "thing")


def called(crawl: Crawl, what: str) -> str:
    """A thing in sight, with its article."""
    kind, _, id = what.partition(":")
    if what.startswith(PROSE):
        return f"the {id}"
    if kind == "way" and id in crawl.place.ways:
        return f"the {crawl.place.ways[id].name or f'way {id}'}"
    seen = next((each for each in looking.in_sight(crawl) if each.id == what), None)
    if seen is None:
        raise Refused("That is no longer here.")
    if kind == "foe" and (foe := foes.get(crawl, id)):
        return foes.the(crawl, foe)
    return "yourself" if what == f"companion:{HERO}" else seen.the or f"the {seen.name}"


def _quote(crawl: Crawl, word: str, sentence: str) -> None:
    if sentence:
        crawl.tell(f"{sentence} You make out no more than that.")
    else:
        crawl.tell(f"You see nothing special about the {word}.")


@registry.verb(
    "record",
    words=(
        "record refusals",
        "record refused commands",
        "stop recording refusals",
        "stop recording",
    ),
    aside=True,
    vouched=True,
    help="keep what the game refuses in your save, for the writer; 'stop recording' ends that",
)
class RecordRefusals(Command, frozen=True):
    setting: str = "on"

    def run(self, crawl: Crawl) -> None:
        crawl.state.records_refusals = on = self.setting == "on"
        kept = "is kept in this save, for you to send to the writer" if on else "is not kept"
        crawl.tell(f"From now on, what you type in vain {kept}.", "hint")
