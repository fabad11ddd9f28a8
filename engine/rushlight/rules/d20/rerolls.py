"""A luck token spent on a roll that has been played out already.

The last command is played again with the same dice up to that roll, so what followed is undone.
"""

from rushlight.content.text import listing
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.crawl import Crawl
from rushlight.game.kernel.machine import UNDER_WAY
from rushlight.game.kernel.nouns import Words
from rushlight.game.kernel.registry import Refused, Registry
from rushlight.game.kernel.state import HERO, ONLY_WORDS
from rushlight.game.kernel.throws import Thrown
from rushlight.rules.d20 import luck

registry = Registry()

# The party's own rolls, by how their purpose starts.
_NAMES = {
    "attack": "attack",
    "damage": "damage",
    "check": "check",
    "save": "save",
    "spell-check": "spell",
    "initiative": "initiative",
    "opening-initiative": "initiative",
    "reaction": "reaction",
    "death-roll": "death roll",
    "formula:death_timer": "death timer",
    "amount": "amount",
}
_TOKEN = frozenset(("luck", "token"))
_FILLER = ("to", "on", "for", "reroll", "it", "that", "last")


def _name(thrown: Thrown) -> str:
    return _NAMES.get(thrown.purpose) or _NAMES.get(thrown.purpose.partition(":")[0], "")


@registry.idiom("second_chance")
def _read(crawl: Crawl, said: Words) -> Command | None:
    """`spend luck`, `use my luck token on the damage`. Where a reroll is offered, that is meant."""
    spending = said[0] in ("use", "spend") and not _TOKEN.isdisjoint(said[1:3])
    if not (spending or said[:2] == ("re", "roll") or said[0] == "re-roll"):
        return None
    if offered := next((each for each in crawl.choices() if each.command == "reroll"), None):
        return offered.order
    rolls = {word for name in _NAMES.values() for word in name.split()}
    named = [word for word in said if word in rolls]
    if spending and any(word not in (*_TOKEN, *rolls, *_FILLER) for word in said[1:]):
        return None
    return SecondChance(" ".join(named))


@registry.verb(
    "second_chance",
    UNDER_WAY,
    words=("reroll",),
    text=True,
    aside=True,
    help="spend a luck token on the roll just made, or name it: 'reroll initiative'",
)
class SecondChance(Command, frozen=True):
    which: str = ""

    def run(self, crawl: Crawl) -> None:
        # Within a line, the roll before it is no longer the last thing that happened.
        fresh = ONLY_WORDS.issuperset(field for field, _ in crawl.state.since_commit())
        played = crawl.last_played if fresh else None
        if not luck.lender(crawl, HERO):
            raise Refused("Nobody has a luck token to spend.")
        names = [_name(each) for each in played.thrown] if played else []
        if not played or not any(names):
            raise Refused("A token rerolls only a roll of your own that has just been made.")
        said = set(self.which.lower().split()) - {"the", "my", "that", "it", "last", "roll"}
        wanted = [n for n, name in enumerate(names) if name and said <= set(name.split())]
        if not wanted:
            rolls = listing([f"the {name}" for name in dict.fromkeys(names) if name], "or")
            raise Refused(f"You could reroll {rolls}.")
        name = names[wanted[-1]]
        at = names.index(name) if name == "initiative" else wanted[-1]  # the hero's comes first

        def spend() -> None:
            if not luck.lender(crawl, HERO):
                raise Refused("You had no token when that was rolled.")
            crawl.lines.clear()
            crawl.tell(f"You take back the {name}, and all that came of it.", "hint")
            luck.spend(crawl, HERO)

        crawl.state.write(played.before)
        crawl.roller.repeat(played.thrown[:at], spend)
        crawl.perform(crawl.registry.command(played.command))
        crawl.rewound = True
