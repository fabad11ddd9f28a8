"""Short menus. Choices of one `group` fold into a line that opens them; all can still be typed."""

from operator import attrgetter
from typing import TYPE_CHECKING

from msgspec import structs

from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.registry import Choice, Registry

if TYPE_CHECKING:
    from rushlight.game.kernel.crawl import Crawl

registry = Registry()

MOST_IN_A_FIGHT = 9
MORE = "more"
_MOST = 1_000
_GROUP = attrgetter("group")


@registry.verb("unfold", aside=True)
class Unfold(Command, frozen=True):
    kind = "menu"

    group: str = ""
    """Empty for the main menu."""

    def run(self, crawl: "Crawl") -> None:
        crawl.state.unfolded = self.group


def unlisted(choice: Choice) -> Choice:
    """For a choice that another beats outright: it has no line, and can still be typed."""
    return structs.replace(choice, listed=False, group=MORE)


_BACK = Choice("back", "Back to the other choices", Unfold(), default=True)


def is_shown(crawl: "Crawl", group: str) -> bool:
    """Odds need working out only for a choice that will be listed."""
    return crawl.settings.unfolded or crawl.state.unfolded.partition(MORE)[0] == group


def fold(crawl: "Crawl", choices: list[Choice]) -> list[Choice]:
    state = crawl.state
    most = MOST_IN_A_FIGHT if state.stance and state.phase != "crawl" else _MOST
    if crawl.settings.unfolded:
        return [choice for choice in choices if type(choice.order) is not Unfold]
    if state.unfolded or len(choices) > most or any(map(_GROUP, choices)):
        return _folded(choices, state.unfolded, most)
    return choices


def _folded(choices: list[Choice], unfolded: str, most: int) -> list[Choice]:
    """Lists the open group, or else all that is in none, and no more than `most` lines."""
    group, _, page = unfolded.partition(MORE)
    shown = [choice for choice in choices if choice.listed and choice.group == group]
    if group and not shown:
        return _folded(choices, "", most)
    pages, way_back = [shown], [_BACK] if unfolded else []
    if len(shown) + len(way_back) > most or page:
        first = most - 1 - bool(group)
        # On a later page `back` would mean two things.
        if out := next((each for each in shown[first:] if each.command == _BACK.command), None):
            shown.remove(out)
            shown.insert(first - 1, out)
        rest = shown[first:]
        pages = [shown[:first], *(rest[n : n + most - 2] for n in range(0, len(rest), most - 2))]
    number = min(int(page or 0), len(pages) - 1)
    lines = pages[number]
    if later := sum(map(len, pages[number + 1 :])):
        lines = [
            *lines,
            Choice(MORE, f"Something else ({later} more)", Unfold(f"{group}{MORE}{number + 1}")),
        ]
    kept = set(map(id, lines))
    hidden = [
        structs.replace(each, listed=False, default=False, group=each.group or MORE)
        if each.listed
        else each
        for each in choices
        if id(each) not in kept
    ]
    return [*lines, *way_back, *hidden]
