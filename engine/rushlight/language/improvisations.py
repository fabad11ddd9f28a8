"""Deeds in the player's own words that `try` can make something of."""

from rushlight.content.adventure import Feature
from rushlight.content.passages import Way
from rushlight.content.things import Item
from rushlight.game.explore import improvising
from rushlight.game.kernel.commands import Command
from rushlight.game.kernel.nouns import Words
from rushlight.language import senses, things
from rushlight.language.choosing import Meaning
from rushlight.language.grammar import among, content, has
from rushlight.language.situation import Situation

_AT_A_LOCK = {"break": "force", "push": "force", "pull": "force", "attack": "force", "pick": "pick"}
_TOOLS = {"lockpicks": "pick", "lever": "force"}


def stunt(at: Situation, said: Words) -> Meaning | None:
    """`taunt it` or `throw sand in its eyes`, as the improvised deed of that sort."""
    foes = at.of_kind("foe")
    if not foes or at.crawl.state.phase != "fight":
        return None
    said = ("calm",) if has(said[:2], "coaxing") else said
    sorts, size = senses.deed(said)
    named = [each for word in content(said[1:]) for each in things.find(at, (word,), foes)]
    pointing = not among("third_person").isdisjoint(said)
    if not (named or pointing or not content(said[size:])):
        return None
    later = [sort for n in range(1, len(said)) for sort in senses.deed(said[n:])[0]]
    for sort in (*sorts, *later):
        command = improvising.Improvise(f"{sort} {(named or foes)[0].name}")
        if sort in among("stunts") and at.works(command):
            return Meaning([command])
    return None


def with_a_tool(at: Situation, tool: Item, lock: str) -> Command | None:
    """Lockpicks pick, and a lever forces."""
    how = next((how for tag, how in _TOOLS.items() if tag in tool.tags), "")
    command = improvising.Improvise(f"{how} {lock}")
    return command if how and at.works(command) else None


def at_lock(at: Situation, said: Words) -> Meaning | None:
    """`bend the bars`, or `fiddle with the lock on the grating`."""
    how = next((_AT_A_LOCK[each] for each in senses.deed(said)[0] if each in _AT_A_LOCK), "")
    for word in reversed(content(said[1:])[:4]) if how else ():
        for name in (word, *(each.name for each in things.anything(at, (word,))[:1])):
            command = improvising.Improvise(f"{how} {name}")
            aimed = improvising.aim(at.crawl, command.text)[1]
            if aimed and isinstance(aimed[0], Way | Feature) and at.works(command):
                return Meaning([command])
    return None
