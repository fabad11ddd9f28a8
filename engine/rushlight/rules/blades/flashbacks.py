"""Flashbacks: the pack's actions whose ids start with `flashback-`."""

from collections.abc import Iterator

from rushlight.content.pack import Rule
from rushlight.content.text import capital
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import HERO_TURN
from rushlight.game.kernel.registry import Choice, Refused, Registry
from rushlight.game.kernel.state import HERO
from rushlight.game.rolls import attempts, rulebook
from rushlight.rules.blades import odds, stakes, stress

registry = Registry()

PREFIX = "flashback-"
GROUNDWORK = "groundwork"
"""What a flashback in the player's own words comes to."""


def _flashbacks(crawl: Crawl) -> dict[str, Rule]:
    actions = crawl.pack.actions
    return {id.removeprefix(PREFIX): rule for id, rule in actions.items() if id.startswith(PREFIX)}


def _key(crawl: Crawl, name: str) -> str:
    return f"flashback.{crawl.state.room}.{name}"


def _obstacle(crawl: Crawl, name: str, rule: Rule) -> str:
    if _key(crawl, name) in crawl.state.rulings:
        return "What you did about this place is already established, and cannot be retold."
    if crawl.state.phase == "stakes" and name != GROUNDWORK:
        return "With a roll on the table, only groundwork can still help."
    if not stress.is_allowed(crawl, rule.id, HERO):
        return "That flashback could change nothing here."
    if odds.price(crawl, rule.id, HERO) >= stress.left(crawl):
        return "You have not the stress to spare for that flashback."
    return ""


def _summary(crawl: Crawl, rule: Rule) -> str:
    return f"({odds.price(crawl, rule.id, HERO)} stress): {crawl.prose(rule.text)}"


@registry.offer("flashback", "stakes", rank=55)
def groundwork_choice(crawl: Crawl) -> Iterator[Choice]:
    rule = crawl.pack.actions[PREFIX + GROUNDWORK]
    if not _obstacle(crawl, GROUNDWORK, rule):
        helps = stakes.reckon(crawl, *attempts.on_table(crawl)).position != "controlled"
        label = f"Flashback {_summary(crawl, rule)}"
        yield Choice(f"flashback {GROUNDWORK}", label, Flashback(GROUNDWORK), listed=helps)


@registry.verb(
    "flashback",
    (*HERO_TURN, "threat", "stakes"),
    words=("flashback", "flashbacks", "flash back"),
    text=True,
    help="show what you did beforehand: 'flashback' lists them",
)
class Flashback(Command, frozen=True):
    text: str

    def run(self, crawl: Crawl) -> None:
        known = _flashbacks(crawl)
        if self.text:
            name = self.text.lower() if self.text.lower() in known else GROUNDWORK
            if obstacle := _obstacle(crawl, name, known[name]):
                raise Refused(obstacle)
            story = crawl.prose(known[name].text) if self.text.lower() == name else self.text
            crawl.tell(f"Flashback: {story.removesuffix('.')}.", "speech")
            crawl.state.rulings[_key(crawl, name)] = 1
            rulebook.perform(crawl, known[name].id)
            if self.text.lower() != name:
                crawl.tell(f"{capital(crawl.prose(known[name].text))}.", "good")
        else:
            for name, rule in known.items():
                if not _obstacle(crawl, name, rule):
                    crawl.tell(f"'flashback {name}' {_summary(crawl, rule)}.")
            crawl.tell(f"One told in your own words counts as {GROUNDWORK}.", "hint")
        if crawl.state.phase == "stakes" and not crawl.state.ending:
            crawl.ask("set_stakes")
