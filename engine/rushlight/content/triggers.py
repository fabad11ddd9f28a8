"""The events that content can react to, as `on.EVENT = effects`."""

from typing import Annotated, Literal, NamedTuple

from rushlight.content.effects import Effects

Happening = Literal[
    "enter",
    "leave",
    "round",
    "rest",
    "search",
    "light",
    "dark",
    "take",
    "drop",
    "stow",
    "use",
    "open",
    "examine",
    "talk",
    "meet",
    "gain",
    "lose",
    "fight_start",
    "exchange",
    "hit",
    "struck",
    "foil",
    "defeat",
    "flee",
    "fight_end",
    "harm",
    "harmed",
    "down",
    "critical",
    "fumble",
    "fail",
    "miss",
    "cast",
    "fizzle",
    "push",
]


class Meaning(NamedTuple):
    when: str
    """Completes the sentence "It runs when ..."."""
    refusable: bool = False
    about: tuple[str, ...] = ()
    """If given, items, features, people and enemies hear it only when it is done to them.

    These are the sections of those that it can be done to.
    """


EVENTS: dict[Happening, Meaning] = {
    "enter": Meaning("the hero has arrived in a room", refusable=True),
    "leave": Meaning("the hero is about to leave a room", refusable=True),
    "round": Meaning("a crawling round has passed"),
    "rest": Meaning("the hero wakes from a rest, though a refusal comes before it", refusable=True),
    "search": Meaning("the hero starts to search", refusable=True),
    "light": Meaning("the hero has lit a light", refusable=True),
    "dark": Meaning("the hero's last light has gone out"),
    "take": Meaning("the hero has picked up an item", True, ("items", "features")),
    "drop": Meaning(
        "the hero is about to drop, stow, sell or hand over an item",
        True,
        ("items", "features", "people", "enemies"),
    ),
    "stow": Meaning("the hero has put an item in a container", about=("items", "features")),
    "use": Meaning("the hero is about to use an item", True, ("items",)),
    "open": Meaning("the hero is about to open a container", True, ("features",)),
    "examine": Meaning(
        "the hero has examined something", True, ("items", "features", "people", "enemies")
    ),
    "talk": Meaning("the hero starts to talk to someone", True, ("people", "enemies")),
    "meet": Meaning("the hero and this person have come together in a room", about=("people",)),
    "gain": Meaning("this condition or ability has been gained", about=("conditions", "abilities")),
    "lose": Meaning("this condition has passed or been cured", about=("conditions",)),
    "fight_start": Meaning("a fight has begun"),
    "exchange": Meaning("an exchange of a fight has ended"),
    "hit": Meaning("a blow has landed: an enemy's own, and for all else the party's"),
    "struck": Meaning("a blow has been taken: by an enemy itself, and for all else by the party"),
    "foil": Meaning("an enemy's foretold move has been answered or broken off"),
    "defeat": Meaning("an enemy has been defeated: on an enemy, that one"),
    "flee": Meaning("the hero tries to run from a fight", refusable=True),
    "fight_end": Meaning("a fight is over, however it ended"),
    "harm": Meaning("one of the party is about to take damage, which `lessen` can cut"),
    "harmed": Meaning("one of the party has taken damage, from any cause"),
    "down": Meaning("one of the party has fallen"),
    "critical": Meaning("one of the party has rolled a critical"),
    "fumble": Meaning("one of the party has rolled the worst that the dice can show"),
    "fail": Meaning("one of the party has rolled, and the attempt has failed"),
    "miss": Meaning("an attack by one of the party has failed"),
    "cast": Meaning("the hero has cast a spell"),
    "fizzle": Meaning("the hero has failed a roll to cast a spell"),
    "push": Meaning("one of the party has pushed themselves or their Luck, or spent a luck token"),
}

PRIVATE = ("meet", "gain", "lose")
"""Only what these are about hears them."""

Triggers = dict[Annotated[Happening, "event"], Effects]

_DONE_TO = ("items", "features", "people", "enemies", "companions")


def can_hear(section: str, event: Happening) -> bool:
    """Whether a trigger on an entry of this section could ever run."""
    about = EVENTS[event].about
    if not about or section in about:
        return True
    return section not in _DONE_TO and event not in PRIVATE
