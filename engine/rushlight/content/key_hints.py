"""What a writer may have meant by a key that is not known."""

from collections.abc import Collection

from rushlight.content.source import plain_key
from rushlight.content.text import closest
from rushlight.content.triggers import EVENTS

# Below this, words that merely share letters pass for slips: `cursed` for `use`.
_ALIKE = 0.75
_OTHER_WORDS = {
    "text": "description desc descr message prose",
    "name": "title",
    "aliases": "synonyms nouns keywords",
    "stamina": "hp health hit_points",
    "tier": "level difficulty dc",
    "value": "price cost worth",
    "slots": "weight bulk size",
    "items": "contains contents objects treasure",
    "drops": "loot",
    "enemies": "monsters foes creatures",
    "people": "npcs characters",
    "exits": "doors connections",
    "holds": "container capacity",
    "hidden": "secret",
    "when": "if condition requires",
    "do": "effects effect then",
    "like": "extends inherits base",
    "adds_to": "extend append also",
    "uses": "include includes imports libraries",
    "on": "triggers",
    "route": "path patrol",
    "immune": "invulnerable invincible warded",
    "lit": "light lit_when",
}
_TRIGGERS = {"dropped": "drop", "taken": "take", "entered": "enter", "left": "leave"}
_OTHER_EVENTS = {
    "enter": "arrive visit",
    "leave": "left exit depart",
    "round": "turn tick each_round every_round",
    "rest": "sleep wake camp",
    "dark": "light_out lights_out darkness douse doused",
    "take": "get pickup pick_up",
    "examine": "look",
    "meet": "greet arrival approach",
    "fight_start": "fight combat combat_start",
    "fight_end": "victory win combat_end",
    "hit": "attack strike",
    "struck": "hit_by being_hit is_hit attacked",
    "harm": "ward before_harm",
    "harmed": "hurt damage damaged wounded",
    "defeat": "death die dies kill killed slain",
}
_INSTEAD = {
    ("cursed", "on"): 'For a thing that cannot be put down, write on.drop = { refuse = "..." }.',
    ("hidden", "listed"): "To keep it out of the choices, write listed = false.",
    ("unlisted", "listed"): "To keep it out of the choices, write listed = false.",
    ("follows", "route"): 'A person starts to follow with the effect { follow = "ID" }.',
    ("steals", "drops"): 'For a thief, write on.hit = { steal = "ITEM" }.',
}
"""By what was written, and a key that tells what it was written on."""


def event_meant(written: str) -> str:
    """The event for which this is another word, or else the word itself."""
    word = plain_key(written)
    return next((event for event, others in _OTHER_EVENTS.items() if word in others.split()), word)


def key_hint(written: str, keys: Collection[str]) -> str:
    word = plain_key(written)
    event = _TRIGGERS.get(word) or word.removeprefix("on_").removeprefix("when_")
    if instead := next((_INSTEAD[word, key] for key in keys if (word, key) in _INSTEAD), ""):
        return instead
    if "on" in keys and event in EVENTS:
        return f"For a trigger, write on.{event} = [...]."
    meant = [key for key, others in _OTHER_WORDS.items() if key in keys and word in others.split()]
    meant += (key for key in keys if len(key) == len(word) and sorted(key) == sorted(word))
    if near := next(iter(meant), None) or closest(word, keys, _ALIKE):
        return f"Did you mean '{near}'?"
    if word == "container":
        return "A container is a feature of a room, with `items` or `holds`."
    return f"The keys here are: {', '.join(keys)}."
